//! Observations and masks on their way to NumPy. They go as flat arrays, without a copy.

use capone::engine::staged::{ACTIONS, FEATURES, Mask};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

pub(crate) type Floats<'py> = Bound<'py, PyArray1<f32>>;
pub(crate) type Flags<'py> = Bound<'py, PyArray1<bool>>;
pub(crate) type Integers<'py> = Bound<'py, PyArray1<i64>>;

/// An observation and a mask for each of some decisions.
pub(crate) struct Rows {
    observations: Vec<f32>,
    masks: Vec<bool>,
}

impl Rows {
    pub(crate) fn with_capacity(rows: usize) -> Self {
        Self {
            observations: Vec::with_capacity(rows * FEATURES),
            masks: Vec::with_capacity(rows * ACTIONS),
        }
    }

    /// Adds a row. `observe` appends its observation.
    #[inline]
    pub(crate) fn push(&mut self, mask: &Mask, observe: impl FnOnce(&mut Vec<f32>)) {
        observe(&mut self.observations);
        self.masks.extend_from_slice(&mask.0);
    }

    pub(crate) fn into_arrays(self, py: Python<'_>) -> (Floats<'_>, Flags<'_>) {
        (self.observations.into_pyarray(py), self.masks.into_pyarray(py))
    }
}
