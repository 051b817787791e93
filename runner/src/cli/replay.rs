//! `capone replay`.

use std::path::PathBuf;

use capone_reports::story;

use super::exit::Exit;
use super::{console, page_file};
use crate::error::{Error, Result};
use crate::replay::{self, Choice, FoundGame, stand_ins};
use crate::runtime::Runtime;

/// Tell one game move by move, as text or as a page
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone replay results/mine --players 4 --game 17 --explain")]
pub(crate) struct Args {
    /// The folder of a run, or a file of game records
    path: PathBuf,
    #[command(flatten)]
    choice: Choice,
    /// Show the best alternatives that a bot weighed for each move; it needs the folder of a run
    #[arg(long, help_heading = "Output")]
    explain: bool,
    /// Write a page that steps through the game [default: replay.html]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "replay.html", help_heading = "Output")]
    html: Option<PathBuf>,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let html = self.html.map(|page| runtime.path(page));
        if let Some(page) = &html {
            page_file::check("--html", "replay page", page)?;
        }
        let FoundGame { record, place, reasons, bots, failure } =
            replay::find(&runtime.path(&self.path), &self.choice, self.explain, runtime)?;
        if let Some(failure) = failure.clone().filter(|_| record.years.is_empty()) {
            return Err(failure);
        }
        let refuse = |error| Error::BadInput(format!("{place}: {error}"));
        match &html {
            None => console::print(story::text(&record, reasons).map_err(refuse)?)?,
            Some(path) => {
                record.replay(&mut ()).map_err(refuse)?;
                let commentary =
                    stand_ins::commentary(&record, &bots, &runtime.registry, &runtime.cancel)?;
                let page = story::page(&record, reasons, &commentary).map_err(refuse)?;
                page_file::write(path, &page)?;
            }
        }
        failure.map_or(Ok(Exit::Done), Err)
    }
}
