//! `capone batch`.

use std::path::{Path, PathBuf};

use capone_reports::export::terminal;
use capone_reports::words;
use serde_json::json;

use super::console;
use super::exit::{self, Exit};
use super::signals::Signals;
use crate::batch::slurm::{Queued, SlurmFlags, Submission, task};
use crate::batch::{self, Batch, BatchSummary, JobStatus, JobSummary, Part};
use crate::error::Result;
use crate::runtime::Runtime;
use crate::shell::{quoted, resume_command};
use crate::store::INDEX;
use crate::study::flags::{RunningFlags, SummaryFlags};

/// Run a file of jobs, here or on Slurm; run it again to finish what is left
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Example: capone batch nightly.toml --out \"results/{date}\" --time-limit 6h"
)]
pub(crate) struct Args {
    /// A TOML file with a table for each job
    file: PathBuf,
    /// Write a folder for each job into this one; {date} is today [default: the file's "out", or
    /// results/FILE-{date}]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Check the file and print its jobs, or with --slurm the scripts, and do nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    slurm: SlurmFlags,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let Self { file, out, dry_run, running, slurm } = self;
        let flags = &running.summary;
        if let Some(name) = &slurm.task {
            let (signals, runtime) = Signals::listen(&running.apply(runtime));
            let report = task::play(&file, name, slurm.part(), &runtime)?;
            return exit::after_play(&report, flags, &signals);
        } else if slurm.task_merge {
            return announce(&task::merge(&file, runtime)?, flags, None);
        }
        let batch = batch::plan(&file, out, slurm.splitting(), runtime)?;
        if slurm.is_wanted() {
            let submission = slurm.submit(&batch, &running, dry_run, runtime)?;
            announce_submission(submission, &batch.dir, flags, runtime)
        } else if dry_run {
            print_jobs(&batch)
        } else {
            let (signals, runtime) = Signals::listen(&running.apply(runtime));
            announce(&batch::play(&batch, &runtime)?, flags, signals.received())
        }
    }
}

/// Prints where each job stands, and returns the exit status.
pub(super) fn announce(
    batch: &BatchSummary,
    flags: &SummaryFlags,
    signal: Option<u8>,
) -> Result<Exit> {
    let BatchSummary { dir, jobs, .. } = batch;
    print_summary(batch, flags)?;
    if !batch.is_complete() {
        let resume = resume_command(dir);
        console::tell(format_args!("the batch is not complete; to go on: {resume}"));
        let is_open = |job: &&JobSummary| job.status != JobStatus::Complete;
        for job in jobs.iter().filter(is_open).filter(|job| job.check == Some(false)) {
            let name = &job.name;
            console::tell(format_args!(
                "the `require` of `{name}` counts as not met until that job is complete"
            ));
        }
    }
    let exit = |job: &JobSummary| match job.status {
        JobStatus::Failed => Exit::Failed,
        status => Exit::of_run(status == JobStatus::Complete, job.check, signal),
    };
    Ok(jobs.iter().map(exit).max().unwrap_or(Exit::Done))
}

/// Prints where each job stands.
pub(super) fn print_summary(batch: &BatchSummary, flags: &SummaryFlags) -> Result<()> {
    let BatchSummary { dir, jobs, .. } = batch;
    if flags.json {
        let status = if batch.is_complete() { JobStatus::Complete } else { JobStatus::Partial };
        let summary = json!({"kind": "batch", "status": status, "headline": batch.headline(),
                             "out": dir.to_string_lossy(), "jobs": jobs});
        console::print(format_args!("{summary:#}\n"))?;
    } else if !flags.quiet {
        let paragraph = |job: &JobSummary| {
            let mut text = format!("{} ({}, {})\n", job.name, job.kind, job.label());
            if let Some(activity) = job.activity_to_tell() {
                return text
                    + &terminal::wrapped(&words::capitalised(&activity.progress_in_words()), "  ");
            }
            text.extend(job.headline.lines().next().map(|line| terminal::wrapped(line, "  ")));
            text.extend(job.bots.iter().map(|sentence| terminal::wrapped(sentence, "  - ")));
            text
        };
        // What needs attention comes first, since a screen may not hold every job.
        let mut jobs = Vec::from_iter(jobs);
        jobs.sort_by_key(|job| job.status == JobStatus::Complete && job.check != Some(false));
        let room = if flags.verbose { usize::MAX } else { terminal::SCREEN_LINES - 4 };
        let text = terminal::fitted(&Vec::from_iter(jobs.into_iter().map(paragraph)), room, "job");
        let index = quoted(dir.join(INDEX).display());
        console::print(format_args!("{}\n\n{text}\nOverview: {index}\n", batch.headline()))?;
    }
    Ok(())
}

fn announce_submission(
    submission: Submission,
    folder: &Path,
    flags: &SummaryFlags,
    runtime: &Runtime,
) -> Result<Exit> {
    match submission {
        Submission::Scripts(scripts) => console::print(scripts)?,
        Submission::NothingLeft(summary) => return announce(&summary, flags, None),
        Submission::Queued(queued) if queued.is_awaited => {
            if !flags.quiet {
                let receipt = receipt(&queued, folder);
                console::tell(format_args!(
                    "{receipt}Waiting. Ctrl-C leaves the jobs in the queue."
                ));
            }
            return announce(&queued.wait(runtime)?, flags, None);
        }
        Submission::Queued(queued) if flags.json => {
            let (arrays, tasks): (Vec<_>, Vec<_>) = queued.arrays().unzip();
            let summary = json!({"kind": "batch", "status": "submitted", "out": queued.dir,
                                 "tasks": tasks.iter().sum::<usize>(), "array": arrays.first(),
                                 "second_array": arrays.get(1), "merge": queued.merge()});
            console::print(format_args!("{summary:#}\n"))?;
        }
        Submission::Queued(_) if flags.quiet => {}
        Submission::Queued(queued) => console::print(receipt(&queued, folder))?,
    }
    Ok(Exit::Done)
}

fn receipt(queued: &Queued, folder: &Path) -> String {
    let array = |(id, tasks)| format!("{} as array {id}, ", words::counted(tasks as u64, "task"));
    let array = match Vec::from_iter(queued.arrays().map(array)).join("then ") {
        none if none.is_empty() => none,
        arrays => arrays + "and ",
    };
    format!(
        "Submitted {array}the merge as job {}.\nLogs: {}\nOverview: {}\n",
        queued.merge(),
        quoted(queued.logs.display()),
        quoted(folder.join(INDEX).display()),
    )
}

/// Prints each job's command line, for a dry run.
fn print_jobs(batch: &Batch) -> Result<Exit> {
    let summaries = BatchSummary::new(batch).jobs;
    for (job, summary) in batch.jobs.iter().zip(&summaries) {
        let (dir, command) =
            (quoted(batch.dir_of(job).display()), job.manifest(Part::Whole).reproduction());
        console::print(format_args!("{dir} ({})\n  {command}\n", summary.label()))?;
    }
    for (history, command) in summaries[batch.jobs.len()..].iter().zip(batch.history_commands()) {
        let dir = quoted(batch.dir.join(&history.name).display());
        console::print(format_args!("{dir} ({})\n  {command}\n", history.label()))?;
    }
    Ok(Exit::Done)
}
