//! Runs or resumes each job of a batch, in this process.

use std::collections::BTreeMap;
use std::path::Path;

use super::job::{Job, Part};
use super::stored::{Batch, is_complete};
use super::summary::BatchSummary;
use super::{alarm, index};
use crate::error::{Error, Result};
use crate::lifecycle::{self, StudyReport};
use crate::runtime::{Progress, Runtime};
use crate::store::{Folder, Run, load_models};

/// Stores a batch that was just planned, and plays its jobs.
pub(crate) fn play(batch: &Batch, runtime: &Runtime) -> Result<BatchSummary> {
    let folder = Folder::lock(&batch.dir)?;
    let refusals = check_jobs(batch, runtime)?;
    batch.save(&folder, &runtime.registry)?;
    play_jobs(&folder, batch, refusals, runtime)
}

/// Finishes the batch in a folder, and extends each job that has fewer than `games`.
pub(crate) fn resume(dir: &Path, games: Option<u64>, runtime: &Runtime) -> Result<BatchSummary> {
    let folder = Folder::lock(dir)?;
    let mut batch = Batch::load(dir)?;
    let before: Vec<_> = batch.jobs.iter().map(|job| job.extended_to).collect();
    batch.jobs.iter_mut().for_each(|job| job.extended_to = job.extended_to.max(games));
    let refusals = check_jobs(&batch, runtime)?;
    if games.is_some() {
        // A job that is refused keeps its old length.
        refusals.keys().for_each(|&place| batch.jobs[place].extended_to = before[place]);
        batch.save(&folder, &runtime.registry)?;
    }
    play_jobs(&folder, &batch, refusals, runtime)
}

/// The jobs that cannot go on, by their place, each with the reason.
type Refusals = BTreeMap<usize, Error>;

/// Finds the jobs that a resume would refuse, and writes nothing. If they are all that is left to
/// play, the whole batch is refused.
fn check_jobs(batch: &Batch, runtime: &Runtime) -> Result<Refusals> {
    let unfinished = batch.jobs.iter().enumerate().filter(|(_, job)| !batch.has_finished(job));
    let unfinished: Vec<_> = unfinished.collect();
    let refusal = |&(place, job)| Some((place, check_job(batch, job, runtime).err()?));
    let refusals: Refusals = unfinished.iter().filter_map(refusal).collect();
    if unfinished.is_empty() {
        let note = format!("nothing to play: every job in {} is complete", batch.dir.display());
        runtime.tell(Progress::Note(&note));
    } else if refusals.len() == unfinished.len() {
        let reasons =
            refusals.iter().map(|(&place, why)| format!("job `{}`: {why}", batch.jobs[place].name));
        return Err(Error::BadInput(reasons.collect::<Vec<_>>().join("\n")));
    }
    Ok(refusals)
}

/// Checks the run with which the job would go on: that of its first part that is not complete.
fn check_job(batch: &Batch, job: &Job, runtime: &Runtime) -> Result<()> {
    let Some(&part) = batch.open_parts_of(job).first() else { return Ok(()) };
    let dir = batch.dir_of_part(job, part);
    let run = if Run::is_in(&dir) {
        Run::load(&dir)?
    } else {
        // Until the job has a folder, only the batch keeps its models.
        load_models(&batch.dir, &job.experiment.bots, &runtime.registry)?;
        Run::new(&dir, job.manifest(part))
    };
    lifecycle::check_resumable(&run, extension(job, part, &run), runtime)
}

/// Plays one job after the other. One that fails does not stop the rest.
fn play_jobs(
    folder: &Folder,
    batch: &Batch,
    mut refusals: Refusals,
    runtime: &Runtime,
) -> Result<BatchSummary> {
    let mut summary = BatchSummary::new(batch);
    index::write(&summary, folder, runtime)?;
    alarm::reset(&summary.jobs, folder);
    for (place, job) in batch.jobs.iter().enumerate() {
        if let Some(refusal) = refusals.remove(&place) {
            summary.update(batch, place, Some(refusal), runtime);
            alarm::raise(batch, [&summary.jobs[place]], folder, runtime);
        } else if !runtime.must_stop() && !summary.is_finished(place) {
            folder.check_in_place()?;
            let (runtime, jobs) = (&for_job(job, runtime), summary.jobs.len());
            runtime.tell(Progress::Job { name: &job.name, number: place + 1, jobs });
            let silent = &runtime.silent();
            let mut refresh = || {
                summary.mark_running(batch, place);
                let _ = index::write(&summary, folder, silent);
            };
            refresh();
            let failure = index::refreshing(refresh, || finish(batch, job, runtime)).err();
            summary.update(batch, place, failure, runtime);
            // Only the last page must be written: a full disk may not stop the next job.
            let _ = index::write(&summary, folder, runtime);
            if !runtime.cancel.is_cancelled() {
                alarm::raise(batch, [&summary.jobs[place]], folder, runtime);
            }
        }
    }
    summary.read_again(batch);
    if !runtime.cancel.is_cancelled() {
        folder.check_in_place()?;
        summary.write_histories(batch, runtime);
        alarm::raise(batch, &summary.jobs, folder, runtime);
    }
    index::write(&summary, folder, runtime).map(|()| summary)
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
    lifecycle::merge(&shards, Some(&batch.dir_of(job)), runtime).map(|_| true)
}

fn finish(batch: &Batch, job: &Job, runtime: &Runtime) -> Result<()> {
    let parts = batch.open_parts_of(job);
    for &part in parts.iter().filter(|&&part| part != Part::Whole) {
        if runtime.must_stop() || !play_part(batch, job, part, runtime)?.is_complete() {
            return Ok(());
        }
    }
    if !parts.contains(&Part::Whole) && !merge(batch, job, runtime)? {
        return Ok(());
    }
    play_part(batch, job, Part::Whole, runtime).map(drop)
}

/// Starts or resumes one part of a job, in its folder.
pub(super) fn play_part(
    batch: &Batch,
    job: &Job,
    part: Part,
    runtime: &Runtime,
) -> Result<StudyReport> {
    let dir = &batch.dir_of_part(job, part);
    let stored = Run::is_in(dir).then(|| Run::load(dir)).transpose()?;
    let awaits_learners =
        !matches!(part, Part::Learner(_)) && stored.as_ref().is_none_or(Run::is_searching);
    let learners = if awaits_learners { batch.learners_of(job) } else { Vec::new() };
    if let Some(index) = learners.iter().position(|dir| !is_complete(dir)) {
        let why = format!("learner {} is not trained yet, so its games must wait", index + 1);
        return Err(Error::Failed(why));
    }
    let stored = match stored {
        Some(stored) => stored,
        None => {
            // A Slurm task comes here without `check_job`. A loaded model is not read again.
            load_models(&batch.dir, &job.experiment.bots, &runtime.registry)?;
            lifecycle::claim(Some(dir), job.manifest(part), runtime)?.1
        }
    };
    if !learners.is_empty() {
        lifecycle::adopt_learners(dir, &learners, runtime)?;
    }
    lifecycle::resume(dir, extension(job, part, &stored), runtime)
}

/// The games to which a run of the job must be extended, if it has too few. Only the whole ever is.
fn extension(job: &Job, part: Part, run: &Run) -> Option<u64> {
    Some(job.games()).filter(|&games| part == Part::Whole && games > run.experiment().games)
}
