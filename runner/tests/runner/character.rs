//! The chances of winning, and the metrics of a game's character.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::support::{Row, Scratch, one_line};

const OF_CHANCES: [&str; 4] =
    ["settled_share", "hopeless_share", "comeback_share", "kingmaker_share"];
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/rules");

/// The rows of `metrics.csv` for the base variant, by metric. The run has one table.
fn metrics(scratch: &Scratch, run: &str) -> BTreeMap<String, Row> {
    let rows = scratch.rows(&format!("{run}/metrics.csv")).into_iter();
    rows.filter(|row| row.text("variant") == "base")
        .map(|row| (row.text("metric").to_owned(), row))
        .collect()
}

#[test]
fn the_counted_metrics_agree_with_the_records() {
    let scratch = Scratch::new();
    scratch
        .ok("balance --bot heuristic:style=aggressive --players 4 --games 300 --records --out run");
    let records = scratch.read("run/records.jsonl");
    let mut sums = BTreeMap::<&str, [f64; 2]>::new();
    let mut add = |metric, x: f64, y: f64| {
        let sum = sums.entry(metric).or_default();
        *sum = [sum[0] + x, sum[1] + y];
    };
    let list = |json: &Json| json.as_array().unwrap().clone();
    for game in records.lines().map(|line| line.parse::<Json>().unwrap()) {
        let (years, winners) = (list(&game["years"]), list(&game["winners"]));
        let end = list(&years.last().unwrap()["standings"]);
        add("outright_share", (end.iter().filter(|it| it["level"] == 10).count() == 1).into(), 1.0);
        add(
            "killings",
            end.iter().map(|it| 8 - list(&it["alive"]).len()).sum::<usize>() as f64,
            1.0,
        );
        for year in &years {
            let turns = list(&year["moves"]).into_iter().filter(|mv| mv.get("card").is_some());
            for (turn, mv) in turns.enumerate() {
                add("discard_share", (mv["move"] == "discard").into(), 1.0);
                add(
                    "first_round_stake_share",
                    (turn < 4 && mv["move"] == "stake").into(),
                    (turn < 4).into(),
                );
            }
        }
        for (family, seat) in list(&years[0]["standings"]).iter().zip(1..) {
            if !list(&family["alive"]).contains(&"don".into()) {
                add(
                    "early_don_loss_win_rate",
                    f64::from(winners.contains(&seat.into())) / winners.len() as f64,
                    1.0,
                );
            }
        }
    }
    let measured = metrics(&scratch, "run");
    assert_eq!(sums.len(), 5);
    for (metric, [x, y]) in sums {
        let row = &measured[metric];
        assert!(x > 0.0 && (row.number("value") - x / y).abs() < 1e-6, "{metric}: {row:?}");
        assert!(row.number("ci_low") < x / y && x / y < row.number("ci_high"), "{metric}");
    }
}

#[test]
fn killings_count_members_whom_an_heir_replaces_and_a_fixed_length_has_no_race() {
    let scratch = Scratch::new();
    let heirs = "don,mama,right_hand,collector,lawyer,accountant,secretary,novice";
    let rules = format!("--set family.heirs={heirs} --set end.after_years=2 --set invest.goal=30");
    scratch.ok(&format!("balance --bot heuristic --players 3 --games 100 {rules} --out run"));
    let value = |metric: &str| metrics(&scratch, "run")[metric].number("value");
    assert!(value("killings") > 3.0);
    assert_eq!([value("members_lost"), value("outright_share")], [0.0, 0.0]);
}

#[test]
fn a_game_that_is_won_before_it_begins_is_settled_and_hopeless_throughout() {
    let scratch = Scratch::new();
    scratch
        .ok("balance --bot heuristic --players 4 --games 800 --set setup.seat_bonus=5M --out run");
    let measured = metrics(&scratch, "run");
    assert_eq!(OF_CHANCES.map(|metric| measured[metric].number("value")), [1.0, 0.75, 0.0, 0.0]);
    // Only 200 games were followed, and the interval must not claim all 800.
    assert!(measured["comeback_share"].number("ci_high") > 0.015);
}

#[test]
fn a_game_that_the_last_seat_always_wins_by_its_tie_break_is_seen_through() {
    let scratch = Scratch::new();
    let rules =
        "--set setup.start_cash=1M --set end.tie_breaks=last --set actions.protection.cards=0";
    scratch.ok(&format!("balance --bot greedy --players 5 --games 3000 {rules} --out run"));
    let sharpness = &scratch.rows("run/sharpness.csv")[0];
    assert!(
        sharpness.number("log_loss") < 0.1 && sharpness.number("wealth_log_loss") > 1.0,
        "{sharpness:?}"
    );
    assert!(metrics(&scratch, "run")["settled_share"].number("value") > 0.95);
}

