//! A value with its confidence interval.

/// The significance level: the probability that an interval misses the true value, or of a type I
/// error.
pub const ALPHA: f64 = 0.05;

/// A point estimate with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Estimate {
    /// The point estimate.
    pub value: f64,
    /// The lower confidence limit.
    pub low: f64,
    /// The upper confidence limit.
    pub high: f64,
}

impl Estimate {
    /// The symmetric interval `value ± margin`.
    pub fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// The mean of some estimates, unless there is none. Its limits are the means of theirs, which is wide
    /// enough whatever their correlation.
    pub fn mean(all: &[Self]) -> Option<Self> {
        let mean = |part: fn(&Self) -> f64| all.iter().map(part).sum::<f64>() / all.len() as f64;
        (!all.is_empty()).then(|| Self {
            value: mean(|it| it.value),
            low: mean(|it| it.low),
            high: mean(|it| it.high),
        })
    }

    /// The margin of error: the larger half-width.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// Whether the whole interval lies within `limit` of zero.
    pub fn is_within(self, limit: f64) -> bool {
        self.low >= -limit && self.high <= limit
    }

    /// The estimate of the absolute value.
    #[must_use]
    pub fn abs(self) -> Self {
        let low = self.low.max(-self.high).max(0.0);
        Self { value: self.value.abs(), low, high: self.high.max(-self.low) }
    }

    /// The same value, with each limit `factor` times as far from it.
    #[must_use]
    pub fn widened(self, factor: f64) -> Self {
        self.map(|end| end + (factor - 1.0) * (end - self.value))
    }

    /// Transforms the estimate and its limits. `convert` must be monotonically increasing.
    #[must_use]
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }
}

/// The sample size that brings the `margin` of `games` games down to `wanted`. Margins shrink with
/// the square root of the number of games.
pub fn games_for_margin(games: u64, margin: f64, wanted: f64) -> u64 {
    (games as f64 * (margin / wanted) * (margin / wanted)).ceil() as u64
}
