//! Ratings by Luce's model: a seat wins with its strength's share of the table's.

use super::matrix::{Matrix, diagonal, dot, inverse, times};
use super::{Estimate, p_value, quantile};
use crate::tally::{TableTally, Tally, WIN};

/// Elo points for a factor of e in strength.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// Each bot is credited half a win and half a loss against a bot of strength 1. That keeps the
/// rating of one that never wins finite, and is soon drowned by real games.
const CREDIT: f64 = 0.5;

/// The fitted strengths of a pool.
#[derive(Clone, Debug)]
pub struct Ratings {
    /// The logarithms of the strengths.
    strengths: Vec<f64>,
    seen: Vec<bool>,
    inverse_information: Matrix,
    /// The sum over deals of the outer product of each one's gradient.
    spread: Matrix,
    deals: u64,
}

impl Ratings {
    /// Fits `sides` bots to a pool's tally.
    pub fn fit(sides: usize, tally: &Tally) -> Self {
        let tables: Vec<&TableTally> = tally.tables.values().collect();
        let mut strengths = vec![0.0; sides];
        for _ in 0..200 {
            let (gradient, information) = derivatives(&strengths, &tables);
            let step = times(&inverse(information), &gradient);
            let longest = step.iter().fold(0f64, |longest, step| longest.max(step.abs()));
            // A full Newton step can overshoot while the strengths are still far off.
            strengths.iter_mut().zip(step).for_each(|(it, step)| *it += step / longest.max(1.0));
            if longest < 1e-10 {
                break;
            }
        }
        let seated = |side| tables.iter().any(|table| table.sides.contains(&(side as u8)));
        Self {
            seen: (0..sides).map(seated).collect(),
            inverse_information: inverse(derivatives(&strengths, &tables).1),
            spread: spread(&strengths, &tables),
            strengths,
            deals: tally.deals,
        }
    }

    /// A bot's rating on the Elo scale, with the mean of the pool at 0; none if it has not played.
    pub fn rating(&self, side: usize, alpha: f64) -> Option<Estimate> {
        let share = 1.0 / self.seen.iter().filter(|&&seen| seen).count() as f64;
        let mut weights: Vec<f64> =
            self.seen.iter().map(|&seen| -share * f64::from(seen)).collect();
        weights[side] += 1.0;
        let (value, error) = self.contrast(&weights);
        self.seen[side].then(|| Estimate::around(value, error * quantile(alpha, self.freedom())))
    }

    /// The chance of so wide a gap between two bots that are equally strong.
    pub fn p_value(&self, one: usize, other: usize) -> f64 {
        let mut weights = vec![0.0; self.seen.len()];
        (weights[one], weights[other]) = (1.0, -1.0);
        let (gap, error) = self.contrast(&weights);
        p_value(gap / error, self.freedom())
    }

    /// The deals that are left once each rating has been fitted to one.
    fn freedom(&self) -> u64 {
        (self.deals + 2).saturating_sub(self.seen.len() as u64).max(2)
    }

    /// A weighted sum of ratings, and its standard error by the sandwich estimate.
    fn contrast(&self, weights: &[f64]) -> (f64, f64) {
        let leverage = times(&self.inverse_information, weights);
        let variance = dot(&leverage, &times(&self.spread, &leverage)).max(0.0);
        let unbiased = self.deals as f64 / (self.freedom() - 1) as f64;
        (ELO * dot(weights, &self.strengths), ELO * (variance * unbiased).sqrt())
    }
}

/// Each place's chance of winning at a table.
fn chances(strengths: &[f64], table: &TableTally) -> Vec<f64> {
    let each: Vec<f64> =
        table.sides.iter().map(|&side| libm::exp(strengths[usize::from(side)])).collect();
    let total: f64 = each.iter().sum();
    each.into_iter().map(|strength| strength / total).collect()
}

fn places(table: &TableTally) -> impl Iterator<Item = (usize, usize)> + Clone {
    table.sides.iter().map(|&side| usize::from(side)).enumerate()
}

/// The gradient of the log-likelihood, and the information, which is minus its Hessian.
fn derivatives(strengths: &[f64], tables: &[&TableTally]) -> (Vec<f64>, Matrix) {
    let mut information = diagonal(strengths.len(), 0.0);
    let mut gradient = Vec::new();
    for (side, &strength) in strengths.iter().enumerate() {
        let chance = 1.0 / (1.0 + libm::exp(-strength));
        gradient.push(CREDIT * (1.0 - 2.0 * chance));
        information[side][side] = 2.0 * CREDIT * chance * (1.0 - chance);
    }
    for table in tables {
        let chances = chances(strengths, table);
        let wins = table.wins.map(|wins| wins as f64 / WIN as f64);
        let games: f64 = wins.iter().sum();
        for (place, side) in places(table) {
            gradient[side] += wins[place] - games * chances[place];
            information[side][side] += games * chances[place];
            for (other, rival) in places(table) {
                information[side][rival] -= games * chances[place] * chances[other];
            }
        }
    }
    (gradient, information)
}

fn spread(strengths: &[f64], tables: &[&TableTally]) -> Matrix {
    // The credited wins are as uncertain as real ones, so no interval is ever without width.
    let mut spread = diagonal(strengths.len(), CREDIT);
    for table in tables {
        let chance = chances(strengths, table);
        let products = table.products.map(|row| row.map(|sum| sum as f64 / (WIN * WIN) as f64));
        // A deal's gradient is each place's wins less its chance times the finished games.
        let with_games = products.map(|row| row.iter().sum::<f64>());
        let games_squared: f64 = with_games.iter().sum();
        for (a, side) in places(table) {
            for (b, rival) in places(table) {
                spread[side][rival] +=
                    products[a][b] - chance[b] * with_games[a] - chance[a] * with_games[b]
                        + chance[a] * chance[b] * games_squared;
            }
        }
    }
    spread
}
