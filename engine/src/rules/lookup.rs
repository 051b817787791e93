//! Finding keys among all that are declared.

use super::{ItemKind, KEYS, Key, KeyError, Value};
use crate::names;

impl Key {
    /// The key that `typed` names.
    pub fn find(typed: &str) -> Result<&'static Self, KeyError> {
        if let Some(exact) = KEYS.iter().find(|key| key.name == typed) {
            return Ok(exact);
        }
        let folded = names::fold(typed);
        let (section, rest) = folded.split_once('.').unwrap_or((&folded, ""));
        if let Some(kind) = ItemKind::ALL.into_iter().find(|kind| kind.section() == section) {
            let has_name = folded != section;
            return if has_name { kind.find_key(rest) } else { Err(KeyError::NoItemName { kind }) };
        }
        names::find("rule key", typed, KEYS).map_err(|unknown| match meant_kind(section, rest) {
            Some(kind) => KeyError::WrongSection {
                typed: names::excerpt(typed),
                meant: names::excerpt(format!("{}.{rest}", kind.section())),
            },
            None => KeyError::Unknown(unknown),
        })
    }
}

/// The kind of item that a key under a misnamed section is probably about.
fn meant_kind(section: &str, rest: &str) -> Option<ItemKind> {
    // `family` is a section too, whose own keys can be misspelt.
    let family_keys = || KEYS.iter().filter_map(|key| key.name.strip_prefix("family."));
    match section {
        _ if rest.is_empty() => None,
        "card" => Some(ItemKind::Card),
        "houses" | "house_rule" | "house_rules" => Some(ItemKind::HouseRule),
        "family" if rest.contains('.') || names::similar(rest, family_keys()).is_none() => {
            Some(ItemKind::Family)
        }
        _ => None,
    }
}

/// Another plausible reading of the printed game.
#[derive(Clone, Debug)]
pub struct Assumption {
    /// The key, or the group of keys, that it is about.
    pub topic: &'static str,
    /// The values that it tries.
    pub changes: Vec<(&'static Key, Value)>,
}

/// Every alternative to an uncertain standard value.
pub fn assumptions() -> Vec<Assumption> {
    let groups = KEYS.chunk_by(|a, b| a.group == b.group);
    let each_alternative = |keys: &'static [Key]| {
        (0..keys[0].alternatives.len()).map(move |which| Assumption {
            topic: keys[0].group,
            changes: keys.iter().map(|key| (key, key.declared(key.alternatives[which]))).collect(),
        })
    };
    groups.flat_map(each_alternative).collect()
}