/// The mean gap of each table, worked out anew from `calibration.csv`.
fn mean_gaps(scratch: &Scratch, run: &str) -> BTreeMap<String, f64> {
    let mut sums = BTreeMap::<String, [f64; 2]>::new();
    for row in scratch.rows(&format!("{run}/calibration.csv")) {
        let (positions, chance) = (row.number("positions"), row.number("mean_chance"));
        assert!((row.number("chance_from")..=row.number("chance_to")).contains(&chance), "{row:?}");
        let table = ["variant", "players", "lineup"].map(|it| row.text(it)).join(" ");
        let sum = sums.entry(table).or_default();
        *sum = [sum[0] + positions * (chance - row.number("win_rate")).abs(), sum[1] + positions];
    }
    sums.into_iter().map(|(table, [gaps, positions])| (table, gaps / positions)).collect()
}

#[test]
fn the_chances_are_true_and_sharp_for_the_panel_under_every_example_and_a_head_start() {
    let scratch = Scratch::new();
    scratch.write("head-start.toml", "setup.seat_level = [7]");
    let examples = std::fs::read_dir(EXAMPLES).unwrap().map(|file| file.unwrap().path());
    let variants: String =
        examples.map(|path| format!("--variant '{}' ", path.display())).collect();
    scratch.ok(&format!(
        "sweep {variants} --variant head-start.toml --players 4 --games 4000 --out run"
    ));
    let (gaps, sharpness) = (mean_gaps(&scratch, "run"), scratch.rows("run/sharpness.csv"));
    assert!(gaps.len() >= 55 && gaps.len() == sharpness.len());
    assert!(gaps.values().all(|&gap| gap <= 0.03), "{gaps:?}");
    for row in sharpness {
        assert!(
            row.number("log_loss") < row.number("wealth_log_loss") && row.text("doubt").is_empty(),
            "{row:?}"
        );
    }
}

#[test]
fn metrics_that_rest_on_untested_chances_are_empty_with_the_reason() {
    let scratch = Scratch::new();
    for (run, flags, reason) in [
        ("few", "--games 100", "the games are too few"),
        ("endless", "--games 900 --set setup.max_years=3", "unfinished or tied"),
    ] {
        let told =
            scratch.verbose(&format!("balance --bot heuristic --players 4 {flags} --out {run}"));
        assert!(told.contains("kingmakers are not given") && told.contains(reason), "{told}");
        assert!(scratch.rows(&format!("{run}/sharpness.csv"))[0].text("doubt").contains(reason));
        let measured = metrics(&scratch, run);
        assert_eq!(OF_CHANCES.map(|metric| measured[metric].text("value")), [""; 4]);
        assert!(measured["killings"].number("value") > 0.0);
    }
}

#[test]
fn threads_shards_and_resumes_give_the_same_chances() {
    let scratch = Scratch::new();
    let sweep = "sweep --bot greedy --bot heuristic --mixed --players 3 --set invest.goal=3 --vary invest.price=90k";
    scratch.ok(&format!("{sweep} --games 1700 --threads 1 --out whole"));
    assert!(scratch.rows("whole/sharpness.csv").iter().all(|row| row.number("games") > 500.0));
    scratch.ok(&format!("{sweep} --games 451 --threads 5 --out grown"));
    scratch.ok("resume grown --games 1700 --threads 3");
    scratch.assert_same_results("grown", "whole");
    for part in 1..=3 {
        scratch.ok(&format!("{sweep} --games 1700 --shard {part}/3 --out part-{part}"));
    }
    scratch.ok("merge part-1 part-2 part-3 --out merged");
    scratch.assert_same_results("merged", "whole");
}

#[test]
fn a_step_that_was_begun_with_other_measures_is_played_again() {
    let scratch = Scratch::new();
    let balance = "balance --bot greedy --players 3";
    scratch.ok(&format!("{balance} --games 20 --out whole"));
    scratch.ok(&format!("{balance} --games 8 --out older"));
    scratch.edit_checkpoint("older", |body| {
        let deal = serde_json::json!({"played": true, "scores": [{"x": 1, "y": 1}], "lengths": [3], "table": 0, "wins": [0, 0, 0, 0, 0, 0]});
        body["progress"]["begun"] = serde_json::json!({"games": 1, "deals": [deal], "rows": "", "records": ""});
    });
    scratch.ok("resume older --games 20");
    scratch.assert_same_results("older", "whole");
}

#[test]
fn summaries_and_the_brief_tell_the_character() {
    let scratch = Scratch::new();
    let told = scratch.output("balance --bot heuristic --players 4 --games 2k --out one");
    let killings = metrics(&scratch, "one")["killings"].number("value");
    for words in [
        "The race: ",
        &format!("{killings:.0} killings"),
        "The waiting: ",
        "Hopeless turns: ",
        "The skill: ",
    ] {
        assert!(told.contains(words), "{words}: {told}");
    }

    let told = scratch.output(
        "sweep --bot heuristic --players 4 --games 2k --vary actions.offer.cards=0 --out two",
    );
    assert!(told.contains("outright killings discards hopeless skill"), "{told}");
    let ranking = scratch.rows("two/ranking.csv");
    let of =
        |is_base| ranking.iter().find(|row| (row.text("variant") == "base") == is_base).unwrap();
    assert_eq!(of(true).number("killings"), killings);
    assert!(of(false).number("killings") < killings / 2.0);
    scratch.ok("report --brief two");
    let brief = one_line(&scratch.read("two/brief.html"));
    assert!(brief.contains("fewer members are killed") && brief.contains("Killings in a game"));
}
