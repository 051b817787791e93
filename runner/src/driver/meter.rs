//! The count of games behind a progress bar, and behind a run's pulse.

use std::time::{Duration, Instant};

use crate::halt::Halt;
use crate::runtime::{Progress, Runtime};
use crate::store::{Folder, Pulse};

const PULSE_EVERY: Duration = Duration::from_secs(1);

/// Counts games for the runtime's progress sink, and for `capone status`.
pub(crate) struct Meter<'a> {
    runtime: &'a Runtime,
    folder: &'a Folder,
    pub(super) stage: String,
    done: u64,
    total: u64,
    played: u64,
    /// When this stage began, and the games that had been played by then. Stages differ in pace.
    stage_began: (Instant, u64),
    pulse: Pulse,
    next_pulse: Instant,
}

impl<'a> Meter<'a> {
    pub(super) fn new(runtime: &'a Runtime, folder: &'a Folder, threads: usize) -> Self {
        let (now, mut pulse) = (Instant::now(), Pulse::first());
        pulse.threads = threads;
        let stage = String::new();
        Self {
            runtime,
            folder,
            stage,
            done: 0,
            total: 0,
            played: 0,
            stage_began: (now, 0),
            pulse,
            next_pulse: now,
        }
    }

    /// Says in a few words what is being done.
    pub(crate) fn name_stage(&mut self, words: impl ToString) {
        self.stage = words.to_string();
        (self.stage_began, self.pulse.win_rate) = ((Instant::now(), self.played), None);
    }

    /// Says how a training is going.
    pub(super) fn show_win_rate(&mut self, rate: Option<f64>) {
        self.pulse.win_rate = rate;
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
        let Self { runtime, ref stage, done, total, played, .. } = *self;
        runtime.tell(Progress::Games { stage, done, total: total.max(done), played });
        let has_first_pace = games > 0 && self.pulse.seconds_left.is_none();
        if has_first_pace || Instant::now() >= self.next_pulse {
            self.beat();
        }
        if runtime.must_stop() { Err(Halt::Stopped) } else { Ok(()) }
    }

    fn beat(&mut self) {
        let Self { done, total, stage_began: (began, played_before), .. } = *self;
        let pace = began.elapsed().as_secs_f64() / (self.played - played_before) as f64;
        let pulse = &mut self.pulse;
        (pulse.stage, pulse.done, pulse.total) = (self.stage.clone(), done, total.max(done));
        pulse.seconds_left = pace.is_finite().then(|| pace * total.saturating_sub(done) as f64);
        pulse.write(self.folder);
        self.next_pulse = Instant::now() + PULSE_EVERY;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.runtime.tell(Progress::Ended);
    }
}
