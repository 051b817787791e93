//! From tallies to tables and sentences. Each module adds one topic to a report.
//!
//! A sentence claims only what an interval shows. Where none does, it says that the games are too
//! few, and how many would do.

pub mod assumptions;
mod card_counts;
pub mod cards;
pub mod diagnosis;
pub mod duel;
pub mod fairness;
pub mod figures;
pub mod games;
pub mod introduction;
mod length;
pub mod matchups;
pub mod minutes;
mod own_cards;
pub mod playtests;
pub mod ranking;
pub mod ratings;
mod result;
pub mod shifts;
pub mod statistic;
pub mod sweep;

pub use result::{CellResult, MOST_UNFINISHED, interval, main_cells, with_baselines};
