//! Whether a series has moved at all.
//!
//! At every point it compares the mean of the 1, 2, 4, … measurements before with that of as many
//! after, and it fits a line through all of them. Bonferroni's correction covers all these tests.

use std::ops::Range;

use super::{Measurement, threshold};

/// Whether any test finds more than noise. In pure noise that has a chance of at most `alpha`.
pub(super) fn has_moved(series: &[Measurement], alpha: f64) -> bool {
    let mut sums = vec![Sums::default()];
    for it in series {
        let Sums { deals, values, variances } = sums[sums.len() - 1];
        sums.push(Sums {
            deals: deals + it.deals,
            values: values + it.deals * it.value,
            variances: variances + it.deals * it.variance_of_a_deal(),
        });
    }
    let over = |range: Range<usize>| sums[range.end].since(sums[range.start]);
    let length = series.len();
    let steps = (1..length).flat_map(|at| {
        let sides = move |width| (at.saturating_sub(width)..at, at..length.min(at + width));
        widths(length).map(sides).map(|(before, after)| step(over(before), over(after)))
    });
    let trend = (length > 2).then(|| trend(series, over(0..length)));
    let threshold = threshold(series, alpha, 1 + length * widths(length).count());
    steps.chain(trend).any(|errors| errors > threshold)
}

/// The numbers of measurements that are compared on each side of a point. The last takes in all.
fn widths(length: usize) -> impl Iterator<Item = usize> {
    (0..=length.next_power_of_two().ilog2()).map(|exponent| 1 << exponent)
}

/// Sums over some measurements: of their deals, of deals × value, and of deals² × variance.
#[derive(Clone, Copy, Default)]
struct Sums {
    deals: f64,
    values: f64,
    variances: f64,
}

impl Sums {
    fn since(self, start: Self) -> Self {
        Self {
            deals: self.deals - start.deals,
            values: self.values - start.values,
            variances: (self.variances - start.variances).max(0.0),
        }
    }
}

/// The difference between the means of two ranges, in standard errors.
fn step(one: Sums, other: Sums) -> f64 {
    // A short range may have seen a rare event too seldom, or too often, to know its spread.
    // So the larger of two variances counts: that by each side's own spread, and the pooled one.
    let own =
        one.variances / (one.deals * one.deals) + other.variances / (other.deals * other.deals);
    let pooled = (one.variances + other.variances) / (one.deals * other.deals);
    (other.values / other.deals - one.values / one.deals).abs() / own.max(pooled).sqrt()
}

/// The slope of the weighted least-squares line, in standard errors.
fn trend(series: &[Measurement], all: Sums) -> f64 {
    let sum = |term: &dyn Fn(&Measurement) -> f64| series.iter().map(term).sum::<f64>();
    let (middle, mean) = (sum(&|it| it.deals * it.time) / all.deals, all.values / all.deals);
    let leverage = |it: &Measurement| it.deals * (it.time - middle);
    let spread = sum(&|it| leverage(it) * (it.time - middle));
    let covariance = sum(&|it| leverage(it) * (it.value - mean));
    let own = sum(&|it| leverage(it) * leverage(it) * it.variance);
    let pooled = all.variances / all.deals * spread;
    covariance.abs() / own.max(pooled).sqrt()
}
