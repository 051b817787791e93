//! Where each job of a batch stands: as `index.html`, as a summary, and as an exit status.

use std::fmt::Write;

use capone_reports::export::terminal;
use capone_reports::{html, words};
use maud::html;
use serde::Serialize;
use serde_json::json;

use super::stored::{Batch, INDEX, Job, is_complete};
use crate::cli::flags::SummaryFlags;
use crate::console::{self, command_line, quoted};
use crate::error::{Error, Exit, Result};
use crate::job::{self, publish};
use crate::store::{Folder, Run};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Waiting,
    Partial,
    Complete,
    Failed,
}

#[derive(Serialize)]
struct Standing {
    name: String,
    kind: &'static str,
    status: State,
    /// Whether its `--require` holds, if it has one.
    check: Option<bool>,
    /// Its result in one sentence, or why it has none.
    headline: String,
    #[serde(skip)]
    has_page: bool,
}

impl Standing {
    fn new(batch: &Batch, job: &Job, failure: Option<Error>) -> Self {
        let dir = batch.dir_of(job);
        let read = || {
            let begun = Run::is_in(&dir);
            let run = if begun { Run::load(&dir)? } else { Run::new(&dir, job.manifest(None)) };
            let (report, shards) = (publish::report(&run)?, batch.shards_of(job));
            let done = shards.iter().filter(|(_, dir)| !begun && is_complete(dir)).count();
            Ok(match (begun, done) {
                _ if job.is_finished_by(&run) => (State::Complete, report.check, report.headline),
                (true, _) => (State::Partial, report.check.and(Some(false)), report.headline),
                (false, 0) => (State::Waiting, report.check, String::new()),
                (false, _) => {
                    let headline = format!("{done} of {} shards are complete.", shards.len());
                    (State::Partial, report.check, headline)
                }
            })
        };
        let (status, check, headline) = (failure.map_or_else(read, Err))
            .unwrap_or_else(|error| (State::Failed, None, error.to_string()));
        let (name, kind) = (job.name.clone(), job.experiment.design.kind());
        Self { name, kind, status, check, headline, has_page: dir.join("report.html").exists() }
    }

    fn label(&self) -> &'static str {
        match (self.status, self.check) {
            (State::Waiting, _) => "waiting",
            (State::Partial, _) => "partial",
            (State::Complete, Some(false)) => "complete, check failed",
            (State::Complete, _) => "complete",
            (State::Failed, _) => "failed",
        }
    }

    fn exit(&self) -> Exit {
        match (self.status, job::signal(), self.check) {
            (State::Failed, ..) => Exit::Failed,
            (State::Waiting | State::Partial, Some(signal), _) => Exit::Interrupted(signal),
            (.., Some(false)) => Exit::CheckFailed,
            _ => Exit::Done,
        }
    }
}

pub(super) struct Overview<'a> {
    batch: &'a Batch,
    jobs: Vec<Standing>,
}

impl<'a> Overview<'a> {
    /// As the folder has it.
    pub(super) fn new(batch: &'a Batch) -> Self {
        Self { batch, jobs: batch.jobs.iter().map(|job| Standing::new(batch, job, None)).collect() }
    }

    pub(super) fn is_finished(&self, place: usize) -> bool {
        self.jobs[place].status == State::Complete
    }

    pub(super) fn has_failed(&self, place: usize) -> bool {
        self.jobs[place].status == State::Failed
    }

    /// Looks at a job again, and tells of its failure.
    pub(super) fn update(&mut self, place: usize, failure: Option<Error>) {
        let job = &self.batch.jobs[place];
        if let Some(failure) = &failure {
            console::tell(format_args!("error: job `{}`: {failure}", job.name));
        }
        self.jobs[place] = Standing::new(self.batch, job, failure);
    }

    fn complete(&self) -> usize {
        (0..self.jobs.len()).filter(|&place| self.is_finished(place)).count()
    }

    fn headline(&self) -> String {
        format!(
            "{} of {} complete.",
            self.complete(),
            words::counted(self.jobs.len() as u64, "job")
        )
    }

    pub(super) fn write(&self, folder: &Folder) -> Result<()> {
        let title = format!("{}, {}", self.batch.file, self.batch.date);
        let body = html! {
            p.brand { "Capone" }
            h1 { (title) }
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
                    (State::Failed, _) => pre.alert { (job.headline) },
                    (State::Complete, Some(false)) => p.alert { (job.headline) },
                    _ => p { (job.headline) },
                }
            }
        };
        folder.write(INDEX, html::document(&title, "", "", body).as_bytes())
    }

    /// Prints the summary, and returns the exit status.
    pub(super) fn announce(&self, flags: &SummaryFlags) -> Result<Exit> {
        let dir = &self.batch.dir;
        let is_complete = self.complete() == self.jobs.len();
        if flags.json {
            let status = if is_complete { State::Complete } else { State::Partial };
            let summary = json!({"kind": "batch", "status": status, "headline": self.headline(),
                                 "out": dir.to_string_lossy(), "jobs": self.jobs});
            console::print(format_args!("{summary:#}\n"))?;
        } else if !flags.quiet {
            let mut text = String::new();
            for job in &self.jobs {
                let _ = writeln!(text, "{} ({}, {})", job.name, job.kind, job.label());
                text.extend(job.headline.lines().next().map(|line| terminal::wrapped(line, "  ")));
            }
            let index = quoted(dir.join(INDEX).display());
            console::print(format_args!("{text}\n{} Overview: {index}\n", self.headline()))?;
        }
        if !is_complete {
            let resume = command_line(["resume", &dir.to_string_lossy()]);
            console::tell(format_args!("the batch is not complete; to go on: {resume}"));
        }
        Ok(self.jobs.iter().map(Standing::exit).max().unwrap_or(Exit::Done))
    }
}

/// Prints each job's command line, for a dry run.
pub(super) fn print_jobs(batch: &Batch) -> Result<Exit> {
    for (job, standing) in batch.jobs.iter().zip(Overview::new(batch).jobs) {
        let (dir, command) =
            (quoted(batch.dir_of(job).display()), job.manifest(None).reproduction());
        console::print(format_args!("{dir} ({})\n  {command}\n", standing.label()))?;
    }
    Ok(Exit::Done)
}

/// A name as part of an address.
fn in_link(name: &str) -> String {
    let escape = |byte: u8| match byte {
        b'-' | b'_' | b'.' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    name.bytes().map(escape).collect()
}
