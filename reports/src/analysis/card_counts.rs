//! What every statement about a card rests on: its counts, and the win rate to hold it against.

use super::result::CellResult;
use crate::measure::{CardEvent, Measure, NamedCard};

/// A card that is given up this often is hardly ever played. Its win rate then shows what its
/// replacement is worth, and it is left out of rankings.
pub(super) const MOSTLY_EXCHANGED: f64 = 0.9;

/// How often this happened to a copy of the card.
pub(super) fn count(result: &CellResult<'_>, card: NamedCard, event: CardEvent) -> u64 {
    result.tally.of(Measure::Card(card, event)).x() as u64
}

/// The win rate that a card of no effect would have, which is that of all dealt hands.
///
/// Hands are dealt every year, so a game counts once for each year that it lasts. Unfinished games
/// are the longest, which puts this rate below the fair share of a seat.
pub(super) fn fair_share(result: &CellResult<'_>) -> Option<f64> {
    let opened = result.players().seats().map(|seat| result.tally.of(Measure::Opened(seat)).x());
    let all_years = opened.sum::<i128>() as f64;
    let lengths = result.tally.lengths.iter();
    let finished_years: u64 = lengths.map(|(&years, games)| u64::from(years) * games).sum();
    (all_years > 0.0).then(|| finished_years as f64 / all_years / result.players().get() as f64)
}
