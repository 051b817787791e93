//! Whether a batch is still in Slurm's queue, so that it is never submitted twice.
//!
//! The numbers of its jobs are kept in its folder. Unlike a job's name or partition, they do not
//! depend on the user's options or on the path by which the folder is reached.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use super::sbatch::JobId;
use crate::batch::names::SLURM;
use crate::error::{Error, Result};

fn list_in(dir: &Path) -> PathBuf {
    dir.join(SLURM).join("submitted.txt")
}

/// Notes the jobs that were just submitted for the batch in `dir`, one a line.
pub(super) fn remember<'a>(dir: &Path, jobs: impl IntoIterator<Item = &'a JobId>) -> Result<()> {
    let (path, lines) = (list_in(dir), jobs.into_iter().map(|job| format!("{job}\n")));
    fs::write(&path, lines.collect::<String>()).map_err(|cause| Error::unwritable(&path, cause))
}

/// Refuses if a remembered job of the batch in `dir` is still to run, or if Slurm cannot say.
pub(super) fn check_remembered(dir: &Path) -> Result<()> {
    let path = list_in(dir);
    let list = match fs::read_to_string(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
        list => list.map_err(|cause| Error::unreadable(&path, cause))?,
    };
    let jobs: Vec<JobId> = list.lines().filter_map(JobId::parse).collect();
    let Some(first) = jobs.first() else { return Ok(()) };
    let numbers: Vec<&str> = jobs.iter().map(|job| job.number.as_str()).collect();
    let cluster = first.cluster_option();
    match lists_a_job([format!("--jobs={}", numbers.join(","))].into_iter().chain(cluster.clone()))
    {
        Ok(false) => Ok(()),
        Ok(true) => {
            let cluster = cluster.map(|option| option + " ").unwrap_or_default();
            Err(still_queued(&(cluster + &numbers.join(" "))))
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

fn still_queued(scancel_arguments: &str) -> Error {
    Error::bad_input(format!(
        "this batch is still in Slurm's queue; wait for it, or end it by `scancel {scancel_arguments}`"
    ))
}

/// Whether squeue lists a job that is waiting or running; or else its complaint.
fn lists_a_job(filters: impl IntoIterator<Item = String>) -> Result<bool, String> {
    let mut squeue = Command::new("squeue");
    // `--all` includes hidden partitions.
    squeue.args(["--all", "--noheader", "--format=%i"]);
    squeue.arg("--states=pending,configuring,running,suspended").args(filters);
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
    // With `--clusters` the list has a heading.
    let listed = String::from_utf8_lossy(&output.stdout);
    Ok(listed
        .lines()
        .any(|line| line.trim_start().starts_with(|first: char| first.is_ascii_digit())))
}
