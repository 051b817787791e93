//! From tallies to tables and sentences. Each module adds one topic to a report.
//!
//! A sentence claims only what an interval shows. Where none does, it says that the games are too
//! few, and how many would do.

pub mod assumptions;
pub mod audition;
mod card_counts;
pub mod cards;
pub mod diagnosis;
pub mod duel;
mod effects;
pub mod fairness;
pub mod figures;
pub mod games;
pub mod introduction;
mod length;
pub mod matchups;
pub mod minutes;
mod no_contest;
mod own_cards;
pub mod playtests;
pub mod ranking;
pub mod ratings;
mod result;
pub mod seats;
pub mod setbacks;
pub mod shifts;
mod skill;
pub mod statistic;
pub mod sweep;

pub use no_contest::NoContest;
pub use result::{CellResult, MOST_UNFINISHED, interval, main_cells, with_baselines};
