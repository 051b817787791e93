//! The length of a cell's games, at a pace and against a wanted length.

use super::result::CellResult;
use crate::length::{Pace, WantedLength};
use crate::measure::{Measure, metrics};
use crate::stats::{ALPHA, Estimate};
use crate::words;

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

    /// [`Self::nine_in_ten`] for a reader: rounded up, and never below the mean. A few long games can
    /// lift the mean above it, which would look like a misprint.
    pub fn time_to_allow(self, played: &CellResult<'_>) -> Option<f64> {
        Some(self.nine_in_ten(played)?.max(self.mean_minutes(played)?.value).ceil())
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

    /// A sentence on the player counts at which the mean length is outside the two ends, if there
    /// are any. Each table counts alike, however many games it has played.
    pub fn missed_in_words<'a>(
        self,
        tables: impl Iterator<Item = &'a CellResult<'a>>,
    ) -> Option<String> {
        let lengths = tables.filter_map(|it| Some((it.players(), self.measured(it)?.value)));
        let misses = words::groups(lengths, |it| it.0).into_iter().filter_map(|(players, all)| {
            let mean = all.iter().map(|it| it.1).sum::<f64>() / all.len() as f64;
            (self.years_outside(mean) > 0.0)
                .then(|| format!("{} with {players} players", self.amount(mean)))
        });
        let misses = words::list(misses);
        (!misses.is_empty())
            .then(|| format!("The wanted {self} are missed: an average game lasts {misses}."))
    }
}
