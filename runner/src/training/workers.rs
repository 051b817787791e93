//! Playing the minibatches of one update of training on the run's threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};

use capone_bots::Cancel;
use capone_bots::learned::training::{Learner, Minibatch, Schedule, SelfPlay, Workspace};

use crate::driver::Driver;
use crate::error::Error;
use crate::executor::{CancelOnDrop, Halt, POLL_INTERVAL};

/// Self-play with a workspace for each thread.
pub(super) struct Workers<'a> {
    self_play: &'a SelfPlay<'a>,
    minibatches: u64,
    workspaces: Vec<Mutex<Workspace>>,
}

impl<'a> Workers<'a> {
    pub(super) fn new(self_play: &'a SelfPlay<'a>, schedule: Schedule, threads: usize) -> Self {
        let workspaces = (0..threads).map(|_| Mutex::new(self_play.workspace())).collect();
        Self { self_play, minibatches: schedule.minibatches_an_update(), workspaces }
    }

    /// The minibatches of the learner's next update, in their order.
    pub(super) fn play(
        &self,
        learner: &Learner,
        driver: &mut Driver<'_>,
    ) -> Result<Vec<Minibatch>, Halt> {
        let (cancel, Driver { executor, meter, runtime, .. }) = (&Cancel::default(), driver);
        executor.pool.in_place_scope(|scope| {
            // However this ends, the scope waits for its workers, who must not play on.
            let _stop_workers = CancelOnDrop(cancel);
            let begin = |number| {
                let (sender, receiver) = channel();
                scope.spawn(move |_| {
                    let thread = rayon::current_thread_index().unwrap_or_default();
                    let workspace =
                        &mut self.workspaces[thread].lock().unwrap_or_else(PoisonError::into_inner);
                    // A panic in another crate's bot drops the sender, and so becomes a failure.
                    let play = AssertUnwindSafe(|| {
                        self.self_play.play(learner, number, workspace, cancel)
                    });
                    let _ = catch_unwind(play).map(|minibatch| sender.send(minibatch));
                });
                receiver
            };
            let receivers: Vec<_> = (0..self.minibatches).map(begin).collect();
            let mut minibatches = Vec::new();
            for receiver in receivers {
                minibatches.push(loop {
                    match receiver.recv_timeout(POLL_INTERVAL) {
                        Ok(Ok(minibatch)) => break minibatch,
                        // A signal to the whole process group can reach an outside bot first.
                        Ok(Err(_)) if runtime.cancel.is_cancelled() => return Err(Halt::Stopped),
                        Ok(Err(failure)) => return Err(Error::failed(failure).into()),
                        Err(RecvTimeoutError::Timeout) => meter.advance(0)?,
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(Error::failed("a bot panicked in a training game").into());
                        }
                    }
                });
            }
            Ok(minibatches)
        })
    }
}
