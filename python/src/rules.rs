//! Rules from files and dotted keys.

use std::path::PathBuf;
use std::sync::Arc;

use capone::{engine, inputs};
use pyo3::prelude::*;

use crate::errors::{bad_input, raised};

/// Checked rules for one player count.
#[pyclass(frozen, module = "capone._native")]
pub(crate) struct Rules {
    pub(crate) compiled: Arc<engine::Rules>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Rules {
    #[new]
    fn new(players: u8, files: Vec<PathBuf>, changes: &str) -> PyResult<Self> {
        let players = players.try_into().map_err(bad_input)?;
        let changes = serde_json::from_str(changes).map_err(bad_input)?;
        let (rules, warnings) = inputs::read_rules(players, &files, &changes).map_err(raised)?;
        Ok(Self { compiled: Arc::new(rules), warnings })
    }
}
