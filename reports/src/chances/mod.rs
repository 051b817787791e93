//! Each family's chance of winning, move by move, as an onlooker would judge it who sees no hand.
//!
//! An [`Oddsmaker`] is fitted to some games of one table, so its chances are true for that table's
//! bots and rules. docs/statistics.md describes the method.

mod features;
mod logit;
mod oddsmaker;
mod prospects;
mod sample;

pub use oddsmaker::{Chances, Oddsmaker};
pub use prospects::Handicaps;
pub use sample::{Sample, Sampler};
