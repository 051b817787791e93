//! A run in memory: its manifest and its checkpoint.

use std::path::{Path, PathBuf};

use capone_bots::{BotSpec, Registry};
use capone_executor::Lineups;
use capone_executor::conduct::Slot;
use capone_outside::policy;
use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;

use super::batch_folder::holds_batch;
use super::checkpoint::{self, Checkpoint, lineups};
use super::manifest::{self, Manifest};
use super::models::load_models;
use super::signature::Signatures;
use crate::error::{Error, Result};
use crate::experiment::Experiment;

/// The page of a run or a history.
pub(crate) const PAGE: &str = "report.html";

/// The page of a run that is still playing, as `capone report` last saw it.
pub(crate) const PAGE_SO_FAR: &str = "report.so-far.html";

/// The record of the game in which a bot failed, as far as it was played.
pub(crate) const FAILED_GAME: &str = "failed_game.jsonl";

/// A run: what it is to play, and how far it has come.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) dir: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) checkpoint: Checkpoint,
}

impl Run {
    /// A run that has played nothing.
    pub(crate) fn new(dir: &Path, manifest: Manifest) -> Self {
        Self { dir: dir.to_owned(), checkpoint: Checkpoint::new(&manifest), manifest }
    }

    /// Whether a folder holds a run.
    pub(crate) fn is_in(dir: &Path) -> bool {
        dir.join(manifest::FILE).exists()
    }

    /// Reads a stored run. It needs no lock, and changes nothing.
    pub(crate) fn load(dir: &Path) -> Result<Self> {
        if !Self::is_in(dir) {
            let what = match dir {
                _ if holds_batch(dir) => "it is a batch, so name the folder of one of its jobs",
                _ if dir.is_dir() => "it has no run.json",
                _ => "there is no such folder",
            };
            return Err(Error::BadInput(format!("{} holds no run: {what}", dir.display())));
        }
        let manifest = Manifest::load(dir)?;
        let checkpoint = Checkpoint::load(dir, &manifest)?;
        Ok(Self { dir: dir.to_owned(), manifest, checkpoint })
    }

    /// Whether a process has ever begun to play it.
    pub(crate) fn has_checkpoint(&self) -> bool {
        self.dir.join(checkpoint::FILE).exists()
    }

    pub(crate) fn experiment(&self) -> &Experiment {
        &self.manifest.experiment
    }

    /// Whether the command has yet to find the cells that it will measure.
    pub(crate) fn is_searching(&self) -> bool {
        self.experiment().cells.is_empty() && self.checkpoint.found.is_none()
    }

    /// What a message calls the work of a run that [is searching](Self::is_searching).
    pub(crate) fn first_stage(&self) -> &'static str {
        if self.checkpoint.trainings.is_empty() { "search" } else { "training" }
    }

    /// The cells that the run's tables are about; none while it is searching.
    pub(crate) fn lineups(&self) -> Lineups<'_> {
        lineups(self.experiment(), self.checkpoint.found.as_ref())
    }

    /// Those cells with their tallies.
    pub(crate) fn played(&self) -> Vec<CellResult<'_>> {
        self.checkpoint.progress.played(self.lineups().cells, &self.experiment().steps())
    }

    /// Whether the run has an outside bot, whose games need not come out the same a second time.
    pub(crate) fn has_outside_bot(&self) -> bool {
        self.experiment().bots.iter().any(capone_outside::is_outside)
    }

    /// Whether one of those is a program, and no policy.
    pub(crate) fn has_program(&self) -> bool {
        self.experiment()
            .bots
            .iter()
            .any(|bot| capone_outside::is_outside(bot) && !policy::is_policy(bot))
    }

    /// The first of its bots that is a policy of a Python program.
    pub(crate) fn policy(&self) -> Option<&BotSpec> {
        self.experiment().bots.iter().find(|bot| policy::is_policy(bot))
    }

    /// The labels of the bots that were no longer started when this game of a cell was played.
    pub(crate) fn dismissed_in(&self, cell: &Cell, game: u64) -> Vec<String> {
        let step = game / cell.games_a_deal() * cell.steps_a_deal();
        let cell = self.lineups().cells.iter().position(|it| it == cell).unwrap_or_default();
        self.checkpoint.progress.conduct.dismissed_at(Slot { step, cell })
    }

    /// Whether every game has been played or, if it only trains one learner, that is trained.
    pub(crate) fn is_done(&self) -> bool {
        if self.experiment().learner.is_some() {
            return self.checkpoint.trainings.first().is_some_and(|log| log.model.is_some());
        }
        !self.is_searching() && self.checkpoint.progress.is_done(self.experiment().steps().end)
    }

    /// Loads the networks that its bots play by, from its own copies.
    pub(crate) fn load_models(&self, registry: &Registry) -> Result<()> {
        load_models(&self.dir, &self.experiment().bots, registry)?;
        load_models(&self.dir, self.lineups().bots, registry)
    }

    /// Refuses if this build, or an outside program as it is now, would play other games.
    pub(crate) fn check_signatures(&self, registry: &Registry) -> Result<()> {
        self.load_models(registry)?;
        if let Some(policy) = self.policy().filter(|bot| registry.factory(&bot.name).is_err()) {
            let why = policy::is_missing(&policy.label);
            return Err(Error::BadInput(format!("{}: {why}", self.dir.display())));
        }
        let (stored, now) =
            (&self.manifest.signatures, Signatures::new(self.experiment(), registry)?);
        let trains_otherwise = self.is_searching() && stored.training != now.training;
        let training = trains_otherwise.then(|| "the method of training".to_owned());
        let Some(what) = stored.difference(&now).or(training) else { return Ok(()) };
        let hint = match self.has_program() {
            true => {
                ". A program has changed if any file differs that its command or its `files` name, even a log"
            }
            false => "",
        };
        Err(Error::BadInput(format!(
            "{}: {what} has changed since capone {version} began this run, so it would play different \
             games now (the behaviour signature differs). Go back to what began it: capone {version} \
             with the same bots can finish it. Or start a new run; `capone report` still opens what \
             is stored{hint}",
            self.dir.display(),
            version = self.manifest.version,
        )))
    }
}
