//! The printed game, as against a user's rules.

use capone_engine::{Key, Settings, Source};
use serde_json::{Map, Value as Json};

/// The name of the variant that plays the printed game, in a run whose own rules are others.
pub(crate) const VARIANT: &str = "printed";

/// The changes that lead from `own` back to the standard rules.
pub(crate) fn to_standard(own: &Settings) -> Map<String, Json> {
    Settings::standard(own.players()).differences(own)
}

/// The changes that lead from `own` back to the printed game. A value that we only assume stays as
/// the user gave it, since an owner of the box knows it better.
pub(crate) fn changes(own: &Settings) -> Map<String, Json> {
    let mut changes = to_standard(own);
    changes.retain(|key, _| Key::find(key).is_ok_and(|key| key.source != Source::Assumed));
    changes
}
