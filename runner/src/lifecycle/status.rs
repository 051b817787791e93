//! Whether a run is playing, and how far it has come. All of it is read without the folder's lock.

use std::path::Path;
use std::time::Duration;

use capone_reports::analysis::CellResult;
use capone_reports::words;
use indicatif::HumanDuration;
use serde::Serialize;

use crate::error::Result;
use crate::store::{Folder, Pulse, Run, Status, TrainingLog};

/// Where no lock can tell, a run whose pulse is older than this counts as dead. It allows for clocks
/// that differ, and for the cache of a network file system.
const LONGEST_SILENCE_SECONDS: u64 = 120;

/// What a run or a batch is doing. A batch has the greatest state of its jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum State {
    Complete,
    /// It has not begun.
    Waiting,
    /// It was stopped in an orderly way, by a signal or its time limit.
    Stopped,
    /// A bot or a write has failed.
    Failed,
    /// Its process is gone without a word: it was killed, or its machine went down.
    Dead,
    Running,
}

impl State {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Waiting => "waiting",
            Self::Stopped => "stopped",
            Self::Failed => "failed",
            Self::Dead => "dead",
            Self::Running => "running",
        }
    }
}

/// The state and the progress of a run, or of several together.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Activity {
    pub(crate) state: State,
    /// What a search or a training is at. The games and the time left are then that stage's.
    pub(crate) stage: Option<String>,
    /// In games. Of a run that is not playing, those that it has kept.
    pub(crate) done: u64,
    pub(crate) total: u64,
    /// None unless it is running or complete.
    pub(crate) seconds_left: Option<f64>,
    /// Whether more will follow that is not in `seconds_left`, such as the next stage.
    pub(crate) at_least: bool,
    /// While it trains: the learner's latest share of wins, alone among its opponents.
    pub(crate) win_rate: Option<f64>,
    #[serde(skip)]
    pub(crate) pulse: Option<Pulse>,
}

/// Whether some process is playing the run in a folder.
pub(crate) fn is_running(dir: &Path) -> bool {
    let is_locked = Folder::is_locked(dir);
    // Some clusters keep their locks to one node.
    let lock_may_not_show = |pulse: &Pulse| is_locked.is_none() || !pulse.is_of_this_host();
    let pulse = Pulse::read(dir).filter(lock_may_not_show);
    is_locked == Some(true) || pulse.is_some_and(|it| it.seconds_ago() <= LONGEST_SILENCE_SECONDS)
}

impl Activity {
    /// That of a run that has no folder yet.
    pub(crate) fn waiting(run: &Run) -> Self {
        Self::stored(run, State::Waiting)
    }

    /// That of the run in a folder, with the run as it is stored.
    pub(crate) fn read(dir: &Path) -> Result<(Self, Run)> {
        // In this order, a run that ends meanwhile is not taken for a dead one.
        let (was_running, run) = (is_running(dir), Run::load(dir)?);
        let (manifest, pulse) = (&run.manifest, Pulse::read(dir));
        let state = match &pulse {
            _ if manifest.status == Status::Complete => State::Complete,
            _ if was_running || is_running(dir) => State::Running,
            Some(_) => State::Dead,
            None if manifest.failure.is_some() => State::Failed,
            None if manifest.updated.is_some() => State::Stopped,
            // Earlier releases wrote no pulse.
            None if run.has_checkpoint() => State::Dead,
            None => State::Waiting,
        };
        let mut activity = Self::stored(&run, state);
        let is_newer =
            |pulse: &&Pulse| pulse.total > 0 && (state == State::Running || activity.total == 0);
        if let Some(Pulse { stage, done, total, seconds_left, win_rate, .. }) =
            pulse.as_ref().filter(is_newer)
        {
            activity.stage = run.is_searching().then(|| stage.clone());
            (activity.done, activity.total) = (*done, *total);
            activity.win_rate = win_rate.or(activity.win_rate);
            activity.seconds_left = seconds_left.filter(|_| state == State::Running).map(f64::ceil);
        }
        Ok((Self { pulse, ..activity }, run))
    }

