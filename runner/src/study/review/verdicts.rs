//! What a review stores about each game.

use capone_engine::{Phase, Seat};
use capone_reports::stats::{ALPHA, Estimate, normal_quantile};
use serde::{Deserialize, Serialize};

/// The redeals do not show an oddsmaker's own error. This share of a loss allows for it.
const ODDSMAKERS_ERROR: f64 = 0.05;

/// A smaller loss than this is no mistake.
pub(super) const LEAST_LOSS: f64 = 0.02;

/// One game's review.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ReviewedGame {
    /// After each step of its replay, each seat's chance in thousandths.
    pub(super) chances: Vec<[u16; 6]>,
    /// The moves for which another looked better.
    pub(super) moves: Vec<JudgedMove>,
}

/// A move, against the best other one that was found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct JudgedMove {
    /// Its step in the replay, from 0.
    pub(super) step: usize,
    pub(super) seat: Seat,
    pub(super) year: u8,
    pub(super) phase: Phase,
    /// The name of the card that it played. In an exchange it is one that it gave up, and should have kept.
    pub(super) card: Option<String>,
    /// The two moves in words, each beginning with its verb.
    pub(super) played: String,
    pub(super) better: String,
    /// The chance that it lost. It is measured on other redeals than those which picked the better move,
    /// so it is unbiased, and may be negative.
    pub(super) loss: f64,
    /// If that made it one of its game's worst: its loss on fresh redeals again.
    pub(super) confirmation: Option<Loss>,
}

/// The mean of some paired differences in the chance of winning.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Loss {
    pub(super) mean: f64,
    pub(super) standard_error: f64,
}

impl JudgedMove {
    /// Its loss, if it is confirmed as a mistake.
    pub(super) fn mistake(&self) -> Option<Estimate> {
        let Loss { mean, standard_error } = self.confirmation?;
        let error = libm::hypot(standard_error, ODDSMAKERS_ERROR * mean);
        let loss = Estimate::around(mean, normal_quantile(ALPHA) * error);
        (mean >= LEAST_LOSS && loss.low > 0.0)
            .then_some(Estimate { high: loss.high.min(1.0), ..loss })
    }
}
