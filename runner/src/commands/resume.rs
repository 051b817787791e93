//! `capone resume`.

use std::path::PathBuf;

use capone_bots::Registry;

use super::batch;
use crate::cli::flags::RunningFlags;
use crate::error::{Exit, Result};
use crate::input::numbers;
use crate::job;

/// Finish a run or a batch from what is stored, or extend it
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone resume results/mine --games 2M")]
pub(crate) struct Args {
    /// The folder of a run or a batch
    dir: PathBuf,
    /// Extend it to this many games in each cell
    #[arg(long, value_name = "N", value_parser = numbers::games, allow_negative_numbers = true)]
    games: Option<u64>,
    #[command(flatten)]
    running: RunningFlags,
}

impl Args {
    pub(super) fn execute(self, registry: &Registry) -> Result<Exit> {
        if batch::is_in(&self.dir) {
            return batch::resume(&self.dir, self.games, &self.running, registry);
        }
        job::resume(&self.dir, self.games, &self.running, registry)?.announce(&self.running.summary)
    }
}