    /// By the checkpoint alone.
    fn stored(run: &Run, state: State) -> Self {
        let (cells, progress) = (run.played(), &run.checkpoint.progress);
        let done = cells.iter().map(CellResult::games).sum::<u64>() + progress.begun.games;
        // A cell whose answer is known early plays no more games.
        let goal =
            |(it, &active): (&CellResult<'_>, _)| if active { it.planned } else { it.games() };
        let total = cells.iter().zip(&progress.active).map(goal).sum();
        let training = run.checkpoint.trainings.last().filter(|_| run.is_searching());
        let (done, total) = training.map_or((done, total), |log| (log.games, log.planned));
        Self {
            state,
            stage: (run.is_searching() && state != State::Waiting)
                .then(|| run.first_stage().to_owned()),
            done,
            total,
            seconds_left: (state == State::Complete).then_some(0.0),
            at_least: state == State::Running && run.is_searching(),
            win_rate: training.and_then(TrainingLog::latest_win_rate),
            pulse: None,
        }
    }

    /// That of some runs that make up one whole. `seconds_left` is left to the caller, who knows
    /// whether they play side by side.
    pub(crate) fn together<'a>(parts: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let states = || parts.clone().map(|part| part.state);
        let state = match states().max().unwrap_or(State::Complete) {
            State::Waiting if states().any(|state| state == State::Complete) => State::Stopped,
            greatest => greatest,
        };
        let telling = parts.clone().filter(|part| part.state == state);
        Self {
            state,
            stage: None,
            done: parts.clone().map(|part| part.done).sum(),
            total: parts.clone().map(|part| part.total).sum(),
            seconds_left: (state == State::Complete).then_some(0.0),
            at_least: parts.clone().any(|part| part.at_least),
            win_rate: telling.clone().find_map(|part| part.win_rate),
            pulse: telling.filter_map(|part| part.pulse.clone()).max_by_key(Pulse::time),
        }
    }

    /// How far it has come, as `300 of 1,000 games (30%), about 2 minutes left`.
    pub(crate) fn progress_in_words(&self) -> String {
        let Self { stage, done, total, win_rate, .. } = self;
        let games = match (*done, *total) {
            (_, 0) => None,
            (done, total) if done == total || self.state == State::Waiting => {
                Some(words::counted(total, "game"))
            }
            (done, total) => {
                let percent = u128::from(done) * 100 / u128::from(total);
                Some(format!(
                    "{} of {} games ({percent}%)",
                    words::count(done),
                    words::count(total)
                ))
            }
        };
        let left = self.time_left_in_words();
        let win_rate = win_rate.map(|rate| format!("latest win rate {}", words::percent(rate)));
        Vec::from_iter([stage.clone(), games, left, win_rate].into_iter().flatten()).join(", ")
    }

    /// As `about 2 minutes left`, if it is running.
    pub(crate) fn time_left_in_words(&self) -> Option<String> {
        let left = self.seconds_left.filter(|_| self.state == State::Running)?;
        let about = if self.at_least { "at least" } else { "about" };
        Some(format!("{about} {} left", HumanDuration(Duration::try_from_secs_f64(left).ok()?)))
    }

    /// Whether its pulse is overdue, as that of a suspended process is.
    pub(crate) fn is_silent(&self) -> bool {
        self.pulse.as_ref().is_some_and(|pulse| pulse.seconds_ago() > LONGEST_SILENCE_SECONDS)
    }

    /// When and where its process was last heard of, if it is running or dead.
    pub(crate) fn last_sign_of_life(&self) -> Option<String> {
        let pulse = self.pulse.as_ref().filter(|_| self.state >= State::Dead)?;
        let time = pulse.time().to_zoned_datetime(jiff::tz::TimeZone::system());
        Some(format!("{} on {}", time.strftime("%Y-%m-%d %H:%M:%S"), words::printable(&pulse.host)))
    }
}
