//! `capone tune`.

use capone_bots::Registry;
use capone_reports::analysis::Played;
use capone_reports::report::Report;

use super::Study;
use crate::cli::flags::JobFlags;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::store::Run;

/// Improve a bot's weights by self-play
#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) job: JobFlags,
}

impl Args {
    pub(super) fn plan(&self, _: &Registry) -> Result<Experiment> {
        Err(Error::bad_input("this build does not have the command"))
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Design {}

impl Study for Design {
    fn describe(&self, _: &Run, _: &[Played<'_>], _: &mut Report) {}
}
