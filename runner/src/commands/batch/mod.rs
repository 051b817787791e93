//! `capone batch`.

use capone_bots::Registry;

use crate::error::{Error, Exit, Result};

/// Run a file of jobs
#[derive(clap::Args, Debug)]
pub(crate) struct Args {}

impl Args {
    pub(super) fn execute(self, _: &Registry) -> Result<Exit> {
        Err(Error::bad_input("this build does not have the command"))
    }
}

/// Whether a folder holds a batch.
pub(super) fn is_in(_dir: &std::path::Path) -> bool {
    false
}

/// Finishes the batch in a folder, or extends its jobs to more games.
pub(super) fn resume(
    _dir: &std::path::Path,
    _games: Option<u64>,
    _flags: &crate::cli::flags::RunningFlags,
    _: &Registry,
) -> Result<Exit> {
    Err(Error::bad_input("this build has no batches"))
}
