//! `capone resume`.

use std::path::PathBuf;

use super::exit::{self, Exit};
use super::signals::Signals;
use crate::error::Result;
use crate::input::numbers;
use crate::runtime::Runtime;
use crate::store::holds_batch;
use crate::study::flags::RunningFlags;
use crate::{batch, library};

/// Finish a run or a batch from what is stored, or extend it
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone resume results/mine --games 2M")]
pub(crate) struct Args {
    /// The folder of a run or a batch
    dir: PathBuf,
    /// Extend it to this many games for each rule set, player count and line-up
    #[arg(long, value_name = "N", value_parser = numbers::games, allow_negative_numbers = true)]
    games: Option<u64>,
    /// First write a missing games.csv or records.jsonl again, by playing its games again
    #[arg(long)]
    rebuild: bool,
    #[command(flatten)]
    running: RunningFlags,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let (signals, runtime) = Signals::listen(&self.running.apply(runtime));
        let (dir, flags) = (runtime.path(&self.dir), &self.running.summary);
        if self.rebuild {
            library::rebuild(&dir, &runtime)?;
        } else if holds_batch(&dir) {
            let summary = batch::resume(&dir, self.games, &runtime)?;
            return super::batch::announce(&summary, flags, signals.received());
        }
        let report = library::resume(&self.dir, self.games, &runtime)?;
        exit::after_play(&report, flags, &signals)
    }
}
