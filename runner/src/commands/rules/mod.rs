//! `capone rules`.

use crate::error::{Error, Exit, Result};

/// Show, start or check rules
#[derive(clap::Args, Debug)]
pub(crate) struct Args {}

impl Args {
    pub(super) fn execute(self) -> Result<Exit> {
        Err(Error::bad_input("this build does not have the command"))
    }
}
