//! What Luce's model expects at one table, and its prior.

use crate::measure::WIN;
use crate::tally::TableTally;

/// A weak prior, as pseudo-counts: each bot has half a win and half a loss against a bot of
/// strength 1. That keeps the rating of a bot that never wins finite, and real games soon outweigh
/// it.
pub(super) const PRIOR_WINS: f64 = 0.5;

/// The chance to beat the prior's bot of strength 1.
pub(super) fn against_prior(strength: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-strength))
}

pub(super) fn prior_gradient(strength: f64) -> f64 {
    PRIOR_WINS * (1.0 - 2.0 * against_prior(strength))
}

pub(super) fn wins(table: &TableTally) -> [f64; 6] {
    table.wins.map(|wins| wins as f64 / WIN as f64)
}

/// Each place's win probability: the softmax of the log-strengths.
pub(super) fn probabilities(strengths: &[f64], table: &TableTally) -> Vec<f64> {
    let each: Vec<f64> =
        table.sides.iter().map(|&side| libm::exp(strengths[usize::from(side)])).collect();
    let total: f64 = each.iter().sum();
    each.into_iter().map(|strength| strength / total).collect()
}

pub(super) fn places(table: &TableTally) -> impl Iterator<Item = (usize, usize)> + Clone {
    table.sides.iter().map(|&side| usize::from(side)).enumerate()
}
