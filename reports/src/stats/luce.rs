//! Ratings by Luce's model: a seat wins with the probability of its bot's strength divided by the
//! sum of the strengths at the table.
//!
//! A forfeit must help no rival. Under this model the others' chances against each other do not
//! depend on who else sits there, so the strengths are fitted without the forfeited places. Only then
//! is each bot that has forfeited lowered, until it explains those games as losses.

use capone_engine::linear::solve;

use super::estimate::Estimate;
use super::quantiles::quantile;
use super::ratio::Difference;
use crate::measure::{Measure, WIN};
use crate::tally::{TableTally, Tally};

/// A square matrix with a row for each bot.
type Matrix = Vec<Vec<f64>>;

/// Elo points for a factor of e in strength.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// A weak prior, as pseudo-counts: each bot has half a win and half a loss against a bot of
/// strength 1. That keeps the rating of a bot that never wins finite, and real games soon outweigh
/// it.
const PRIOR_WINS: f64 = 0.5;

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

    /// A bot's rating on the Elo scale, with the mean of the pool at 0; none if it has not played.
    pub fn rating(&self, side: usize, alpha: f64) -> Option<Estimate> {
        let share = 1.0 / self.is_in_mean.iter().filter(|&&counts| counts).count() as f64;
        let mut weights: Vec<f64> =
            self.is_in_mean.iter().map(|&counts| -share * f64::from(counts)).collect();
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

    /// A linear contrast of the ratings, and its cluster-robust (sandwich) standard error.
    fn contrast(&self, weights: &[f64]) -> (f64, f64) {
        // The rating of a bot that mostly forfeits rests on its few wins, and not on the first fit.
        let fitted = weights
            .iter()
            .zip(&self.forfeits)
            .map(|(&weight, it)| if it.are_most() { 0.0 } else { weight });
        let mut leverage = Vec::from_iter(fitted);
        let (total, sound) =
            (leverage.iter().sum::<f64>(), self.is_in_mean.iter().filter(|&&it| it).count());
        if self.forfeits.iter().any(Forfeits::are_most) {
            // Only differences can be estimated, so it is held against the mean of the others.
            leverage
                .iter_mut()
                .zip(&self.is_in_mean)
                .for_each(|(it, &counts)| *it -= total * f64::from(counts) / sound as f64);
        }
        solve(&mut self.information.clone(), &mut leverage);
        let covariance: Vec<f64> = self.covariance.iter().map(|row| dot(row, &leverage)).collect();
        let of_forfeits =
            weights.iter().zip(&self.forfeits).map(|(weight, it)| weight * weight * it.variance());
        let variance = dot(&leverage, &covariance).max(0.0) + of_forfeits.sum::<f64>();
        let small_sample_factor = self.deals as f64 / (self.effective_deals() - 1) as f64;
        (ELO * dot(weights, &self.strengths), ELO * (variance * small_sample_factor).sqrt())
    }
}

/// How many of one bot's appearances it has forfeited.
#[derive(Clone, Debug)]
struct Forfeits {
    games: f64,
    appearances: f64,
    wins: f64,
    games_a_deal: f64,
}

impl Forfeits {
    fn of(side: usize, tally: &Tally) -> Self {
        let sums = tally.of(Measure::SideWins(side as u8));
        Self {
            games: tally.forfeits_of(side) as f64,
            appearances: sums.y() as f64 / WIN as f64,
            wins: sums.x() as f64 / WIN as f64,
            games_a_deal: tally.tables.values().next().map_or(0, |table| table.sides.len()) as f64,
        }
    }

    fn are_most(&self) -> bool {
        2.0 * self.games > self.appearances
    }

    /// What they add to the variance of its log-strength: that of the log of the share that it played to
    /// the end. To be safe, the games of one deal count as a single trial. If they are most of its games,
    /// it is the whole variance, as of a Poisson count of wins.
    fn variance(&self) -> f64 {
        let played_out = self.appearances - self.games;
        let of_share =
            self.games_a_deal * self.games / (self.appearances * (played_out + 1.0)).max(1.0);
        let of_wins = 1.0 / (self.wins + PRIOR_WINS);
        if self.are_most() { of_wins + of_share.min(of_wins) } else { of_share }
    }
}

/// The log-strength at which a bot is expected to win as often as it did, in all its games, if the
/// others have these `strengths`.
fn with_forfeits_as_losses(side: usize, strengths: &[f64], tally: &Tally) -> f64 {
    let is_own = |&(_, seated): &(usize, usize)| seated == side;
    let contest = |table: &TableTally| {
        let has_forfeited = places(table).filter(is_own).any(|it| table.forfeited.contains(it.0));
        if has_forfeited { table.clone() } else { table.without_stand_ins() }
    };
    let its_tables = tally.tables.values().filter(|table| table.sides.contains(&(side as u8)));
    let tables = Vec::from_iter(its_tables.map(contest));
    let mut strengths = strengths.to_vec();
    let mut surplus_at = |strength: f64| {
        strengths[side] = strength;
        let mut surplus = prior_gradient(strength);
        for table in &tables {
            let (probabilities, wins) = (probabilities(&strengths, table), wins(table));
            for (place, _) in places(table).filter(is_own) {
                surplus += if table.forfeited.contains(place) { 0.0 } else { wins[place] };
                surplus -= wins.iter().sum::<f64>() * probabilities[place];
            }
        }
        surplus
    };
    // The surplus of wins falls as the strength rises, so bisection finds its zero.
    let (mut low, mut high) = (-50.0, 50.0);
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        *(if surplus_at(middle) > 0.0 { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The chance to beat the prior's bot of strength 1.
fn against_prior(strength: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-strength))
}

fn prior_gradient(strength: f64) -> f64 {
    PRIOR_WINS * (1.0 - 2.0 * against_prior(strength))
}

fn wins(table: &TableTally) -> [f64; 6] {
    table.wins.map(|wins| wins as f64 / WIN as f64)
}

/// Each place's win probability: the softmax of the log-strengths.
fn probabilities(strengths: &[f64], table: &TableTally) -> Vec<f64> {
    let each: Vec<f64> =
        table.sides.iter().map(|&side| libm::exp(strengths[usize::from(side)])).collect();
    let total: f64 = each.iter().sum();
    each.into_iter().map(|strength| strength / total).collect()
}

fn places(table: &TableTally) -> impl Iterator<Item = (usize, usize)> + Clone {
    table.sides.iter().map(|&side| usize::from(side)).enumerate()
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
