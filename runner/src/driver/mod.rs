//! The driver joins the executor to the store: it plays games into a run's checkpoint and streamed
//! files, saves them regularly, reports progress, and stops when the runtime says so.
//!
//! Of a search only a digest of each round is stored. A resume runs the search again from the start and is
//! handed those digests, so no optimiser's state is saved. A search that changes what it asks for must
//! therefore raise its `Study::SEARCH_REVISION`, which has earlier runs refused while they are searching.
//! A training cannot be repeated that way: it saves the whole learner in a file of its own.

mod meter;
pub(crate) mod samples;
mod tasks;
pub(crate) mod training;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use capone_executor::conduct::Slot;
use capone_executor::{BegunStep, Executor, Lineups, Plan, least_steps};
use capone_reports::analysis::CellResult;
use capone_reports::words;
use indicatif::HumanDuration;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use self::meter::Meter;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::halt::Halt;
use crate::runtime::{Progress, Runtime};
use crate::store::{
    self, CellProgress, Checkpoint, Folder, SampleGame, SearchResult, Streams, TrainingLog,
};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(2);
const WORTH_A_FORECAST: Duration = Duration::from_secs(10);
/// A record of the standard game has 11 to 20 KB.
const RECORDS_A_GIGABYTE: u64 = 80_000;

/// Plays a run. A study that searches gets one to play its rounds with.
///
/// A stage that cannot be repeated from digests, such as training, keeps its own state instead: it
/// writes files through `folder`, works on `executor.pool`, and calls [`Meter::advance`] often.
pub(crate) struct Driver<'a> {
    pub(crate) experiment: &'a Experiment,
    pub(crate) runtime: &'a Runtime,
    pub(crate) folder: &'a Folder,
    pub(crate) executor: Executor,
    pub(crate) meter: Meter<'a>,
    checkpoint: &'a mut Checkpoint,
    streams: &'a mut Streams,
    next_checkpoint: Instant,
    /// The rounds and the trainings that the search has asked for in this process.
    rounds: usize,
    trainings_asked: usize,
}

impl<'a> Driver<'a> {
    pub(crate) fn new(
        experiment: &'a Experiment,
        runtime: &'a Runtime,
        folder: &'a Folder,
        checkpoint: &'a mut Checkpoint,
        streams: &'a mut Streams,
    ) -> Result<Self> {
        let executor = Executor::new(runtime.threads)?;
        Ok(Self {
            experiment,
            runtime,
            folder,
            meter: Meter::new(runtime, folder, executor.pool.current_num_threads()),
            executor,
            checkpoint,
            streams,
            next_checkpoint: Instant::now() + CHECKPOINT_EVERY,
            rounds: 0,
            trainings_asked: 0,
        })
    }

    /// Runs `search` and keeps its result, unless the run already knows its cells.
    pub(crate) fn find_cells(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<SearchResult, Halt>,
    ) -> Result<(), Halt> {
        if self.experiment.cells.is_empty() && self.checkpoint.found.is_none() {
            self.meter.name_stage("searching");
            let found = search(self)?;
            self.checkpoint.progress =
                CellProgress::new(self.experiment.steps().start, found.cells.len());
            (self.checkpoint.found, self.checkpoint.best_so_far) = (Some(found), Json::Null);
        }
        Ok(())
    }

    /// Keeps a search's best candidate so far, for the study to write out if the run is stopped.
    pub(crate) fn keep_best(&mut self, best: impl Serialize) {
        self.checkpoint.best_so_far = serde_json::to_value(best).expect("it is plain data");
    }

    /// Keeps what a search has learned beyond its cells, for the study's report.
    pub(crate) fn keep_search_findings(&mut self, findings: impl Serialize) {
        self.checkpoint.search_findings = serde_json::to_value(findings).expect("it is plain data");
    }

