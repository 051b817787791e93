//! The cells of a playtest sheet, as people type them and spreadsheets save them. An error says
//! what would be right; the caller adds the row and the cell.

use std::ops::RangeInclusive;

use capone_engine::{PlayerCount, Seat};

use crate::input::duration;

/// The length of a real game: from five minutes to a day. Anything else has another unit.
const PLAUSIBLE_SECONDS: RangeInclusive<f64> = 300.0..=86_400.0;

/// Whether a cell says that nothing was noted. Like the functions below, it takes lower case.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell.trim_matches(['-', '–', '—', '?']), "" | "n/a" | "#n/a" | "na" | "nan" | "null")
}

/// A number with a decimal point or a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// `4`, `4.0`, or `4 players` if `unit` is "players". The unit may be cut short, as in `4p`.
fn whole(cell: &str, unit: &str) -> Option<u8> {
    let digits = cell.trim_end_matches(char::is_alphabetic);
    let number = number(digits).filter(|_| unit.starts_with(&cell[digits.len()..]))?;
    (number.fract() == 0.0 && (0.0..=255.0).contains(&number)).then_some(number as u8)
}

pub(super) fn players(cell: &str) -> Result<PlayerCount, String> {
    let count = whole(cell, "players").and_then(|count| count.try_into().ok());
    count.ok_or_else(|| "write 3, 4, 5 or 6 for every game, and nothing else below it".to_owned())
}

pub(super) fn years(cell: &str) -> Result<u8, String> {
    let years = whole(cell, "years").or(whole(cell, "yrs")).filter(|it| (1..=200).contains(it));
    years.ok_or_else(|| "write the whole years that the game lasted, from 1 to 200".to_owned())
}

/// `2`, `Seat 2` or `P2`; for a shared win `1+3`, `1, 3` or `seats 1 and 3`.
pub(super) fn winners(cell: &str, players: PlayerCount) -> Result<Vec<Seat>, String> {
    const FILLERS: [&str; 13] = [
        "", "seat", "seats", "s", "player", "players", "p", "and", "shared", "st", "nd", "rd", "th",
    ];
    let wrong = || {
        format!(
            "write the winning seat, from 1 (who opens the first year) to {players}, or a shared \
             win as 1+3"
        )
    };
    let is_mark = |letter: char| letter.is_whitespace() || "+&/,;#():".contains(letter);
    let numbers: Vec<u8> = match whole(cell, "") {
        Some(number) => vec![number],
        None => {
            let mut words = cell.split(|letter: char| letter.is_ascii_digit() || is_mark(letter));
            if !words.all(|word| FILLERS.contains(&word)) {
                return Err(wrong());
            }
            let digits = cell.split(|letter: char| !letter.is_ascii_digit());
            let numbers = digits.filter(|digits| !digits.is_empty()).map(str::parse::<u8>);
            numbers.collect::<Result<_, _>>().map_err(|_| wrong())?
        }
    };
    let seats: Vec<Seat> = players.seats().filter(|it| numbers.contains(&it.number())).collect();
    if seats.is_empty() || seats.len() < numbers.len() { Err(wrong()) } else { Ok(seats) }
}

/// The seconds of `90`, `90 min`, `1.5 h`, `1h30`, `1:30` or `1:30:00`.
pub(super) fn seconds(cell: &str) -> Result<u32, String> {
    let roughly = ["~", "ca.", "about"].iter().find_map(|word| cell.strip_prefix(word));
    let cell = roughly.unwrap_or(cell).trim().trim_end_matches('.');
    let readings = match number(cell.trim_end_matches('\'')) {
        Some(minutes) => vec![minutes * 60.0],
        None if cell.contains(':') => clock_readings(cell).unwrap_or_default(),
        None => {
            // `1h30` leaves out its last unit.
            let unit = if cell.ends_with(|last: char| last.is_ascii_digit()) { "m" } else { "" };
            let time = duration::parse(&format!("{}{unit}", cell.replace(',', ".")));
            time.iter().map(|time| time.as_secs_f64()).collect()
        }
    };
    let plausible = readings.into_iter().filter(|seconds| PLAUSIBLE_SECONDS.contains(seconds));
    match plausible.collect::<Vec<_>>()[..] {
        [seconds] => Ok(seconds.round() as u32),
        [] => Err("write a length from 5 minutes to 24 hours, as 90, 90 min, 1.5 h or 1:30".into()),
        _ => Err("that may be hours, minutes or a time of day; write the minutes alone".into()),
    }
}

/// The seconds that a time with colons may stand for. `75:30` is read both as hours and minutes and
/// as minutes and seconds, unless a unit follows.
fn clock_readings(cell: &str) -> Option<Vec<f64>> {
    let clock = cell.trim_end_matches(char::is_alphabetic);
    let parts = clock.split(':').map(|part| part.trim().parse::<u16>().ok().map(f64::from));
    let parts: Vec<f64> = parts.collect::<Option<_>>()?;
    if parts[1..].iter().any(|&part| part >= 60.0) {
        return None;
    }
    let in_last_unit = parts.iter().fold(0.0, |sum, part| sum * 60.0 + part);
    match (parts.len(), &cell[clock.len()..]) {
        (2, "") => Some(vec![in_last_unit * 60.0, in_last_unit]),
        (2, "h" | "hr" | "hrs" | "hours") => Some(vec![in_last_unit * 60.0]),
        (2, "min" | "mins" | "minutes") | (3, "" | "h") => Some(vec![in_last_unit]),
        _ => None,
    }
}
