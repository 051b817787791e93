//! The column `rules`: which rules each game was played by.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use crate::input::sheet::playtest::Playtest;
use capone_engine::names::excerpt;
use capone_engine::{Layer, PlayerCount};
use capone_reports::cell::CellName;

use super::columns::Column;
use super::entry::Entry;
use super::layout::Layout;
use crate::error::Error;
use crate::input::rules;

/// Each one is simulated, so more would leave too few games for any.
pub(crate) const MOST_VERSIONS: usize = 50;

const STANDARD: &str = CellName::STANDARD;

/// The games that were played by one set of rules.
#[derive(Debug)]
pub(crate) struct Version {
    /// Its name as a variant.
    pub(crate) name: String,
    /// The path of its rules file from the sheet's folder, if it has one.
    pub(crate) file: Option<String>,
    /// What it changes in the standard rules; `None` for the rules of the command.
    pub(crate) changes: Option<Layer>,
    pub(crate) games: Vec<Playtest>,
}

impl Version {
    pub(crate) fn has(&self, players: PlayerCount) -> bool {
        self.games.iter().any(|game| game.players == players)
    }
}

/// Why a cell under `rules` gives no rules.
#[derive(Debug, thiserror::Error)]
enum VersionError {
    #[error(
        "other games name their rules, so write `{STANDARD}` or a rules file here too, or give the \
         rules of such games with `--rules`"
    )]
    Blank,
    #[error("a sheet may have at most {MOST_VERSIONS} sets of rules; split it")]
    TooMany,
    #[error(
        "there is no rules file `{0}` beside the sheet. Save those rules there, or write \
         `{STANDARD}`; `--column rules=` takes the column as notes"
    )]
    NoFile(String),
    #[error(transparent)]
    BadFile(#[from] Error),
}

/// Where the rules of a game come from.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    Command,
    Standard,
    /// The path of a rules file from the sheet's folder, with its extension.
    File(String),
}

/// Sorts the games by their rules, in the order in which the sheet first has them.
///
/// `has_own_rules` says whether the command gives rules, which a game with an empty cell then has.
pub(super) fn sort(
    layout: &Layout,
    entries: Vec<Entry<'_>>,
    folder: &Path,
    has_own_rules: bool,
) -> Result<Vec<Version>, Vec<String>> {
    // People often name a version in its first row alone, so an empty cell need not mean `standard`.
    let blank_is_clear = has_own_rules || entries.iter().all(|entry| entry.rules.is_none());
    let (mut versions, mut faults) = (Vec::<(Source, Version)>::new(), Vec::new());
    // The place in `versions` of each spelling, or `None` once it has been refused.
    let mut places: HashMap<Option<&str>, Option<usize>> = HashMap::new();
    for Entry { row, game, rules } in entries {
        let place = places.entry(rules).or_insert_with(|| {
            let source = match rules {
                Some(typed) => Source::named(typed, folder),
                None if blank_is_clear => Ok(Source::Command),
                None => Err(VersionError::Blank),
            };
            let place = source.and_then(|source| place_of(source, &mut versions, folder));
            place.map_err(|why| faults.push(layout.about(row, Column::Rules, why))).ok()
        });
        if let Some(place) = *place {
            versions[place].1.games.push(game);
        }
        if faults.len() > MOST_VERSIONS {
            break;
        }
    }
    match faults.is_empty() {
        true => Ok(versions.into_iter().map(|(_, version)| version).collect()),
        false => Err(faults),
    }
}

/// The place of a source among `versions`. A new one is read and added.
fn place_of(
    source: Source,
    versions: &mut Vec<(Source, Version)>,
    folder: &Path,
) -> Result<usize, VersionError> {
    if let Some(place) = versions.iter().position(|(known, _)| *known == source) {
        return Ok(place);
    }
    if versions.len() == MOST_VERSIONS {
        return Err(VersionError::TooMany);
    }
    let (name, file, changes) = match &source {
        Source::Command => (CellName::BASE, None, None),
        Source::Standard => (STANDARD, None, Some(Layer::default())),
        Source::File(file) => {
            let layer = rules::read_file(&folder.join(file))?;
            let is_free = |name: &&str| ![CellName::BASE, STANDARD].contains(name);
            (
                file.strip_suffix(".toml").filter(is_free).unwrap_or(file),
                Some(file.clone()),
                Some(layer),
            )
        }
    };
    let version = Version { name: name.to_owned(), file, changes, games: Vec::new() };
    versions.push((source, version));
    Ok(versions.len() - 1)
}

impl Source {
    fn named(typed: &str, folder: &Path) -> Result<Self, VersionError> {
        let lower = typed.to_lowercase();
        if lower == STANDARD {
            return Ok(Self::Standard);
        }
        let extension = if lower.ends_with(".toml") { "" } else { ".toml" };
        let file = format!("{}{extension}", typed.replace('\\', "/"));
        match find_below(folder, Path::new(&file)) {
            Some(file) => Ok(Self::File(file)),
            // So `games.csv` names the rules of its own command.
            None if lower == CellName::BASE => Ok(Self::Command),
            None => Err(VersionError::NoFile(excerpt(&file))),
        }
    }
}

/// The true spelling of a file in `folder` or below it. Spreadsheets capitalise what people type,
/// so the letter case may differ if only one file fits.
fn find_below(folder: &Path, file: &Path) -> Option<String> {
    let (mut path, mut names) = (PathBuf::from(".").join(folder), Vec::new());
    for part in file.components().filter(|part| *part != Component::CurDir) {
        let Component::Normal(typed) = part else { return None };
        let typed = typed.to_str()?;
        let entries = path.read_dir().ok()?.flatten();
        let present = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let alike = Vec::from_iter(present.filter(|it| it.to_lowercase() == typed.to_lowercase()));
        let name = match &alike[..] {
            [only] => only,
            _ => alike.iter().find(|name| *name == typed)?,
        };
        path.push(name);
        names.push(name.clone());
    }
    path.is_file().then(|| names.join("/"))
}
