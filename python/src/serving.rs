//! The messages of the protocol for outside bots, as views.

use capone::inputs::{self, Asked};
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::view::View;

/// What `capone.serve` reads its messages with.
#[pyclass(module = "capone._native")]
pub(crate) struct Follower(inputs::Follower);

#[pymethods]
impl Follower {
    #[new]
    fn new() -> Self {
        Self(inputs::Follower::default())
    }

    /// Gives the line to answer with, a new game's seed, or a view and whether reasons are wanted.
    fn read<'py>(&mut self, py: Python<'py>, line: &str) -> PyResult<Bound<'py, PyAny>> {
        let unreadable = |why| bad_input(format!("cannot read this message from capone: {why}"));
        Ok(match self.0.read(line).map_err(unreadable)? {
            Asked::Answer(line) => line.into_pyobject(py)?.into_any(),
            Asked::Start(seed) => seed.into_pyobject(py)?.into_any(),
            Asked::Choose(view, explain) => (View(*view), explain).into_pyobject(py)?.into_any(),
        })
    }
}
