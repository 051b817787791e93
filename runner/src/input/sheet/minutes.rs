//! The cells of the column `minutes`: how long a game took by the clock.

use std::ops::RangeInclusive;

use super::cells::{CellError, number};

/// The length of a real game: from five minutes to a day. Anything else has another unit.
const PLAUSIBLE_SECONDS: RangeInclusive<f64> = 300.0..=86_400.0;

/// From here on `20:45:00` may be a time of day, or 20:45 minutes as a spreadsheet completes them.
const DOUBTFUL_HOURS: f64 = 5.0;

/// `20h45` and `20:45 h` are times of day in some countries, and few games take ten hours.
const DOUBTFUL_HOURS_WITH_UNIT: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    Seconds,
    Minutes,
    Hours,
}

impl Unit {
    pub(super) fn named(word: &str) -> Option<Self> {
        match word {
            "s" | "sec" | "secs" | "second" | "seconds" | "sek" | "sekunden" | "''" | "\""
            | "″" => Some(Self::Seconds),
            "m" | "min" | "mins" | "minute" | "minutes" | "minuten" | "'" | "’" | "′" => {
                Some(Self::Minutes)
            }
            "h" | "hr" | "hrs" | "hour" | "hours" | "std" | "stunde" | "stunden" => {
                Some(Self::Hours)
            }
            _ => None,
        }
    }

    fn seconds(self) -> f64 {
        [1.0, 60.0, 3600.0][self as usize]
    }

    fn next_smaller(self) -> Option<Self> {
        [None, Some(Self::Seconds), Some(Self::Minutes)][self as usize]
    }
}

/// The seconds of `90`, `90 min`, `1.5 h`, `1h30`, `75m30`, `1:30` or `1:30:00`. A number without a
/// unit counts in `bare`.
pub(super) fn seconds(cell: &str, bare: Unit) -> Result<u32, CellError> {
    let roughly = ["~", "≈", "ca.", "ca", "approx.", "about", "etwa"];
    let exact = roughly.iter().find_map(|word| cell.strip_prefix(word));
    let cell = exact.unwrap_or(cell).trim().trim_end_matches('.');
    let seconds = match number(cell) {
        _ if decimals_may_be_minutes(cell, bare) => return Err(CellError::AmbiguousDecimals),
        Some(number) => number * bare.seconds(),
        None if cell.contains(':') => on_a_clock(cell)?,
        None => with_units(cell)?,
    };
    PLAUSIBLE_SECONDS.contains(&seconds).then(|| seconds.round() as u32).ok_or(CellError::Minutes)
}

/// Whether a cell gives hours with two decimals that look like round minutes. `1.25` is the usual
/// way to write an hour and a quarter.
fn decimals_may_be_minutes(cell: &str, bare: Unit) -> bool {
    let amount = cell.trim_end_matches(char::is_alphabetic);
    let unit = if amount == cell { Some(bare) } else { Unit::named(&cell[amount.len()..]) };
    let decimals = amount.trim_end().split_once(['.', ',']).map(|(_, decimals)| decimals);
    let round_minutes = ["05", "10", "15", "20", "30", "35", "40", "45", "50", "55"];
    unit == Some(Unit::Hours) && decimals.is_some_and(|it| round_minutes.contains(&it))
}

/// A time with colons. Without a unit, `75:30` is minutes and seconds and `1:30` hours and minutes,
/// since the other reading is no length of a game.
fn on_a_clock(cell: &str) -> Result<f64, CellError> {
    let clock = cell.trim_end_matches(char::is_alphabetic);
    let parts = clock.split(':').map(|part| part.trim().parse::<u16>().ok().map(f64::from));
    let parts: Vec<f64> = parts.collect::<Option<_>>().ok_or(CellError::Minutes)?;
    if parts[1..].iter().any(|&part| part >= 60.0) {
        return Err(CellError::Minutes);
    }
    let unit = match &cell[clock.len()..] {
        "" => None,
        "am" | "pm" | "uhr" => return Err(CellError::AmbiguousTime),
        word => Some(Unit::named(word).ok_or(CellError::Minutes)?),
    };
    let (first, in_last_unit) = (parts[0], parts.iter().fold(0.0, |sum, part| sum * 60.0 + part));
    let doubtful = if unit.is_some() { DOUBTFUL_HOURS_WITH_UNIT } else { DOUBTFUL_HOURS };
    match (parts.len(), unit) {
        (2, Some(Unit::Minutes)) => Ok(in_last_unit),
        (2, None) if !PLAUSIBLE_SECONDS.contains(&(in_last_unit * 60.0)) => Ok(in_last_unit),
        (2 | 3, None | Some(Unit::Hours)) if first >= doubtful => Err(CellError::AmbiguousTime),
        (2, None | Some(Unit::Hours)) => Ok(in_last_unit * 60.0),
        (3, None | Some(Unit::Hours)) => Ok(in_last_unit),
        _ => Err(CellError::Minutes),
    }
}

/// Amounts in ever smaller units. The last may leave out its unit, which is then the next smaller
/// one: minutes in `1h30`, and seconds in `75m30`.
fn with_units(cell: &str) -> Result<f64, CellError> {
    let (mut rest, mut total, mut larger) = (cell, 0.0, None::<Unit>);
    while !rest.is_empty() {
        let word = rest.trim_start_matches(|it: char| it.is_ascii_digit() || ".,".contains(it));
        let amount = number(&rest[..rest.len() - word.len()]).ok_or(CellError::Minutes)?;
        rest = word.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        let unit = match word[..word.len() - rest.len()].trim_matches([' ', '.', ',']) {
            "" if !rest.is_empty() => None,
            "" if total >= DOUBTFUL_HOURS_WITH_UNIT * Unit::Hours.seconds() => {
                return Err(CellError::AmbiguousTime);
            }
            "" => larger.and_then(Unit::next_smaller),
            word => Unit::named(word),
        };
        let follows = |unit: &Unit| larger.is_none_or(|larger| *unit < larger && amount < 60.0);
        let is_whole_or_last = amount.fract() == 0.0 || rest.is_empty();
        let unit = unit.filter(|it| follows(it) && is_whole_or_last).ok_or(CellError::Minutes)?;
        total += amount * unit.seconds();
        larger = Some(unit);
    }
    Ok(total)
}
