//! Quantiles and p-values of the normal distribution and of Student's t.
//!
//! `statrs` may use the platform's `ln` and `exp`, whose last bits differ between systems. So every
//! result is rounded here, before a table shows it or a search decides on it.

use std::cell::RefCell;
use std::collections::HashMap;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// From this many deals on, Student's t is approximated by the normal distribution.
const NORMAL_FROM: u64 = 10_000;

/// The two-sided p-value of the test statistic `z`, whose standard error is estimated from `deals`
/// deals.
pub fn p_value(z: f64, deals: u64) -> f64 {
    let tail = match student(deals) {
        Some(t) if z.is_finite() => t.sf(z.abs()),
        _ => Normal::standard().sf(z.abs()),
    };
    rounded(2.0 * tail)
}

/// The two-sided critical value at the significance level `alpha`, for a standard error that is
/// estimated from `deals` deals.
pub fn quantile(alpha: f64, deals: u64) -> f64 {
    thread_local! {
        // The inverse CDF iterates, and a large sweep asks for the same few values a million times.
        static CACHE: RefCell<HashMap<(u64, u64), f64>> = RefCell::default();
    }
    // Bonferroni's correction for no tests at all gives an infinite level.
    let tail = alpha.min(1.0) / 2.0;
    let critical_value = || match student(deals) {
        Some(t) => rounded(t.inverse_cdf(tail).abs()),
        None => rounded(Normal::standard().inverse_cdf(tail).abs()),
    };
    let key = (alpha.to_bits(), deals.min(NORMAL_FROM));
    CACHE.with_borrow_mut(|cache| *cache.entry(key).or_insert_with(critical_value))
}

/// As [`quantile`], for a known standard error.
pub fn normal_quantile(alpha: f64) -> f64 {
    quantile(alpha, NORMAL_FROM)
}

/// Student's t with `deals - 1` degrees of freedom, unless the normal approximation applies.
fn student(deals: u64) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, (deals.max(2) - 1) as f64).ok().filter(|_| deals < NORMAL_FROM)
}

/// Rounds to ten significant digits. Decimal conversion is exact, and so the same on every platform.
fn rounded(number: f64) -> f64 {
    format!("{number:.9e}").parse().expect("a printed number parses")
}
