//! A quick version of the ladder in docs/bots.md. The search gets a fraction of its iterations here.

use capone_engine::{PlayerCount, Rules};

use crate::arena::{fair_shares, four_players};

fn assert_beats(hero: &str, field: &str, rules: &Rules, games: u64, least: f64) {
    let ratio = fair_shares(hero, field, rules, games, least);
    println!("{hero} against {field}: {ratio:.2} under {rules:?}");
    assert!(ratio >= least, "{hero} has {ratio:.2} fair shares against {field} under {rules:?}");
}

#[test]
fn greedy_beats_random_and_the_heuristic_beats_greedy() {
    for players in PlayerCount::ALL {
        let least = if players == PlayerCount::THREE { 1.7 } else { 2.0 };
        assert_beats("greedy", "random", &Rules::standard(players), 10_000, least);
        assert_beats("heuristic", "greedy", &Rules::standard(players), 3_000, least);
    }
}

#[test]
fn the_search_beats_the_heuristic() {
    assert_beats("mcts:iterations=60", "heuristic", &Rules::standard(PlayerCount::THREE), 300, 1.3);
    // One seat of six has the least say, so it takes more of both to show.
    assert_beats("mcts:iterations=200", "heuristic", &Rules::standard(PlayerCount::SIX), 900, 1.25);
}

#[test]
fn the_search_copes_with_players_unlike_its_model() {
    let fields = [("random", 40, 3.0), ("greedy", 40, 3.0), ("heuristic:style=vengeful", 320, 1.2)];
    for (field, games, least) in fields {
        assert_beats("mcts:iterations=60", field, &four_players(), games, least);
    }
}

#[test]
fn the_order_holds_under_other_rules() {
    let mut all = vec![Rules::with(PlayerCount::FOUR, &[("invest.goal", "20")]).unwrap()];
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/rules");
    for file in std::fs::read_dir(examples).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let mut changes = Vec::new();
        flatten("", &toml::Value::Table(text.parse().unwrap()), &mut changes);
        changes.retain(|(key, _)| !key.starts_with("players."));
        let changes: Vec<_> = changes.iter().map(|(key, value)| (&**key, &**value)).collect();
        all.push(Rules::with(PlayerCount::FOUR, &changes).unwrap());
    }
    assert!(all.len() > 3);
    for rules in &all {
        assert_beats("greedy", "random", rules, 2_000, 1.1);
        assert_beats("heuristic", "greedy", rules, 1_000, 1.3);
        assert_beats("mcts:iterations=60", "heuristic", rules, 400, 1.1);
    }
}

/// Lists a rules file's values by dotted key.
fn flatten(key: &str, value: &toml::Value, changes: &mut Vec<(String, String)>) {
    match value {
        // An empty section declares a family.
        toml::Value::Table(table) if table.is_empty() => changes.push((key.into(), "true".into())),
        toml::Value::Table(table) => table.iter().for_each(|(name, value)| {
            flatten(format!("{key}.{name}").trim_start_matches('.'), value, changes);
        }),
        toml::Value::String(text) => changes.push((key.to_owned(), text.clone())),
        _ => changes.push((key.to_owned(), value.to_string())),
    }
}
