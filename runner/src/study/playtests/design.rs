//! The options of a `playtests` run, as it stores them.

use capone_reports::length::Pace;
use serde::{Deserialize, Serialize};

use crate::input::sheet::Playtest;
use crate::study::common::adaptation::Adaptation;

/// It holds the games themselves, so that the run needs the sheet no more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlaytestsDesign {
    /// The games by the rules of the command.
    pub(super) playtests: Vec<Playtest>,
    /// Those whose rows name their rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) versions: Vec<Named>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) adaptation: Option<Adaptation>,
    pub(super) seconds_per_turn: Pace,
}

/// The games of one variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Named {
    pub(super) name: String,
    /// Its rules file, as the next command names it. The standard rules have none.
    pub(super) file: Option<String>,
    pub(super) playtests: Vec<Playtest>,
}