    /// Plays the run's own cells up to the step `end`. At each step that `next_look` names, `still_open`
    /// says which of them play on.
    pub(crate) fn play_cells(
        &mut self,
        end: u64,
        next_look: impl Fn(u64) -> Option<u64>,
        still_open: impl Fn(&[CellResult<'_>]) -> Vec<bool>,
    ) -> Result<(), Halt> {
        let (experiment, found) = (self.experiment, self.checkpoint.found.clone());
        let (lineups, steps) = (store::lineups(experiment, found.as_ref()), experiment.steps());
        let rows = experiment.per_game.then_some(self.checkpoint.games_csv_dialect);
        let plan = experiment.plan(lineups, &self.runtime.registry)?;
        let mut plan = plan.streaming(rows, experiment.records);
        self.meter.name_stage(if found.is_some() { "confirming" } else { &experiment.design.kind });
        self.forecast(&plan, end, next_look(0).is_some());
        // Looks that come too soon are left out, the same ones wherever a resume begins.
        let least_gap = least_steps(&plan);
        let looks = || std::iter::successors(Some(0), |look| next_look(look + least_gap - 1));
        while !self.checkpoint.progress.is_done(end) {
            let progress = &self.checkpoint.progress;
            let played = progress.played(lineups.cells, &steps);
            let goal =
                |(it, &active): (&CellResult<'_>, _)| if active { it.planned } else { it.games() };
            self.meter.expect(played.iter().zip(&progress.active).map(goal).sum());
            self.meter
                .skip(played.iter().map(CellResult::games).sum::<u64>() + progress.begun.games);
            let look = looks().find(|&look| look > progress.cursor).filter(|&look| look <= end);
            plan.dismissed = progress.conduct.dismissed_at(Slot::LAST);
            self.play(&plan, look.unwrap_or(end), |progress| {
                if Some(progress.cursor) == look {
                    progress.active = still_open(&progress.played(lineups.cells, &steps));
                }
            })?;
        }
        Ok(())
    }

    /// Says how long the steps up to `end` will take by the table of costs, unless that is short, and
    /// warns if their records will be large.
    fn forecast(&self, plan: &Plan<'_>, end: u64, may_stop_early: bool) {
        let progress = &self.checkpoint.progress;
        let steps = progress.cursor..end;
        let cells = || plan.cells().iter().zip(&progress.active).filter(|it| *it.1).map(|it| it.0);
        let games: u64 = cells().map(|planned| planned.cell.games_in(&steps)).sum();
        let nanos = cells().map(|planned| planned.nanos_for(&steps));
        let threads = self.executor.pool.current_num_threads() as f64;
        let time =
            Duration::try_from_secs_f64(nanos.sum::<f64>() / 1e9 / threads).unwrap_or_default();
        let recorded = cells().filter(|it| it.recorded).map(|it| it.cell.games_in(&steps));
        let gigabytes = recorded.sum::<u64>() / RECORDS_A_GIGABYTE;
        if gigabytes > 0 {
            self.runtime.warn(format!(
                "the records of all these games would take roughly {} GB; for less, give fewer --games",
                words::count(gigabytes)
            ));
        }
        if time < WORTH_A_FORECAST {
            return;
        }
        let condition =
            match cells().any(|planned| planned.has_outside_bot && !planned.is_rehearsed) {
                true => ", if an outside bot takes a millisecond for a move",
                false => "",
            };
        self.runtime.tell(Progress::Forecast(&format!(
            "{}: {} to play, which takes {} {}{condition}",
            self.meter.stage,
            words::counted(games.saturating_sub(progress.begun.games), "game"),
            if may_stop_early { "at most about" } else { "about" },
            HumanDuration(time)
        )));
    }

    /// Plays one round of a search, `games` in each cell, and returns what `digest` makes of it.
    ///
    /// Only the digest is stored. On a resume the search runs again from its start and gets the
    /// stored digests back, so it must ask for the same rounds whenever it gets the same answers.
    pub(crate) fn round<T: Serialize + DeserializeOwned>(
        &mut self,
        lineups: Lineups<'_>,
        games: u64,
        digest: impl FnOnce(&[CellResult<'_>]) -> T,
    ) -> Result<T, Halt> {
        let (cells, steps) = (lineups.cells, 0..games);
        let games_in = |steps| cells.iter().map(|cell| cell.games_in(steps)).sum();
        if self.rounds < self.checkpoint.rounds.len() {
            self.meter.skip(games_in(&steps));
        } else {
            let progress = &mut self.checkpoint.progress;
            if progress.tallies.len() != cells.len() {
                *progress = CellProgress::new(0, cells.len());
            }
            self.meter.skip(games_in(&(0..progress.cursor)) + progress.begun.games);
            let plan = self.experiment.plan(lineups, &self.runtime.registry)?;
            self.play(&plan, games, |_| {})?;
            let progress = std::mem::take(&mut self.checkpoint.progress);
            let digest = serde_json::value::to_raw_value(&digest(&progress.played(cells, &steps)));
            self.checkpoint.rounds.push(digest.map_err(Error::failed)?);
        }
        // A fresh digest is read back just like a stored one, so that a resume cannot differ.
        self.rounds += 1;
        Ok(serde_json::from_str(self.checkpoint.rounds[self.rounds - 1].get())
            .map_err(Error::failed)?)
    }

    /// Drops the stored digests, as the last act of a search whose findings do not need them.
    pub(crate) fn forget_rounds(&mut self) {
        self.checkpoint.rounds.clear();
    }

    /// Moves on to the run's next training, and gives its model if it is already over. A resumed run
    /// must ask for its trainings in the same order.
    fn begin_training(&mut self) -> Option<String> {
        self.trainings_asked += 1;
        self.checkpoint.trainings.get(self.current_training())?.model.clone()
    }

    /// The place of the present training among all of the run's.
    fn current_training(&self) -> usize {
        self.trainings_asked - 1
    }

    /// Saves how far the present training has come.
    fn keep_training(&mut self, log: TrainingLog) -> Result<()> {
        self.checkpoint.trainings.truncate(self.current_training());
        self.checkpoint.trainings.push(log);
        self.checkpoint.save(self.folder)
    }

    /// Plays from the cursor to `end`, or until a bot is dismissed. `look` sees each advance before any checkpoint does.
    fn play(
        &mut self,
        plan: &Plan<'_>,
        end: u64,
        mut look: impl FnMut(&mut CellProgress),
    ) -> Result<(), Halt> {
        self.meter.advance(0)?;
        if !self.checkpoint.progress.begun.fits(plan) {
            self.checkpoint.progress.begun = BegunStep::default();
        }
        let CellProgress { cursor, active, begun, .. } = &self.checkpoint.progress;
        self.executor.play(plan, *cursor..end, &active.clone(), begun.cells(), |chunk| {
            let games = chunk.as_ref().map_or(0, |chunk| chunk.games);
            let mut flow = ControlFlow::Continue(());
            if let Some(mut chunk) = chunk {
                let appearances = std::mem::take(&mut chunk.appearances);
                if self.checkpoint.progress.conduct.note(appearances, chunk.next) {
                    // The games that other threads have begun still seat that bot.
                    flow = ControlFlow::Break(());
                }
                for game in std::mem::take(&mut chunk.outside_games) {
                    SampleGame::offer(&mut self.checkpoint.samples, game, plan, self.experiment);
                }
                if let Some(steps) = self.checkpoint.progress.begun.complete(chunk, plan) {
                    self.streams.append(&steps.rows, &steps.records, self.checkpoint)?;
                    self.checkpoint.progress.add(&steps);
                    look(&mut self.checkpoint.progress);
                }
            }
            if Instant::now() >= self.next_checkpoint {
                self.folder.check_in_place()?;
                self.streams.check_untouched()?;
                self.streams.sync()?;
                let began = Instant::now();
                self.checkpoint.save(self.folder)?;
                // A huge sweep is slow to save, so saving gets at most a twentieth of the time.
                self.next_checkpoint = Instant::now() + CHECKPOINT_EVERY.max(began.elapsed() * 20);
            }
            self.meter.advance(games).map(|()| flow)
        })
    }
}
