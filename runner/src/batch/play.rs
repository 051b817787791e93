//! Runs or resumes each job of a batch, in this process.

use std::path::Path;

use super::stored::{Batch, Job, is_complete};
use super::summary::BatchSummary;
use crate::error::Result;
use crate::experiment::Shard;
use crate::library::{self, StudyReport};
use crate::runtime::{Progress, Runtime};
use crate::store::{Folder, Run};

/// Stores a batch that was just planned, and plays its jobs.
pub(crate) fn play(batch: &Batch, runtime: &Runtime) -> Result<BatchSummary> {
    let folder = Folder::lock(&batch.dir)?;
    batch.save(&folder)?;
    play_jobs(&folder, batch, runtime)
}

/// Finishes the batch in a folder, and extends each job that has fewer than `games`.
pub(crate) fn resume(dir: &Path, games: Option<u64>, runtime: &Runtime) -> Result<BatchSummary> {
    let folder = Folder::lock(dir)?;
    let mut batch = Batch::load(dir)?;
    if games.is_some() {
        batch.jobs.iter_mut().for_each(|job| job.extended_to = job.extended_to.max(games));
        batch.save(&folder)?;
    }
    play_jobs(&folder, &batch, runtime)
}

/// Plays one job after the other. One that fails does not stop the rest.
fn play_jobs(folder: &Folder, batch: &Batch, runtime: &Runtime) -> Result<BatchSummary> {
    let mut summary = BatchSummary::new(batch);
    summary.write(folder)?;
    for (place, job) in batch.jobs.iter().enumerate() {
        if runtime.must_stop() {
            break;
        } else if summary.is_finished(place) {
            continue;
        }
        folder.check_in_place()?;
        let runtime = &for_job(job, runtime);
        runtime.tell(Progress::Job { name: &job.name, number: place + 1, jobs: batch.jobs.len() });
        summary.update(batch, place, finish(batch, job, runtime).err(), runtime);
        // Only the last page must be written: a full disk may not stop the next job.
        let _ = summary.write(folder);
    }
    summary.write(folder).map(|()| summary)
}

/// The batch's runtime under a job's own keys. The job's time limit starts now.
pub(super) fn for_job(job: &Job, runtime: &Runtime) -> Runtime {
    runtime.limited(job.threads, job.time_limit).quiet(job.quiet)
}

/// Merges a job's shards, unless one of them is not complete. Says whether it did.
pub(super) fn merge(batch: &Batch, job: &Job, runtime: &Runtime) -> Result<bool> {
    let shards: Vec<_> = batch.shards_of(job).into_iter().map(|(_, dir)| dir).collect();
    if !shards.iter().all(|dir| is_complete(dir)) {
        return Ok(false);
    }
    library::merge(&shards, Some(&batch.dir_of(job)), runtime).map(|_| true)
}

/// Whether the whole of a job must still be put together from its shards.
pub(super) fn awaits_merge(batch: &Batch, job: &Job) -> bool {
    let is_merged = |run: Run| run.is_done() || run.experiment().games > job.experiment.games;
    job.shards > 1 && !Run::load(&batch.dir_of(job)).is_ok_and(is_merged)
}

fn finish(batch: &Batch, job: &Job, runtime: &Runtime) -> Result<()> {
    if awaits_merge(batch, job) {
        for (shard, dir) in batch.shards_of(job) {
            if !is_complete(&dir) && !runtime.must_stop() {
                play_job(job, &dir, Some(shard), runtime)?;
            }
        }
        if !merge(batch, job, runtime)? {
            return Ok(());
        }
    }
    play_job(job, &batch.dir_of(job), None, runtime).map(drop)
}

/// Starts or resumes the whole job, or one shard, in a folder.
pub(super) fn play_job(
    job: &Job,
    dir: &Path,
    shard: Option<Shard>,
    runtime: &Runtime,
) -> Result<StudyReport> {
    let stored = match Run::is_in(dir) {
        true => Run::load(dir)?,
        false => library::claim(Some(dir), job.manifest(shard), runtime)?.1,
    };
    let extends = shard.is_none() && job.games() > stored.experiment().games;
    library::resume(dir, extends.then(|| job.games()), runtime)
}
