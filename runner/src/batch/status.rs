//! What each job of a batch is doing now, and how long the whole has left.

use serde::Serialize;

use super::job::{Job, Part};
use super::stored::Batch;
use crate::error::Result;
use crate::lifecycle::{self, Activity, State};
use crate::runtime::Runtime;
use crate::store::{Folder, Run};

pub(crate) struct BatchActivity {
    pub(crate) whole: Activity,
    pub(crate) jobs: Vec<JobActivity>,
}

#[derive(Serialize)]
pub(crate) struct JobActivity {
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) activity: Activity,
}

impl BatchActivity {
    /// `is_queued` says whether Slurm still has tasks of the batch.
    pub(super) fn of(batch: &Batch, is_queued: bool, runtime: &Runtime) -> Self {
        let is_played_here = Folder::is_locked(&batch.dir) == Some(true);
        let activity =
            |job: &Job| JobActivity { name: job.name.clone(), activity: of_job(batch, job) };
        let jobs = Vec::from_iter(batch.jobs.iter().map(activity));
        let mut whole = Activity::together(jobs.iter().map(|job| &job.activity));
        if whole.state != State::Running && is_played_here {
            whole.state = State::Running;
        } else if whole.state == State::Stopped && is_queued {
            whole.state = State::Waiting;
        }
        if whole.state == State::Running {
            // The table of costs knows little of a search or a training.
            let will_search = |(job, it): (&Job, &JobActivity)| {
                job.experiment.cells.is_empty() && it.activity.state == State::Waiting
            };
            whole.at_least |= batch.jobs.iter().zip(&jobs).any(will_search);
            whole.win_rate = None;
            whole.seconds_left = match is_played_here {
                true => one_after_the_other(batch, &jobs, &whole, runtime),
                false => side_by_side(jobs.iter().map(|job| &job.activity)),
            };
        }
        Self { whole, jobs }
    }
}

/// That of one job, with all its learners and shards.
pub(super) fn of_job(batch: &Batch, job: &Job) -> Activity {
    let of_part = |part| of_part(batch, job, part);
    let mut whole = match &Vec::from_iter(batch.parts_of(job).into_iter().map(of_part))[..] {
        [whole] => whole.clone(),
        parts => Activity {
            seconds_left: side_by_side(parts.iter()),
            ..Activity::together(parts.iter())
        },
    };
    // It may still await its merge, or more games.
    if whole.state == State::Complete && !batch.has_finished(job) {
        let is_merging = lifecycle::is_running(&batch.dir_of(job));
        (whole.state, whole.seconds_left) =
            (if is_merging { State::Running } else { State::Stopped }, None);
    }
    whole
}

fn of_part(batch: &Batch, job: &Job, part: Part) -> Activity {
    let dir = batch.dir_of_part(job, part);
    let waiting = || Activity::waiting(&Run::new(&dir, job.manifest(part)));
    match Run::is_in(&dir).then(|| Activity::read(&dir)) {
        None => waiting(),
        Some(Ok((activity, _))) => activity,
        // A damaged run fails its own job.
        Some(Err(_)) => Activity { state: State::Failed, ..waiting() },
    }
}

/// On a cluster nobody knows when a task that waits will begin.
fn side_by_side<'a>(parts: impl Iterator<Item = &'a Activity>) -> Option<f64> {
    let open = parts.filter(|part| matches!(part.state, State::Running | State::Waiting));
    let mut times = open.map(|part| part.seconds_left);
    times.next().flatten().and_then(|first| times.try_fold(first, |most, it| Some(most.max(it?))))
}

/// The running job at its own pace, and those after it by the table of costs.
fn one_after_the_other(
    batch: &Batch,
    jobs: &[JobActivity],
    whole: &Activity,
    runtime: &Runtime,
) -> Option<f64> {
    let running = jobs.iter().position(|job| job.activity.state == State::Running)?;
    let threads = whole.pulse.as_ref()?.threads as f64;
    let later = batch.jobs.iter().zip(jobs).skip(running + 1);
    let forecast = |(job, JobActivity { activity, .. }): (&Job, &JobActivity)| {
        let share_left = match activity.state {
            State::Complete => 0.0,
            _ if activity.stage.is_some() => 1.0,
            _ => 1.0 - activity.done as f64 / activity.total.max(1) as f64,
        };
        Ok(share_left * lifecycle::cpu_seconds(&job.experiment, runtime)? / threads)
    };
    let later: f64 = later.map(forecast).sum::<Result<f64>>().ok()?;
    Some((jobs[running].activity.seconds_left? + later).ceil())
}
