//! The cells of a playtest sheet, as people type them and spreadsheets save them.

use capone_engine::{PlayerCount, Seat};

/// Why a cell cannot be read. A message says what would be right; the caller adds the row and the cell.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum CellError {
    #[error("write 3, 4, 5 or 6 for every game, and nothing else below it")]
    Players,
    #[error("write the whole years that the game lasted, from 1 to 200")]
    Years,
    #[error(
        "write the winning seat, from 1 (who opens the first year) to {0}, or a shared win as 1+3"
    )]
    Winner(PlayerCount),
    #[error("write a rating from 1 to 5, or give `--column fun=` to take the column as notes")]
    Fun,
    #[error("write a length from 5 minutes to 24 hours, as 90, 90 min, 1.5 h or 1:30")]
    Minutes,
    #[error("that may be hours, minutes or a time of day; write the game's minutes, as 75 min")]
    AmbiguousTime,
    /// As in `1.30 h`, which some write for 90 minutes.
    #[error("its decimals may be minutes or parts of an hour; write the game's minutes, as 90 min")]
    AmbiguousDecimals,
}

/// Whether a cell says that nothing was noted. Like the functions below, it takes lower case.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell.trim_matches(['-', '–', '—', '?']), "" | "n/a" | "#n/a" | "na" | "nan" | "null")
}

/// A number with a decimal point or a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// `4`, `4.0`, or `4 players` if that is one of `units`. A unit may be cut short, as in `4p`.
fn whole(cell: &str, units: &[&str]) -> Option<u8> {
    let digits = cell.trim_end_matches(char::is_alphabetic);
    let unit = &cell[digits.len()..];
    let is_known = unit.is_empty() || units.iter().any(|known| known.starts_with(unit));
    let number = number(digits).filter(|_| is_known)?;
    (number.fract() == 0.0 && (0.0..=255.0).contains(&number)).then_some(number as u8)
}

pub(super) fn players(cell: &str) -> Result<PlayerCount, CellError> {
    let count = whole(cell, &["players", "spieler"]).and_then(|count| count.try_into().ok());
    count.ok_or(CellError::Players)
}

pub(super) fn years(cell: &str) -> Result<u8, CellError> {
    let years = whole(cell, &["years", "yrs", "jahre"]).filter(|it| (1..=200).contains(it));
    years.ok_or(CellError::Years)
}

/// `2`, `Seat 2` or `P2`; for a shared win `1+3`, `1, 3` or `seats 1 and 3`.
pub(super) fn winners(cell: &str, players: PlayerCount) -> Result<Vec<Seat>, CellError> {
    const FILLERS: [&str; 17] = [
        "", "seat", "seats", "s", "player", "players", "p", "and", "shared", "st", "nd", "rd",
        "th", "sitz", "platz", "spieler", "und",
    ];
    let wrong = || CellError::Winner(players);
    let is_mark = |letter: char| letter.is_whitespace() || "+&/,;#():".contains(letter);
    let numbers: Vec<u8> = match whole(cell, &[]) {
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

/// A rating from 1 to 5: `4`, `3.5` or `4/5`.
pub(super) fn fun(cell: &str) -> Result<f64, CellError> {
    let rating = number(cell.strip_suffix("/5").unwrap_or(cell));
    rating.filter(|rating| (1.0..=5.0).contains(rating)).ok_or(CellError::Fun)
}
