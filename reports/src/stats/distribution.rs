//! Quantiles and p-values of the normal distribution and of Student's t.

use std::cell::RefCell;
use std::collections::HashMap;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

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
pub fn p_value(z: f64, deals: u64) -> f64 {
    let z = z.abs();
    2.0 * student(deals).map_or_else(|| Normal::standard().sf(z), |t| t.sf(z))
}
