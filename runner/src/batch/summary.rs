//! Where each job of a batch stands.

use std::path::PathBuf;

use capone_reports::measure::Measure;
use capone_reports::words;
use serde::Serialize;

use super::history_job::{self, HistoryJob};
use super::job::{Job, Part};
use super::status;
use super::stored::{Batch, is_complete};
use crate::error::{Error, Result};
use crate::lifecycle::{Activity, RunSummary, State};
use crate::runtime::{Progress, Runtime};
use crate::store::{PAGE, Pulse, Run};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum JobStatus {
    Waiting,
    Partial,
    Complete,
    Failed,
}

#[derive(Serialize)]
pub(crate) struct JobSummary {
    pub(crate) name: String,
    pub(crate) kind: String,
    pub(crate) status: JobStatus,
    /// Whether its `--require` holds, if it has one.
    pub(crate) check: Option<bool>,
    /// Its result in one sentence, or why it has none.
    pub(crate) headline: String,
    /// Each bot's win rates in a sentence, if several sit at one table; or a history's findings.
    pub(crate) bots: Vec<String>,
    #[serde(skip)]
    pub(super) has_page: bool,
    /// It has one while it is running, or if its process has died.
    #[serde(skip)]
    pub(super) activity: Option<Activity>,
}

impl JobSummary {
    /// Reads a job's state from its folder. `error` is what has just kept it from finishing.
    fn new(batch: &Batch, job: &Job, error: Option<Error>) -> Self {
        let mut summary = Self {
            name: job.name.clone(),
            kind: job.experiment.design.kind.clone(),
            status: JobStatus::Waiting,
            check: None,
            headline: String::new(),
            bots: Vec::new(),
            has_page: batch.dir_of(job).join(PAGE).exists(),
            activity: Some(status::of_job(batch, job)).filter(|it| it.state >= State::Dead),
        };
        let error = error.or_else(|| summary.read_results(batch, job).err());
        let failures = match error {
            None if summary.status == JobStatus::Complete || summary.is_running() => Vec::new(),
            // This message already holds the stored failure, and adds advice.
            Some(Error::Failed(message)) => vec![message],
            // A refusal to go on must not hide why the job stopped.
            refusal => stored_failure(batch, job)
                .into_iter()
                .chain(refusal.map(|it| it.to_string()))
                .collect(),
        };
        if !failures.is_empty() {
            (summary.status, summary.check) = (JobStatus::Failed, None);
            (summary.headline, summary.bots) = (failures.join("\n\n"), Vec::new());
        }
        summary
    }

    /// Its activity, unless it has failed, which says more.
    pub(crate) fn activity_to_tell(&self) -> Option<&Activity> {
        self.activity.as_ref().filter(|_| self.status != JobStatus::Failed)
    }

    /// A history job. Its sentences are the latest findings.
    fn of_history(batch: &Batch, job: &HistoryJob, error: Option<Error>) -> Self {
        let (status, headline, mut findings) = match (error, job.findings(&batch.dir)) {
            (Some(error), _) => (JobStatus::Failed, error.to_string(), Vec::new()),
            (None, Some(found)) => (JobStatus::Complete, found.headline, found.findings),
            (None, None) => (JobStatus::Waiting, String::new(), Vec::new()),
        };
        findings.truncate(5);
        let (name, kind) = (job.name.clone(), history_job::COMMAND.to_owned());
        Self {
            name,
            kind,
            status,
            check: None,
            headline,
            bots: findings,
            has_page: status == JobStatus::Complete,
            activity: None,
        }
    }

    fn read_results(&mut self, batch: &Batch, job: &Job) -> Result<()> {
        let dir = batch.dir_of(job);
        if Run::is_in(&dir) {
            let RunSummary { run, headline, check, .. } = RunSummary::load(&dir)?;
            (self.headline, self.bots) = (headline, win_rates(&run));
            (self.status, self.check) = match job.is_finished_by(&run) {
                true => (JobStatus::Complete, check),
                false => (JobStatus::Partial, check.and(Some(false))),
            };
            return Ok(());
        }
        self.check = RunSummary::new(Run::new(&dir, job.manifest(Part::Whole)))?.check;
        let (learners, shards) = (batch.learners_of(job), batch.shards_of(job));
        if let done @ 1.. = learners.iter().filter(|dir| is_complete(dir)).count() {
            self.status = JobStatus::Partial;
            self.headline = format!("{done} of {} learners are trained.", learners.len());
        }
        if let done @ 1.. = shards.iter().filter(|(_, dir)| is_complete(dir)).count() {
            self.status = JobStatus::Partial;
            self.headline = format!("{done} of {} shards are complete.", shards.len());
        }
        Ok(())
    }

    pub(super) fn is_running(&self) -> bool {
        self.activity.as_ref().is_some_and(|it| it.state == State::Running)
    }

    pub(crate) fn label(&self) -> &'static str {
        if let Some(activity) = self.activity_to_tell() {
            return activity.state.name();
        }
        match (self.status, self.check) {
            (JobStatus::Waiting, _) => "waiting",
            (JobStatus::Partial, _) => "partial",
            (JobStatus::Complete, Some(false)) => "complete, check failed",
            (JobStatus::Complete, _) => "complete",
            (JobStatus::Failed, _) => "failed",
        }
    }
}

