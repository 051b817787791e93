//! The topics that several studies share, such as fairness and the length of a game. Each turns
//! tallies into a typed result, and has the table, the sentences and the chart that show it.
//!
//! A sentence claims only what an interval shows. Where none does, it says that the games are too
//! few, and how many would do.

pub mod audition;
pub mod calibration;
mod card_counts;
pub mod cards;
pub mod chances;
pub mod character;
pub mod character_change;
mod contender;
pub mod edition;
pub mod fairness;
pub mod families;
pub mod gameplay;
pub mod games;
pub mod games_charts;
pub mod glance;
mod length;
pub mod minutes;
mod no_contest;
mod own_cards;
pub mod proposal;
mod result;
pub mod setbacks;
pub mod skill;
pub mod statistic;

pub use contender::Contender;
pub use no_contest::NoContest;
pub use result::{CellResult, MOST_UNFINISHED, main_cells, with_baselines};
