//! The options of a `rebalance` run, as it stores them.

use serde::{Deserialize, Serialize};

use super::levers::{Changes, Lever};
use crate::study::adaptation::Adaptation;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RebalanceDesign {
    pub(super) tolerance: f64,
    pub(super) require_fair: bool,
    /// The least and the most that the mean length may be.
    pub(super) years: Option<(f64, f64)>,
    pub(super) levers: Vec<Lever>,
    /// The user's changes to the standard rules for 3 to 6 players, whether or not all are run.
    pub(super) own_rules: Vec<Changes>,
    /// For each bot, in a full trial of one candidate.
    pub(super) search_games: u64,
    /// The labels of the bots for which the rules are made fair.
    pub(super) searched: Vec<String>,
    /// The labels of the bots that are measured afterwards: the searched ones, and the other styles.
    pub(super) shown: Vec<String>,
    /// Which search it uses. A run without it was begun with the first, and must finish with that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) revision: Option<u32>,
    /// Learners take no part in the search, but its result must be fair among them too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) adaptation: Option<Adaptation>,
}
