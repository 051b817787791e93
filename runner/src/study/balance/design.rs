//! The options of a `balance` run, as it stores them.

use capone_reports::length::Pace;
use serde::{Deserialize, Serialize};

use crate::study::common::adaptation::Adaptation;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BalanceDesign {
    pub(super) tolerance: f64,
    pub(super) require_fair: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) adaptation: Option<Adaptation>,
    #[serde(default, skip_serializing_if = "Pace::is_default")]
    pub(super) seconds_per_turn: Pace,
}
