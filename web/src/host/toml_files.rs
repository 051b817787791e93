//! The rules files and the bot files of the served folder. A request can name no other file.

use std::path::{Path, PathBuf};

use capone_engine::{PlayerCount, Rules};
use maud::{Markup, html};
use walkdir::{DirEntry, WalkDir};

use crate::app::App;
use crate::library::Edits;
use crate::passed_over::is_passed_over;
use crate::refusal::{Refusal, Result};
use crate::room::setup::STANDARD;

/// Deep enough for `results/RUN/rules.toml`.
const DEPTH: usize = 3;

/// The search ends after so many entries, in case the folder is somebody's whole home.
const MOST_ENTRIES: usize = 50_000;

/// A TOML file, whatever it holds.
#[derive(Clone)]
pub(super) struct TomlFile {
    /// From the served folder.
    pub(super) path: PathBuf,
    /// That path with `/`, and without `.toml` unless it would then be [`STANDARD`].
    pub(super) name: String,
}

impl TomlFile {
    /// All of them, by name. Links are not followed.
    pub(super) fn all(app: &App) -> Vec<Self> {
        let is_searched =
            |entry: &DirEntry| entry.depth() == 0 || !is_passed_over(entry.file_name());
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

    /// The file with this name, or none for the [`STANDARD`] rules.
    pub(super) fn named(app: &App, name: &str) -> Result<Option<Self>> {
        if name == STANDARD {
            return Ok(None);
        }
        let file = Self::all(app).into_iter().find(|file| file.name == name);
        file.map(Some).ok_or_else(|| Refusal::bad_input("The folder has no such file."))
    }

    /// Those that describe a bot.
    pub(super) fn of_bots(app: &App) -> Vec<Self> {
        Vec::from_iter(
            Self::all(app).into_iter().filter(|file| app.library.is_bot_file(&file.path)),
        )
    }

    /// Whether it reads as a rules file, though its values need not fit together.
    pub(super) fn can_be_edited(&self, app: &App) -> bool {
        app.library.edit_rules(Some(&self.path), &Edits::default()).is_ok()
    }

    /// Whether a study wrote it. Its verdict is about this very file, which must therefore stay as it is.
    pub(super) fn is_a_result(&self, app: &App) -> bool {
        self.path.parent().and_then(|folder| app.library.result(folder)).is_some()
    }

    /// Its path as a word of a command line.
    pub(super) fn word(&self) -> String {
        word(&self.path)
    }

    /// Its rules at each player count at which they are valid. If there is none, it says why.
    pub(super) fn rules(&self, app: &App) -> Result<Vec<Rules>> {
        let each = PlayerCount::ALL.map(|players| app.library.read_rules(&self.path, players));
        match &each[0] {
            Err(why) if each.iter().all(Result::is_err) => Err(why.clone()),
            _ => Ok(each.into_iter().flatten().collect()),
        }
    }
}

/// A path as a word of a command line, which can be taken neither for a flag nor for a bot's spec.
pub(super) fn word(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = path.starts_with(char::is_alphanumeric) && !path.contains([':', ',', '=']);
    if is_plain { path } else { format!("./{path}") }
}

/// The rules with this name, for so many players.
pub(super) fn read(app: &App, name: &str, players: PlayerCount) -> Result<Rules> {
    match TomlFile::named(app, name)? {
        Some(file) => app.library.read_rules(&file.path, players),
        None => Ok(Rules::standard(players)),
    }
}

/// The menu of all rules. A file with a mistake is in it too, so that nobody wonders where it is.
pub(super) fn rules_menu(app: &App, chosen: &str) -> Markup {
    html! {
        label.field {
            span { "Rules" }
            select name="rules" {
                option value=(STANDARD) { "The printed game" }
                @for file in TomlFile::all(app) {
                    @if file.can_be_edited(app) {
                        option value=(file.name) selected[file.name == chosen] { (file.name) }
                    } @else if !app.library.is_bot_file(&file.path) {
                        option disabled { (file.name) " (cannot be read: see Rules)" }
                    }
                }
            }
        }
    }
}
