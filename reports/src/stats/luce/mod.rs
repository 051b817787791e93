//! Ratings by Luce's model: a seat wins with the probability of its bot's strength divided by the
//! sum of the strengths at the table.

mod forfeits;
mod model;

use capone_engine::linear::solve;

use self::forfeits::{Forfeits, with_forfeits_as_losses};
use self::model::{PRIOR_WINS, against_prior, places, prior_gradient, probabilities, wins};
use super::estimate::Estimate;
use super::quantiles::quantile;
use super::ratio::Difference;
use crate::measure::WIN;
use crate::tally::{TableTally, Tally};

/// A square matrix with a row for each bot.
type Matrix = Vec<Vec<f64>>;

/// Elo points for a factor of e in strength.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// The fitted strengths of a pool.
#[derive(Clone, Debug)]
pub struct Ratings {
    /// The log-strengths.
    strengths: Vec<f64>,
    has_played: Vec<bool>,
    /// Whether a bot counts towards the mean of the pool.
    is_in_mean: Vec<bool>,
    forfeits: Vec<Forfeits>,
    /// The Fisher information at the fitted strengths.
    information: Matrix,
    /// The covariance of the score, clustered by deal: the sum of the outer products of the deals'
    /// gradients.
    covariance: Matrix,
    deals: u64,
}

impl Ratings {
    /// Fits the strengths of `sides` bots to a pool's tally by maximum likelihood, with Newton's
    /// method.
    pub fn fit(sides: usize, tally: &Tally) -> Self {
        let tables = Vec::from_iter(tally.tables.values().map(TableTally::without_stand_ins));
        let mut strengths = vec![0.0; sides];
        for _ in 0..200 {
            let (mut step, mut information) = derivatives(&strengths, &tables);
            solve(&mut information, &mut step);
            let longest = step.iter().fold(0f64, |longest, step| longest.max(step.abs()));
            // The step is damped, since a full one can overshoot far from the optimum.
            strengths.iter_mut().zip(step).for_each(|(it, step)| *it += step / longest.max(1.0));
            if longest < 1e-10 {
                break;
            }
        }
        let seated = |side| tally.tables.values().any(|table| table.sides.contains(&(side as u8)));
        let has_played = Vec::from_iter((0..sides).map(seated));
        let forfeits = Vec::from_iter((0..sides).map(|side| Forfeits::of(side, tally)));
        // Little is known of a bot that mostly forfeits, and that doubt would blur every rating.
        let is_sound = |side: usize| has_played[side] && !forfeits[side].are_most();
        let any_is_sound = (0..sides).any(is_sound);
        let lowered = |side: usize| match forfeits[side].games {
            0.0 => strengths[side],
            _ => with_forfeits_as_losses(side, &strengths, tally),
        };
        Self {
            is_in_mean: if any_is_sound {
                (0..sides).map(is_sound).collect()
            } else {
                has_played.clone()
            },
            has_played,
            information: derivatives(&strengths, &tables).1,
            covariance: covariance(&strengths, &tables),
            strengths: (0..sides).map(lowered).collect(),
            forfeits,
            deals: tally.deals,
        }
    }

    /// Whether a bot has forfeited most of its games.
    pub fn has_forfeited_most(&self, side: usize) -> bool {
        self.forfeits[side].are_most()
    }

    /// A bot's rating on the Elo scale, with the mean of the pool at 0; none if it has not played.
    pub fn rating(&self, side: usize, alpha: f64) -> Option<Estimate> {
        let mut weights = Vec::from_iter(self.shares_of_mean().map(|share| -share));
        weights[side] += 1.0;
        let (value, error) = self.contrast(&weights);
        self.has_played[side]
            .then(|| Estimate::around(value, error * quantile(alpha, self.effective_deals())))
    }

    /// A bot's rating with that of `anchor` at 0; none unless both have played.
    pub fn rating_above(&self, side: usize, anchor: usize, alpha: f64) -> Option<Estimate> {
        (self.has_played[side] && self.has_played[anchor]).then(|| match side == anchor {
            true => Estimate::around(0.0, 0.0),
            false => self.difference(side, anchor).estimate(alpha),
        })
    }

