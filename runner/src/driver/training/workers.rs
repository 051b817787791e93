//! The gradient updates of a training, on the run's threads.

use std::collections::BTreeMap;
use std::iter::repeat_with;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Instant;

use capone_bots::Cancel;
use capone_executor::{CancelOnDrop, POLL_INTERVAL, PerThread};
use capone_training::{Learner, Minibatch, Schedule, SelfPlay, Workspace};
use rayon::ThreadPool;

use crate::driver::Driver;
use crate::error::{Error, Result};
use crate::halt::Halt;

/// Self-play with a workspace for each thread.
pub(super) struct Workers<'a> {
    self_play: &'a SelfPlay<'a>,
    schedule: Schedule,
    workspaces: PerThread<Workspace>,
}

impl<'a> Workers<'a> {
    pub(super) fn new(self_play: &'a SelfPlay<'a>, schedule: Schedule, pool: &ThreadPool) -> Self {
        let workspaces = PerThread::new(pool, || self_play.workspace());
        Self { self_play, schedule, workspaces }
    }

    /// Makes updates until `pause` or the training's end, and shows `note` each one's minibatches.
    ///
    /// An update takes only milliseconds. So the workers go from one to the next by themselves, and
    /// the calling thread just shows the progress and polls for cancellation.
    pub(super) fn train_until(
        &self,
        pause: Instant,
        learner: &mut Learner,
        driver: &mut Driver<'_>,
        mut note: impl FnMut(&[Minibatch]) -> Option<f64> + Send,
    ) -> Result<(), Halt> {
        let (cancel, Driver { executor, meter, runtime, .. }) = (&Cancel::default(), driver);
        let (sender, updates) = channel();
        executor.pool.in_place_scope(|scope| {
            // However this ends, the scope joins its workers, so they must be cancelled.
            let _stop_workers = CancelOnDrop(cancel);
            scope.spawn(move |_| {
                while learner.update() < self.schedule.updates() && Instant::now() < pause {
                    let made = self.update(learner, cancel).map(|minibatches| note(&minibatches));
                    let has_failed = made.is_err();
                    if sender.send(made).is_err() || has_failed {
                        break;
                    }
                }
            });
            loop {
                match updates.recv_timeout(POLL_INTERVAL) {
                    Ok(Ok(win_rate)) => {
                        meter.show_win_rate(win_rate);
                        meter.advance(self.schedule.games_an_update())?;
                    }
                    // A signal to the whole process group can reach an outside bot first.
                    Ok(Err(_)) if runtime.cancel.is_cancelled() => return Err(Halt::Stopped),
                    Ok(Err(halt)) => return Err(halt),
                    Err(RecvTimeoutError::Timeout) => meter.advance(0)?,
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
            }
        })
    }

    /// Makes one update, and gives the minibatches that it learned from. If it fails, the learner is
    /// as it was.
    fn update(&self, learner: &mut Learner, cancel: &Cancel) -> Result<Vec<Minibatch>, Halt> {
        let minibatches = self.play_all(learner, cancel)?;
        learner.learn(&minibatches, self.schedule).map_err(|diverged| {
            Error::failed(format!("{diverged}. The last good network is kept; try another --seed"))
        })?;
        Ok(minibatches)
    }

    /// An update's minibatches, in their order. Each thread takes them from one queue. As jobs of the
    /// pool, one could fall to a thread that is in the middle of another, and has no workspace to spare.
    fn play_all(&self, learner: &Learner, cancel: &Cancel) -> Result<Vec<Minibatch>, Halt> {
        let (taken, count) = (AtomicU64::new(0), self.schedule.minibatches_an_update());
        // A thread is idle once it has asked for a minibatch beyond the last.
        let has_help = || taken.load(Relaxed) > count;
        let by_thread = rayon::broadcast(|_| {
            let numbers = repeat_with(|| taken.fetch_add(1, Relaxed)).take_while(|&it| it < count);
            let play = |number| Ok((number, self.play(learner, number, cancel, &has_help)?));
            // After a failure no thread begins another.
            numbers
                .map(play)
                .collect::<Result<Vec<_>, Halt>>()
                .inspect_err(|_| taken.store(count, Relaxed))
        });
        let mut played = BTreeMap::new();
        for minibatches in by_thread {
            played.extend(minibatches?);
        }
        Ok(played.into_values().collect())
    }

    fn play(
        &self,
        learner: &Learner,
        number: u64,
        cancel: &Cancel,
        has_help: &dyn Fn() -> bool,
    ) -> Result<Minibatch, Halt> {
        let workspace = &mut self.workspaces.mine();
        let play =
            AssertUnwindSafe(|| self.self_play.play(learner, number, workspace, cancel, has_help));
        let played = catch_unwind(play);
        // A searching opponent may have cut its moves short, so these games must not count.
        if cancel.is_cancelled() {
            return Err(Halt::Stopped);
        }
        let played = played.map_err(|_| Error::failed("a bot panicked in a training game"))?;
        Ok(played.map_err(Error::failed)?)
    }
}
