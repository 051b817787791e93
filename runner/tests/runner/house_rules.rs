//! House rules, through the commands that a designer uses.

use crate::support::{Row, Scratch};

const EARLY_BIRD: &str = "[house.early_bird]\nwhen = \"stake\"\nrounds = [1]\npercent = 60\n";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("early.toml", EARLY_BIRD);
    scratch
}

#[test]
fn a_house_rule_is_shown_layered_and_switched_off_like_any_other_key() {
    let scratch = scratch();
    let flags =
        "--set players.3.house.early_bird.percent=90 --set players.6.house.early_bird=false";
    let text = scratch.output(&format!("rules show --rules early.toml {flags}"));
    for expected in [
        "house.early_bird.percent 60 with 4 and 5 players set by early.toml:4",
        "house.early_bird.when stake with 3, 4 and 5 players set by early.toml:2",
        "With 3 players, “Early bird” (house rule): whenever a family makes a stake with its first \
         card of the year, the bank pays it 90%",
    ] {
        assert!(text.contains(expected), "`{expected}` in {text}");
    }
    scratch.ok("run --games 300 --out plain");
    scratch.ok("run --games 300 --out off --rules early.toml --set house.early_bird=false");
    assert_eq!(scratch.read("plain/seat_win_rates.csv"), scratch.read("off/seat_win_rates.csv"));
}

#[test]
fn senseless_house_rules_and_families_are_refused_with_their_lines() {
    let scratch = scratch();
    for (text, expected) in [
        ("\n[house.idle]", ["bad.toml:2", "`idle`", "has no `when`"]),
        ("[house.idle]\nwhen = \"stake\"", ["bad.toml:2", "has no effect", "`gain`"]),
        ("[house.a]\nwhen = \"discard\"\npercent = 5", ["bad.toml:3", "no value", "`gain`"]),
        (
            "[families.rossi]\n[house.a]\nwhen = \"deal\"\ngain = 5000\nonly = \"rosi\"",
            ["bad.toml:5", "unknown family", "did you mean `rossi`"],
        ),
        ("[families.rossi]\n\nlevel = 10", ["bad.toml:3", "`rossi`", "to 9 or less"]),
        ("[house]\nwhen = \"stake\"", ["bad.toml:2", "house.when", "section"]),
        ("[family.rossi]\ncash = 5000", ["bad.toml:2", "did you mean", "families.rossi.cash"]),
    ] {
        scratch.write("bad.toml", text);
        scratch.refuses("run --rules bad.toml --out refused", &expected);
    }
    assert!(!scratch.has("refused"));
}

#[test]
fn a_sweep_varies_a_house_rule_and_says_it_in_a_rulebooks_words() {
    let scratch = scratch();
    let sweep = "sweep --rules early.toml --bot heuristic --players 4 --games 600";
    let text = scratch.verbose(&format!("{sweep} --vary house.early_bird.percent=150 --out it"));
    assert!(text.contains("the bank pays it 150% of the value of the pieces staked"), "{text}");
    let is_years = |row: &&Row| row.text("metric") == "mean_years";
    let rows = scratch.rows("it/sweep.csv");
    assert!(rows.iter().filter(is_years).nth(1).unwrap().number("diff_high") < 0.0);

    scratch
        .ok(&format!("{sweep} --vary house.early_bird.when --out triggers"))
        .says("left out discard, deal, with which the house rule makes no sense");
    scratch.ok(&format!("{sweep} --vary house.early_bird.rounds=[2],[1,2] --out rounds"));
    assert_eq!(scratch.rows("rounds/summary.csv").len(), 3);
}

#[test]
fn a_diagnosis_finds_a_house_rule_that_favours_a_seat() {
    let scratch = scratch();
    // Seat 3 starts a little poorer than the others, which alone would hardly matter.
    scratch.write(
        "alms.toml",
        "setup.seat_bonus = [1000, 1000, 0]\n[families.rossi]\n\
         [house.alms]\nwhen = \"deal\"\nonly = \"poorest\"\ngain = \"900k\"\n",
    );
    scratch.ok("diagnose --rules alms.toml --bot heuristic --players 3 --games 600 --out it");
    let rows = scratch.rows("it/causes.csv");
    let removed = |change: &str| {
        rows.iter().find(|row| row.text("change") == change).unwrap().number("share_removed")
    };
    assert!(removed("without the house rule “Alms”") > 0.7);
    assert!(removed("without the named families").abs() < 0.1);
}

#[test]
fn a_replay_tells_each_payment_and_each_heir() {
    let scratch = scratch();
    let rules = "--rules early.toml --set family.heirs=don,mama --set families.rossi.cash=5k";
    scratch.ok(&format!("run --players 4 --games 1 --bot greedy --records --out it {rules}"));
    let text = scratch.output("replay it");
    for expected in ["“Early bird” (house rule)", "the Rossi family in seat", "heir"] {
        assert!(text.contains(expected), "`{expected}` in {text}");
    }
    assert!(text.matches("“Early bird”").count() > 4 && !text.contains("early_bird"), "{text}");
}
