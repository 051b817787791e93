//! Taking jobs from wherever they stand to their end, in this process.

use std::path::Path;

use capone_bots::Registry;

use super::overview::Overview;
use super::stored::{Batch, Job, is_complete};
use crate::cli::flags::{RunningFlags, SummaryFlags};
use crate::commands::merge;
use crate::console;
use crate::error::{Exit, Result};
use crate::experiment::Shard;
use crate::job::{self, Finished, Stop};
use crate::store::{Folder, Run};

/// Plays one job after the other. One that fails does not stop the rest.
pub(super) fn all(
    folder: &Folder,
    batch: &Batch,
    flags: &RunningFlags,
    registry: &Registry,
) -> Result<Exit> {
    let stop = Stop::new(flags.time_limit);
    let mut overview = Overview::new(batch);
    overview.write(folder)?;
    for (place, job) in batch.jobs.iter().enumerate() {
        if stop.is_due() {
            break;
        } else if overview.is_finished(place) {
            continue;
        }
        if !flags.summary.quiet && !job.quiet {
            console::log(format_args!("job {} of {}: {}", place + 1, batch.jobs.len(), job.name));
        }
        let played = Player::new(job, flags, stop, registry).finish(batch);
        overview.update(place, played.err());
        // Only the last page must be written: a full disk may not stop the next job.
        let _ = overview.write(folder);
    }
    overview.write(folder)?;
    overview.announce(&flags.summary)
}

/// Merges a job's shards, unless one of them is not complete. Says whether it did.
pub(super) fn merge(batch: &Batch, job: &Job) -> Result<bool> {
    let shards: Vec<_> = batch.shards_of(job).into_iter().map(|(_, dir)| dir).collect();
    if !shards.iter().all(|dir| is_complete(dir)) {
        return Ok(false);
    }
    merge::merge(&shards, Some(&batch.dir_of(job))).map(|_| true)
}

/// Whether the whole of a job must still be put together from its shards.
pub(super) fn awaits_merge(batch: &Batch, job: &Job) -> bool {
    let is_merged = |run: Run| run.is_done() || run.experiment().games > job.experiment.games;
    job.shards > 1 && !Run::load(&batch.dir_of(job)).is_ok_and(is_merged)
}

/// Plays one job.
pub(super) struct Player<'a> {
    job: &'a Job,
    threads: Option<usize>,
    quiet: bool,
    stop: Stop,
    registry: &'a Registry,
}

impl<'a> Player<'a> {
    /// The job's own time limit starts now, and ends no later than the batch's `stop`.
    pub(super) fn new(
        job: &'a Job,
        flags: &RunningFlags,
        stop: Stop,
        registry: &'a Registry,
    ) -> Self {
        let stop = Stop::new(stop.left().into_iter().chain(job.time_limit).min());
        let (threads, quiet) = (flags.threads.or(job.threads), flags.summary.quiet || job.quiet);
        Self { job, threads, quiet, stop, registry }
    }

    fn finish(&self, batch: &Batch) -> Result<()> {
        if awaits_merge(batch, self.job) {
            for (shard, dir) in batch.shards_of(self.job) {
                if !is_complete(&dir) && !self.stop.is_due() {
                    self.play(&dir, Some(shard))?;
                }
            }
            if !merge(batch, self.job)? {
                return Ok(());
            }
        }
        self.play(&batch.dir_of(self.job), None).map(drop)
    }

    /// Starts or resumes the whole job, or one shard, in a folder.
    pub(super) fn play(&self, dir: &Path, shard: Option<Shard>) -> Result<Finished> {
        let stored = match Run::is_in(dir) {
            true => Run::load(dir)?,
            false => job::claim(Some(dir), self.job.manifest(shard))?.1,
        };
        let games = Some(self.job.games());
        let games = games.filter(|&games| shard.is_none() && games > stored.experiment().games);
        let summary = SummaryFlags { quiet: self.quiet, ..SummaryFlags::default() };
        let flags = RunningFlags { threads: self.threads, time_limit: self.stop.left(), summary };
        job::resume(dir, games, &flags, self.registry)
    }
}
