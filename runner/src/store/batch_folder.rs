//! What a batch's folder holds, and the names that its jobs' folders can have.

use std::path::Path;

use capone_engine::names::excerpt;
use serde::Deserialize;

use super::format::{damaged, read_versioned};
use crate::error::Result;

/// The file that makes a folder a batch's.
pub(crate) const BATCH: &str = "batch.json";
/// The page of a batch.
pub(crate) const INDEX: &str = "index.html";
/// The folder of its shards and logs.
pub(crate) const SLURM: &str = "slurm";

/// Whether a folder holds a batch.
pub(crate) fn holds_batch(dir: &Path) -> bool {
    dir.join(BATCH).exists()
}

/// The names of a batch's jobs, which are those of their folders.
pub(crate) fn job_names(dir: &Path) -> Result<Vec<String>> {
    #[derive(Deserialize)]
    struct Batch {
        jobs: Vec<Job>,
    }
    #[derive(Deserialize)]
    struct Job {
        name: String,
    }
    let path = dir.join(BATCH);
    let Batch { jobs } = read_versioned(&path)?;
    for job in &jobs {
        check_job_name(&job.name).map_err(|why| damaged(&path, why))?;
    }
    Ok(jobs.into_iter().map(|job| job.name).collect())
}

/// Refuses a name that would not be one folder of the job's own.
pub(crate) fn check_job_name(name: &str) -> Result<(), String> {
    // Only ASCII has characters that mean something in a path.
    let is_plain = |letter: char| match letter.is_ascii() {
        true => letter.is_alphanumeric() || " _-.+=,".contains(letter),
        false => !letter.is_control(),
    };
    if !name.starts_with(char::is_alphanumeric)
        || !name.chars().all(is_plain)
        || name.ends_with('.')
        || name.len() > 100
    {
        return Err(format!(
            "the name `{}` cannot be a folder's; use up to 100 letters, digits, spaces and _ - .",
            excerpt(name)
        ));
    } else if [BATCH, INDEX, SLURM].contains(&name.to_lowercase().as_str()) {
        return Err(format!("the batch needs the name `{name}` for itself; choose another"));
    }
    Ok(())
}

/// Refuses a name that Windows takes for a device, such as `con` or `Aux.2`.
pub(crate) fn check_job_name_for_windows(name: &str) -> Result<(), String> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt")).unwrap_or_default();
    let is_port = port.chars().count() == 1 && "0123456789¹²³".contains(port);
    if is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str()) {
        return Err(format!(
            "the name `{name}` is reserved on Windows, where no folder can have it; choose another"
        ));
    }
    Ok(())
}
