//! From a question and the form's choices to a command line. No text of a request becomes a word of it,
//! unless it is a number, or names a built-in bot or a file that the folder has.

use std::collections::HashMap;

use capone_engine::PlayerCount;
use capone_reports::analysis::statistic::Statistic;
use capone_reports::measure::metrics;
use serde::Deserialize;

use crate::app::App;
use crate::host::toml_files::{self, TomlFile};
use crate::refusal::{Refusal, Result};
use crate::room::GAMES;
use crate::room::setup::STANDARD;

/// The built-in bots that can fill a table in place of the panel.
pub(super) const JUDGES: [&str; 6] = [
    "heuristic:style=balanced",
    "heuristic:style=cautious",
    "heuristic:style=aggressive",
    "heuristic:style=vengeful",
    "learned",
    "greedy",
];

/// The shares that an edition may be asked to keep low.
pub(super) static EXTRA_LIMITS: [Statistic; 2] =
    [Statistic::of(&metrics::TIEBREAKS), Statistic::of(&metrics::HOPELESS)];

/// The fields of the form.
#[derive(Deserialize)]
#[serde(transparent)]
pub(in crate::host) struct Choices(pub(super) HashMap<String, String>);

impl Choices {
    pub(super) fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| value.trim())
    }

    pub(super) fn rules(&self) -> &str {
        self.0.get("rules").map_or(STANDARD, String::as_str)
    }

    /// The number in a field, if it is not empty.
    fn number(&self, name: &str) -> Result<Option<f64>> {
        let typed = Some(self.get(name).trim_end_matches(['%', ' '])).filter(|it| !it.is_empty());
        typed.map(number).transpose()
    }
}

fn number(typed: &str) -> Result<f64> {
    let number =
        typed.trim().replace(',', ".").parse().ok().filter(|it: &f64| (0.0..1e6).contains(it));
    number.ok_or_else(|| Refusal::BadInput(format!("“{typed}” is no number that fits here.")))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Change,
    Fair,
    Why,
    Brief,
    Edition,
    Playtests,
}

/// The question that a kind of study answers.
pub(in crate::host) fn answered_by(study: &str) -> Option<&'static str> {
    Question::ALL.into_iter().find(|it| it.study(true) == study).map(Question::title)
}

impl Question {
    pub(super) const ALL: [Self; 6] =
        [Self::Change, Self::Fair, Self::Why, Self::Brief, Self::Edition, Self::Playtests];

