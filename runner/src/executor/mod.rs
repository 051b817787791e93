//! The one executor. It plays any stretch of a plan's sequence on all threads, and hands over the
//! results in the sequence's order, so that neither chunk size nor timing ever shows.

mod chunk;
mod plan;
pub(crate) mod seating;
mod stable;
mod worker;

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use capone_bots::Cancel;
use capone_reports::tally::Tally;

pub(crate) use plan::{Lineups, Plan};
pub(crate) use stable::{Mishap, replay};

use crate::error::{Error, Result};
use stable::Stable;
use worker::Worker;

/// The longest that the caller waits for a chance to stop.
const PATIENCE: Duration = Duration::from_millis(50);

/// The results of some whole steps.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    /// The step after its last.
    pub(crate) end: u64,
    pub(crate) games: u64,
    /// Each with its cell's place in the plan.
    pub(crate) tallies: Vec<(usize, Tally)>,
    /// For `games.csv`.
    pub(crate) rows: Vec<u8>,
    /// For `records.jsonl`.
    pub(crate) records: Vec<u8>,
}

impl Batch {
    /// Adds the next cells of the same steps.
    fn extend(&mut self, more: Self) {
        self.end = more.end;
        self.games += more.games;
        self.tallies.extend(more.tallies);
        self.rows.extend(more.rows);
        self.records.extend(more.records);
    }
}

/// Why a stretch was not played to its end.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The caller asked for it.
    Stopped,
    /// A bot failed.
    Mishap(Box<Mishap>),
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// Worker threads, each with its bots.
pub(crate) struct Executor {
    // Dropped before the threads that started them.
    stables: Vec<Mutex<Stable>>,
    pool: rayon::ThreadPool,
}

impl Executor {
    /// By default it has all the threads that the process may use.
    pub(crate) fn new(threads: Option<usize>) -> Result<Self> {
        let threads =
            threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool
            .map_err(|cause| Error::failed(format!("cannot start {threads} threads: {cause}")))?;
        Ok(Self { stables: (0..threads).map(|_| Mutex::default()).collect(), pool })
    }

    /// Plays `steps` in the cells that are `active`.
    ///
    /// `commit` gets each batch in order, and nothing whenever the wait is long. It can stop the
    /// play; what was not handed over by then is dropped.
    pub(crate) fn play(
        &mut self,
        plan: &Plan<'_>,
        steps: Range<u64>,
        active: &[bool],
        mut commit: impl FnMut(Option<Batch>) -> Result<ControlFlow<()>>,
    ) -> Result<(), Halt> {
        for stable in &mut self.stables {
            stable.get_mut().unwrap_or_else(PoisonError::into_inner).adopt(plan);
        }
        let (stables, cancel) = (&self.stables, &Cancel::default());
        let mut chunks = chunk::chunks(plan, active, steps, stables.len());
        let mut hand_over = |batch| match commit(batch)? {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Halt::Stopped),
        };
        self.pool.in_place_scope(|scope| {
            // However this ends, the scope waits for its workers, who must not play on.
            let _stop_workers = CancelOnDrop(cancel);
            let mut window = VecDeque::new();
            let mut begun: Option<Batch> = None;
            loop {
                // The window bounds the memory, and lets threads run ahead of a slow chunk.
                for chunk in chunks.by_ref().take(8 * stables.len() - window.len()) {
                    let (sender, receiver) = sync_channel(1);
                    window.push_back((chunk.clone(), receiver));
                    scope.spawn(move |_| {
                        let thread = rayon::current_thread_index().unwrap_or_default();
                        let stable =
                            &mut stables[thread].lock().unwrap_or_else(PoisonError::into_inner);
                        if !cancel.is_cancelled() {
                            let _ =
                                sender.send(Worker { plan, active, cancel, stable }.play(&chunk));
                        }
                    });
                }
                let Some((chunk, receiver)) = window.pop_front() else { return Ok(()) };
                let (batch, mishap) = loop {
                    match receiver.recv_timeout(PATIENCE) {
                        Ok(result) => break result,
                        Err(RecvTimeoutError::Timeout) => hand_over(None)?,
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(Error::failed("a worker died").into());
                        }
                    }
                };
                let whole = chunk.cells.end == plan.cells().len() && batch.end > chunk.steps.start;
                match &mut begun {
                    Some(begun) => begun.extend(batch),
                    None => begun = Some(batch),
                }
                let handed = if whole { hand_over(begun.take()) } else { Ok(()) };
                mishap.map_or(handed, |mishap| Err(Halt::Mishap(mishap)))?;
            }
        })
    }
}

struct CancelOnDrop<'a>(&'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
