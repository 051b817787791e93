//! The options of a diagnosis, as it stores them.

use capone_reports::cell::Cell;
use serde::{Deserialize, Serialize};

use super::case::Roles;
use crate::study::common::adaptation::Adaptation;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DiagnoseDesign {
    pub(super) tolerance: f64,
    #[serde(flatten)]
    pub(super) roles: Roles,
    /// A sentence for each trial that cannot be made.
    pub(super) omissions: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) training: Option<TrainingFirst>,
}

/// What `--learn` asks for, and the cells that wait for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TrainingFirst {
    pub(super) adaptation: Adaptation,
    pub(super) cells: Vec<Cell>,
}
