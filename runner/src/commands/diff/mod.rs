//! `capone diff`.

use crate::error::{Error, Exit, Result};

/// Compare two runs or two batch folders
#[derive(clap::Args, Debug)]
pub(crate) struct Args {}

impl Args {
    pub(super) fn execute(self) -> Result<Exit> {
        Err(Error::bad_input("this build does not have the command"))
    }
}