pub(crate) struct BatchSummary {
    pub(crate) dir: PathBuf,
    pub(super) title: String,
    pub(super) reminder: Option<String>,
    pub(crate) jobs: Vec<JobSummary>,
}

impl BatchSummary {
    /// Reads the state of every job from the batch's folder.
    pub(crate) fn new(batch: &Batch) -> Self {
        let jobs = batch.jobs.iter().map(|job| JobSummary::new(batch, job, None));
        let histories = batch.histories.iter().map(|job| JobSummary::of_history(batch, job, None));
        let jobs = jobs.chain(histories).collect();
        let title = format!("{}, {}", batch.file, batch.date);
        Self { dir: batch.dir.clone(), title, reminder: batch.reminder.clone(), jobs }
    }

    /// Reads every job again that has not failed, since another process may have resumed one.
    pub(super) fn read_again(&mut self, batch: &Batch) {
        for (summary, job) in self.jobs.iter_mut().zip(&batch.jobs) {
            if summary.status != JobStatus::Failed {
                *summary = JobSummary::new(batch, job, None);
            }
        }
    }

    /// Writes the batch's histories anew. They come last, so that they include this night.
    pub(super) fn write_histories(&mut self, batch: &Batch, runtime: &Runtime) {
        for (summary, job) in self.jobs[batch.jobs.len()..].iter_mut().zip(&batch.histories) {
            let error = job.write(&batch.dir, &batch.file, runtime).err();
            if let Some(error) = &error {
                runtime.tell(Progress::Error(&format!("job `{}`: {error}", job.name)));
            }
            *summary = JobSummary::of_history(batch, job, error);
        }
    }

    pub(super) fn is_finished(&self, place: usize) -> bool {
        self.jobs[place].status == JobStatus::Complete
    }

    pub(super) fn has_failed(&self, place: usize) -> bool {
        self.jobs[place].status == JobStatus::Failed
    }

    /// Looks at a job again, and tells of its failure.
    pub(super) fn update(
        &mut self,
        batch: &Batch,
        place: usize,
        failure: Option<Error>,
        runtime: &Runtime,
    ) {
        let job = &batch.jobs[place];
        if let Some(failure) = &failure {
            runtime.tell(Progress::Error(&format!("job `{}`: {failure}", job.name)));
        }
        self.jobs[place] = JobSummary::new(batch, job, failure);
    }

    /// Shows how far a job has come that this process is playing, or is about to.
    pub(super) fn mark_running(&mut self, batch: &Batch, place: usize) {
        let mut activity = status::of_job(batch, &batch.jobs[place]);
        if activity.state != State::Running {
            (activity.state, activity.pulse) = (State::Running, Some(Pulse::first()));
        }
        (self.jobs[place].status, self.jobs[place].activity) = (JobStatus::Partial, Some(activity));
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.complete() == self.jobs.len()
    }

    fn complete(&self) -> usize {
        (0..self.jobs.len()).filter(|&place| self.is_finished(place)).count()
    }

    pub(crate) fn headline(&self) -> String {
        let named = |opening: &str, is_meant: fn(&&JobSummary) -> bool| {
            let jobs = words::some(self.jobs.iter().filter(is_meant).map(|job| &job.name), 3);
            if jobs.is_empty() { jobs } else { format!("{opening}: {jobs}. ") }
        };
        format!(
            "{}{}{}{}{} of {} complete.",
            named("Running", |job| job.is_running()),
            named("Dead", |job| job.activity_to_tell().is_some_and(|it| it.state == State::Dead)),
            named("Failed", |job| job.status == JobStatus::Failed),
            named("Check failed", |job| job.status == JobStatus::Complete
                && job.check == Some(false)),
            self.complete(),
            words::counted(self.jobs.len() as u64, "job")
        )
    }
}

/// The failure that a job's run has stored, or else that of one of its learners or shards.
fn stored_failure(batch: &Batch, job: &Job) -> Option<String> {
    let mut dirs = batch.parts_of(job).into_iter().map(|part| batch.dir_of_part(job, part));
    dirs.find_map(|dir| RunSummary::load(&dir).ok()?.failure().map(str::to_owned))
}

/// A sentence for each bot with its win rates, if the job seats several at one table. A headline
/// names only the best, which is often not the one that the user wrote.
fn win_rates(run: &Run) -> Vec<String> {
    let cells = run.played();
    let main: Vec<_> = cells.iter().filter(|it| it.role.is_main()).collect();
    let Some(sides) = main.first().map(|it| &it.cell.sides) else { return Vec::new() };
    if sides.len() < 2 || main.len() != run.experiment().player_counts().len() {
        return Vec::new();
    }
    let sentence = |label: &String| {
        let rates = main.iter().filter_map(|played| {
            let side = played.cell.sides.iter().position(|side| side == label)?;
            let rate = played.value(Measure::SideWins(side as u8))?;
            Some(format!("{} with {} players", words::percent(rate), played.players()))
        });
        let rates = words::list(rates);
        (!rates.is_empty()).then(|| format!("{} wins {rates}.", words::bot(label)))
    };
    sides.iter().filter_map(sentence).collect()
}
