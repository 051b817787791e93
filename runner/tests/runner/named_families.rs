//! Named families: `families.csv`, and the verdicts on them.

use serde_json::json;

use crate::support::Scratch;

/// The Rossis have a head start that no seat's advantage comes near.
const HEAD_START: &str = "[families.rossi]\nlevel = 3\n\n[families.neri]\n";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("rossi.toml", HEAD_START);
    scratch
}

#[test]
fn a_run_counts_each_familys_games_and_wins() {
    let scratch = scratch();
    let text = scratch.output("run --rules rossi.toml --players 4 --games 400 --records --out it");
    assert!(text.contains("The families are not equal: with 4 players the Rossi family wins"));
    let header = "variant,players,lineup,family,games,win_rate,ci_low,ci_high,fair_share\n";
    assert!(scratch.read("it/families.csv").starts_with(header));

    let records = scratch.read("it/records.jsonl");
    let records =
        Vec::from_iter(records.lines().map(|it| it.parse::<serde_json::Value>().unwrap()));
    let rows = scratch.rows("it/families.csv");
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row.text("family"))),
        ["neri", "rossi", "plain"]
    );
    for (row, games) in rows.iter().zip([400.0, 400.0, 800.0]) {
        let wins = records.iter().map(|record| {
            let winners = record["winners"].as_array().unwrap();
            let families =
                winners.iter().map(|seat| &record["families"][seat.as_u64().unwrap() as usize - 1]);
            families.filter(|&name| name == row.text("family")).count() as f64
                / winners.len() as f64
        });
        assert_eq!(row.number("games"), games);
        assert!((row.number("win_rate") - wins.sum::<f64>() / games).abs() < 1e-4);
    }

    scratch.ok("run --players 4 --games 10 --out plain");
    assert!(!scratch.has("plain/families.csv"));
}

#[test]
fn threads_and_a_resume_change_no_byte() {
    let scratch = scratch();
    scratch.ok("run --rules rossi.toml --games 600 --threads 1 --out whole");
    scratch.ok("run --rules rossi.toml --games 250 --threads 2 --out parts");
    scratch.ok("resume parts --games 600");
    assert_eq!(scratch.read("whole/families.csv"), scratch.read("parts/families.csv"));
}

#[test]
fn balance_finds_an_unfair_family_among_fair_seats_and_fails_the_check() {
    let scratch = scratch();
    let balance = "balance --bot heuristic --players 4 --games 3000 --tolerance 12 --require fair";
    scratch
        .exits(3, &format!("{balance} --rules rossi.toml --out it"))
        .prints("The families are unfair with 4 players. The seats are fair with 4 players.")
        .prints("The Rossi family gains")
        .prints("--vary families.neri.cash=25000..100000:25000");
    let verdict = &scratch.verdict("it")[0];
    assert_eq!(
        [&verdict["verdict"], &verdict["families"]["favoured"]],
        [&json!("fair"), &json!(["rossi"])]
    );
    scratch.ok("report --brief it");
    assert!(scratch.read("it/brief.html").contains("The families do not have equal chances"));

    scratch
        .ok(&format!("{balance} --rules rossi.toml --set families.rossi.level=0 --out equal"))
        .prints("The families are fair with 4 players.");
}

#[test]
fn a_family_that_seldom_plays_gets_no_verdict_from_few_games() {
    let scratch = Scratch::new();
    scratch.write("eight.toml", String::from_iter((1..=8).map(|it| format!("[families.f{it}]\n"))));
    let text =
        scratch.output("balance --rules eight.toml --bot heuristic --players 3 --games 2 --out it");
    assert!(text.starts_with("The families are not shown to be fair or unfair"), "{text}");
}

#[test]
fn a_sweep_names_the_variant_with_the_fairest_families() {
    let scratch = scratch();
    let text = scratch.output(
        "sweep --rules rossi.toml --vary families.rossi.level=0,2,4 --bot heuristic --players 4 \
         --games 1500 --out it",
    );
    assert!(text.starts_with("The families are fairer under `families.rossi.level=0`"), "{text}");
    assert!(text.contains("the Rossi family's win rate from"), "{text}");
    assert_eq!(scratch.verdict("it")["fairest_families"], "families.rossi.level=0");
    assert_eq!(scratch.rows("it/families.csv").len(), 4 * 3);
}

#[test]
fn a_search_for_fair_seats_says_that_the_families_stay_unfair() {
    let text = scratch().output(
        "rebalance --rules rossi.toml --bot heuristic --players 4 --search-games 200 --games 1000 --out it",
    );
    assert!(
        text.contains("judges the seats alone") && text.contains("The Rossi family gains"),
        "{text}"
    );
}
