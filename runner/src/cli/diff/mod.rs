//! `capone diff`.

mod show;

use std::path::PathBuf;

use capone_bots::Registry;

use super::exit::Exit;
use crate::diff;
use crate::error::{Error, Result};
use crate::study::flags::SummaryFlags;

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

impl Args {
    pub(super) fn execute(self, registry: &Registry) -> Result<Exit> {
        let pairs = diff::compare(&self.old, &self.new, registry)?;
        let results = pairs.iter().flat_map(|pair| &pair.results);
        let (compared, moved) = (results.clone().count(), results.filter(|it| it.moved).count());
        show::print(&pairs, compared, moved, &self.summary)?;
        match (compared, moved) {
            // To a script, status 0 would say that all is as it was.
            (0, _) => Err(Error::bad_input("the two have no results that can be compared")),
            (_, 0) => Ok(Exit::Done),
            _ => Ok(Exit::CheckFailed),
        }
    }
}
