//! `capone replay`.

mod recorded;
mod stored;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use capone_bots::{Alternative, Registry, Worth};
use capone_engine::record::Record;
use capone_engine::{PlayerCount, names};
use capone_reports::story::{self, Weighed};
use capone_reports::table::CellName;
use capone_reports::words;

use crate::console::{self, quoted};
use crate::error::{Error, Exit, Result};
use crate::input::numbers;
use crate::store::{RECORDS, Run, write_atomically};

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

/// The first game that fits is told.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Which game (the first that fits)")]
struct Choice {
    /// Take the game with this number in its cell, from 0, as in games.csv
    #[arg(long, value_name = "N", value_parser = game, allow_negative_numbers = true)]
    game: Option<u64>,
    /// Take a game of this many players
    #[arg(long, value_name = "COUNT", value_parser = numbers::one_count)]
    players: Option<PlayerCount>,
    /// Take a game of this variant, as the CSV files name it
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Take a game of this line-up, as the CSV files name it
    #[arg(long, value_name = "NAME")]
    lineup: Option<String>,
}

fn game(text: &str) -> Result<u64, String> {
    names::count(text).ok_or_else(|| "write a whole number; games count from 0".to_owned())
}

/// A game that is ready to be told.
struct Found {
    record: Record,
    /// Where it comes from, for messages.
    place: String,
    /// By decision.
    weighed: Vec<Vec<Weighed>>,
    /// Why the game stopped, if a bot failed in it.
    failure: Option<Error>,
}

impl Args {
    pub(super) fn execute(self, registry: &Registry) -> Result<Exit> {
        if let Some(page) = &self.html {
            check_page(page)?;
        }
        let Found { record, place, weighed, failure } = self.find(registry)?;
        if let Some(failure) = failure.clone().filter(|_| record.years.is_empty()) {
            return Err(failure);
        }
        let refuse = |error| Error::BadInput(format!("{place}: {error}"));
        match &self.html {
            None => console::print(story::text(&record, weighed).map_err(refuse)?)?,
            Some(path) => {
                let page = story::page(&record, weighed).map_err(refuse)?;
                write_atomically(path, |file| file.write_all(page.as_bytes()))?;
                console::print(format_args!("Wrote {}\n", quoted(path.display())))?;
            }
        }
        failure.map_or(Ok(Exit::Done), Err)
    }

    fn find(&self, registry: &Registry) -> Result<Found> {
        let records = self.path.join(RECORDS);
        if Run::is_in(&self.path) || self.path.is_dir() && !records.exists() {
            return stored::find(&Run::load(&self.path)?, &self.choice, self.explain, registry);
        }
        if self.explain {
            return Err(Error::bad_input(
                "--explain: a record holds the moves, but not the bots that made them; name the \
                 folder of a run instead",
            ));
        }
        recorded::find(if self.path.is_dir() { &records } else { &self.path }, &self.choice)
    }
}

/// A page may replace an earlier one, and nothing else.
fn check_page(path: &Path) -> Result<()> {
    let refuse = |why| Err(Error::BadInput(format!("--html {}: {why}", quoted(path.display()))));
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.exists() && !story::is_page(&String::from_utf8_lossy(&start)) {
        refuse("it exists and is no replay page, so it is not overwritten; name a new file")
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        refuse("its folder does not exist")
    } else {
        Ok(())
    }
}

impl Choice {
    fn fits(&self, cell: &CellName) -> bool {
        let same = |wanted: &Option<String>, name: &str| {
            wanted.as_ref().is_none_or(|it| it.trim() == name)
        };
        self.players.is_none_or(|players| players == cell.players)
            && same(&self.variant, &cell.variant)
            && same(&self.lineup, &cell.lineup)
    }

    /// Says that none of these cells fits, and what they have.
    fn no_cell(&self, path: &Path, cells: &[&CellName]) -> Error {
        let mut advice = Vec::new();
        let mut list = |flag: &str, given: bool, name: fn(&CellName) -> String| {
            let names = words::groups(cells, |cell| name(cell));
            let names = names.into_iter().map(|(name, _)| quoted(name));
            advice.extend(given.then(|| format!("{flag} {}", words::some(names, 8))));
        };
        list("--players", self.players.is_some(), |cell| cell.players.to_string());
        list("--variant", self.variant.is_some(), |cell| cell.variant.clone());
        list("--lineup", self.lineup.is_some(), |cell| cell.lineup.clone());
        Error::BadInput(format!(
            "{} has no such game; it has {}",
            path.display(),
            advice.join("; ")
        ))
    }
}

/// A bot's opinion of a move, as a story takes it.
pub(super) fn weighed(alternative: Alternative) -> Option<Weighed> {
    let (value, visits) = match alternative.worth {
        Worth::Score(score) => (score, None),
        Worth::Searched { win_chance, visits } => (win_chance, Some(visits)),
        _ => return None,
    };
    Some(Weighed { mv: alternative.mv, value, visits })
}
