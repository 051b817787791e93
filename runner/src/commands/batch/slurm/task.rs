//! What the scripts do on a node. Each can be killed and started again at any moment.

use std::path::Path;

use capone_bots::Registry;
use capone_reports::words;

use super::super::overview::Overview;
use super::super::play::{self, Player};
use super::super::stored::{Batch, SLURM, is_complete};
use crate::cli::flags::RunningFlags;
use crate::error::{Error, Exit, Result};
use crate::experiment::Shard;
use crate::job::Stop;
use crate::store::Folder;

/// Plays one job, or one shard of it.
pub(super) fn play(
    dir: &Path,
    name: &str,
    shard: Option<Shard>,
    flags: &RunningFlags,
    registry: &Registry,
) -> Result<Exit> {
    let batch = Batch::load(dir)?;
    let gone = || Error::BadInput(format!("{} no longer has this task", dir.display()));
    let job = batch.jobs.iter().find(|job| job.name == name).ok_or_else(gone)?;
    let dir = match shard {
        Some(_) => {
            batch.shards_of(job).into_iter().find(|it| Some(it.0) == shard).ok_or_else(gone)?.1
        }
        None => batch.dir_of(job),
    };
    let player = Player::new(job, flags, Stop::new(flags.time_limit), registry);
    player.play(&dir, shard)?.announce(&flags.summary)
}

/// Merges each job whose shards are complete, and fails for each job that is not complete then.
pub(super) fn merge(dir: &Path, flags: &RunningFlags) -> Result<Exit> {
    let batch = Batch::load(dir)?;
    let folder = Folder::lock(dir)?;
    let mut overview = Overview::new(&batch);
    for (place, job) in batch.jobs.iter().enumerate() {
        let shards = batch.shards_of(job);
        if !overview.is_finished(place) && !shards.is_empty() {
            overview.update(place, play::merge(&batch, job).err());
        }
        if !overview.is_finished(place) && !overview.has_failed(place) {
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
            overview.update(place, Some(Error::Failed(why)));
        }
    }
    overview.write(&folder)?;
    overview.announce(&flags.summary)
}
