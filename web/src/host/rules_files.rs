//! The rules files of the served folder. A request can name no other file.

use std::path::{Path, PathBuf};

use capone_engine::{PlayerCount, Rules};
use walkdir::{DirEntry, WalkDir};

use crate::app::App;
use crate::refusal::{Refusal, Result};
use crate::room::GAMES;
use crate::room::setup::STANDARD;

/// Deep enough for `results/RUN/rules.toml`.
const DEPTH: usize = 3;

/// The search ends after so many entries, in case the folder is somebody's whole home.
const MOST_ENTRIES: usize = 50_000;

/// A TOML file that may hold rules.
pub(super) struct RulesFile {
    /// From the served folder.
    path: PathBuf,
    /// That path with `/`, and without `.toml` unless it would then be [`STANDARD`].
    pub(super) name: String,
}

impl RulesFile {
    /// All of them, by name. Links are not followed.
    pub(super) fn all(app: &App) -> Vec<Self> {
        let is_searched = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0
                || !(name.starts_with('.') || [GAMES, "target", "node_modules"].contains(&&*name))
        };
        let entries =
            WalkDir::new(&app.folder).max_depth(DEPTH).into_iter().filter_entry(is_searched);
        let files = entries.take(MOST_ENTRIES).flatten().filter(|it| it.file_type().is_file());
        let mut all = Vec::from_iter(
            files.filter_map(|it| Self::at(it.path().strip_prefix(&app.folder).ok()?)),
        );
        all.sort_by_key(|file| (file.path.iter().count(), file.name.to_lowercase()));
        all
    }

    fn at(path: &Path) -> Option<Self> {
        path.extension().filter(|it| it.eq_ignore_ascii_case("toml"))?;
        let whole = path.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?.join("/");
        let name = whole.strip_suffix(".toml").filter(|&it| it != STANDARD).unwrap_or(&whole);
        Some(Self { path: path.to_owned(), name: name.to_owned() })
    }

    /// Why it holds no rules for any number of players, if that is so.
    pub(super) fn fault(&self, app: &App) -> Option<Refusal> {
        let mut faults = PlayerCount::ALL
            .into_iter()
            .map(|players| app.library.read_rules(&self.path, players).err());
        faults.next()?.filter(|_| faults.all(|fault| fault.is_some()))
    }
}

/// The rules with this name, for so many players.
pub(super) fn read(app: &App, name: &str, players: PlayerCount) -> Result<Rules> {
    if name == STANDARD {
        return Ok(Rules::standard(players));
    }
    let file = RulesFile::all(app).into_iter().find(|file| file.name == name);
    let file = file.ok_or_else(|| Refusal::bad_input("The folder has no such rules file."))?;
    app.library.read_rules(&file.path, players)
}
