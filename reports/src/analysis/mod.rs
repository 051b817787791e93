//! From tallies to tables and sentences. Each module adds one topic to a report.

pub mod assumptions;
pub mod duel;
pub mod fairness;
pub mod figures;
pub mod games;
pub mod matchups;
pub mod ratings;
mod result;
pub mod sweep;

pub use result::{CellResult, CellResult as Played, interval, main_cells};
