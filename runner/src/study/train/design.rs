//! The options of a `train` run, as it stores them.

use serde::{Deserialize, Serialize};

/// Bots are named by their labels among the experiment's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrainDesign {
    /// The bot whose network it starts from; none for a start from scratch.
    pub(super) start: Option<String>,
    /// The bots that it meets. If it `exploits`, there is one.
    pub(super) opponents: Vec<String>,
    /// The bot that it imitates among each of the first of those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) teachers: Vec<String>,
    pub(super) exploits: bool,
    pub(super) train_games: u64,
    /// The share of those games that is played under random changes to the rules.
    pub(super) varied: f64,
}
