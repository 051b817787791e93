//! What a checkpoint keeps of one cell of a round, in the search at each player count by itself.

use capone_reports::analysis::{CellResult, NoContest};
use capone_reports::measure::{Measure, metrics};
use capone_reports::stats::ALPHA;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct CellDigest {
    /// Each seat's share of the finished games.
    pub(super) shares: Vec<Option<f64>>,
    /// The mean length, and half its interval.
    pub(super) years: Option<(f64, f64)>,
    /// The share of games that nobody won. If most of the table shares the wins, those count too.
    pub(super) unfinished: f64,

    pub(super) turns_a_year: f64,
}

impl CellDigest {
    pub(super) fn of(played: &CellResult<'_>) -> Self {
        let years = played.estimate(Measure::Metric(&metrics::YEARS), ALPHA);
        Self {
            shares: played
                .players()
                .seats()
                .map(|it| played.value(Measure::SeatShare(it)))
                .collect(),
            years: years.map(|it| (it.value, it.margin())),
            unfinished: match played.no_contest() {
                Some(NoContest::SharedWins(share)) => share,
                _ => played.value(Measure::Metric(&metrics::UNFINISHED)).unwrap_or_default(),
            },
            turns_a_year: played.turns_a_year().unwrap_or_default(),
        }
    }

    /// The digest of these games and `more` together. `share` is the part of all that `more` are.
    pub(super) fn pooled(&self, more: &Self, share: f64) -> Self {
        let mean = |old: f64, new: f64| (1.0 - share) * old + share * new;
        let margin = |old: f64, new: f64| libm::hypot((1.0 - share) * old, share * new);
        let shares = self.shares.iter().zip(&more.shares);
        let years = self.years.zip(more.years);
        Self {
            shares: shares.map(|(old, new)| Some(mean((*old)?, (*new)?))).collect(),
            years: years.map(|(old, new)| (mean(old.0, new.0), margin(old.1, new.1))),
            unfinished: mean(self.unfinished, more.unfinished),
            turns_a_year: self.turns_a_year.max(more.turns_a_year),
        }
    }
}