    pub(super) fn id(self) -> &'static str {
        ["change", "fair", "why", "brief", "edition", "playtests"][self as usize]
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Change => "What does this change do?",
            Self::Fair => "Is it fair?",
            Self::Why => "Why is it not fair?",
            Self::Brief => "A brief for a publisher",
            Self::Edition => "Which rules would be fairer?",
            Self::Playtests => "What do real games show?",
        }
    }

    pub(super) fn about(self) -> &'static str {
        match self {
            Self::Change => {
                "Your rules against the printed game, on the same deals: the seats, the length and the character."
            }
            Self::Fair => {
                "Whether every seat has the same chance, what the game feels like, and how each card is used."
            }
            Self::Why => {
                "Which rule gives a seat its advantage, and which parts of the game matter."
            }
            Self::Brief => {
                "A page or two to print: what you changed, what that does, and what the finding rests on."
            }
            Self::Edition => {
                "A search for a few further changes that a rulebook could carry, and that keep it the same game. These are its limits:"
            }
            Self::Playtests => {
                "The games that people played, here or at a real table: the pace, the fun, and which bot they play like."
            }
        }
    }

    pub(super) fn button(self) -> &'static str {
        match self {
            Self::Brief => "Make the brief",
            Self::Edition => "Find an edition",
            _ => "Find out",
        }
    }

    fn study(self, has_own_rules: bool) -> &'static str {
        match self {
            Self::Change => "sweep",
            Self::Brief if has_own_rules => "sweep",
            Self::Fair | Self::Brief => "balance",
            Self::Why => "diagnose",
            Self::Edition => "rebalance",
            Self::Playtests => "playtests",
        }
    }

    /// A word for the name of its run's folder.
    pub(super) fn topic(self, choices: &Choices) -> String {
        let name = if self == Self::Playtests { GAMES } else { choices.rules() };
        name.chars().map(|it| if it.is_alphanumeric() { it } else { '-' }).take(40).collect()
    }

    /// Its command line. `rules` is the chosen file, or none for the printed game.
    pub(super) fn words(
        self,
        app: &App,
        choices: &Choices,
        rules: Option<TomlFile>,
    ) -> Result<Vec<String>> {
        let file = rules.map(|file| file.word());
        let (study, sheet) = (self.study(file.is_some()), choices.get("sheet"));
        let mut words = vec![study.to_owned()];
        let mut add = |more: &[&str]| words.extend(more.iter().map(|&word| word.to_owned()));
        match (study, &file) {
            ("playtests", _) if sheets(app).iter().any(|it| it == sheet) => {
                add(&[&toml_files::word(sheet.as_ref())])
            }
            ("playtests", _) if app.room.ids().is_empty() => {
                return Err(Refusal::bad_input(
                    "Nobody has played here yet. For games at a real table, type the kit's form into a spreadsheet, and save it in this folder.",
                ));
            }
            ("playtests", _) => add(&[GAMES]),
            ("sweep", None) => {
                return Err(Refusal::bad_input(
                    "Choose rules of your own above, or make some under Rules.",
                ));
            }
            ("sweep", Some(file)) => add(&["--variant", file]),
            (_, Some(file)) => add(&["--rules", file]),
            (_, None) => {}
        }
        if let Some(players) =
            PlayerCount::ALL.into_iter().find(|it| it.to_string() == choices.get("players"))
        {
            add(&["--players", &players.to_string()]);
        }
        if let Some(judge) = judge(app, choices.get("judge"))? {
            add(&["--bot", &judge]);
        }
        match (self, choices.get("size") == "rough") {
            (Self::Edition, true) => {
                add(&["--printable", "--search-games", "500", "--learn", "0", "--games", "2k"])
            }
            (Self::Edition, false) => add(&["--printable"]),
            (_, true) => add(&["--games", "2k"]),
            (_, false) => {}
        }
        if self == Self::Edition {
            words.extend(limits(app, choices)?);
        }
        Ok(words)
    }
}

/// The names of the spreadsheets that lie directly in the folder.
pub(super) fn sheets(app: &App) -> Vec<String> {
    let entries = std::fs::read_dir(&app.folder).into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_file()));
    let is_sheet = |name: &String| {
        !name.starts_with(['.', '~'])
            && [".csv", ".xlsx", ".ods"].iter().any(|it| name.to_lowercase().ends_with(it))
    };
    let mut names =
        Vec::from_iter(files.flat_map(|it| it.file_name().into_string()).filter(is_sheet));
    names.sort();
    names
}

/// The spec of the chosen judge, or none for the panel.
fn judge(app: &App, chosen: &str) -> Result<Option<String>> {
    let file =
        chosen.strip_prefix("file:").map(|name| TomlFile::named(app, name)).transpose()?.flatten();
    match file.filter(|file| app.library.is_bot_file(&file.path)) {
        Some(file) => Ok(Some(file.word())),
        None if chosen.is_empty() => Ok(None),
        None if JUDGES.contains(&chosen) => Ok(Some(chosen.to_owned())),
        None => Err(Refusal::bad_input("That is no built-in bot, and no bot file of this folder.")),
    }
}

fn limits(app: &App, choices: &Choices) -> Result<Vec<String>> {
    let mut flags = Vec::new();
    for (statistic, _) in app.library.usual_limits() {
        let least = choices.number(&statistic.to_string())?;
        flags
            .extend(least.map(|percent| {
                ["--keep".to_owned(), format!("{statistic}>={}x", percent / 100.0)]
            }));
    }
    for statistic in EXTRA_LIMITS {
        let most = choices.number(&statistic.to_string())?;
        flags.extend(most.map(|percent| ["--keep".to_owned(), format!("{statistic}<={percent}%")]));
    }
    if !choices.get("minutes").is_empty() {
        let range =
            choices.get("minutes").replace("..", "-").replace(['–', '—'], "-").replace("to", "-");
        let ends = range
            .split_once('-')
            .ok_or_else(|| Refusal::bad_input("Give the length as a range, such as 45-75."))?;
        flags.push(["--minutes".to_owned(), format!("{}..{}", number(ends.0)?, number(ends.1)?)]);
    }
    flags.extend(
        choices.number("changes")?.map(|most| ["--max-changes".to_owned(), most.to_string()]),
    );
    Ok(flags.concat())
}
