//! Finding keys among all that are declared.

use super::{KEYS, Key, KeyError, Value, own_keys};
use crate::names;

impl Key {
    /// The key that `typed` names.
    pub fn find(typed: &str) -> Result<&'static Self, KeyError> {
        let folded = names::fold(typed);
        if let Some(rest) = folded.strip_prefix(own_keys::SECTION) {
            return own_keys::find(rest);
        } else if let Some(rest) = folded.strip_prefix("card.") {
            let (typed, rest) = (names::excerpt(typed), names::excerpt(rest));
            return Err(KeyError::SingularSection { typed, rest });
        }
        let exact = KEYS.iter().find(|key| key.name == typed);
        exact.map_or_else(|| names::find("rule key", typed, KEYS).map_err(KeyError::Unknown), Ok)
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
