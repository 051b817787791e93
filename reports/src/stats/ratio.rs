//! Intervals for one ratio, and for the difference of two.

use super::estimate::Estimate;
use super::quantiles::{normal_quantile, p_value, quantile};
use crate::tally::Moments;

/// Wilson's score interval for a rate observed in `trials` independent trials.
pub fn wilson(rate: f64, trials: f64, alpha: f64) -> Estimate {
    score_interval(rate, trials, normal_quantile(alpha))
}

fn score_interval(rate: f64, trials: f64, z: f64) -> Estimate {
    let shrinkage = z * z / trials;
    let centre = (rate + shrinkage / 2.0) / (1.0 + shrinkage);
    let margin = (shrinkage * (rate * (1.0 - rate) + shrinkage / 4.0)).sqrt() / (1.0 + shrinkage);
    Estimate {
        value: rate,
        low: (centre - margin).clamp(0.0, rate),
        high: (centre + margin).clamp(rate, 1.0),
    }
}

/// An interval for a rate whose games are clustered in deals.
///
/// It is Wilson's interval at the effective sample size: the number of independent trials that
/// would give the variance seen between deals. If the deals do not vary, each counts as one trial.
pub fn clustered_rate(sums: &Moments, deals: u64, alpha: f64) -> Option<Estimate> {
    let (rate, variance, count) = (sums.ratio()?, sums.variance()?, deals as f64);
    let per_trial = rate * (1.0 - rate);
    if variance == 0.0 {
        return Some(wilson(rate, count, alpha));
    }
    // One pseudo-observation of maximal variance keeps a few similar deals from looking certain.
    let variance = variance * bessel_correction(deals) + per_trial / (count * count);
    Some(score_interval(rate, per_trial / variance, quantile(alpha, deals)))
}

/// Student's interval for a ratio, from the variance between deals.
pub fn mean(sums: &Moments, deals: u64, alpha: f64) -> Option<Estimate> {
    let error = standard_error(sums.variance()?, deals);
    Some(Estimate::around(sums.ratio()?, quantile(alpha, deals) * error))
}

fn bessel_correction(deals: u64) -> f64 {
    deals as f64 / (deals.max(2) - 1) as f64
}

/// The standard error, with one pseudo-observation that is off by one unit. So it is positive even
/// if the sample variance is zero.
pub fn standard_error(variance: f64, deals: u64) -> f64 {
    (variance.max(0.0) * bessel_correction(deals) + 1.0 / (deals as f64 * deals as f64)).sqrt()
}

/// The difference between two ratios.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// The first minus the second.
    pub value: f64,
    /// Its standard error.
    pub error: f64,
    deals: u64,
}

impl Difference {
    /// A ratio minus its baseline's, with which it was paired deal by deal.
    pub fn paired(sums: &Moments, base: &Moments, deals: u64) -> Option<Self> {
        let variance = sums.variance()? + base.variance()? - 2.0 * sums.covariance(base)?;
        Some(Self {
            value: sums.ratio()? - base.ratio()?,
            error: standard_error(variance, deals),
            deals,
        })
    }

    /// The difference of two ratios from the same deals, whose covariance was not tallied. The
    /// standard errors are added, which is an upper bound whatever their correlation.
    pub fn unpaired(first: &Moments, second: &Moments, deals: u64) -> Option<Self> {
        let error = |sums: &Moments| Some(standard_error(sums.variance()?, deals));
        Some(Self {
            value: first.ratio()? - second.ratio()?,
            error: error(first)? + error(second)?,
            deals,
        })
    }

    /// The difference of two ratios from independent samples, each with its number of deals.
    pub fn independent(first: (&Moments, u64), second: (&Moments, u64)) -> Option<Self> {
        let error = |(sums, deals): (&Moments, u64)| Some(standard_error(sums.variance()?, deals));
        Some(Self {
            value: first.0.ratio()? - second.0.ratio()?,
            error: libm::hypot(error(first)?, error(second)?),
            deals: first.1.min(second.1),
        })
    }

    /// A difference whose standard error was estimated elsewhere, from `deals` deals.
    pub fn new(value: f64, error: f64, deals: u64) -> Self {
        Self { value, error, deals }
    }

    /// Its confidence interval at the level `1 - alpha`.
    pub fn estimate(self, alpha: f64) -> Estimate {
        Estimate::around(self.value, quantile(alpha, self.deals) * self.error)
    }

    /// The two-sided p-value under the null hypothesis of no difference.
    pub fn p_value(self) -> f64 {
        p_value(self.value / self.error, self.deals)
    }
}
