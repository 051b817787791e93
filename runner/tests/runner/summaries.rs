//! The answer comes first, and every output of a run gives the same one.

use crate::support::{Scratch, one_line};

/// Short games, with several changes for the sentences to name.
const SHORT: &str = "--set invest.goal=3 --set setup.hand_size=2";

#[test]
fn every_summary_fits_a_screen_and_begins_with_its_verdict() {
    let scratch = Scratch::new();
    scratch
        .write("sheet.csv", "players,winner,years,minutes\n3,1,2,9\n4,2,2,9\n5,1,3,9\n6,6,1,9\n");
    let pool = String::from_iter((0..20).map(|seed| format!("--bot random:seed={seed} ")));
    let search = "--vary setup.start_player --vary catch_up.grant=5k,10k --search-games 8";
    for (out, study) in [
        "run --bot greedy --bot random --bot heuristic".to_owned(),
        "balance --mixed".to_owned(),
        "sweep --bot greedy --bot random --vary setup.start_cash=0..200k:10k".to_owned(),
        "sweep --bot greedy --assumptions".to_owned(),
        "diagnose --bot greedy --bot heuristic".to_owned(),
        format!("rebalance {search}"),
        format!("rebalance --printable --learn 0 --minutes 50..70 {search}"),
        format!("tournament --no-matchups {pool}"),
        "compare greedy random".to_owned(),
        "tune --generations 1 --candidates 4 --trial-games 6".to_owned(),
        "train --train-games 8 --against greedy".to_owned(),
        "playtests sheet.csv".to_owned(),
    ]
    .iter()
    .enumerate()
    {
        let summary = scratch.ok(&format!("{study} {SHORT} --games 24 --out {out}")).stdout;
        assert!(summary.lines().count() <= 40, "{study}:\n{summary}");
        let report = scratch.report(&format!("report {out}"));
        let headline = report["headline"].as_str().unwrap();
        assert!(one_line(&summary).starts_with(headline), "{study}:\n{summary}");
        assert!(!report["verdict"].is_null(), "{study}");

        let verbose = scratch.verbose(&format!("report {out}"));
        let sentences = ["findings", "notes"].map(|it| report[it].as_array().unwrap().clone());
        for sentence in sentences.concat() {
            assert!(verbose.contains(&one_line(sentence.as_str().unwrap())), "{study}: {sentence}");
        }
    }
}

#[test]
fn a_summary_and_its_brief_give_the_same_lengths() {
    let scratch = Scratch::new();
    let summary = scratch.output(
        "rebalance --printable --learn 0 --players 3,5 --bot random --bot greedy --set invest.goal=5 \
         --vary invest.goal=8 --minutes 30..90 --keep none --tolerance 50 --search-games 100 --games 400 --out out",
    );
    assert_eq!(scratch.verdict("out")["outcome"], "mends_length");
    // Each kind of player counts alike at a player count.
    let rows = scratch.rows("out/summary.csv");
    let minutes = ["3", "5"].map(|players| {
        let tables = rows
            .iter()
            .filter(|it| it.text("variant") == "rebalanced" && it.text("players") == players)
            .filter(|it| ["random", "greedy"].contains(&it.text("lineup")));
        tables.map(|row| row.number("mean_minutes")).sum::<f64>() / 2.0
    });
    let range = format!("{:.0} to {:.0}", minutes[0], minutes[1]);
    assert!(summary.contains(&format!("an average game lasts {range} minutes")), "{summary}");
    scratch.ok("report --brief out");
    let brief = scratch.read("out/brief.html");
    for minutes in minutes {
        assert!(brief.contains(&format!(">{minutes:.0}<")), "{minutes} is not in its table");
    }
}

#[test]
fn a_changed_bot_is_not_described_as_the_built_in_one() {
    let scratch = Scratch::new();
    let summary = scratch.verbose(
        "run --players 4 --games 4 --bot heuristic:style=cautious,label=stock \
         --bot heuristic:style=cautious,redraw=0.5,label=mine",
    );
    assert!(summary.contains("stock: a good player who makes large stakes"), "{summary}");
    assert!(
        summary.contains("mine: differs from the built-in `heuristic` in `redraw`."),
        "{summary}"
    );
}
