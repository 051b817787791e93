//! `on_failure`: the user's command, run once for each job that fails or whose check does not hold.
//!
//! A job's name and a bot's last words may hold any text, so the facts go into the command's
//! environment, and never into its text.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io, path, thread};

use super::stored::{Batch, OnFailure};
use super::summary::{JobStatus, JobSummary};
use crate::runtime::Runtime;
use crate::store::Folder;

/// The names of the jobs for which the command has run since they were last played.
const LEDGER: &str = ".alarms.json";

/// A command that hangs must not hold up the night.
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// Systems limit the size of a variable.
const LONGEST_MESSAGE: usize = 8_000;

/// Raises the alarm for each of these jobs that calls for one, and has had none yet.
pub(super) fn raise<'a>(
    batch: &Batch,
    jobs: impl IntoIterator<Item = &'a JobSummary>,
    folder: &Folder,
    runtime: &Runtime,
) {
    let Some(on_failure) = &batch.on_failure else { return };
    let mut raised = read_ledger(folder);
    for job in jobs {
        let event = match (job.status, job.check) {
            (JobStatus::Failed, _) => "failed",
            (_, Some(false)) => "check_failed",
            _ => continue,
        };
        if raised.insert(job.name.clone()) {
            if let Err(why) = run(on_failure, &facts(batch, job, event)) {
                runtime.warn(format!("`on_failure` for the job `{}`: {why}", job.name));
            }
            write_ledger(folder, &raised);
        }
    }
}

/// Lets the jobs that are about to be played again raise a new alarm.
pub(super) fn reset(jobs: &[JobSummary], folder: &Folder) {
    let mut raised = read_ledger(folder);
    let is_complete =
        |name: &String| jobs.iter().any(|it| it.name == *name && it.status == JobStatus::Complete);
    if !raised.is_empty() {
        raised.retain(is_complete);
        write_ledger(folder, &raised);
    }
}

fn read_ledger(folder: &Folder) -> BTreeSet<String> {
    let bytes = fs::read(folder.path().join(LEDGER)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

/// On a full disk an alarm may come twice, which is better than none.
fn write_ledger(folder: &Folder, raised: &BTreeSet<String>) {
    let _ = folder.write(LEDGER, &serde_json::to_vec(raised).expect("it is plain data"));
}

fn facts(batch: &Batch, job: &JobSummary, event: &str) -> [(&'static str, String); 6] {
    let dir = path::absolute(&batch.dir).unwrap_or(batch.dir.clone());
    let message = match job.status {
        JobStatus::Failed | JobStatus::Complete => job.headline.clone(),
        _ => format!("The job is not complete, so its `require` is not met. {}", job.headline),
    };
    [
        ("CAPONE_EVENT", event.to_owned()),
        ("CAPONE_JOB", job.name.clone()),
        ("CAPONE_COMMAND", job.kind.clone()),
        ("CAPONE_MESSAGE", message.replace('\0', " ").chars().take(LONGEST_MESSAGE).collect()),
        ("CAPONE_JOB_DIR", dir.join(&job.name).to_string_lossy().into_owned()),
        ("CAPONE_BATCH_DIR", dir.to_string_lossy().into_owned()),
    ]
}

fn run(OnFailure { command, folder }: &OnFailure, facts: &[(&str, String)]) -> io::Result<()> {
    let mut shell = shell(command);
    // Standard output is kept for the batch's summary, which a script may read.
    shell.current_dir(folder).envs(facts.iter().cloned()).stdin(Stdio::null()).stdout(io::stderr());
    let (mut child, began) = (shell.spawn()?, Instant::now());
    while began.elapsed() < TIME_LIMIT {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(io::Error::other(format!("it failed ({status})"))),
            None => thread::sleep(Duration::from_millis(10)),
        }
    }
    child.kill().and_then(|()| child.wait())?;
    Err(io::Error::other(format!("it was ended after {} seconds", TIME_LIMIT.as_secs())))
}

#[cfg(not(windows))]
fn shell(line: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", line]);
    shell
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut shell = Command::new("cmd");
    // `cmd` has its own rules for quotes, so the line goes as it is.
    shell.args(["/S", "/C"]).raw_arg(format!("\"{line}\""));
    shell
}
