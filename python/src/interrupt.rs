//! Long work that Ctrl-C can stop.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use capone::Cancel;
use pyo3::prelude::*;

use crate::errors::failed;

const TICK: Duration = Duration::from_millis(50);
/// As much as a program's main thread has on Linux, where the command line does the same work.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` on another thread, while this one calls `tick` and lets Python handle its signals.
/// If either raises, `cancel` is set, and the exception is returned with the result of the work.
pub(crate) fn watched<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> T + Send,
    mut tick: impl FnMut() -> PyResult<()>,
) -> PyResult<(T, Option<PyErr>)> {
    // Nothing is sent: the channel closes when the work ends, even by a panic.
    let (working, mut ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let _working = working;
            work()
        })?;
        let (mut raised, mut is_working) = (None, true);
        while is_working {
            // A receiver can be lent to another thread only as `&mut`.
            let ended = &mut ended;
            is_working =
                py.detach(move || ended.recv_timeout(TICK)) == Err(RecvTimeoutError::Timeout);
            if let Err(error) = py.check_signals().and_then(|()| tick()) {
                cancel.cancel();
                raised.get_or_insert(error);
            }
        }
        let done = worker.join().map_err(|_| failed("internal error: capone has panicked"))?;
        Ok((done, raised))
    })
}

/// Does `work` without the GIL. Only if it `is_slow` is it worth a thread that Ctrl-C can stop.
pub(crate) fn released<T: Send>(
    py: Python<'_>,
    is_slow: bool,
    work: impl FnOnce(&Cancel) -> PyResult<T> + Send,
) -> PyResult<T> {
    let cancel = &Cancel::default();
    if !is_slow {
        return py.detach(|| work(cancel));
    }
    let (done, raised) = watched(py, cancel, || work(cancel), || Ok(()))?;
    raised.map_or(done, Err)
}
