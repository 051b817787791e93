//! The count of games behind a progress bar.

use crate::halt::Halt;
use crate::runtime::{Progress, Runtime};

/// Counts games for the runtime's progress sink.
pub(crate) struct Meter<'a> {
    runtime: &'a Runtime,
    pub(super) stage: String,
    done: u64,
    total: u64,
    played: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(runtime: &'a Runtime) -> Self {
        Self { runtime, stage: String::new(), done: 0, total: 0, played: 0 }
    }

    /// Says in a few words what is being done.
    pub(crate) fn name_stage(&mut self, words: impl ToString) {
        self.stage = words.to_string();
    }

    /// Starts counting from zero towards roughly so many games.
    pub(crate) fn expect(&mut self, games: u64) {
        (self.done, self.total) = (0, games);
    }

    /// Counts games that were played before a resume.
    pub(crate) fn skip(&mut self, games: u64) {
        self.done += games;
    }

    /// Counts and reports games that were just played. It fails if the run is to stop.
    pub(crate) fn advance(&mut self, games: u64) -> Result<(), Halt> {
        (self.done, self.played) = (self.done + games, self.played + games);
        let Self { runtime, ref stage, done, total, played } = *self;
        runtime.tell(Progress::Games { stage, done, total: total.max(done), played });
        if runtime.must_stop() { Err(Halt::Stopped) } else { Ok(()) }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.runtime.tell(Progress::Ended);
    }
}
