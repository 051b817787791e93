//! Tallies with a planted truth, for the tests of this crate and of the studies.

use std::sync::Arc;

use capone_engine::{Seat, Stream};

use crate::analysis::CellResult;
use crate::cell::Cell;
use crate::measure::{Measure, Score, WIN};
use crate::tally::Tally;

/// Games whose winning seat is drawn with these chances; the rest are unfinished.
pub fn seat_wins(stream: &mut Stream, chances: &[f64], count: u64) -> Tally {
    let seats = &Seat::ALL[..chances.len()];
    let names: Arc<[String]> =
        seats.iter().map(|&seat| Measure::SeatShare(seat).to_string()).collect();
    let (mut tally, mut scores) = (Tally::default(), Vec::new());
    for _ in 0..count {
        let mut draw = stream.unit();
        let winner = chances.iter().position(|chance| {
            draw -= chance;
            draw < 0.0
        });
        let y = WIN * i64::from(winner.is_some());
        scores.clear();
        scores.extend(
            (0..seats.len()).map(|seat| Score { x: y * i64::from(winner == Some(seat)), y }),
        );
        tally.add(&names, &scores, &[]);
        *tally.lengths.entry(3).or_default() += u64::from(winner.is_some());
    }
    tally
}

/// Some cells with their tallies.
pub fn results<'a>(cells: &'a [Cell], tallies: &'a [Tally]) -> Vec<CellResult<'a>> {
    CellResult::all(cells, tallies, &(0..0))
}