    /// The rating of bot `one` minus that of bot `other`.
    pub fn difference(&self, one: usize, other: usize) -> Difference {
        let mut weights = vec![0.0; self.has_played.len()];
        (weights[one], weights[other]) = (1.0, -1.0);
        let (gap, error) = self.contrast(&weights);
        Difference::new(gap, error, self.effective_deals())
    }

    /// The sample size for Student's t, which is one more than the degrees of freedom: deals minus
    /// fitted ratings.
    fn effective_deals(&self) -> u64 {
        (self.deals + 2).saturating_sub(self.has_played.len() as u64).max(2)
    }

    /// The first fit knows next to nothing of a bot that mostly forfeits, whose rating rests on its few
    /// wins. So that bot's weight goes to the mean of the pool, and the weights still add up to 0.
    fn within_first_fit(&self, weights: &[f64]) -> Vec<f64> {
        let (mut kept, mut moved) = (weights.to_vec(), 0.0);
        for (weight, _) in kept.iter_mut().zip(&self.forfeits).filter(|(_, it)| it.are_most()) {
            moved += std::mem::take(weight);
        }
        kept.iter()
            .zip(self.shares_of_mean())
            .map(|(weight, share)| weight + moved * share)
            .collect()
    }

    /// Each bot's weight in the mean of the pool.
    fn shares_of_mean(&self) -> impl Iterator<Item = f64> {
        let share = 1.0 / self.is_in_mean.iter().filter(|&&counts| counts).count() as f64;
        self.is_in_mean.iter().map(move |&counts| share * f64::from(counts))
    }

    /// A linear contrast of the ratings, and its cluster-robust (sandwich) standard error.
    fn contrast(&self, weights: &[f64]) -> (f64, f64) {
        let mut leverage = self.within_first_fit(weights);
        solve(&mut self.information.clone(), &mut leverage);
        let covariance: Vec<f64> = self.covariance.iter().map(|row| dot(row, &leverage)).collect();
        let of_forfeits =
            weights.iter().zip(&self.forfeits).map(|(weight, it)| weight * weight * it.variance());
        let variance = dot(&leverage, &covariance).max(0.0) + of_forfeits.sum::<f64>();
        let small_sample_factor = self.deals as f64 / (self.effective_deals() - 1) as f64;
        (ELO * dot(weights, &self.strengths), ELO * (variance * small_sample_factor).sqrt())
    }
}

/// The gradient of the log-likelihood, and the information, which is minus its Hessian.
fn derivatives(strengths: &[f64], tables: &[TableTally]) -> (Vec<f64>, Matrix) {
    let mut information = diagonal(strengths.len(), 0.0);
    let mut gradient = Vec::new();
    for (side, &strength) in strengths.iter().enumerate() {
        let probability = against_prior(strength);
        gradient.push(prior_gradient(strength));
        information[side][side] = 2.0 * PRIOR_WINS * probability * (1.0 - probability);
    }
    for table in tables {
        let probabilities = probabilities(strengths, table);
        let wins = wins(table);
        let games: f64 = wins.iter().sum();
        for (place, side) in places(table) {
            gradient[side] += wins[place] - games * probabilities[place];
            information[side][side] += games * probabilities[place];
            for (other, rival) in places(table) {
                information[side][rival] -= games * probabilities[place] * probabilities[other];
            }
        }
    }
    (gradient, information)
}

fn covariance(strengths: &[f64], tables: &[TableTally]) -> Matrix {
    // The prior's wins add variance as real ones do, so an interval never has zero width.
    let mut covariance = diagonal(strengths.len(), PRIOR_WINS);
    for table in tables {
        let probability = probabilities(strengths, table);
        let products = table.products.map(|row| row.map(|sum| sum as f64 / (WIN * WIN) as f64));
        // A deal's gradient is each place's wins less its probability times the finished games.
        let with_games = products.map(|row| row.iter().sum::<f64>());
        let games_squared: f64 = with_games.iter().sum();
        for (a, side) in places(table) {
            for (b, rival) in places(table) {
                covariance[side][rival] += products[a][b]
                    - probability[b] * with_games[a]
                    - probability[a] * with_games[b]
                    + probability[a] * probability[b] * games_squared;
            }
        }
    }
    covariance
}

fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|at| if at == row { value } else { 0.0 }).collect()).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
