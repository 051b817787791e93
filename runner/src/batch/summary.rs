//! Where each job of a batch stands, and `index.html`, which shows it.

use std::path::PathBuf;

use capone_reports::{html, words};
use maud::html;
use serde::Serialize;

use super::stored::{Batch, INDEX, Job, is_complete};
use crate::error::{Error, Result};
use crate::library::StudyReport;
use crate::runtime::{Progress, Runtime};
use crate::store::{Folder, Run};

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
    #[serde(skip)]
    has_page: bool,
}

impl JobSummary {
    fn new(batch: &Batch, job: &Job, failure: Option<Error>) -> Self {
        let dir = batch.dir_of(job);
        let read = || {
            let begun = Run::is_in(&dir);
            let run = if begun { Run::load(&dir)? } else { Run::new(&dir, job.manifest(None)) };
            let (report, shards) = (StudyReport::new(run)?, batch.shards_of(job));
            let (check, headline) = (report.check(), report.headline().to_owned());
            let done = shards.iter().filter(|(_, dir)| !begun && is_complete(dir)).count();
            Ok(match (begun, done) {
                _ if job.is_finished_by(&report.run) => (JobStatus::Complete, check, headline),
                (true, _) => (JobStatus::Partial, check.and(Some(false)), headline),
                (false, 0) => (JobStatus::Waiting, check, String::new()),
                (false, _) => {
                    let headline = format!("{done} of {} shards are complete.", shards.len());
                    (JobStatus::Partial, check, headline)
                }
            })
        };
        let (status, check, headline) = (failure.map_or_else(read, Err))
            .unwrap_or_else(|error| (JobStatus::Failed, None, error.to_string()));
        let (name, kind) = (job.name.clone(), job.experiment.design.kind.clone());
        Self { name, kind, status, check, headline, has_page: dir.join("report.html").exists() }
    }

    pub(crate) fn label(&self) -> &'static str {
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
    title: String,
    pub(crate) jobs: Vec<JobSummary>,
}

impl BatchSummary {
    /// Reads the state of every job from the batch's folder.
    pub(crate) fn new(batch: &Batch) -> Self {
        let jobs = batch.jobs.iter().map(|job| JobSummary::new(batch, job, None)).collect();
        Self { dir: batch.dir.clone(), title: format!("{}, {}", batch.file, batch.date), jobs }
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

    pub(crate) fn is_complete(&self) -> bool {
        self.complete() == self.jobs.len()
    }

    fn complete(&self) -> usize {
        (0..self.jobs.len()).filter(|&place| self.is_finished(place)).count()
    }

    pub(crate) fn headline(&self) -> String {
        format!(
            "{} of {} complete.",
            self.complete(),
            words::counted(self.jobs.len() as u64, "job")
        )
    }

    pub(super) fn write(&self, folder: &Folder) -> Result<()> {
        let body = html! {
            p.brand { "Capone" }
            h1 { (self.title) }
            p { (self.headline()) }
            @for job in &self.jobs {
                h3 {
                    @if job.has_page {
                        a href={ (in_link(&job.name)) "/report.html" } { (job.name) }
                    } @else {
                        (job.name)
                    }
                    " " span.small { (job.kind) ", " (job.label()) }
                }
                @match (job.status, job.check) {
                    (JobStatus::Failed, _) => pre.alert { (job.headline) },
                    (JobStatus::Complete, Some(false)) => p.alert { (job.headline) },
                    _ => p { (job.headline) },
                }
            }
        };
        folder.write(INDEX, html::document(&self.title, "", "", body).as_bytes())
    }
}

/// A name as part of an address.
fn in_link(name: &str) -> String {
    let escape = |byte: u8| match byte {
        b'-' | b'_' | b'.' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    name.bytes().map(escape).collect()
}
