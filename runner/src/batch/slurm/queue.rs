//! Whether a batch is still in Slurm's queue, so that it is never submitted twice, and can be awaited.
//!
//! The numbers of its jobs are kept in its folder. Unlike a job's name or partition, they do not
//! depend on the user's options or on the path by which the folder is reached.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io, thread};

use super::sbatch::JobId;
use crate::error::{Error, Result};
use crate::store::SLURM;

/// The states that a job never leaves. In any other, such as `COMPLETING` or `REQUEUE_HOLD`, it may
/// still write to the batch's folder.
const ENDED: [&str; 10] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "REVOKED",
    "TIMEOUT",
];

/// The pause between two questions doubles, since all users of a cluster share its controller.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// So many questions in a row may go unanswered, which outlasts a restart of the controller.
const MOST_UNANSWERED: u32 = 30;

fn list_in(dir: &Path) -> PathBuf {
    dir.join(SLURM).join("submitted.txt")
}

/// Notes the jobs that were just submitted for the batch in `dir`, one a line.
pub(super) fn remember<'a>(dir: &Path, jobs: impl IntoIterator<Item = &'a JobId>) -> Result<()> {
    let (path, lines) = (list_in(dir), jobs.into_iter().map(|job| format!("{job}\n")));
    fs::write(&path, lines.collect::<String>()).map_err(|cause| Error::unwritable(&path, cause))
}

fn remembered(dir: &Path) -> Result<Vec<JobId>> {
    match fs::read_to_string(list_in(dir)) {
        Ok(list) => Ok(list.lines().filter_map(JobId::parse).collect()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(cause) => Err(Error::unreadable(&list_in(dir), cause)),
    }
}

/// Whether Slurm says that a remembered job of the batch in `dir` is still to run.
pub(in crate::batch) fn is_queued(dir: &Path) -> bool {
    remembered(dir).is_ok_and(|jobs| has_any(&jobs) == Ok(true))
}

/// Refuses if a remembered job of the batch in `dir` is still to run, or if Slurm cannot say.
pub(super) fn check_remembered(dir: &Path) -> Result<()> {
    let (path, jobs) = (list_in(dir), remembered(dir)?);
    match has_any(&jobs) {
        Ok(false) => Ok(()),
        Ok(true) => {
            let numbers = jobs.iter().map(|job| job.number.clone());
            let arguments = Vec::from_iter(jobs[0].cluster_option().into_iter().chain(numbers));
            Err(still_queued(&arguments.join(" ")))
        }
        Err(why) => Err(Error::failed(format!(
            "squeue cannot say whether this batch is still queued: {why}\nTry again later or, if \
             its jobs have surely ended, delete {}",
            path.display()
        ))),
    }
}

/// Refuses if jobs of this name are still to run. It finds those whose numbers were never noted.
pub(super) fn check_name(name: &str) -> Result<()> {
    // Without an answer, the locks of the runs' folders still keep two tasks apart.
    match lists_a_job([format!("--name={name}")]) {
        Ok(true) => Err(still_queued(&format!("--name {name}"))),
        _ => Ok(()),
    }
}

/// Returns once all these jobs have ended.
pub(super) fn wait_for(jobs: &[JobId]) -> Result<()> {
    let (mut pause, mut unanswered) = (FIRST_PAUSE, 0);
    loop {
        match has_any(jobs) {
            Ok(false) => return Ok(()),
            Ok(true) => unanswered = 0,
            Err(_) if unanswered < MOST_UNANSWERED => unanswered += 1,
            Err(why) => {
                return Err(Error::failed(format!(
                    "squeue cannot say whether this batch has ended: {why}\nIts tasks and its merge \
                     stay submitted."
                )));
            }
        }
        thread::sleep(pause);
        pause = LONGEST_PAUSE.min(2 * pause);
    }
}

/// Whether the queue has any of these jobs, which are of one cluster; or else squeue's complaint.
fn has_any(jobs: &[JobId]) -> Result<bool, String> {
    let Some(first) = jobs.first() else { return Ok(false) };
    let numbers = Vec::from_iter(jobs.iter().map(|job| job.number.as_str()));
    lists_a_job([format!("--jobs={}", numbers.join(","))].into_iter().chain(first.cluster_option()))
}

fn still_queued(scancel_arguments: &str) -> Error {
    Error::bad_input(format!(
        "this batch is still in Slurm's queue; wait for it, or end it by `scancel {scancel_arguments}`"
    ))
}

/// Whether squeue lists a job that has not ended; or else its complaint.
fn lists_a_job(filters: impl IntoIterator<Item = String>) -> Result<bool, String> {
    let mut squeue = Command::new("squeue");
    // `--all` includes hidden partitions.
    squeue.args(["--all", "--noheader", "--format=%i %T", "--states=all"]).args(filters);
    // These variables would narrow the list, or take it from another cluster.
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("SQUEUE_") || name == "SLURM_CLUSTERS" {
            squeue.env_remove(name);
        }
    }
    let output = squeue.output().map_err(|cause| cause.to_string())?;
    let complaint = String::from_utf8_lossy(&output.stderr).trim().to_owned();
    // Slurm forgets a job some minutes after its end, and then calls its number invalid.
    if !output.status.success() && !complaint.is_empty() && !complaint.contains("Invalid job id") {
        return Err(complaint);
    }
    let is_open_job = |line: &str| {
        let (number, state) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        // With `--clusters` the list has a heading.
        number.starts_with(|first: char| first.is_ascii_digit()) && !ENDED.contains(&state)
    };
    Ok(String::from_utf8_lossy(&output.stdout).lines().any(is_open_job))
}
