//! A `capone.Policy` as the library calls it.

use std::sync::{Arc, Mutex, PoisonError};

use capone::bots::batched::BatchedPolicy;
use capone::engine::staged::Rows;
use capone::{BotError, Cancel};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::arrays::into_arrays;

/// Asks a `capone.Policy` for an action in each row.
pub(crate) fn act(policy: &Bound<'_, PyAny>, rows: Rows) -> PyResult<Vec<i64>> {
    let actions = policy.call_method1("_act", into_arrays(rows, policy.py()))?;
    Ok(actions.extract::<PyReadonlyArray1<'_, i64>>()?.as_array().to_vec())
}

/// What the policies of one study share.
pub(crate) struct Lender {
    /// It is told of each exception, so that the study can raise it or name it as a cause.
    pub(crate) listener: Py<PyAny>,
    pub(crate) cancel: Cancel,
    /// NumPy and PyTorch release the GIL, and a user's function need not be safe for two threads.
    pub(crate) one_call_at_a_time: Mutex<()>,
}

/// A policy as the threads of a study see it. Each calls the function itself, while the rows are
/// still in its core's cache.
pub(crate) struct LentPolicy {
    pub(crate) policy: Py<PyAny>,
    pub(crate) lender: Arc<Lender>,
}

impl BatchedPolicy for LentPolicy {
    fn act(&self, rows: Rows) -> Result<Vec<i64>, BotError> {
        let Lender { listener, cancel, one_call_at_a_time } = &*self.lender;
        let _turn = one_call_at_a_time.lock().unwrap_or_else(PoisonError::into_inner);
        if cancel.is_cancelled() {
            return Err(BotError::cancelled());
        }
        Python::attach(|py| {
            act(self.policy.bind(py), rows).map_err(|error| {
                let mut fault = BotError::new(format!("it raised {error}"));
                // Such as `SystemExit`, which is no fault of the policy's.
                if !error.is_instance_of::<PyException>(py) {
                    cancel.cancel();
                    fault = BotError::cancelled();
                }
                // The fault says all that is needed, even if the listener cannot be told.
                let _ = listener.call_method1(py, "policy_raised", (error,));
                fault
            })
        })
    }
}
