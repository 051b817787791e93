//! What differs between two runs, and which results moved by more than noise.

mod results;
mod setup;

use std::path::Path;

use capone_bots::Registry;
use capone_engine::names;
use capone_reports::stats::holm;
use capone_reports::words;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::lifecycle::RunSummary;
use crate::store::{Run, holds_batch, job_names};
pub(crate) use results::Comparison;
use setup::SetupChange;

/// All that is found between two runs.
#[derive(Default, Serialize)]
pub(crate) struct RunDiff {
    /// The job, in a batch.
    pub(crate) job: Option<String>,
    pub(crate) changes: Vec<SetupChange>,
    /// What could not be compared, and what the reader should bear in mind.
    pub(crate) notes: Vec<String>,
    pub(crate) results: Vec<Comparison>,
    /// Why the later run failed, or has no results where the earlier one had.
    pub(crate) failure: Option<String>,
    /// The labels of the bots of both runs.
    #[serde(skip)]
    bots: Vec<String>,
}

impl RunDiff {
    fn new(job: Option<&str>, old: &RunSummary, new: &RunSummary, registry: &Registry) -> Self {
        let (results, notes) = results::compare(old, new);
        let (failure, old, new) = (new.failure().map(str::to_owned), &old.run, &new.run);
        // A run that was killed is stored as merely partial.
        let broke_off = results.is_empty() && old.is_done() && !new.is_done();
        let failure =
            failure.or(broke_off.then(|| "it stopped before it had any results".to_owned()));
        let (job, changes) = (job.map(str::to_owned), setup::changes(old, new, registry));
        Self { job, changes, notes, results, failure, bots: labels([old, new]) }
    }
}

fn labels<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Vec<String> {
    let bots =
        runs.into_iter().flat_map(|run| run.experiment().bots.iter().chain(run.lineups().bots));
    bots.map(|bot| bot.label.clone()).collect()
}

/// Compares two runs, or the jobs of two batches. With `only_bot`, it keeps only the runs and the
/// results of the bot with that label, and returns the label as the runs spell it.
pub(crate) fn compare(
    old: &Path,
    new: &Path,
    only_bot: Option<&str>,
    registry: &Registry,
) -> Result<(Vec<RunDiff>, Option<String>)> {
    let mut pairs = match (holds_batch(old), holds_batch(new)) {
        (true, true) => jobs(old, new, registry)?,
        (false, false) => {
            vec![RunDiff::new(None, &RunSummary::load(old)?, &RunSummary::load(new)?, registry)]
        }
        (old_is_batch, _) => {
            let (batch, other) = if old_is_batch { (old, new) } else { (new, old) };
            // If the other folder is no run either, that is the error to report.
            Run::load(other)?;
            return Err(Error::BadInput(format!(
                "{} is a batch and {} a run; name the folder of one of the batch's jobs",
                batch.display(),
                other.display()
            )));
        }
    };
    let only_bot = only_bot.map(|typed| find_label(typed, &pairs)).transpose()?;
    if let Some(bot) = &only_bot {
        pairs.retain(|pair| pair.bots.iter().any(|label| label == bot));
        pairs.iter_mut().for_each(|pair| pair.results.retain(|result| result.concerns(bot)));
    }
    // One correction over all jobs, so that the whole command has 5% false alarms.
    let mut results: Vec<_> = pairs.iter_mut().flat_map(|pair| &mut pair.results).collect();
    let adjusted = holm(&results.iter().map(|result| result.p_value).collect::<Vec<_>>());
    results.iter_mut().zip(adjusted).for_each(|(result, adjusted)| result.judge(adjusted));
    Ok((pairs, only_bot))
}

/// The label that `--only-worse` names. Labels that differ only in letter case are different bots,
/// so an exact match comes first.
fn find_label(typed: &str, pairs: &[RunDiff]) -> Result<String> {
    let groups = words::groups(pairs.iter().flat_map(|pair| &pair.bots), |label| *label);
    let labels = groups.iter().map(|(label, _)| *label);
    let exact = labels.clone().find(|label| *label == typed);
    exact.or_else(|| names::find("bot", typed, labels.clone()).ok()).cloned().ok_or_else(|| {
        Error::BadInput(format!(
            "--only-worse: no bot is labelled `{typed}`; these runs have {}",
            words::some(labels.map(|label| format!("`{label}`")), 12)
        ))
    })
}

/// Pairs the jobs of two batches by name.
fn jobs(old: &Path, new: &Path, registry: &Registry) -> Result<Vec<RunDiff>> {
    let batches = [job_names(old)?, job_names(new)?];
    let names = batches[1].iter().chain(batches[0].iter().filter(|it| !batches[1].contains(it)));
    let pair = |name: &String| {
        let load = |dir: &Path, batch: &[String]| {
            let job_dir = dir.join(name);
            (batch.contains(name) && Run::is_in(&job_dir))
                .then(|| RunSummary::load(&job_dir))
                .transpose()
        };
        let (before, after) = (load(old, &batches[0])?, load(new, &batches[1])?);
        let (lacking, failure) = match (&before, &after) {
            (Some(before), Some(after)) => {
                return Ok(RunDiff::new(Some(name), before, after, registry));
            }
            // A job that was taken out of the batch file has not failed.
            (Some(_), None) => {
                (new, batches[1].contains(name).then(|| "it has no results".to_owned()))
            }
            (None, after) => (old, after.as_ref().and_then(RunSummary::failure).map(str::to_owned)),
        };
        let notes = vec![format!("{} has no results of this job.", lacking.display())];
        let bots = labels(before.iter().chain(&after).map(|summary| &summary.run));
        Ok(RunDiff { job: Some(name.to_owned()), notes, failure, bots, ..RunDiff::default() })
    };
    names.map(pair).collect()
}
