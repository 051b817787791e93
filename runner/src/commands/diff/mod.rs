//! `capone diff`: what differs between two runs, and which results moved by more than noise.

mod results;
mod setup;
mod show;

use std::path::{Path, PathBuf};

use capone_reports::stats::holm;
use serde::Serialize;

use super::batch::{self, Batch};
use crate::cli::flags::SummaryFlags;
use crate::error::{Error, Exit, Result};
use crate::store::Run;
use results::Comparison;
use setup::Change;

/// Compare two runs or two batch folders, and exit with 3 if a result moved by more than noise
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone diff results/2026-01-30 results/2026-01-31")]
pub(crate) struct Args {
    /// The folder of the earlier run or batch
    old: PathBuf,
    /// The folder of the later one
    new: PathBuf,
    #[command(flatten)]
    summary: SummaryFlags,
}

/// All that is found between two runs.
#[derive(Default, Serialize)]
struct Pair {
    /// The job, in a batch.
    job: Option<String>,
    changes: Vec<Change>,
    /// What could not be compared, and what the reader should bear in mind.
    notes: Vec<String>,
    results: Vec<Comparison>,
}

impl Pair {
    fn new(job: Option<&str>, old: &Run, new: &Run) -> Self {
        let (results, notes) = results::compare(old, new);
        Self { job: job.map(str::to_owned), changes: setup::changes(old, new), notes, results }
    }
}

impl Args {
    pub(super) fn execute(self) -> Result<Exit> {
        let mut pairs = match (batch::is_in(&self.old), batch::is_in(&self.new)) {
            (true, true) => jobs(&self.old, &self.new)?,
            (false, false) => vec![Pair::new(None, &Run::load(&self.old)?, &Run::load(&self.new)?)],
            (old_is_batch, _) => {
                let (batch, other) =
                    if old_is_batch { (self.old, self.new) } else { (self.new, self.old) };
                Run::load(&other)?;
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
        let (compared, moved) = (results.len(), results.iter().filter(|it| it.moved).count());
        show::print(&pairs, compared, moved, &self.summary)?;
        match (compared, moved) {
            // To a script, status 0 would say that all is as it was.
            (0, _) => Err(Error::bad_input("the two have no results that can be compared")),
            (_, 0) => Ok(Exit::Done),
            _ => Ok(Exit::CheckFailed),
        }
    }
}

/// Pairs the jobs of two batches by name.
fn jobs(old: &Path, new: &Path) -> Result<Vec<Pair>> {
    let batches = [Batch::load(old)?, Batch::load(new)?];
    let has = |batch: &Batch, name: &str| batch.names().any(|known| known == name);
    let names = batches[1].names().chain(batches[0].names().filter(|it| !has(&batches[1], it)));
    let pair = |name: &str| {
        let sides = [old, new].into_iter().zip(&batches);
        let mut lacking = sides.filter(|(dir, it)| !has(it, name) || !Run::is_in(&dir.join(name)));
        Ok(match lacking.next() {
            None => {
                Pair::new(Some(name), &Run::load(&old.join(name))?, &Run::load(&new.join(name))?)
            }
            Some((dir, _)) => {
                let notes = vec![format!("{} has no results of this job.", dir.display())];
                Pair { job: Some(name.to_owned()), notes, ..Pair::default() }
            }
        })
    };
    names.map(pair).collect()
}
