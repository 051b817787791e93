//! Taking jobs from wherever they stand to their end, in this process.

use std::path::Path;
use std::time::{Duration, Instant};

use capone_bots::Registry;

use super::overview::Overview;
use super::stored::{Batch, Job, is_complete};
use crate::cli::flags::{RunningFlags, SummaryFlags};
use crate::commands::merge;
use crate::console;
use crate::error::{Exit, Result};
use crate::experiment::Shard;
use crate::job::{self, Finished};
use crate::store::{Folder, Run};

/// Plays one job after the other. One that fails does not stop the rest.
pub(super) fn all(
    folder: &Folder,
    batch: &Batch,
    flags: &RunningFlags,
    registry: &Registry,
) -> Result<Exit> {
    let clock = Clock::new(flags.time_limit);
    let mut overview = Overview::new(batch);
    overview.write(folder)?;
    for (place, job) in batch.jobs.iter().enumerate() {
        if clock.is_out() {
            break;
        } else if overview.is_finished(place) {
            continue;
        }
        if !flags.summary.quiet && !job.quiet {
            let (now, jobs) =
                (jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H:%M:%S"), batch.jobs.len());
            console::tell(format_args!("{now} job {} of {jobs}: {}", place + 1, job.name));
        }
        let played = Player::new(job, flags, clock, registry).finish(batch);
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

/// The time that is left.
#[derive(Clone, Copy)]
pub(super) struct Clock(Option<Instant>);

impl Clock {
    pub(super) fn new(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    fn left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    fn is_out(self) -> bool {
        job::signal().is_some() || self.left() == Some(Duration::ZERO)
    }
}

/// Plays one job.
pub(super) struct Player<'a> {
    job: &'a Job,
    threads: Option<usize>,
    quiet: bool,
    clock: Clock,
    registry: &'a Registry,
}

impl<'a> Player<'a> {
    /// The job's own time limit starts now, and ends no later than the batch's `clock`.
    pub(super) fn new(
        job: &'a Job,
        flags: &RunningFlags,
        clock: Clock,
        registry: &'a Registry,
    ) -> Self {
        let clock = Clock::new(clock.left().into_iter().chain(job.time_limit).min());
        let (threads, quiet) = (flags.threads.or(job.threads), flags.summary.quiet || job.quiet);
        Self { job, threads, quiet, clock, registry }
    }

    fn finish(&self, batch: &Batch) -> Result<()> {
        if awaits_merge(batch, self.job) {
            for (shard, dir) in batch.shards_of(self.job) {
                if !is_complete(&dir) && !self.clock.is_out() {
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
        let flags = RunningFlags { threads: self.threads, time_limit: self.clock.left(), summary };
        job::resume(dir, games, &flags, self.registry)
    }
}
