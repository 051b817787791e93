//! One job of a batch as it was planned, and the parts into which it can be split.

use std::time::Duration;

use capone_bots::Registry;
use capone_reports::export::csv::Dialect;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::experiment::{Experiment, Shard};
use crate::lifecycle::{self, Request};
use crate::store::{Manifest, Run, Signatures, Status, StoredRequest};

/// How the jobs that have not begun are split into tasks.
#[derive(Clone, Copy)]
pub(crate) struct Splitting {
    pub(crate) shards: u32,
    /// Whether each learner is trained by a task of its own.
    pub(crate) learners: bool,
}

/// What one task plays of a job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    /// The training of the learner with this index.
    Learner(usize),
    Shard(Shard),
    Whole,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(super) name: String,
    /// Its command line, without the program's name.
    pub(super) words: Vec<String>,
    #[serde(default)]
    request: StoredRequest,
    pub(super) threads: Option<usize>,
    pub(super) time_limit: Option<Duration>,
    pub(super) quiet: bool,
    pub(super) csv_dialect: Dialect,
    pub(super) can_shard: bool,
    /// The number of shards. With only one, the job is played directly in its own folder.
    pub(super) shards: u32,
    /// The number of learners that are trained apart, before the shards or the whole.
    #[serde(default)]
    pub(super) learners: usize,
    /// The `--games` of a resume.
    pub(super) extended_to: Option<u64>,
    pub(super) signatures: Signatures,
    pub(super) experiment: Experiment,
}

impl Job {
    /// The job of a request, which was planned as `manifest`.
    pub(super) fn new(name: String, request: &Request, manifest: Manifest) -> Self {
        let running = &request.shared.running;
        Self {
            name,
            words: request.words().to_vec(),
            request: manifest.request,
            threads: running.threads,
            time_limit: running.time_limit,
            quiet: running.summary.quiet,
            csv_dialect: manifest.csv_dialect,
            can_shard: request.kind.can_shard
                && manifest.experiment.shard.is_none()
                && !manifest.experiment.has_forfeits(),
            shards: 1,
            learners: 0,
            extended_to: None,
            signatures: manifest.signatures,
            experiment: manifest.experiment,
        }
    }

    /// The number of its shards, and of the learners that it trains apart.
    pub(super) fn split(&self, Splitting { shards, learners }: Splitting) -> Result<(u32, usize)> {
        let learners = if learners { lifecycle::learners(&self.experiment)? } else { 0 };
        let knows_its_cells = !self.experiment.cells.is_empty() || learners > 0;
        let most = if self.can_shard && knows_its_cells { self.experiment.games } else { 1 };
        Ok((u64::from(shards).min(most) as u32, learners))
    }

    /// The first thing in which it differs from what was begun, in words.
    pub(super) fn difference(
        &self,
        begun: &Experiment,
        signatures: &Signatures,
        registry: &Registry,
    ) -> Option<String> {
        let what = begun.difference(&self.experiment, registry).map(str::to_owned);
        what.or_else(|| signatures.difference(&self.signatures))
    }

    /// The manifest of the run that plays one part of it.
    pub(crate) fn manifest(&self, part: Part) -> Manifest {
        let mut experiment = self.experiment.clone();
        match part {
            Part::Learner(index) => {
                (experiment.learner, experiment.per_game, experiment.records) =
                    (Some(index), false, false)
            }
            Part::Shard(shard) => experiment.shard = Some(shard),
            Part::Whole => {}
        }
        let request = self.request.clone().or_migrated_from(&self.words);
        Manifest::new(experiment, &self.words, request, self.csv_dialect, self.signatures.clone())
    }

    /// The games that each cell of the whole is to have.
    pub(super) fn games(&self) -> u64 {
        self.experiment.games.max(self.extended_to.unwrap_or(0))
    }

    /// Whether a run is all that the job asks for.
    pub(super) fn is_finished_by(&self, run: &Run) -> bool {
        run.manifest.status == Status::Complete && run.experiment().games >= self.games()
    }
}
