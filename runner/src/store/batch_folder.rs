//! What a batch's folder looks like to those who only read its runs.

use std::path::Path;

use serde::Deserialize;

use super::format::read_versioned;
use crate::error::Result;

/// The file that makes a folder a batch's.
pub(crate) const BATCH: &str = "batch.json";
/// The page of a batch.
pub(crate) const INDEX: &str = "index.html";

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
    let Batch { jobs } = read_versioned(&dir.join(BATCH))?;
    Ok(jobs.into_iter().map(|job| job.name).collect())
}
