//! `batch.json`: every job as it was planned, so that no resume and no task reads the file again.

use std::path::{Path, PathBuf};

use capone_bots::Registry;
use serde::{Deserialize, Serialize};

use super::history_job::HistoryJob;
use super::job::{Job, Part, Splitting};
use crate::error::{Error, Result};
use crate::experiment::{Experiment, Shard};
use crate::shell::resume_command;
use crate::store::{self, BATCH, Folder, Run, SLURM, Status};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Batch {
    format: u64,
    /// The batch file's name.
    pub(super) file: String,
    /// The day of its first start, as `2026-01-31`.
    pub(super) date: String,
    pub(crate) jobs: Vec<Job>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) histories: Vec<HistoryJob>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) on_failure: Option<OnFailure>,
    #[serde(skip)]
    pub(crate) dir: PathBuf,
    /// A sentence about unfinished batches of earlier days, if there are any.
    #[serde(skip)]
    pub(super) reminder: Option<String>,
}

/// The file's `on_failure`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct OnFailure {
    /// A line for the shell.
    pub(super) command: String,
    /// Where it runs: the folder of the batch file.
    pub(super) folder: PathBuf,
}

impl Batch {
    pub(super) fn new(dir: &Path, file: &Path, date: String, jobs: Vec<Job>) -> Self {
        let file = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            format: store::FORMAT,
            histories: Vec::new(),
            on_failure: None,
            file,
            date,
            jobs,
            dir: dir.to_owned(),
            reminder: None,
        }
    }

    pub(crate) fn load(dir: &Path) -> Result<Self> {
        let path = dir.join(BATCH);
        let batch: Self = store::read_versioned(&path)?;
        for job in &batch.jobs {
            store::check_job_name(&job.name).map_err(|why| store::damaged(&path, why))?;
        }
        Ok(Self { dir: dir.to_owned(), ..batch })
    }

    /// Writes `batch.json`, and the jobs' models, whose files may be gone when a job begins.
    pub(super) fn save(&self, folder: &Folder, registry: &Registry) -> Result<()> {
        let text = serde_json::to_string_pretty(self).expect("a batch is plain data");
        folder.write(BATCH, (text + "\n").as_bytes())?;
        let mut jobs = self.jobs.iter();
        jobs.try_for_each(|job| store::keep_models(folder, &job.experiment.bots, registry))
    }

    /// For a dry run: what each history job would do.
    pub(crate) fn history_commands(&self) -> impl Iterator<Item = String> {
        self.histories.iter().map(|job| job.command(&self.file))
    }

    pub(crate) fn dir_of(&self, job: &Job) -> PathBuf {
        self.dir.join(&job.name)
    }

    /// Whether the folder holds all that a job asks for.
    pub(super) fn has_finished(&self, job: &Job) -> bool {
        Run::load(&self.dir_of(job)).is_ok_and(|run| job.is_finished_by(&run))
    }

    /// The shards of a job with their folders; none, if it is played in one piece.
    pub(super) fn shards_of(&self, job: &Job) -> Vec<(Shard, PathBuf)> {
        let shards = (1..=job.shards).map(|part| Shard { part, of: job.shards });
        shards
            .filter(|_| job.shards > 1)
            .map(|it| (it, self.dir_of_part(job, Part::Shard(it))))
            .collect()
    }

    /// The folders of the learners that a job trains apart.
    pub(super) fn learners_of(&self, job: &Job) -> Vec<PathBuf> {
        (0..job.learners).map(|index| self.dir_of_part(job, Part::Learner(index))).collect()
    }

    pub(super) fn dir_of_part(&self, job: &Job, part: Part) -> PathBuf {
        let name = match part {
            Part::Learner(index) => format!("learner-{}", index + 1),
            Part::Shard(Shard { part, of }) => format!("{part}-of-{of}"),
            Part::Whole => return self.dir_of(job),
        };
        self.dir.join(SLURM).join(&job.name).join(name)
    }

    /// The parts of a job that are played now, in order. The whole takes the place of the others once
    /// it needs them no more.
    pub(super) fn parts_of(&self, job: &Job) -> Vec<Part> {
        let whole = Run::load(&self.dir_of(job)).ok();
        let is_merged = |run: &Run| run.is_done() || run.experiment().games > job.experiment.games;
        let learners = (0..job.learners).map(Part::Learner);
        if job.shards > 1 && !whole.as_ref().is_some_and(is_merged) {
            learners.chain(self.shards_of(job).into_iter().map(|it| Part::Shard(it.0))).collect()
        } else if whole.is_none_or(|run| run.is_searching()) && job.shards <= 1 {
            learners.chain([Part::Whole]).collect()
        } else {
            vec![Part::Whole]
        }
    }

    /// Those that are not complete. The whole is always among them, since it may have to grow.
    pub(super) fn open_parts_of(&self, job: &Job) -> Vec<Part> {
        let mut parts = self.parts_of(job);
        parts.retain(|&part| part == Part::Whole || !is_complete(&self.dir_of_part(job, part)));
        parts
    }

    /// Whether a learner or a shard of a job has begun.
    fn has_begun_apart(&self, job: &Job) -> bool {
        let shards = self.shards_of(job).into_iter().map(|(_, dir)| dir);
        shards.chain(self.learners_of(job)).any(|dir| Run::is_in(&dir))
    }

    /// Fits a fresh plan to what the folder already holds, and refuses a job that has changed since
    /// it began. Jobs that have not begun are split as `splitting` says.
    pub(super) fn continue_from(
        &mut self,
        before: Option<&Self>,
        splitting: Splitting,
        registry: &Registry,
    ) -> Result<()> {
        for place in 0..self.jobs.len() {
            let job = &self.jobs[place];
            // The job of this name in the stored batch, and whether any of its parts has begun.
            let earlier = before.and_then(|batch| {
                let earlier = batch.jobs.iter().find(|earlier| earlier.name == job.name)?;
                Some((earlier, batch.has_begun_apart(earlier)))
            });
            // A damaged run fails its own job, and not the batch.
            let whole = Run::load(&self.dir_of(job)).ok();
            let (difference, (shards, learners)) = match (whole, earlier) {
                (Some(run), _) => {
                    // The run may be an interrupted merge, which still needs its parts.
                    let games = job.experiment.games;
                    let merging =
                        earlier.filter(|(it, split)| *split && it.experiment.games == games);
                    let parts =
                        merging.map_or((1, 0), |(earlier, _)| (earlier.shards, earlier.learners));
                    // A run can be extended, so its length is no difference.
                    let experiment = Experiment { games, ..run.manifest.experiment };
                    (job.difference(&experiment, &run.manifest.signatures, registry), parts)
                }
                (None, Some((earlier, true))) => (
                    job.difference(&earlier.experiment, &earlier.signatures, registry),
                    (earlier.shards, earlier.learners),
                ),
                _ => (None, job.split(splitting)?),
            };
            if let Some(what) = difference {
                return Err(Error::BadInput(format!(
                    "job `{}` has begun in {} and now differs in {what}, and nothing is ever \
                     overwritten; give it a new name, choose a new folder with --out, or finish the \
                     batch as it began by `{}`",
                    job.name,
                    self.dir.display(),
                    resume_command(&self.dir),
                )));
            }
            (self.jobs[place].shards, self.jobs[place].learners) = (shards, learners);
            self.jobs[place].extended_to = earlier.and_then(|(earlier, _)| earlier.extended_to);
        }
        Ok(())
    }
}

/// Whether a folder holds a run with every game played and every file written.
pub(super) fn is_complete(dir: &Path) -> bool {
    Run::load(dir).is_ok_and(|run| run.manifest.status == Status::Complete)
}
