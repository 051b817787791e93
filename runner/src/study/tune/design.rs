//! The options of a `tune` run, as it stores them.

use serde::{Deserialize, Serialize};

use super::space::Space;

/// The experiment's first bot is the start, and all its bots are the population.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TuneDesign {
    pub(super) space: Space,
    pub(super) generations: u32,
    pub(super) candidates: u32,
    pub(super) trial_games: u64,
}
