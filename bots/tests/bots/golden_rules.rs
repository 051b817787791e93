//! Golden games under a change of each of the printed game's rule keys.
//!
//! `golden_rules.txt` holds a hash of each bot's games under each rule set. Stored runs resume only
//! while it holds, so a column is made again only for a bot that also gets a new signature.

use std::collections::BTreeSet;

use capone_engine::{PlayerCount, Rules};

use crate::arena::Side;
use crate::golden::story;

/// Each bot with its number of games, in the order of the file's columns.
const BOTS: [(&str, u64); 6] = [
    ("random", 4),
    ("random:all_moves=true", 4),
    ("greedy", 8),
    ("heuristic", 8),
    ("heuristic:style=vengeful", 4),
    ("mcts:iterations=16", 1),
];

/// The number of rule keys in release 0.1.0.
const RELEASED_KEYS: usize = 53;

/// One line of the file: `PLAYERS | KEY=VALUE KEY=VALUE | HASH HASH`.
struct Golden {
    players: PlayerCount,
    changes: Vec<(&'static str, &'static str)>,
    hashes: Vec<&'static str>,
}

fn goldens() -> Vec<Golden> {
    let read = |line: &'static str| {
        let [players, changes, hashes] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!("`{line}` has not three parts")
        };
        Golden {
            players: players.trim().parse::<u8>().unwrap().try_into().unwrap(),
            changes: changes.split_whitespace().map(|it| it.split_once('=').unwrap()).collect(),
            hashes: hashes.split_whitespace().collect(),
        }
    };
    include_str!("golden_rules.txt").lines().map(read).collect()
}

/// FNV-1a over the moves of the games, since the standard library's hashes may change.
fn hash_of_games(spec: &str, games: u64, rules: &Rules) -> String {
    let mut side = Side::new(spec, rules);
    let bytes = (0..games).flat_map(|number| story(&mut side, rules, number).into_bytes());
    let hash =
        bytes.fold(0x811c_9dc5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x100_0193));
    format!("{hash:08x}")
}

#[test]
fn every_bot_plays_as_released_under_every_rule_set() {
    let mut changed = Vec::new();
    for Golden { players, changes, hashes } in goldens() {
        let rules = Rules::with(players, &changes).unwrap();
        assert_eq!(hashes.len(), BOTS.len());
        for ((spec, games), released) in BOTS.into_iter().zip(hashes) {
            let now = hash_of_games(spec, games, &rules);
            if now != released {
                changed.push(format!("{spec}, {players} players, {changes:?}: {now}"));
            }
        }
    }
    assert!(changed.is_empty(), "these games have changed:\n{}", changed.join("\n"));
}

/// A change that left all games as they are under the standard rules would guard nothing.
#[test]
fn every_released_key_alters_some_golden_game() {
    let goldens = goldens();
    let mut keys = BTreeSet::new();
    for golden in &goldens {
        if let [(key, _)] = golden.changes[..] {
            let standard =
                goldens.iter().find(|it| it.players == golden.players && it.changes.is_empty());
            assert_ne!(golden.hashes, standard.unwrap().hashes, "{key}");
            keys.insert(key);
        }
    }
    assert_eq!(keys.len(), RELEASED_KEYS);
}
