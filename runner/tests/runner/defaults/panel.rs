//! One panel judges the rules, and no bot's weakness is taken for theirs.

use std::collections::BTreeSet;

use serde_json::json;

use super::finding;
use crate::support::Scratch;

const PANEL: [&str; 5] = [
    "heuristic:style=aggressive",
    "heuristic:style=balanced",
    "heuristic:style=cautious",
    "heuristic:style=vengeful",
    "learned",
];

/// Rules that `learned` has never met, and plays worse than `heuristic` does.
const ODD_RULES: &str = "--players 4 --set house.idle.when=discard --set house.idle.gain=200k --set house.idle.rounds=5";

fn column(scratch: &Scratch, file: &str, column: &str) -> Vec<String> {
    let values = scratch.rows(file).into_iter().map(|row| row.text(column).to_owned());
    Vec::from_iter(BTreeSet::from_iter(values))
}

#[test]
fn every_study_of_rules_seats_the_panel() {
    let scratch = Scratch::new();
    for (study, table) in [
        ("balance", "balance"),
        ("sweep --vary invest.goal=3", "balance"),
        ("diagnose", "causes"),
        ("rebalance --search-games 4 --vary invest.goal=9", "balance"),
        ("rebalance --printable --learn 0 --search-games 4 --vary invest.goal=9", "balance"),
    ] {
        let out = scratch.report(&format!("{study} --players 3 --games 12"))["out"].clone();
        let file = format!("{}/{table}.csv", out.as_str().unwrap());
        assert_eq!(column(&scratch, &file, "lineup"), PANEL, "{study}");
    }
    scratch.ok("tournament --players 3 --games 3 --no-matchups --out pool");
    assert!(column(&scratch, "pool/ratings.csv", "bot").contains(&"learned".to_owned()));
    scratch.refuses(
        "sweep --vary setup.start_cash=0..1001k:1k",
        &["at most 1,000", "--bot heuristic"],
    );
}

#[test]
fn by_default_learned_plays_enough_games_to_settle_a_gap_of_two_points() {
    let scratch = Scratch::new();
    scratch.run("balance --time-limit 0.001s --out run");
    let rows = scratch.rows("run/summary.csv");
    let learned: Vec<_> = rows.iter().filter(|row| row.text("lineup") == "learned").collect();
    // The intervals of 90 seats hold together, and that of 3 players is the widest.
    let margin = |games: f64| 3.45 * (2.0 / 9.0 / games).sqrt();
    assert!(
        learned.len() == 4 && learned.iter().all(|row| margin(row.number("games_planned")) < 0.01)
    );
}

#[test]
fn balance_says_who_splits_on_a_seat() {
    let found = Scratch::new().report("balance --players 5 --games 6000");
    let verdict = &found["verdict"][0];
    assert_eq!((&verdict["split"], &verdict["hurt"]), (&json!([1, 5]), &json!([])), "{verdict}");
    finding(
        &found,
        "Players split on seat 1, which is favoured among balanced, cautious and aggressive players and hurt among learned",
    );
}

#[test]
fn skill_is_what_the_best_player_gains() {
    let scratch = Scratch::new();
    let found =
        scratch.report("balance --players 5 --set setup.hand_size=3 --games 1200 --out run");
    finding(&found, "Skill matters");
    let mut rows = scratch.rows("run/metrics.csv");
    rows.retain(|row| row.text("metric") == "skill_gain");
    assert_eq!((rows.len(), rows[0].text("lineup")), (1, "learned + greedy"));
    assert!(rows[0].number("ci_low") > 0.05, "{rows:?}");
}

#[test]
fn a_learned_player_that_cannot_play_the_rules_carries_no_verdict() {
    let scratch = Scratch::new();
    let found = scratch.report(&format!("balance {ODD_RULES} --games 1600 --out run"));
    finding(&found, "`learned` cannot play your rules with 4 players");
    assert_eq!(found["next"], format!("capone balance {ODD_RULES} --learn"));
    assert_eq!(column(&scratch, "run/auditions.csv", "carries_verdict"), ["false"]);
    let rows = scratch.rows("run/balance.csv");
    assert_eq!((rows[4].text("lineup"), rows[4].text("verdict")), ("learned", "undecided"));
    assert!(rows[4].text("reason").contains("cannot play these rules"));
}

