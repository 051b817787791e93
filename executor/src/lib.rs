//! The executor plays any range of a plan's steps on a thread pool. It commits the results in step
//! order, so neither the number of threads nor their timing changes a result.
//!
//! At each step every cell plays one game's worth: a table of one bot a deal, and a mixed table of four a
//! whole deal at every fourth step. A cell with a stride of N plays N times less often. Chunks of steps
//! are committed through a bounded window, so memory does not grow with the number of games.
//!
//! With forfeits a chunk never spans two deals of a cell, and faults are noted as chunks are committed, so
//! a dismissal does not depend on the threads either. For a Python policy a worker first rehearses its
//! chunk: it plays the games side by side to find their moves, and then plays each again for the observers.

mod chunk;
pub mod conduct;
mod epoch;
mod error;
mod fitter;
mod forfeit;
mod instances;
mod oddsmakers;
mod per_thread;
mod plan;
mod rehearsal;
mod replayer;
mod results;
mod scheduled;
pub mod seating;
mod worker;

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use capone_bots::Cancel;

pub use chunk::least_steps;
pub use error::{BotFailure, ExecutorError};
pub use forfeit::{Appearance, Fault, Thinking};
pub use instances::catch_panic;
pub use per_thread::PerThread;
pub use plan::{Lineups, Plan, PlannedCell, stand_in};
pub use replayer::Replayer;
pub use results::{BegunStep, ChunkResult};

use instances::Instances;
use worker::Worker;

/// How often the caller gets a chance to stop while a chunk is slow.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// As much as a thread of Python's has, since a worker may call a Python policy.
const STACK_BYTES: usize = 8 << 20;

/// Worker threads, each with its bots.
pub struct Executor {
    // Dropped before the threads that started them.
    instances: PerThread<Instances>,
    /// A study may run work of its own on these threads, as training does.
    pub pool: rayon::ThreadPool,
}

impl Executor {
    /// By default it has all the threads that the process may use.
    pub fn new(threads: Option<usize>) -> Result<Self, ExecutorError> {
        let threads =
            threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|cause| ExecutorError::NoThreads { threads, cause })?;
        Ok(Self { instances: PerThread::new(&pool, Instances::default), pool })
    }

    /// Plays `steps` in the cells that are `active`. The first `begun` cells skip the first step.
    ///
    /// `commit` gets each result in order, and `None` at every poll interval in between. If it
    /// breaks or fails, play stops, and the results that it has not yet been given are dropped.
    pub fn play<E: From<ExecutorError>>(
        &mut self,
        plan: &Plan<'_>,
        steps: Range<u64>,
        active: &[bool],
        begun: usize,
        mut commit: impl FnMut(Option<ChunkResult>) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        for instances in self.instances.iter_mut() {
            instances.adopt(plan);
        }
        let (instances, cancel) = (&self.instances, &Cancel::default());
        let threads = self.pool.current_num_threads();
        let mut chunks = chunk::chunks(plan, active, steps, begun, threads);
        self.pool.in_place_scope(|scope| {
            // However this ends, the scope joins its workers, so they must be cancelled.
            let _stop_workers = CancelOnDrop(cancel);
            let mut window = VecDeque::new();
            loop {
                // A bounded reorder buffer: it limits the memory, and lets threads run ahead of a
                // slow chunk.
                for chunk in chunks.by_ref().take(8 * threads - window.len()) {
                    let (sender, receiver) = sync_channel(1);
                    window.push_back((chunk.clone(), receiver));
                    scope.spawn(move |_| {
                        let instances = &mut instances.mine();
                        if !cancel.is_cancelled() {
                            let _ = sender
                                .send(Worker::new(plan, active, cancel, instances).play(&chunk));
                        }
                    });
                }
                let Some((chunk, receiver)) = window.pop_front() else { return Ok(()) };
                let (output, failure) = loop {
                    match receiver.recv_timeout(POLL_INTERVAL) {
                        Ok(result) => break result,
                        Err(RecvTimeoutError::Timeout) => {
                            if commit(None)?.is_break() {
                                return Ok(());
                            }
                        }
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(ExecutorError::WorkerDied.into());
                        }
                    }
                };
                let has_games = output.end > chunk.steps.start;
                let committed = has_games.then(|| commit(Some(output))).transpose();
                if let Some(failure) = failure {
                    return Err(ExecutorError::BotFailure(failure).into());
                } else if committed?.is_some_and(|flow| flow.is_break()) {
                    return Ok(());
                }
            }
        })
    }
}

/// A drop guard that cancels the workers before their scope joins them.
pub struct CancelOnDrop<'a>(pub &'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
