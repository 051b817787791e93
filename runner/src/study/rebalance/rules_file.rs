//! `rules.toml`: the user's rules with the changes that were found.

use std::fmt::Write;

use capone_engine::{Key, PlayerCount, Settings};

use super::design::RebalanceDesign;
use super::levers::Changes;

pub(super) const NAME: &str = "rules.toml";

/// The file's text, with these changes at each player count.
pub(super) fn text(
    design: &RebalanceDesign,
    found: &[(PlayerCount, Changes)],
    is_done: bool,
) -> Option<String> {
    let caveat = if is_done {
        ""
    } else if found.iter().all(|(_, changes)| changes.is_empty()) {
        "# The run is not finished. It has found no better rules, so these are your own.\n"
    } else {
        "# The run is not finished. These are the best rules so far, not yet confirmed.\n"
    };
    let at = |players| {
        found.iter().find(|it| it.0 == players).map(|it| it.1.clone()).unwrap_or_default()
    };
    let all = PlayerCount::ALL.into_iter().map(|players| design.settings(players, &at(players)));
    let all = all.collect::<Option<Vec<_>>>()?;
    Some(caveat.to_owned() + &write(&all, |it, key| at(it.players()).contains_key(key.name)))
}

/// A rules file that gives exactly these settings, which are for 3 to 6 players.
/// `found` says whether the search set a key at a player count.
fn write(all: &[Settings], found: impl Fn(&Settings, &Key) -> bool) -> String {
    let mut text = "# Written by `capone rebalance`. Use it with --rules, in place of the rules that you gave.\nformat = 1\n".to_owned();
    let keys = Settings::keys_of(all);
    // A key is written once for all player counts only if they share a value that is not the
    // standard one. Writing the standard value would erase the standard exceptions, and draw a
    // warning.
    let is_plain = |key: &Key| {
        let value = all[0].get(key);
        *value != key.plain_standard()
            && all.iter().all(|settings| settings.has(key) && settings.get(key) == value)
    };
    let mut section = |heading: String, settings: &Settings, keys: Vec<&Key>| {
        if !keys.is_empty() {
            text += &heading;
        }
        for key in keys {
            let remark = if found(settings, key) { " # found by the search" } else { "" };
            let _ = writeln!(text, "{key} = {}{remark}", settings.get(key).to_toml());
        }
    };
    section("\n".to_owned(), &all[0], keys.iter().copied().filter(|key| is_plain(key)).collect());
    for settings in all {
        let keys = keys.iter().copied().filter(|key| !is_plain(key) && settings.has_changed(key));
        section(format!("\n[players.{}]\n", settings.players()), settings, keys.collect());
    }
    text
}