#[test]
fn such_a_player_has_no_say_in_a_diagnosis_a_sweep_or_a_search() {
    let scratch = Scratch::new();
    let both = "--bot heuristic --bot learned";
    for (study, size) in [
        (format!("diagnose {ODD_RULES}"), "--games 1600"),
        (format!("sweep {ODD_RULES} --vary setup.start_player=leader"), "--games 1600"),
        (
            format!("rebalance {ODD_RULES} --vary setup.start_player=leader"),
            "--search-games 1600 --games 1600",
        ),
    ] {
        let with = scratch.report(&format!("{study} {size} --bot greedy {both}"));
        let without = scratch.report(&format!("{study} {size} --bot greedy --bot heuristic"));
        finding(&with, "`learned` cannot play");
        assert!(with["next"].as_str().unwrap().ends_with(" --learn"), "{study}");
        assert_eq!(with["headline"], without["headline"], "{study}");
    }
}

#[test]
fn a_learned_player_that_can_play_changed_rules_keeps_its_verdict() {
    let scratch = Scratch::new();
    scratch.ok("balance --bot learned --players 5 --set invest.goal=9 --games 1200 --out run");
    assert_eq!(column(&scratch, "run/auditions.csv", "carries_verdict"), ["true"]);
    assert_eq!(column(&scratch, "run/balance.csv", "verdict"), ["unfair"]);
}

#[test]
fn a_card_that_may_be_exchanged_is_not_blamed_for_a_bots_misplay() {
    let scratch = Scratch::new();
    scratch
        .write("card.toml", "[cards.safe_house]\ncount = 3\naim = \"own_site\"\nshield = true\n");
    scratch.ok("balance --rules card.toml --players 6 --bot heuristic --games 4000 --out run");
    let rows = scratch.rows("run/cards.csv");
    let card = rows.iter().find(|row| row.text("card") == "safe_house").unwrap();
    assert!(card.number("win_rate") > 0.15, "{card:?}");

    // With this weight the heuristic clings to any card that brings money, however little.
    scratch.write("tip.toml", "[cards.tip]\ncount = 8\ngain = 1000\n");
    let bot = "heuristic:redraw=0.05,keep_legal=6,keep_business=-0.1,keep_needed=0";
    let found =
        scratch.report(&format!("balance --rules tip.toml --players 6 --bot {bot} --games 4000"));
    assert!(
        finding(&found, "Your card `tip`").contains("it is misplayed by"),
        "{:#}",
        found["findings"]
    );
}

#[test]
fn rules_under_which_everybody_wins_get_no_verdict_and_no_rank() {
    let scratch = Scratch::new();
    let grid = "--vary 'end.tie_breaks=[],[cash,family]' --vary invest.goal=1,2,10";
    scratch.ok(&format!("sweep --players 4 --bot heuristic {grid} --games 600 --out run"));
    let mut unranked = scratch.rows("run/ranking.csv");
    unranked.retain(|row| row.text("rank").is_empty());
    let unranked = Vec::from_iter(unranked.iter().map(|row| row.text("variant")));
    assert_eq!(unranked, ["end.tie_breaks=[] invest.goal=1", "end.tie_breaks=[] invest.goal=2"]);

    let all_win = "--players 4 --bot heuristic --set end.tie_breaks=[] --games 600";
    scratch.exits(3, &format!("balance {all_win} --set invest.goal=1 --require fair --out one"));
    scratch.ok("report --brief one").prints("Too many games are unfinished or tied");
    scratch.ok(&format!("sweep {all_win} --vary invest.goal=1 --out two"));
    scratch.ok("report --brief two").prints("hardly anybody loses");
}

#[test]
fn games_that_do_not_end_come_first_in_a_verdict() {
    let scratch = Scratch::new();
    for study in ["diagnose", "balance"] {
        let found = scratch.report(&format!(
            "{study} --players 4 --bot heuristic --set setup.max_years=3 --games 200"
        ));
        let headline = found["headline"].as_str().unwrap();
        let first = headline.split(". ").next().unwrap();
        assert!(first.contains("% of the games are unfinished"), "{headline}");
    }
}
