//! The length of a cell's games, at a pace and against a wanted length.

use super::result::CellResult;
use crate::length::{Pace, WantedLength};
use crate::measure::{Measure, metrics};
use crate::stats::{ALPHA, Estimate};

impl Pace {
    /// The mean minutes of a cell's finished games, with its interval.
    pub fn mean_minutes(self, played: &CellResult<'_>) -> Option<Estimate> {
        let turns = played.estimate(Measure::Metric(&metrics::TURNS), ALPHA)?;
        Some(turns.map(|turns| self.minutes(turns)))
    }

    /// The minutes within which 9 in 10 of a cell's finished games end.
    pub fn nine_in_ten(self, played: &CellResult<'_>) -> Option<f64> {
        Some(self.minutes(played.years_quantile(90)? as f64 * played.turns_a_year()?))
    }
}

impl WantedLength {
    /// The mean length of a cell's games, in the unit of the two ends.
    pub fn measured(self, played: &CellResult<'_>) -> Option<Estimate> {
        match self.pace {
            Some(pace) => pace.mean_minutes(played),
            None => played.estimate(Measure::Metric(&metrics::YEARS), ALPHA),
        }
    }
}
