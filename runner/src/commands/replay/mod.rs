//! `capone replay`.

use capone_bots::Registry;

use crate::error::{Error, Exit, Result};

/// Tell one game move by move
#[derive(clap::Args, Debug)]
pub(crate) struct Args {}

impl Args {
    pub(super) fn execute(self, _: &Registry) -> Result<Exit> {
        Err(Error::bad_input("this build does not have the command"))
    }
}
