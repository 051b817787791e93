//! The rules in force, with where each value comes from.

use capone_engine::{Key, Settings, Source, Value};
use capone_reports::export::terminal;
use capone_reports::report::Overview;
use capone_reports::story::phrase;
use capone_reports::{rulebook, words};
use serde_json::{Map, Value as Json, json};

use crate::input::rules::Rulebook;

const SOURCES: &str = "Sources: `sheet` is the German short rules, `published` a review or \
                       translation (docs/rules.md lists them), and `ours` a lever of the \
                       simulator whose default plays the printed game. `capone rules init` \
                       explains every key.";

pub(super) fn text(book: &Rulebook, rules: &[Settings]) -> String {
    let counts = words::list(rules.iter().map(Settings::players));
    let mut table =
        Overview::new(format!("The rules for {counts} players"), ["key", "value", "source"]);
    let mut assumed = 0;
    for key in Settings::keys_of(rules) {
        let place = |at: &Settings| book.origin(at.players(), key).map(|change| &change.place);
        // A house rule or a family may be there at some player counts alone.
        let with_key = rules.iter().filter(|at| *at.get(key) != Value::Unset);
        let groups = words::groups(with_key, |at| (phrase::value(at.get(key)), place(at)));
        let guessed = key.source == Source::Assumed && rules.iter().any(|at| place(at).is_none());
        assumed += u64::from(guessed);
        for ((value, place), those) in &groups {
            let counts = words::list(those.iter().map(|at| at.players()));
            let value = if those.len() < rules.len() {
                format!("{value} with {counts} players")
            } else {
                value.clone()
            };
            let source = place.map_or(key.source.to_string(), |place| format!("set by {place}"));
            table.rows.push(vec![key.to_string(), value, source]);
        }
    }
    let guesses = format!(
        "{} marked `assumed`: where no source gives a value, we have guessed it. If you own the \
         box, correct our guesses in a rules file.",
        words::counted(assumed, "value")
    );
    let notes = [(assumed > 0).then_some(guesses.as_str()), Some(SOURCES)];
    let notes: String =
        notes.into_iter().flatten().map(|note| terminal::wrapped(note, "")).collect();
    format!("{}{}\n{notes}", terminal::overview(&table), as_a_rulebook(rules))
}

/// The changes in a rulebook's words, after a blank line; nothing for the standard rules.
pub(super) fn as_a_rulebook(rules: &[Settings]) -> String {
    let sentences = rulebook::changes_to_standard(rules);
    match String::from_iter(sentences.iter().map(|it| terminal::wrapped(it, "  * "))) {
        list if list.is_empty() => list,
        list => format!("\nA rulebook would say:\n{list}"),
    }
}

/// The same as JSON: by player count, then by key.
pub(super) fn json(book: &Rulebook, rules: &[Settings]) -> String {
    let entry = |at: &Settings, key: &Key| {
        let entry = json!({
            "value": at.get(key).to_json(),
            "standard": key.standard(at.players()).to_json(),
            "source": key.source.to_string(),
            "set_by": book.origin(at.players(), key).map(|change| &change.place),
        });
        (key.to_string(), entry)
    };
    let each =
        |at: &Settings| (at.players().to_string(), at.keys().map(|key| entry(at, key)).collect());
    let players: Map<String, Json> = rules.iter().map(each).collect();
    format!("{:#}\n", json!({"format": 1, "players": players}))
}
