//! The rule sets under which each lever's signature is taken, as its key declares them.

use super::keys::{KEYS, item_probes};
use super::{ItemKind, Key};

/// The lever that a key is signed under: the key itself, or for an item's key its whole section.
pub fn lever_of(key: &Key) -> &'static str {
    key.item.map_or(key.name, |item| item.kind.section())
}

/// The rule sets of one lever, each as keys with their values.
pub fn of(lever: &str) -> Vec<Vec<(&'static str, &'static str)>> {
    if let Some(kind) = ItemKind::ALL.into_iter().find(|kind| kind.section() == lever) {
        let changes = |probe: &&'static str| {
            probe.split_whitespace().filter_map(|change| change.split_once('=')).collect()
        };
        return item_probes(kind).iter().map(changes).collect();
    }
    let Some(key) = KEYS.iter().find(|key| key.name == lever) else { return Vec::new() };
    key.probes.iter().map(|&value| [key.probe_context, &[(key.name, value)]].concat()).collect()
}
