//! Observations and masks on their way to NumPy. They go as flat arrays, without a copy.

use capone::engine::staged::Rows;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

pub(crate) type Floats<'py> = Bound<'py, PyArray1<f32>>;
pub(crate) type Flags<'py> = Bound<'py, PyArray1<bool>>;
pub(crate) type Integers<'py> = Bound<'py, PyArray1<i64>>;

pub(crate) fn into_arrays(rows: Rows, py: Python<'_>) -> (Floats<'_>, Flags<'_>) {
    (rows.observations.into_pyarray(py), rows.masks.into_pyarray(py))
}
