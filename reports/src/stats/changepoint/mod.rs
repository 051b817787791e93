//! Change-point detection: where a series of measurements stepped to another level, or drifted.
//!
//! A global test decides whether it has changed at all. Only then is a segmented regression fitted,
//! which says when and how.

mod alarm;
mod bends;
mod course;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::quantiles::quantile;
use course::{Change, Sample};

/// The floor on a deal's variance. With it, rounding errors in a figure without any noise do not
/// count as movements.
const VARIANCE_FLOOR: f64 = 1e-12;
/// The floor on a standard error in a fit, as a share of the series' range. With larger weights,
/// the fit's own rounding errors could outweigh the penalty of a movement.
const ERROR_FLOOR: f64 = 1e-5;
/// How many measurements on each side help to estimate the noise of one.
const NEIGHBOURS: usize = 2;
/// A measurement that saw a rare event less often than this may just have missed it.
const FEW_EVENTS: f64 = 2.0;

/// One independent measurement of a figure.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// When it was taken, in any unit. A series is in rising order of it.
    pub time: f64,
    /// The figure.
    pub value: f64,
    /// The square of its standard error.
    pub variance: f64,
    /// The deals on which it rests, which are its weight.
    pub deals: f64,
}

/// A change that is larger than noise.
#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    /// How the figure moved.
    pub shape: Shape,
    /// Its fitted level just before.
    pub from: f64,
    /// Its fitted level just afterwards.
    pub to: f64,
}

/// How a figure moved. Measurements are named by their index.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// All at once: this is the first measurement at the new level.
    Shift(usize),
    /// Little by little, over these measurements.
    Drift(Range<usize>),
}

impl Measurement {
    fn variance_of_a_deal(&self) -> f64 {
        VARIANCE_FLOOR.max(self.deals * self.variance)
    }
}

/// The movements of a series, in order. Under the null hypothesis it finds any with probability at
/// most `alpha`.
pub fn movements(series: &[Measurement], alpha: f64) -> Vec<Movement> {
    if !alarm::has_moved(series, alpha) {
        return Vec::new();
    }
    let values = series.iter().map(|it| it.value);
    let (low, high) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
    // A movement must be as clear as a step that was looked for at every point.
    let z = critical_value(series, alpha, series.len());
    let samples = samples(series, high - low);
    let changes = bends::joined(course::changes(&samples, z * z), &samples);
    let movement = |it: Change| Movement {
        shape: if it.is_step() { Shape::Shift(it.end) } else { Shape::Drift(it.start..it.end + 1) },
        // A line can overshoot, as to a win rate below 0.
        from: it.from.clamp(low, high),
        to: it.to.clamp(low, high),
    };
    changes.into_iter().map(movement).collect()
}

/// The Bonferroni-corrected critical value for so many tests.
fn critical_value(series: &[Measurement], alpha: f64, tests: usize) -> f64 {
    let fewest_deals = series.iter().map(|it| it.deals as u64).min().unwrap_or_default();
    quantile(alpha / tests as f64, fewest_deals)
}

/// The measurements with inverse-variance weights. One that happened to see no rare event has a
/// sample variance of zero, and would outweigh all others. So the largest of several variance
/// estimates counts.
fn samples(series: &[Measurement], range: f64) -> Vec<Sample> {
    let pooled = |some: &[Measurement]| {
        let variances: f64 = some.iter().map(|it| it.deals * it.variance_of_a_deal()).sum();
        variances / some.iter().map(|it| it.deals).sum::<f64>()
    };
    let (overall, error_floor) = (pooled(series), ERROR_FLOOR * range);
    let sample = |(at, it): (usize, &Measurement)| {
        let near = &series[at.saturating_sub(NEIGHBOURS)..series.len().min(at + NEIGHBOURS + 1)];
        let if_missed = overall.min(FEW_EVENTS / it.deals);
        let variance = it.variance_of_a_deal().max(pooled(near)).max(if_missed) / it.deals;
        let weight = variance.max(error_floor * error_floor).recip();
        Sample { time: it.time, value: it.value, weight }
    };
    series.iter().enumerate().map(sample).collect()
}
