//! `index.html`, the page that shows where each job of a batch stands.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use capone_reports::markup::{document, link_to, prose};
use capone_reports::words;
use maud::{Markup, html};

use super::stored::Batch;
use super::summary::{BatchSummary, JobStatus, JobSummary};
use crate::error::{Error, Result};
use crate::lifecycle::{Activity, State};
use crate::runtime::Runtime;
use crate::store::outputs::{self, Output};
use crate::store::{Folder, INDEX, PAGE, holds_batch};

/// How often the index is written while a job plays.
pub(super) const REFRESH: Duration = Duration::from_secs(20);
/// The first pauses are shorter, so that the page soon has a time left to show.
const FIRST_REFRESH: Duration = Duration::from_secs(2);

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

/// Does `work`, while another thread calls `refresh` now and then.
pub(super) fn refreshing<T>(mut refresh: impl FnMut() + Send, work: impl FnOnce() -> T) -> T {
    // Nothing is sent: the channel closes when the work ends, even by a panic.
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let _working = working;
        // Without the thread the page is merely older.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let mut pause = FIRST_REFRESH;
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                refresh();
                pause = REFRESH.min(2 * pause);
            }
        });
        work()
    })
}

/// Brings the index of the batch in a folder up to date, and gives its summary. A batch that is
/// running holds the lock, and writes its index itself.
pub(crate) fn rewrite_index(dir: &Path, runtime: &Runtime) -> Result<BatchSummary> {
    let folder = Folder::lock(dir).ok();
    let summary = BatchSummary::new(&Batch::load(dir)?);
    folder.map_or(Ok(()), |folder| write(&summary, &folder, runtime)).map(|()| summary)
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
    rewrite_index(dir, runtime).map(drop)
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
        @if let Some(activity) = &job.activity { (sign_of_life(activity)) }
        @match (job.status, job.check) {
            _ if job.is_running() => {},
            (JobStatus::Failed, _) => pre.alert { (job.headline) },
            (JobStatus::Complete, Some(false)) => p.alert { (prose(&job.headline)) },
            _ => p { (prose(&job.headline)) },
        }
        @if !job.bots.is_empty() && !job.is_running() {
            ul { @for sentence in &job.bots { li { (prose(sentence)) } } }
        }
    }
}

/// A killed process cannot change this page, so the page says how its reader can tell.
fn sign_of_life(activity: &Activity) -> Markup {
    let progress = words::capitalised(&activity.progress_in_words());
    let heard = activity.last_sign_of_life();
    html! {
        @if activity.state == State::Dead {
            p.alert { (prose("Its process was killed, or its machine went down. `capone resume` goes on.")) }
        }
        @if !progress.is_empty() { p { (progress) "." } }
        @if let Some(heard) = heard {
            p.small {
                "Its last sign of life was at " (heard) ". "
                @if activity.state == State::Running {
                    (prose("If that time stands still for minutes when you reload, the job has died; `capone status` tells."))
                }
            }
        }
    }
}
