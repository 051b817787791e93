//! `capone merge`.

use std::path::PathBuf;

use super::exit::{Exit, announce};

use crate::error::Result;
use crate::library;
use crate::runtime::Runtime;
use crate::study::flags::SummaryFlags;

/// Join the shards of a run into the whole
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone merge part-1 part-2 --out whole")]
pub(crate) struct Args {
    /// The folders of all shards, in any order
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// Write the whole run into this folder [default: a new one under results/]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    summary: SummaryFlags,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        announce(&library::merge(&self.shards, self.out.as_deref(), runtime)?, &self.summary)
    }
}
