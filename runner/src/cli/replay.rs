//! `capone replay`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use capone_reports::story;

use super::console;
use super::exit::Exit;
use crate::error::{Error, Result};
use crate::replay::{self, Choice, FoundGame, stand_ins};
use crate::runtime::Runtime;
use crate::shell::quoted;
use crate::store::{digest, write_atomically};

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
            check_page(page)?;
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
                write_atomically(path, |file| write!(file, "{page}{}", seal(page.as_bytes())))?;
                console::print(format_args!("Wrote {}\n", quoted(path.display())))?;
            }
        }
        failure.map_or(Ok(Exit::Done), Err)
    }
}

/// The end of a page, by which a later command can tell that nobody has edited it.
fn seal(page: &[u8]) -> String {
    format!("\n<!-- {} -->\n", digest(page))
}

/// Whether a file is a replay page just as this command wrote it.
fn is_sealed(path: &Path) -> bool {
    /// No game makes a larger page.
    const MOST_BYTES: u64 = 1 << 28;
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    let (page, end) = bytes.split_at(bytes.len().saturating_sub(seal(&[]).len()));
    end == seal(page).as_bytes()
}

/// A page may replace an earlier one that has not been edited, and nothing else.
fn check_page(path: &Path) -> Result<()> {
    let refuse = |why| Err(Error::BadInput(format!("--html {}: {why}", quoted(path.display()))));
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.exists() && !(path.is_file() && is_sealed(path)) {
        refuse(
            "it exists and is no replay page, or has been edited, so it is not overwritten; name a new file",
        )
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        refuse("its folder does not exist")
    } else {
        Ok(())
    }
}
