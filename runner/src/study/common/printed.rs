//! The printed game, as against a user's rules.

use capone_engine::{Key, Settings, Source};
use serde_json::{Map, Value as Json};

/// The name of the variant that plays the printed game, in a run whose own rules are others.
pub(crate) const VARIANT: &str = "printed";

/// The changes that lead from `own` back to the standard rules. A card of one's own is left out of
/// the deck.
pub(crate) fn to_standard(own: &Settings) -> Map<String, Json> {
    undoing(own, |_| true)
}

/// The changes that lead from `own` back to the printed game. A value that we only assume stays as
/// the user gave it, since an owner of the box knows it better.
pub(crate) fn changes(own: &Settings) -> Map<String, Json> {
    undoing(own, |key| key.source != Source::Assumed)
}

fn undoing(own: &Settings, is_undone: fn(&Key) -> bool) -> Map<String, Json> {
    let standard = Settings::standard(own.players());
    let is_count_or_printed = |key: &&Key| key.card.is_none() || key.name.ends_with(".count");
    let keys = own.keys().filter(is_count_or_printed);
    let changed = keys.filter(|key| is_undone(key) && own.get(key) != standard.get(key));
    changed.map(|key| (key.to_string(), standard.get(key).to_json())).collect()
}
