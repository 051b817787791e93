//! Which games have their chances followed, and to which games their oddsmaker is fitted.
//!
//! A run's steps fall into epochs. An epoch's oddsmaker is fitted to the last games before it, which
//! are played again for that. So it never judges a game that it has seen, and any shard or resumed run
//! can fit it anew. Later epochs afford larger fits, and need a smaller share of their games.

use std::ops::Range;

use capone_reports::cell::Cell;

/// The first step of each of the first epochs, the size of its fit, and its spacing. Smaller first
/// fits would cost short runs less, and leave their chances untrue.
const EPOCHS: [(u64, u64, u64); 4] =
    [(400, 1_200, 2), (1_500, 2_400, 3), (6_000, 3_600, 6), (25_000, 4_800, 37)];
/// The last of them repeats, with a new fit, after so many steps.
const LATE_EPOCH_STEPS: u64 = 75_000;

/// Some steps that share an oddsmaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Epoch {
    pub(crate) number: u64,
    first_step: u64,
    /// The games of its fit, times their seats. Games of fewer players are quicker, and their chances
    /// lie further apart, which takes more games to get right.
    fitted_seats: u64,
    /// One deal in so many is followed.
    spacing: u64,
}

impl Epoch {
    /// The epoch of a step, unless that comes before the first.
    pub(crate) fn of(step: u64) -> Option<Self> {
        let listed = EPOCHS.iter().rposition(|&(first_step, ..)| first_step <= step)?;
        let (start, fitted_seats, spacing) = EPOCHS[listed];
        let repeats =
            if listed + 1 == EPOCHS.len() { (step - start) / LATE_EPOCH_STEPS } else { 0 };
        Some(Self {
            number: listed as u64 + repeats,
            first_step: start + repeats * LATE_EPOCH_STEPS,
            fitted_seats,
            spacing,
        })
    }

    /// Whether the chances are followed in this deal.
    pub(crate) fn follows(self, deal: u64) -> bool {
        deal.is_multiple_of(self.spacing)
    }

    /// The deals of a cell to which the oddsmaker is fitted.
    pub(crate) fn fitted_deals(self, cell: &Cell) -> Range<u64> {
        let first_deal = self.first_step.div_ceil(cell.steps_a_deal());
        let seats_a_deal = cell.games_a_deal() * cell.name.players.get() as u64;
        first_deal.saturating_sub(self.fitted_seats.div_ceil(seats_a_deal))..first_deal
    }
}

#[cfg(test)]
mod tests {
    use capone_engine::PlayerCount;

    use super::*;

    #[test]
    fn no_oddsmaker_is_fitted_to_a_deal_that_it_judges() {
        let cells = [&["a"][..], &["a", "b"]].map(|labels| Cell::lineup(PlayerCount::SIX, labels));
        for cell in &cells {
            let mut numbers = Vec::new();
            for deal in 0..200_000 / cell.steps_a_deal() {
                let Some(epoch) = Epoch::of(deal * cell.steps_a_deal()) else { continue };
                let fitted = epoch.fitted_deals(cell);
                assert!(!fitted.is_empty() && fitted.end <= deal);
                numbers.push(epoch.number);
            }
            numbers.dedup();
            assert_eq!(numbers, [0, 1, 2, 3, 4, 5]);
        }
    }
}
