//! Layers of changes, and keys and values as people type them.

use capone_engine::{Change, Layer, PlayerCount, Rules, Settings};
use serde_json::json;

use crate::script::{k, named, players, rules};

fn layer(changes: &str) -> Layer {
    let read = |change: &str| {
        let (key, value) = change.split_once('=').unwrap();
        Change::read(key, &value.into(), "mine.toml:1").unwrap()
    };
    Layer { changes: changes.split_whitespace().map(read).collect() }
}

fn hand_sizes(layers: &[&str]) -> [u8; 4] {
    PlayerCount::ALL.map(|players| {
        let settings =
            layers.iter().fold(Settings::standard(players), |all, one| all.with(&layer(one)));
        Rules::new(settings).unwrap().hand_size()
    })
}

#[test]
fn a_plain_key_changes_every_player_count() {
    assert_eq!(hand_sizes(&[]), [5, 5, 5, 4]);
    assert_eq!(hand_sizes(&["setup.hand_size=6"]), [6; 4]);
    assert_eq!(hand_sizes(&["players.6.setup.hand_size=5"]), [5; 4]);
}

#[test]
fn a_player_count_wins_within_its_layer_and_a_later_layer_over_all() {
    let (plain, for_four) = ("setup.hand_size=6", "players.4.setup.hand_size=2");
    assert_eq!(hand_sizes(&[&format!("{plain} {for_four}")]), [6, 2, 6, 6]);
    assert_eq!(hand_sizes(&[&format!("{for_four} {plain}")]), [6, 2, 6, 6]);
    assert_eq!(hand_sizes(&[plain, for_four]), [6, 2, 6, 6]);
    assert_eq!(hand_sizes(&[for_four, plain]), [6; 4]);
    assert_eq!(hand_sizes(&[plain, "invest.goal=3"]), [6; 4]);
}

#[test]
fn repeating_a_standard_value_over_an_exception_gets_a_warning() {
    let warnings = |changes| layer(changes).erased_exceptions(&PlayerCount::ALL);
    let [warning] = &warnings("setup.hand_size=5")[..] else { panic!("one warning is due") };
    assert!(warning.starts_with("mine.toml:1") && warning.contains("players.6.setup.hand_size"));
    assert!(warnings("illegal.cards_per_business=4")[0].contains("3-player"));
    for meant in [
        "setup.hand_size=6",
        "invest.goal=10",
        "players.6.setup.hand_size=5",
        "setup.hand_size=5 players.6.setup.hand_size=4",
    ] {
        assert_eq!(warnings(meant), [""; 0], "{meant}");
    }
    assert_eq!(layer("setup.hand_size=5").erased_exceptions(&[players(4)]), [""; 0]);
}

#[test]
fn keys_and_words_are_read_in_any_case_and_with_hyphens() {
    let typed = "Setup.Start-Cash=$250,000 PLAYERS.4.actions.REACH=Anywhere bodyguards.earn=FALSE \
                 illegal.closed=[Night-Club]";
    let rules = rules(4, typed);
    assert_eq!(rules.start_cash(1.try_into().unwrap()), k(250));
    assert!(rules.reach_anywhere() && rules.sites_of(named("night_club")).is_empty());
    assert_eq!(rules.bodyguard_earnings(), k(0));
}

#[test]
fn a_mistake_is_named_with_its_place_and_a_remedy() {
    for (key, value, advice) in [
        ("setup.hand_sise", json!(5), "did you mean `setup.hand_size`"),
        ("goal", json!(5), "did you mean `invest.goal`"),
        ("players.7.invest.goal", json!(5), "players.3, .4, .5 or .6"),
        ("setup.hand_size", json!(9), "from 1 to 8"),
        ("setup.start_cash", json!(100.000), "write a hundred thousand as 100000"),
        ("setup.start_cash", json!(1500), "whole thousands"),
        ("setup.start_player", json!("rotat"), "did you mean `rotate`"),
        ("illegal.closed", json!(["casinos"]), "did you mean `casino`"),
    ] {
        let error = Change::read(key, &value, "mine.toml:7").unwrap_err().to_string();
        assert!(error.starts_with("mine.toml:7: ") && error.contains(advice), "{error}");
    }
}
