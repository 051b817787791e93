//! What the scripts do on a node. Each can be killed and started again at any moment.

use std::path::Path;

use capone_reports::words;

use crate::batch::index;
use crate::batch::play::{self as jobs, for_job, play_job};
use crate::batch::stored::{Batch, is_complete};
use crate::batch::summary::BatchSummary;
use crate::error::{Error, Result};
use crate::experiment::Shard;
use crate::lifecycle::StudyReport;
use crate::runtime::Runtime;
use crate::store::{Folder, SLURM};

/// Plays one job, or one shard of it.
pub(crate) fn play(
    dir: &Path,
    name: &str,
    shard: Option<Shard>,
    runtime: &Runtime,
) -> Result<StudyReport> {
    let batch = Batch::load(dir)?;
    let gone = || Error::BadInput(format!("{} no longer has this task", dir.display()));
    let job = batch.jobs.iter().find(|job| job.name == name).ok_or_else(gone)?;
    let dir = match shard {
        Some(_) => {
            batch.shards_of(job).into_iter().find(|it| Some(it.0) == shard).ok_or_else(gone)?.1
        }
        None => batch.dir_of(job),
    };
    play_job(&batch, job, &dir, shard, &for_job(job, runtime))
}

/// Merges each job whose shards are complete, and fails for each job that is not complete then.
pub(crate) fn merge(dir: &Path, runtime: &Runtime) -> Result<BatchSummary> {
    let batch = Batch::load(dir)?;
    let folder = Folder::lock(dir)?;
    let mut summary = BatchSummary::new(&batch);
    for (place, job) in batch.jobs.iter().enumerate() {
        let shards = batch.shards_of(job);
        if !summary.is_finished(place) && !shards.is_empty() {
            summary.update(&batch, place, jobs::merge(&batch, job, runtime).err(), runtime);
        }
        if !summary.is_finished(place) && !summary.has_failed(place) {
            let missing: Vec<_> = shards.iter().filter(|(_, dir)| !is_complete(dir)).collect();
            let what = match &missing[..] {
                [] => "its task".to_owned(),
                _ => format!("shard {}", words::some(missing.iter().map(|it| it.0), 10)),
            };
            let logs = dir.join(SLURM);
            let why = format!(
                "{what} did not finish; see the logs in {}, and submit again to play what is missing",
                logs.display()
            );
            summary.update(&batch, place, Some(Error::Failed(why)), runtime);
        }
    }
    summary.write_histories(&batch, runtime);
    index::write(&summary, &folder, runtime).map(|()| summary)
}
