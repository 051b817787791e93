//! `index.html`, the page that shows where each job of a batch stands.

use std::path::Path;

use capone_reports::markup::{document, link_to, prose};
use maud::{Markup, html};

use super::stored::Batch;
use super::summary::{BatchSummary, JobStatus, JobSummary};
use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::store::outputs::{self, Output};
use crate::store::{Folder, INDEX, PAGE, holds_batch};

const STYLE: &str = "\
.alert { padding: 0.6rem 1rem; border: 2px solid var(--accent); }
pre { white-space: pre-wrap; font-size: 0.85rem; }";

pub(super) fn write(summary: &BatchSummary, folder: &Folder, runtime: &Runtime) -> Result<()> {
    let body = html! {
        p.brand { "Capone" }
        h1 { (summary.title) }
        p { (summary.headline()) }
        @if let Some(reminder) = &summary.reminder { p.alert { (prose(reminder)) } }
        @for job in &summary.jobs { (section(job)) }
    };
    let page = Output::bytes(INDEX, document(&summary.title, STYLE, "", body));
    outputs::publish(folder, &[page], runtime)
}

/// Passes on the outcome of a call that worked on the run in `dir`. If that run is a job of a batch,
/// it first brings the batch's index up to date. A refusal changes nothing.
pub(crate) fn keeping_index<T>(
    dir: Option<&Path>,
    outcome: Result<T>,
    runtime: &Runtime,
) -> Result<T> {
    if let (Some(dir), Ok(_) | Err(Error::Failed(_))) = (dir, &outcome)
        && let Err(error) = refresh_index_above(&runtime.path(dir), runtime)
    {
        runtime.warn(format!("the index of this run's batch is out of date: {error}"));
    }
    outcome
}

fn refresh_index_above(run: &Path, runtime: &Runtime) -> Result<()> {
    let run = dunce::canonicalize(run).unwrap_or_default();
    let Some(dir) = run.parent().filter(|dir| holds_batch(dir)) else { return Ok(()) };
    // A batch that is running holds the lock, and writes its index itself when it ends.
    let Ok(folder) = Folder::lock(dir) else { return Ok(()) };
    write(&BatchSummary::new(&Batch::load(dir)?), &folder, runtime)
}

fn section(job: &JobSummary) -> Markup {
    html! {
        h3 {
            @if job.has_page {
                a href=(link_to(&Path::new(&job.name).join(PAGE))) { (job.name) }
            } @else {
                (job.name)
            }
            " " span.small { (job.kind) ", " (job.label()) }
        }
        @match (job.status, job.check) {
            (JobStatus::Failed, _) => pre.alert { (job.headline) },
            (JobStatus::Complete, Some(false)) => p.alert { (prose(&job.headline)) },
            _ => p { (prose(&job.headline)) },
        }
        @if !job.bots.is_empty() {
            ul { @for sentence in &job.bots { li { (prose(sentence)) } } }
        }
    }
}
