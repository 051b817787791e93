//! The global test for any change in a series.
//!
//! At every point a two-sample test compares the 1, 2, 4, … measurements before with as many after,
//! and one more test looks for a linear trend. Bonferroni's correction covers them all.

use std::ops::Range;

use super::{Measurement, critical_value};

/// Whether any test is significant. The family-wise error rate is at most `alpha`.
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
    let critical_value = critical_value(series, alpha, 1 + length * widths(length).count());
    steps.chain(trend).any(|statistic| statistic > critical_value)
}

/// The window widths on each side of a point. The last covers the whole series.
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

/// The two-sample test statistic for the means of two windows.
fn step(one: Sums, other: Sums) -> f64 {
    // A short window may have seen a rare event too seldom, or too often, to estimate its variance.
    // So the larger of the unpooled (Welch) and the pooled variance counts.
    let unpooled =
        one.variances / (one.deals * one.deals) + other.variances / (other.deals * other.deals);
    let pooled = (one.variances + other.variances) / (one.deals * other.deals);
    (other.values / other.deals - one.values / one.deals).abs() / unpooled.max(pooled).sqrt()
}

/// The test statistic for the slope of the weighted least-squares line.
fn trend(series: &[Measurement], all: Sums) -> f64 {
    let sum = |term: &dyn Fn(&Measurement) -> f64| series.iter().map(term).sum::<f64>();
    let (middle, mean) = (sum(&|it| it.deals * it.time) / all.deals, all.values / all.deals);
    let leverage = |it: &Measurement| it.deals * (it.time - middle);
    let spread = sum(&|it| leverage(it) * (it.time - middle));
    let covariance = sum(&|it| leverage(it) * (it.value - mean));
    let unpooled = sum(&|it| leverage(it) * leverage(it) * it.variance);
    let pooled = all.variances / all.deals * spread;
    covariance.abs() / unpooled.max(pooled).sqrt()
}
