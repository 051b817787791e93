//! The package's exceptions, which are declared in Python.

use pyo3::prelude::*;

pyo3::import_exception!(capone._errors, InputError);
pyo3::import_exception!(capone._errors, IllegalMoveError);
pyo3::import_exception!(capone._errors, RunError);

pub(crate) fn bad_input(why: impl ToString) -> PyErr {
    InputError::new_err(why.to_string())
}

pub(crate) fn illegal(why: impl ToString) -> PyErr {
    IllegalMoveError::new_err(why.to_string())
}

pub(crate) fn failed(why: impl ToString) -> PyErr {
    RunError::new_err(why.to_string())
}

/// The exception for an error of the library.
pub(crate) fn raised(error: capone::Error) -> PyErr {
    match error {
        capone::Error::Failed(why) => failed(why),
        _ => bad_input(error),
    }
}
