//! Intervals, tests and ratings. The deal is the observation throughout.

mod holm;
mod luce;
mod matrix;
mod ratio;
mod sequence;

use std::cell::RefCell;
use std::collections::HashMap;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

pub use holm::holm;
pub use luce::Ratings;
pub use ratio::{Difference, clustered_rate, mean, wilson};
pub use sequence::confidence_sequence;

/// The error that an interval or a verdict may have.
pub const ALPHA: f64 = 0.05;

/// A figure with its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// The longer half of the interval.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// The same figure on another scale; `convert` must keep the order.
    #[must_use]
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }
}

/// The standard errors that a two-sided interval spans on each side.
pub fn normal_quantile(alpha: f64) -> f64 {
    -Normal::standard().inverse_cdf(alpha / 2.0)
}

/// Student's distribution for so many deals, unless they are so many that it is the normal one.
fn student(deals: u64) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, (deals.max(2) - 1) as f64).ok().filter(|_| deals < 10_000)
}

/// As [`normal_quantile`], for a standard error that is itself estimated from so many deals.
pub fn quantile(alpha: f64, deals: u64) -> f64 {
    thread_local! {
        // Finding one is slow, and a large sweep asks for the same few a million times.
        static KNOWN: RefCell<HashMap<(u64, u64), f64>> = RefCell::default();
    }
    let Some(t) = student(deals) else { return normal_quantile(alpha) };
    KNOWN.with_borrow_mut(|known| {
        *known.entry((alpha.to_bits(), deals)).or_insert_with(|| -t.inverse_cdf(alpha / 2.0))
    })
}

/// The two-sided p-value of a figure that lies so many estimated standard errors from zero.
pub fn p_value(errors: f64, deals: u64) -> f64 {
    let errors = errors.abs();
    2.0 * student(deals).map_or_else(|| Normal::standard().sf(errors), |t| t.sf(errors))
}
