//! Intervals, tests and ratings. The unit of observation is always the deal, since the games played
//! on one deal are correlated. docs/statistics.md describes the methods.

pub mod changepoint;
mod estimate;
mod holm;
mod luce;
mod quantiles;
mod ratio;
mod sequence;
mod total;

pub use estimate::{ALPHA, Estimate, games_for_margin};
pub use holm::holm;
pub use luce::Ratings;
pub use quantiles::{normal_quantile, p_value, quantile};
pub use ratio::{Difference, clustered_rate, mean, standard_error, wilson};
pub use sequence::confidence_sequence;
pub use total::Distribution;
