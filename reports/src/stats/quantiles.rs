//! Quantiles and p-values of the normal distribution and of Student's t.
//!
//! They reach the CSV files, whose bytes must be the same on every platform. So nothing here calls
//! the platform's own `ln` or `exp`; `clippy.toml` holds the whole crate to that.

use std::cell::RefCell;
use std::collections::HashMap;

/// From this many deals on, Student's t is taken to be the normal distribution.
const NORMAL_FROM: u64 = 10_000;

/// The two-sided p-value of an estimate that lies `z` standard errors from zero, where the standard
/// error is itself estimated from `deals` deals.
pub fn p_value(z: f64, deals: u64) -> f64 {
    if deals >= NORMAL_FROM || !z.is_finite() {
        return libm::erfc(z.abs() / std::f64::consts::SQRT_2);
    }
    let degrees_of_freedom = (deals.max(2) - 1) as f64;
    incomplete_beta(
        degrees_of_freedom / 2.0,
        0.5,
        degrees_of_freedom / (degrees_of_freedom + z * z),
    )
}

/// The regularised incomplete beta function, from its continued fraction by Lentz's method.
///
/// `statrs` has it, but on the platform's `ln` and `exp`; `special` sums a series whose length grows
/// with `a`, which is half the number of deals.
fn incomplete_beta(a: f64, b: f64, x: f64) -> f64 {
    // The fraction converges quickly only on this side of the distribution's bulk.
    if x > (a + 1.0) / (a + b + 2.0) {
        return 1.0 - incomplete_beta(b, a, 1.0 - x);
    }
    let term = |index: u32| {
        let m = f64::from(index / 2);
        match index % 2 {
            0 => m * (b - m) * x / ((a + 2.0 * m - 1.0) * (a + 2.0 * m)),
            _ => -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0)),
        }
    };
    // The ratios of successive numerators and of successive denominators.
    let (mut fraction, mut numerators, mut denominators) = (1.0, 1.0, 0.0);
    for term in (1..2000).map(term) {
        (numerators, denominators) = (1.0 + term / numerators, 1.0 / (1.0 + term * denominators));
        fraction *= numerators * denominators;
        if (numerators * denominators - 1.0).abs() < 1e-15 {
            break;
        }
    }
    let ln_beta = libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b);
    libm::exp(a * libm::log(x) + b * libm::log1p(-x) - ln_beta) / (a * fraction)
}

/// How many standard errors a two-sided interval at the level `1 - alpha` reaches to each side,
/// where the standard error is estimated from `deals` deals.
pub fn quantile(alpha: f64, deals: u64) -> f64 {
    thread_local! {
        // Bisection is slow, and a large sweep asks for the same few quantiles a million times.
        static CACHE: RefCell<HashMap<(u64, u64), f64>> = RefCell::default();
    }
    let key = (alpha.to_bits(), deals.min(NORMAL_FROM));
    CACHE.with_borrow_mut(|cache| *cache.entry(key).or_insert_with(|| invert(alpha, deals)))
}

/// As [`quantile`], for a standard error that is known exactly.
pub fn normal_quantile(alpha: f64) -> f64 {
    quantile(alpha, NORMAL_FROM)
}

/// Finds the `z` whose p-value is `alpha`, by bisection.
fn invert(alpha: f64, deals: u64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    while p_value(high, deals) > alpha {
        (low, high) = (high, 2.0 * high);
    }
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = (low + high) / 2.0;
        if p_value(middle, deals) > alpha { low = middle } else { high = middle }
    }
    high
}
