//! The one summary of a stored run, which its report, a batch's index, `diff` and `history` all read.

use std::path::Path;

use capone_reports::words;

use super::failure;
use super::request::Request;
use crate::error::{Error, Result};
use crate::experiment::{Experiment, Shard, StoredDesign};
use crate::store::{self, Run};
use crate::study::{Design, Findings, Played, RatedPool, StudyKind};

/// How far a run has come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RunState {
    /// Every game has been played.
    Done,
    /// Every game of this part has been played, and the whole awaits a merge.
    Shard(Shard),
    /// It was stopped, or it is running now.
    Partial,
    /// It could not go on. The text may have many lines, such as an outside bot's last output.
    Failed(String),
}

/// Where a stored run stands, and what it has found.
#[derive(Debug)]
pub(crate) struct RunSummary {
    pub(crate) run: Run,
    pub(crate) state: RunState,
    pub(crate) headline: String,
    /// Whether `--require` holds, if it was given. It never does before the end, and a shard has none.
    pub(crate) check: Option<bool>,
    pub(crate) pool: RatedPool,
}

impl RunSummary {
    /// Reads the run in a folder. It needs no lock, and changes nothing.
    pub(crate) fn load(dir: &Path) -> Result<Self> {
        Self::new(Run::load(dir)?)
    }

    pub(crate) fn new(run: Run) -> Result<Self> {
        Self::with(run, Vec::new(), |_| Ok(())).map(|(summary, ())| summary)
    }

    /// The summary, and whatever else `read` takes from the same findings.
    pub(super) fn with<T>(
        run: Run,
        edited_files: Vec<&'static str>,
        read: impl FnOnce(&dyn Findings) -> Result<T>,
    ) -> Result<(Self, T)> {
        let state = match (&run.manifest.failure, run.experiment().shard) {
            (Some(it), _) => RunState::Failed(failure::in_words(it, &run.dir)),
            _ if !run.is_done() => RunState::Partial,
            (_, Some(shard)) => RunState::Shard(shard),
            _ => RunState::Done,
        };
        let (design, played) = (design_of(&run)?, Played { edited_files, ..Played::new(&run) });
        let findings = design.findings(&played)?;
        let headline = match state {
            // A verdict would advise more games, where the real advice is to mend the failure.
            RunState::Failed(_) if !run.is_done() => format!("This run failed {}.", reached(&run)),
            RunState::Done if run.experiment().learner.is_some() => {
                "This learner is trained. The other tasks of its batch play its games.".to_owned()
            }
            _ => findings.headline(),
        };
        let check = match state {
            _ if run.experiment().learner.is_some() => None,
            RunState::Done => findings.check(),
            RunState::Shard(_) => None,
            RunState::Partial | RunState::Failed(_) => findings.check().map(|_| false),
        };
        let (pool, more) = (findings.rated_pool(), read(&*findings)?);
        drop(findings);
        Ok((Self { run, state, headline, check, pool }, more))
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        if let RunState::Failed(failure) = &self.state { Some(failure) } else { None }
    }
}

/// How far an unfinished run has come: `after 300 of 1,000 games`.
pub(crate) fn reached(run: &Run) -> String {
    let cells = run.played();
    let games =
        cells.iter().map(|it| it.games()).sum::<u64>() + run.checkpoint.progress.begun.games;
    match cells.iter().map(|it| it.planned).sum() {
        0 if kind_of(run).is_ok_and(|kind| kind.plays_no_cells) => {
            format!("during its {}", run.experiment().design.kind)
        }
        0 => format!("during its {}", run.first_stage()),
        planned => format!("after {} of {} games", words::count(games), words::count(planned)),
    }
}

pub(super) fn kind_of(run: &Run) -> Result<&'static StudyKind> {
    Request::kind(&run.experiment().design.kind)
        .map_err(|how| store::damaged(&run.dir.join("run.json"), how))
}

/// Reads a run's stored design as the type that its kind of study uses.
pub(super) fn design_of(run: &Run) -> Result<Box<dyn Design>> {
    (kind_of(run)?.read_design)(&run.experiment().design.options)
        .map_err(|how| store::damaged(&run.dir.join("run.json"), how))
}

/// The same for an experiment that has no folder yet.
pub(super) fn design_for(experiment: &Experiment) -> Result<Box<dyn Design>> {
    let StoredDesign { kind, options } = &experiment.design;
    (Request::kind(kind)?.read_design)(options).map_err(Error::failed)
}
