//! Intervals for one ratio, and for the difference of two.

use super::{Estimate, normal_quantile, p_value, quantile};
use crate::tally::Moments;

/// Wilson's interval for a rate seen in so many independent trials.
pub fn wilson(rate: f64, trials: f64, alpha: f64) -> Estimate {
    score_interval(rate, trials, normal_quantile(alpha))
}

fn score_interval(rate: f64, trials: f64, errors: f64) -> Estimate {
    let pull = errors * errors / trials;
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let margin = (pull * (rate * (1.0 - rate) + pull / 4.0)).sqrt() / (1.0 + pull);
    Estimate {
        value: rate,
        low: (centre - margin).clamp(0.0, rate),
        high: (centre + margin).clamp(rate, 1.0),
    }
}

/// An interval for a rate whose games come in deals that hang together.
///
/// It is Wilson's, for the number of independent trials that would give the spread seen between
/// the deals. Without any spread each deal counts as one trial.
pub fn clustered_rate(sums: &Moments, deals: u64, alpha: f64) -> Option<Estimate> {
    let (rate, variance, count) = (sums.ratio()?, sums.variance()?, deals as f64);
    let per_trial = rate * (1.0 - rate);
    if variance == 0.0 {
        return Some(wilson(rate, count, alpha));
    }
    // One more deal of the widest spread keeps a few nearly equal deals from looking certain.
    let variance = variance * unbiased(deals) + per_trial / (count * count);
    Some(score_interval(rate, per_trial / variance, quantile(alpha, deals)))
}

/// An interval for any ratio, from the spread between deals.
pub fn mean(sums: &Moments, deals: u64, alpha: f64) -> Option<Estimate> {
    let error = standard_error(sums.variance()?, deals);
    Some(Estimate::around(sums.ratio()?, quantile(alpha, deals) * error))
}

fn unbiased(deals: u64) -> f64 {
    deals as f64 / (deals.max(2) - 1) as f64
}

/// Counts one more deal that is off by one unit, so that no spread never means no doubt.
fn standard_error(variance: f64, deals: u64) -> f64 {
    (variance.max(0.0) * unbiased(deals) + (deals as f64).powi(-2)).sqrt()
}

/// The difference between two ratios.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// The first less the second.
    pub value: f64,
    /// Its standard error.
    pub error: f64,
    deals: u64,
}

impl Difference {
    /// A ratio less that of the baseline with which it was paired deal by deal.
    pub fn paired(sums: &Moments, base: &Moments, deals: u64) -> Option<Self> {
        let variance = sums.variance()? + base.variance()? - 2.0 * sums.covariance(base)?;
        Some(Self {
            value: sums.ratio()? - base.ratio()?,
            error: standard_error(variance, deals),
            deals,
        })
    }

    /// A ratio less another from the same deals, without the sums that would pair them. The errors
    /// are added, which holds however the two hang together.
    pub fn unpaired(first: &Moments, second: &Moments, deals: u64) -> Option<Self> {
        let error = |sums: &Moments| Some(standard_error(sums.variance()?, deals));
        Some(Self {
            value: first.ratio()? - second.ratio()?,
            error: error(first)? + error(second)?,
            deals,
        })
    }

    /// A ratio less another that was measured on other deals; each comes with its number of deals.
    pub fn independent(first: (&Moments, u64), second: (&Moments, u64)) -> Option<Self> {
        let error = |(sums, deals): (&Moments, u64)| Some(standard_error(sums.variance()?, deals));
        Some(Self {
            value: first.0.ratio()? - second.0.ratio()?,
            error: (error(first)?.powi(2) + error(second)?.powi(2)).sqrt(),
            deals: first.1.min(second.1),
        })
    }

    /// Its interval.
    pub fn estimate(self, alpha: f64) -> Estimate {
        Estimate::around(self.value, quantile(alpha, self.deals) * self.error)
    }

    /// The chance of a difference this large, either way, if there is none.
    pub fn p_value(self) -> f64 {
        p_value(self.value / self.error, self.deals)
    }
}
