//! What the scripts do on a node. Each can be killed and started again at any moment.

use std::path::Path;

use capone_reports::words;

use crate::batch::job::{Job, Part};
use crate::batch::play::{self as jobs, for_job, play_part};
use crate::batch::stored::Batch;
use crate::batch::summary::BatchSummary;
use crate::batch::{alarm, index};
use crate::error::{Error, Result};
use crate::lifecycle::StudyReport;
use crate::runtime::Runtime;
use crate::store::{Folder, INDEX, SLURM};

/// Plays one part of a job.
pub(crate) fn play(dir: &Path, name: &str, part: Part, runtime: &Runtime) -> Result<StudyReport> {
    let batch = Batch::load(dir)?;
    let has_part = |job: &&Job| match part {
        Part::Learner(index) => index < job.learners,
        Part::Shard(shard) => job.shards > 1 && shard.of == job.shards,
        Part::Whole => true,
    };
    let job = batch.jobs.iter().find(|job| job.name == name).filter(has_part);
    let job =
        job.ok_or_else(|| Error::BadInput(format!("{} no longer has this task", dir.display())))?;
    let silent = &runtime.silent();
    // Thousands of tasks may run at once, so each leaves a fresh page alone.
    let refresh = || {
        let written = dir.join(INDEX).metadata().and_then(|it| it.modified());
        if written.is_ok_and(|it| it.elapsed().is_ok_and(|age| age > index::REFRESH / 2)) {
            let _ = index::rewrite_index(dir, silent);
        }
    };
    index::refreshing(refresh, || play_part(&batch, job, part, &for_job(job, runtime)))
}

/// Merges each job whose shards are complete, and fails for each job that is not complete then.
pub(crate) fn merge(dir: &Path, runtime: &Runtime) -> Result<BatchSummary> {
    let batch = Batch::load(dir)?;
    let folder = Folder::lock(dir)?;
    let mut summary = BatchSummary::new(&batch);
    for (place, job) in batch.jobs.iter().enumerate() {
        if !summary.is_finished(place) && job.shards > 1 {
            summary.update(&batch, place, jobs::merge(&batch, job, runtime).err(), runtime);
        }
        if !summary.is_finished(place) && !summary.has_failed(place) {
            let what = unfinished(&batch.open_parts_of(job));
            let logs = dir.join(SLURM);
            let why = format!(
                "{what} did not finish; see the logs in {}, and submit again to play what is missing",
                logs.display()
            );
            summary.update(&batch, place, Some(Error::Failed(why)), runtime);
        }
    }
    summary.write_histories(&batch, runtime);
    alarm::raise(&batch, &summary.jobs, &folder, runtime);
    index::write(&summary, &folder, runtime).map(|()| summary)
}

/// The tasks to blame for these open parts of a job. A shard cannot begin before the learners have ended.
fn unfinished(parts: &[Part]) -> String {
    let (mut learners, mut shards) = (Vec::new(), Vec::new());
    for part in parts {
        match part {
            Part::Learner(index) => learners.push(index + 1),
            Part::Shard(shard) => shards.push(shard),
            Part::Whole => {}
        }
    }
    match (learners.is_empty(), shards.is_empty()) {
        (false, _) => format!("learner {}", words::some(learners, 10)),
        (_, false) => format!("shard {}", words::some(shards, 10)),
        _ => "its task".to_owned(),
    }
}
