//! A `capone.Policy` as the library calls it.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use capone::bots::batched::BatchedPolicy;
use capone::engine::staged::Rows;
use capone::{BotError, Cancel};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::arrays::into_arrays;
use crate::interrupt::Message;

/// Asks a `capone.Policy` for an action in each row.
pub(crate) fn act(policy: &Bound<'_, PyAny>, rows: Rows) -> PyResult<Vec<i64>> {
    let actions = policy.call_method1("_act", into_arrays(rows, policy.py()))?;
    Ok(actions.extract::<PyReadonlyArray1<'_, i64>>()?.as_array().to_vec())
}

/// A policy as the threads of a study see it. The function itself runs on the thread that called the
/// study, where settings such as `torch.no_grad()` hold.
pub(crate) struct LentPolicy {
    pub(crate) policy: Arc<Py<PyAny>>,
    /// It is told of each exception, so that the study's error can have it as its cause.
    pub(crate) listener: Arc<Py<PyAny>>,
    pub(crate) caller: Sender<Message>,
    pub(crate) cancel: Cancel,
}

impl BatchedPolicy for LentPolicy {
    fn act(&self, rows: Rows) -> Result<Vec<i64>, BotError> {
        let (reply, answer) = mpsc::channel();
        let (policy, listener) = (Arc::clone(&self.policy), Arc::clone(&self.listener));
        let cancel = self.cancel.clone();
        let errand = move |py: Python<'_>| {
            if cancel.is_cancelled() {
                return Ok(());
            }
            let acted = match act(policy.bind(py), rows) {
                Ok(actions) => Ok(actions),
                Err(error) if error.is_instance_of::<PyException>(py) => {
                    let fault = BotError::new(format!("it raised {error}"));
                    listener.call_method1(py, "policy_raised", (error,))?;
                    Err(fault)
                }
                // Such as Ctrl-C, which is no fault of the policy's.
                Err(interruption) => {
                    cancel.cancel();
                    return Err(interruption);
                }
            };
            let _ = reply.send(acted);
            Ok(())
        };
        // An errand that is dropped unanswered closes its channel.
        let _ = self.caller.send(Message::Errand(Box::new(errand)));
        answer.recv().unwrap_or_else(|_| Err(BotError::cancelled()))
    }
}
