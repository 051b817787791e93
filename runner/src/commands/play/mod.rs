//! `capone play`.

use capone_bots::Registry;

use crate::error::{Error, Exit, Result};

/// Play a game yourself against bots
#[derive(clap::Args, Debug)]
pub(crate) struct Args {}

impl Args {
    pub(super) fn execute(self, _: &Registry) -> Result<Exit> {
        Err(Error::bad_input("this build does not have the command"))
    }
}
