//! Taking a run from its checkpoint to its end, with checkpoints on the way.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use capone_bots::Registry;
use capone_reports::analysis::Played;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::meter::Meter;
use super::stop::Stop;
use crate::cli::flags::RunningFlags;
use crate::error::{Error, Result};
use crate::executor::{Executor, Halt, Lineups, Plan};
use crate::experiment::Experiment;
use crate::store::{self, Checkpoint, Folder, Progress, Streams};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(2);

/// Plays a run. A command that searches gets one to play its rounds with.
pub(crate) struct Driver<'a> {
    pub(crate) experiment: &'a Experiment,
    pub(crate) registry: &'a Registry,
    executor: Executor,
    keeper: Keeper<'a>,
    /// The rounds that the search has asked for in this process.
    rounds: usize,
}

/// Takes in what the executor hands over.
struct Keeper<'a> {
    folder: &'a Folder,
    checkpoint: &'a mut Checkpoint,
    streams: &'a mut Streams,
    meter: Meter,
    stop: Stop,
    next_checkpoint: Instant,
}

impl<'a> Driver<'a> {
    pub(super) fn new(
        experiment: &'a Experiment,
        registry: &'a Registry,
        (folder, checkpoint, streams): (&'a Folder, &'a mut Checkpoint, &'a mut Streams),
        (flags, stop): (&RunningFlags, Stop),
    ) -> Result<Self> {
        let (meter, next_checkpoint) =
            (Meter::new(flags.summary.quiet), Instant::now() + CHECKPOINT_EVERY);
        let keeper = Keeper { folder, checkpoint, streams, meter, stop, next_checkpoint };
        Ok(Self {
            experiment,
            registry,
            executor: Executor::new(flags.threads)?,
            keeper,
            rounds: 0,
        })
    }

    /// Searches, if the command does, and then plays the run's own cells.
    pub(super) fn finish(mut self) -> Result<(), Halt> {
        let experiment = self.experiment;
        let (study, steps) = (experiment.design.study(), experiment.steps());
        if experiment.cells.is_empty() && self.keeper.checkpoint.found.is_none() {
            self.say("searching");
            let found = study.search(&mut self)?;
            self.keeper.checkpoint.progress = Progress::new(0, found.cells.len());
            self.keeper.checkpoint.found = Some(found);
        }
        let found = self.keeper.checkpoint.found.clone();
        let lineups = store::lineups(experiment, found.as_ref());
        let rows = experiment.per_game.then_some(self.keeper.checkpoint.games_csv_dialect);
        let plan =
            Plan::new(experiment, lineups, self.registry)?.streaming(rows, experiment.records);
        self.say(if found.is_some() { "confirming" } else { experiment.design.kind() });
        while !self.keeper.checkpoint.progress.is_done(steps.end) {
            let progress = &self.keeper.checkpoint.progress;
            let played = progress.played(lineups.cells, &steps);
            let goals = played
                .iter()
                .zip(&progress.active)
                .map(|(it, &on)| if on { it.planned } else { it.games() });
            self.keeper.meter.begin(played.iter().map(Played::games).sum(), goals.sum());
            let look = study.next_look(progress.cursor).filter(|&look| look <= steps.end);
            self.play(&plan, look.unwrap_or(steps.end), |progress| {
                if Some(progress.cursor) == look {
                    progress.active = study.still_open(&progress.played(lineups.cells, &steps));
                }
            })?;
        }
        Ok(())
    }

    /// Tells the progress display how many games the whole search will have, roughly.
    pub(crate) fn expect_games(&self, games: u64) {
        self.keeper.meter.begin(0, games);
    }

    /// Puts a few words in front of the progress display.
    pub(crate) fn say(&self, words: impl ToString) {
        self.keeper.meter.label(words.to_string());
    }

    /// Plays one round of a search, `games` in each cell, and returns what `digest` makes of it.
    ///
    /// Only the digest is stored. On a resume the search runs again from its start and gets the
    /// stored digests back, so it must ask for the same rounds whenever it gets the same answers.
    pub(crate) fn round<T: Serialize + DeserializeOwned>(
        &mut self,
        lineups: Lineups<'_>,
        games: u64,
        digest: impl FnOnce(&[Played<'_>]) -> T,
    ) -> Result<T, Halt> {
        let (cells, steps) = (lineups.cells, 0..games);
        let games_in = |steps| cells.iter().map(|cell| cell.games_in(steps)).sum();
        if self.rounds < self.keeper.checkpoint.rounds.len() {
            self.keeper.meter.skip(games_in(&steps));
        } else {
            let progress = &mut self.keeper.checkpoint.progress;
            if progress.tallies.len() != cells.len() {
                *progress = Progress::new(0, cells.len());
            }
            self.keeper.meter.skip(games_in(&(0..progress.cursor)));
            self.play(&Plan::new(self.experiment, lineups, self.registry)?, games, |_| {})?;
            let progress = std::mem::take(&mut self.keeper.checkpoint.progress);
            let digest = serde_json::to_value(digest(&progress.played(cells, &steps)))
                .map_err(Error::failed)?;
            self.keeper.checkpoint.rounds.push(digest);
        }
        // A fresh digest takes the same way as a stored one, so that a resume cannot differ.
        self.rounds += 1;
        Ok(T::deserialize(&self.keeper.checkpoint.rounds[self.rounds - 1])
            .map_err(Error::failed)?)
    }

    /// Plays from the cursor to `end`. `look` sees each advance before any checkpoint does.
    fn play(
        &mut self,
        plan: &Plan<'_>,
        end: u64,
        mut look: impl FnMut(&mut Progress),
    ) -> Result<(), Halt> {
        let keeper = &mut self.keeper;
        if keeper.stop.is_due() {
            return Err(Halt::Stopped);
        }
        let (cursor, active) =
            (keeper.checkpoint.progress.cursor, keeper.checkpoint.progress.active.clone());
        self.executor.play(plan, cursor..end, &active, |batch| {
            if let Some(batch) = &batch {
                keeper.streams.append(&batch.rows, &batch.records, keeper.checkpoint)?;
                keeper.checkpoint.progress.add(batch);
                look(&mut keeper.checkpoint.progress);
            }
            keeper.meter.advance(batch.map_or(0, |batch| batch.games));
            keeper.checkpoint_if_due()?;
            Ok(if keeper.stop.is_due() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })
    }
}

impl Keeper<'_> {
    fn checkpoint_if_due(&mut self) -> Result<()> {
        let began = Instant::now();
        if began >= self.next_checkpoint {
            self.streams.sync()?;
            let synced = Instant::now();
            self.checkpoint.save(self.folder)?;
            // The checkpoint of a huge sweep must not eat up the run.
            self.next_checkpoint = Instant::now() + CHECKPOINT_EVERY.max(synced.elapsed() * 20);
        }
        Ok(())
    }
}
