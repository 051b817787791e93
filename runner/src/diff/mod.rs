//! What differs between two runs, and which results moved by more than noise.

mod results;
mod setup;

use std::path::Path;

use capone_bots::Registry;
use capone_reports::stats::holm;
use serde::Serialize;

use crate::batch::{self, Batch};
use crate::error::{Error, Result};
use crate::store::Run;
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
}

impl RunDiff {
    fn new(job: Option<&str>, old: &Run, new: &Run, registry: &Registry) -> Self {
        let (results, notes) = results::compare(old, new);
        Self {
            job: job.map(str::to_owned),
            changes: setup::changes(old, new, registry),
            notes,
            results,
        }
    }
}

/// Compares two runs, or the jobs of two batches.
pub(crate) fn compare(old: &Path, new: &Path, registry: &Registry) -> Result<Vec<RunDiff>> {
    let mut pairs = match (batch::is_in(old), batch::is_in(new)) {
        (true, true) => jobs(old, new, registry)?,
        (false, false) => vec![RunDiff::new(None, &Run::load(old)?, &Run::load(new)?, registry)],
        (old_is_batch, _) => {
            let (batch, other) = if old_is_batch { (old, new) } else { (new, old) };
            Run::load(other)?;
            return Err(Error::BadInput(format!(
                "{} is a batch and {} a run; name the folder of one of the batch's jobs",
                batch.display(),
                other.display()
            )));
        }
    };
    // One correction over all jobs, so that the whole command has 5% false alarms.
    let mut results: Vec<_> = pairs.iter_mut().flat_map(|pair| &mut pair.results).collect();
    let adjusted = holm(&results.iter().map(|result| result.p_value).collect::<Vec<_>>());
    results.iter_mut().zip(adjusted).for_each(|(result, adjusted)| result.judge(adjusted));
    Ok(pairs)
}

/// Pairs the jobs of two batches by name.
fn jobs(old: &Path, new: &Path, registry: &Registry) -> Result<Vec<RunDiff>> {
    let batches = [Batch::load(old)?, Batch::load(new)?];
    let has = |batch: &Batch, name: &str| batch.names().any(|known| known == name);
    let names = batches[1].names().chain(batches[0].names().filter(|it| !has(&batches[1], it)));
    let pair = |name: &str| {
        let sides = [old, new].into_iter().zip(&batches);
        let mut lacking = sides.filter(|(dir, it)| !has(it, name) || !Run::is_in(&dir.join(name)));
        Ok(match lacking.next() {
            None => RunDiff::new(
                Some(name),
                &Run::load(&old.join(name))?,
                &Run::load(&new.join(name))?,
                registry,
            ),
            Some((dir, _)) => {
                let notes = vec![format!("{} has no results of this job.", dir.display())];
                RunDiff { job: Some(name.to_owned()), notes, ..RunDiff::default() }
            }
        })
    };
    names.map(pair).collect()
}
