//! `capone diff`.

mod show;

use std::path::PathBuf;

use super::exit::Exit;
use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::study::flags::SummaryFlags;
use crate::tracking::diff;
use show::Counts;

/// Compare two runs or two batch folders, and exit with 3 if a result changed or a job failed
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone diff results/2026-01-30 results/2026-01-31")]
pub(crate) struct Args {
    /// The folder of the earlier run or batch
    old: PathBuf,
    /// The folder of the later one
    new: PathBuf,
    /// Exit with 3 only if the bot with this label lost ground, or a job with it failed
    #[arg(long, value_name = "BOT")]
    only_worse: Option<String>,
    #[command(flatten)]
    summary: SummaryFlags,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let typed = self.only_worse.as_deref().map(str::trim);
        let (old, new) = (runtime.path(&self.old), runtime.path(&self.new));
        let (runs, bot) = diff::compare(&old, &new, typed, &runtime.registry)?;
        let bot = bot.as_deref();
        let counts = Counts::of(&runs, bot);
        show::print(&runs, counts, bot, &self.summary)?;
        match counts {
            Counts { failed: 1.., .. } | Counts { alarming: 1.., .. } => Ok(Exit::CheckFailed),
            // To a script, status 0 would say that all is as it was.
            Counts { compared: 0, .. } => Err(Error::BadInput(match bot {
                Some(bot) => format!(
                    "the two have no results of `{bot}` against the same opponents that can be compared"
                ),
                None => "the two have no results that can be compared".to_owned(),
            })),
            _ => Ok(Exit::Done),
        }
    }
}
