//! `capone status`.

use std::path::{Path, PathBuf};

use capone_reports::export::terminal;
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::console;
use super::exit::Exit;
use crate::batch::{self, Batch, BatchActivity, BatchSummary, JobActivity, JobStatus};
use crate::error::Result;
use crate::lifecycle::{Activity, RunSummary, State};
use crate::runtime::Runtime;
use crate::shell::{quoted, resume_command};
use crate::store::{Run, holds_batch};

/// Say whether a run or a batch is running, how far it has come, and how long it has left
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone status results/2026-01-31\n\n\
    The states: waiting (not begun), running, stopped (by a signal or a time limit), dead (killed, or \
    its machine went down), failed, complete.")]
pub(crate) struct Args {
    /// The folder of a run or a batch
    dir: PathBuf,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
}

/// What a run has come to, beside its activity.
#[derive(Default)]
struct Outcome {
    /// Its verdict once it is complete, or why it has failed.
    message: Option<String>,
    /// Whether its `--require` holds, once it is complete.
    check: Option<bool>,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let dir = &runtime.path(&self.dir);
        let (json, text) = match holds_batch(dir) {
            true => of_batch(dir, runtime)?,
            false => of_job_without_run(dir, runtime).map_or_else(|| of_run(dir), Ok)?,
        };
        console::print(if self.json { format!("{json:#}\n") } else { text })?;
        Ok(Exit::Done)
    }
}

fn of_run(dir: &Path) -> Result<(Json, String)> {
    let (activity, run) = Activity::read(dir)?;
    let outcome = match activity.state {
        State::Complete | State::Failed => {
            let summary = RunSummary::new(run)?;
            let message = summary.failure().unwrap_or(&summary.headline).to_owned();
            Outcome { message: Some(message), check: summary.check }
        }
        _ => Outcome::default(),
    };
    let text =
        paragraph(&quoted(dir.display()), &activity, &outcome) + &advice(activity.state, dir);
    Ok((with_outcome(json!(activity), &outcome), text))
}

/// A job of a batch has no run in its folder until it begins, or until its shards are merged.
fn of_job_without_run(dir: &Path, runtime: &Runtime) -> Option<(Json, String)> {
    let batch = Batch::load(dir.parent().filter(|_| !Run::is_in(dir))?).ok()?;
    let jobs = batch::activity(&batch, runtime).jobs;
    let JobActivity { name, activity } = jobs.into_iter().find(|job| dir.ends_with(&job.name))?;
    let none = &Outcome::default();
    Some((with_outcome(json!(activity), none), paragraph(&name, &activity, none)))
}

fn of_batch(dir: &Path, runtime: &Runtime) -> Result<(Json, String)> {
    let batch = Batch::load(dir)?;
    let BatchActivity { whole, jobs } = batch::activity(&batch, runtime);
    let outcomes = BatchSummary::new(&batch).jobs.into_iter().map(|job| match job.status {
        JobStatus::Complete | JobStatus::Failed => {
            Outcome { message: Some(job.headline), check: job.check }
        }
        _ => Outcome::default(),
    });
    let jobs = Vec::from_iter(jobs.iter().zip(outcomes));
    let complete = jobs.iter().filter(|(job, _)| job.activity.state == State::Complete).count();
    let mut text = format!(
        "{}: {}, with {complete} of {} complete",
        quoted(dir.display()),
        whole.state.name(),
        words::counted(jobs.len() as u64, "job")
    );
    text.extend(whole.time_left_in_words().map(|left| format!(" and {left}")));
    text += ".\n\n";
    let paragraphs =
        jobs.iter().map(|(JobActivity { name, activity }, it)| paragraph(name, activity, it));
    text.extend(paragraphs.chain([advice(whole.state, dir)]));
    let mut json = json!(whole);
    json["jobs"] = jobs.iter().map(|(job, outcome)| with_outcome(json!(job), outcome)).collect();
    Ok((json, text))
}

fn with_outcome(mut activity: Json, Outcome { message, check }: &Outcome) -> Json {
    (activity["message"], activity["check"]) = (json!(message), json!(check));
    activity
}

fn paragraph(name: &str, activity: &Activity, outcome: &Outcome) -> String {
    let check = (activity.state == State::Complete && outcome.check == Some(false))
        .then_some("check failed");
    let progress = Some(activity.progress_in_words()).filter(|it| !it.is_empty());
    let parts = [Some(activity.state.name()), check, progress.as_deref()];
    let mut text = format!("{name}: {}.\n", Vec::from_iter(parts.into_iter().flatten()).join(", "));
    let heard = activity
        .last_sign_of_life()
        .filter(|_| activity.state == State::Dead || activity.is_silent());
    text.extend(heard.map(|heard| format!("  Its last sign of life was at {heard}.\n")));
    let message = outcome.message.as_ref().and_then(|it| it.lines().next());
    text.extend(message.map(|line| terminal::wrapped(line, "  ")));
    text
}

fn advice(state: State, dir: &Path) -> String {
    match state {
        State::Stopped | State::Failed | State::Dead => {
            format!("\nTo go on: {}\n", resume_command(dir))
        }
        _ => String::new(),
    }
}
