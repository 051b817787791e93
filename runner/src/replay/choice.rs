//! Which game the user wants to see, and that game once it is found.

use std::path::Path;

use capone_bots::{Alternative, BotSpec, Worth};
use capone_engine::record::Record;
use capone_engine::{PlayerCount, names};
use capone_reports::cell::CellName;
use capone_reports::story::{Reasons, ValueMeaning, Weighed};
use capone_reports::words;

use crate::error::Error;
use crate::input::numbers;
use crate::shell::quoted;

/// The first game that fits is told.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Which game (the first that fits)")]
pub(crate) struct Choice {
    /// Take the game with this number, counted from 0 as in games.csv
    #[arg(long, value_name = "N", value_parser = game, allow_negative_numbers = true)]
    pub(crate) game: Option<u64>,
    /// Take a game of this many players
    #[arg(long, value_name = "COUNT", value_parser = numbers::one_count)]
    pub(crate) players: Option<PlayerCount>,
    /// Take a game of this variant, as the CSV files name it
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub(crate) variant: Option<String>,
    /// Take a game of this line-up, as the CSV files name it
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub(crate) lineup: Option<String>,
}

fn game(text: &str) -> Result<u64, String> {
    names::count(text).ok_or_else(|| "write a whole number; games count from 0".to_owned())
}

/// A game that is ready to be told.
pub(crate) struct FoundGame {
    pub(crate) record: Record,
    /// Where it comes from, for messages.
    pub(crate) place: String,
    pub(crate) reasons: Reasons,
    /// The bots of its run, if it comes from one.
    pub(crate) bots: Vec<BotSpec>,
    /// Why the game stopped, if a bot failed in it.
    pub(crate) failure: Option<Error>,
}

impl Choice {
    /// The choice of any game with these names, as a CSV file writes them.
    pub(super) fn named(variant: String, lineup: String) -> Self {
        Self { game: None, players: None, variant: Some(variant), lineup: Some(lineup) }
    }

    /// The choice of exactly one game.
    pub(super) fn of(cell: &CellName, game: u64) -> Self {
        let CellName { variant, players, lineup } = cell.clone();
        Self {
            game: Some(game),
            players: Some(players),
            variant: Some(variant),
            lineup: Some(lineup),
        }
    }

    pub(super) fn fits(&self, cell: &CellName) -> bool {
        let same = |wanted: &Option<String>, name: &str| {
            wanted.as_ref().is_none_or(|it| {
                // A CSV file puts an apostrophe before a name that a spreadsheet would run as a formula.
                let it = it.trim();
                it == name.trim()
                    || it.strip_prefix('\'').is_some_and(|rest| rest.trim() == name.trim())
            })
        };
        self.players.is_none_or(|players| players == cell.players)
            && same(&self.variant, &cell.variant)
            && same(&self.lineup, &cell.lineup)
    }

    /// Says that none of these cells fits, and what they have.
    pub(super) fn no_cell(&self, path: &Path, cells: &[&CellName]) -> Error {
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

/// A bot's evaluation of a move, as a story takes it.
pub(crate) fn weighed(alternative: Alternative) -> Option<Weighed> {
    let (value, meaning) = match alternative.worth {
        Worth::Score(score) => (score, ValueMeaning::Score),
        Worth::Searched { win_chance, visits } => (win_chance, ValueMeaning::WinChance(visits)),
        Worth::Chance(chance) => (chance, ValueMeaning::MoveChance),
        _ => return None,
    };
    Some(Weighed { mv: alternative.mv, value, meaning })
}
