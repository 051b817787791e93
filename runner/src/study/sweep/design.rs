//! The options of a sweep, as it stores them.

use capone_reports::length::Pace;
use serde::{Deserialize, Serialize};

use crate::study::common::adaptation::Adaptation;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SweepDesign {
    pub(super) tolerance: f64,
    pub(super) grid: Grid,
    /// The variants that try an assumption, each with what it is about.
    pub(super) assumptions: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) adaptation: Option<Adaptation>,
    #[serde(default, skip_serializing_if = "Pace::is_default")]
    pub(super) seconds_per_turn: Pace,
}

impl SweepDesign {
    /// The uncertain key, or group of keys, of which a variant is another reading.
    pub(super) fn topic_of(&self, variant: &str) -> Option<&str> {
        self.assumptions.iter().find(|(name, _)| name == variant).map(|(_, topic)| topic.as_str())
    }
}

/// The grid of variants that `--vary` makes: one axis for each key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Grid {
    /// Each varied key, with its values as `--set` takes them.
    pub(super) axes: Vec<(String, Vec<String>)>,
    /// Each variant's name, with the index of its value on each axis.
    pub(super) points: Vec<(String, Vec<usize>)>,
}
