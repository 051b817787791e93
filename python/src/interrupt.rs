//! Long work that Ctrl-C can stop, and that can hand errands back to the thread that asked for it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use capone::Cancel;
use pyo3::prelude::*;

use crate::errors::failed;

const TICK: Duration = Duration::from_millis(50);
/// As much as a program's main thread has on Linux, where the command line does the same work.
const STACK_BYTES: usize = 8 << 20;

/// What the watching thread is told.
pub(crate) enum Message {
    /// Something to do in Python. If it raises, the work is cancelled.
    Errand(Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>),
    Ended,
}

/// The way from the work's threads to the watching one.
pub(crate) struct Mailbox {
    pub(crate) sender: Sender<Message>,
    receiver: Receiver<Message>,
}

impl Mailbox {
    pub(crate) fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver }
    }
}

/// A drop guard that says that the work has ended, even if by a panic.
struct EndOnDrop(Sender<Message>);

impl Drop for EndOnDrop {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Ended);
    }
}

/// Does `work` on another thread, while this one runs its errands, calls `tick`, and lets Python handle
/// its signals. If any of those raises, `cancel` is set, and the exception is returned with the result.
pub(crate) fn watched<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    Mailbox { sender, mut receiver }: Mailbox,
    work: impl FnOnce() -> T + Send,
    mut tick: impl FnMut() -> PyResult<()>,
) -> PyResult<(T, Option<PyErr>)> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let _end = EndOnDrop(sender);
            work()
        })?;
        let (mut raised, mut is_working, mut next_tick) = (None, true, Instant::now());
        while is_working {
            // A receiver can be lent to another thread only as `&mut`.
            let receiver = &mut receiver;
            let mut outcome = Ok(());
            match py.detach(move || receiver.recv_timeout(TICK)) {
                Ok(Message::Errand(errand)) => outcome = errand(py),
                Ok(Message::Ended) => is_working = false,
                Err(_) => {}
            }
            if !is_working || Instant::now() >= next_tick {
                outcome = outcome.and_then(|()| py.check_signals()).and_then(|()| tick());
                next_tick = Instant::now() + TICK;
            }
            if let Err(error) = outcome {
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
    let (done, raised) = watched(py, cancel, Mailbox::new(), || work(cancel), || Ok(()))?;
    raised.map_or(done, Err)
}
