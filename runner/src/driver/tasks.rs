//! A search whose rounds do not depend on each other, so that the threads can work on several at once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};

use capone_bots::Cancel;
use capone_executor::{CancelOnDrop, POLL_INTERVAL, catch_panic};
use serde::Serialize;

use super::Driver;
use crate::error::{Error, Result};
use crate::halt::Halt;

impl Driver<'_> {
    /// Has `work` do each of so many tasks, by its number, and stores the results in order as the
    /// run's rounds. A resumed run goes on after the last that is stored. Each counts as one game.
    pub(crate) fn each_task<T: Serialize + Send>(
        &mut self,
        tasks: usize,
        work: impl Fn(usize, &Cancel) -> Result<T> + Sync,
    ) -> Result<(), Halt> {
        let Self { executor, meter, checkpoint, folder, .. } = self;
        meter.expect(tasks as u64);
        meter.skip(checkpoint.rounds.len() as u64);
        meter.advance(0)?;
        let (next, cancel) = (&AtomicUsize::new(checkpoint.rounds.len()), &Cancel::default());
        let (sender, results) = channel();
        executor.pool.in_place_scope(|scope| {
            // However this ends, the scope joins its workers, so they must be cancelled.
            let _stop_workers = CancelOnDrop(cancel);
            let work = &work;
            scope.spawn_broadcast(move |_, _| {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for task in numbers.take_while(|&task| task < tasks && !cancel.is_cancelled()) {
                    let result = catch_panic(|| work(task, cancel))
                        .map_err(|_| Error::failed("a bot panicked"));
                    let _ = sender.send((task, result.flatten()));
                }
            });
            let mut early = BTreeMap::new();
            while checkpoint.rounds.len() < tasks {
                match results.recv_timeout(POLL_INTERVAL) {
                    Ok((task, result)) => drop(early.insert(task, result)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(Error::failed("a worker died").into());
                    }
                }
                let stored = checkpoint.rounds.len();
                while let Some(result) = early.remove(&checkpoint.rounds.len()) {
                    checkpoint
                        .rounds
                        .push(serde_json::value::to_raw_value(&result?).map_err(Error::failed)?);
                    folder.check_in_place()?;
                    checkpoint.save(folder)?;
                }
                meter.advance((checkpoint.rounds.len() - stored) as u64)?;
            }
            Ok(())
        })
    }
}
