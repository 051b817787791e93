//! House rules, through the commands that a designer uses.

use crate::support::{Row, Scratch};

const EARLY_BIRD: &str = "[house.early_bird]\nwhen = \"stake\"\nrounds = [1]\npercent = 60%\n";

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
        "With 3 players, under the house rule “Early bird”, whenever a family makes a stake with \
         its first card of the year, the bank pays it 90%",
    ] {
        assert!(text.contains(expected), "`{expected}` in {text}");
    }
    scratch.ok("run --games 300 --out plain");
    scratch.ok("run --games 300 --out off --rules early.toml --set house.early_bird=false");
    assert_eq!(scratch.read("plain/seat_win_rates.csv"), scratch.read("off/seat_win_rates.csv"));
}

#[test]
fn a_misspelt_name_is_refused_and_changes_no_game_unseen() {
    let scratch = scratch();
    scratch.write(
        "rossi.toml",
        "[families.rossi]\n[families.rosso]\ncash = 1000\n[families.zappajone]\n",
    );
    let run = "run --games 10 --rules early.toml --rules rossi.toml";
    scratch.refuses(&format!("{run} --set house.earlybird=false"), &["did you mean `early_bird`"]);
    scratch
        .refuses(&format!("{run} --set families.zapajone.cash=5k"), &["did you mean `zappajone`"]);
    scratch
        .refuses("sweep --rules rossi.toml --vary families.zapajone.cash=0,5k", &["did you mean"]);
    scratch.ok(&format!("{run} --set families.zapajone.cash=5k --set families.zapajone=true"));
}

#[test]
fn what_is_switched_off_keeps_its_values_and_a_family_takes_its_powers_with_it() {
    let scratch = scratch();
    scratch.write(
        "off.toml",
        "[families.rossi]\nlevel = 1\n[house.rent]\nwhen = \"deal\"\nonly = \"rossi\"\ngain = 5000\n\
         [players.3]\nfamilies.rossi = false\n",
    );
    let at_three = |flags: &str| {
        let shown = scratch.ok(&format!("rules show --json --rules off.toml {flags}")).stdout;
        let rules = &shown.parse::<serde_json::Value>().unwrap()["players"]["3"];
        ["families.rossi.level", "house.rent.gain"].map(|key| rules[key]["value"].as_u64())
    };
    assert_eq!(at_three(""), [None, None]);
    assert_eq!(at_three("--set families.rossi.cash=5k --set house.rent.gain=9k"), [None, None]);
    assert_eq!(at_three("--set players.3.families.rossi.cash=5k"), [Some(1), Some(5000)]);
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
        ("[house]\nwhen = \"stake\"", ["bad.toml:2", "house.when", "`[house.NAME]`"]),
        ("[families]\nheirs = [\"don\"]", ["bad.toml:2", "did you mean", "`family.heirs`"]),
        ("[families.rossi]\ncash = \"-50k\"", ["bad.toml:2", "from 0", "use a `cost`"]),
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
    scratch
        .ok(&format!("{sweep} --vary house.early_bird.percent=0..40%:20% --out range"))
        .says("left out 0,");
    assert_eq!(scratch.rows("range/summary.csv").len(), 3);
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
    for expected in ["Under the house rule “Early bird”", "the Rossi family in seat", "heir"] {
        assert!(text.contains(expected), "`{expected}` in {text}");
    }
    assert!(text.matches("“Early bird”").count() > 4 && !text.contains("early_bird"), "{text}");
}
