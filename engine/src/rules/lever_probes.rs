//! The rule sets under which each lever's signature is taken, as its key declares them.

use super::keys::{CARD_PROBES, KEYS};

/// The name under which all cards of one's own are signed.
pub const OWN_CARDS: &str = "cards";

/// The rule sets of one lever, each as keys with their values.
pub fn of(lever: &str) -> Vec<Vec<(&'static str, &'static str)>> {
    if lever == OWN_CARDS {
        let changes = |probe: &&'static str| {
            probe.split_whitespace().filter_map(|change| change.split_once('=')).collect()
        };
        return CARD_PROBES.iter().map(changes).collect();
    }
    let Some(key) = KEYS.iter().find(|key| key.name == lever) else { return Vec::new() };
    key.probes.iter().map(|&value| [key.probe_context, &[(key.name, value)]].concat()).collect()
}
