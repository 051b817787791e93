//! The rules file of an edition: the user's rules with the changes that were found.

use std::fmt::Write;

use capone_engine::{Key, PlayerCount, Settings};

use super::design::{Changes, RebalanceDesign};

/// The file of the first edition.
pub(super) const NAME: &str = "rules.toml";

/// What is known of the rules in a file.
#[derive(Clone, Copy)]
pub(super) enum State {
    Unfinished,
    Measured,
    Rejected,
}

/// The file's text, with these changes at each player count.
pub(super) fn text(
    design: &RebalanceDesign,
    found: &[(PlayerCount, Changes)],
    state: State,
) -> Option<String> {
    let caveat = match state {
        State::Measured => "",
        State::Rejected => {
            "# Not recommended: on fresh deals these rules break a limit, or are less fair.\n"
        }
        State::Unfinished if found.iter().all(|(_, changes)| changes.is_empty()) => {
            "# The run is not finished. It has found no better rules, so these are your own.\n"
        }
        State::Unfinished => {
            "# The run is not finished. These are the best rules so far, not yet confirmed.\n"
        }
    };
    let at = |players| {
        found.iter().find(|it| it.0 == players).map(|it| it.1.clone()).unwrap_or_default()
    };
    let all = PlayerCount::ALL.into_iter().map(|players| design.settings(players, &at(players)));
    let all = all.collect::<Option<Vec<_>>>()?;
    Some(caveat.to_owned() + &write(&all, |players, key| at(players).contains_key(key))?)
}

/// A rules file that gives exactly these settings, which are for 3 to 6 players.
/// `is_found` says whether the search set a key at a player count.
fn write(all: &[Settings], is_found: impl Fn(PlayerCount, &str) -> bool) -> Option<String> {
    let mut text = "# Written by `capone rebalance`. Use it with --rules, in place of the rules that you gave.\nformat = 1\n".to_owned();
    let mut section = |heading: String, lines: Vec<(&Settings, &Key)>| {
        if !lines.is_empty() {
            text += &heading;
        }
        for (settings, key) in lines {
            let remark =
                if is_found(settings.players(), key.name) { " # found by the search" } else { "" };
            let _ = writeln!(text, "{key} = {}{remark}", settings.get(key).to_toml());
        }
    };
    // As in a rulebook, a value that most player counts share stands once, and the others are exceptions.
    let holder = |key: &'static Key| {
        let changed = all.iter().filter(|it| it.has_changed(key));
        let is_usual = |one: &&Settings| {
            2 * changed.clone().filter(|it| it.get(key) == one.get(key)).count() > all.len()
        };
        Some((changed.clone().find(is_usual)?, key))
    };
    let general = Vec::from_iter(Settings::keys_of(all).into_iter().filter_map(holder));
    let values = Changes::from_iter(
        general.iter().map(|(it, key)| (key.to_string(), it.get(key).to_json())),
    );
    section("\n".to_owned(), general);
    for settings in all {
        let exceptions =
            settings.differences(&Settings::from_json(settings.players(), &values).ok()?);
        let lines = exceptions.keys().map(|key| Some((settings, Key::find(key).ok()?)));
        section(format!("\n[players.{}]\n", settings.players()), lines.collect::<Option<_>>()?);
    }
    Some(text)
}
