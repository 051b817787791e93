//! An outside bot that changes through a file which its command does not name.

use crate::{RUN, with_mock};

const CHANGED: &str = "the bot `mocky` has changed";

pub fn an_edit_of_an_import_stops_a_resume_until_it_is_undone() {
    let scratch = with_mock("plain", "");
    scratch.ok(&format!("{RUN} --players 3 --games 12 --out run"));
    let stored = scratch.files("run");
    scratch.write("strategy", "idle");
    scratch.run("resume run --games 24").exits(2).says(CHANGED);
    assert!(scratch.files("run") == stored);

    scratch.write("strategy", "");
    scratch.ok("resume run --games 24");
    scratch.ok(&format!("{RUN} --players 3 --games 24 --out whole"));
    scratch.assert_same_results("run", "whole");
}

pub fn an_edit_of_an_import_stops_a_pool_from_growing() {
    let scratch = with_mock("plain", "");
    scratch.ok("tournament --bot mock.toml --bot random --set invest.goal=2 --players 3 --games 12 --out pool");
    scratch.ok("tournament --add-to pool --bot greedy --out grown");
    scratch.write("strategy", "idle");
    for pool in ["pool", "grown"] {
        scratch
            .refuses(&format!("tournament --add-to {pool} --bot heuristic --out next"), &[CHANGED]);
    }
}

pub fn shards_from_before_and_after_an_edit_do_not_merge() {
    let scratch = with_mock("plain", "");
    let shard = |part, out| {
        scratch.ok(&format!("{RUN} --players 3 --games 24 --shard {part}/2 --out {out}"))
    };
    shard(1, "first");
    shard(2, "second");
    scratch.write("strategy", "idle");
    shard(2, "edited");
    scratch.refuses("merge first edited --out mixed", &["`mocky` was changed between them"]);
    scratch.ok("merge first second --out whole");
}

pub fn a_history_sees_the_fall_under_one_seed() {
    let scratch = with_mock("plain", "");
    for (night, strategy) in ["", "", "idle"].into_iter().enumerate() {
        scratch.write("strategy", strategy);
        scratch.ok(&format!("{RUN} --players 3 --games 240 --out nights/2026-01-0{}", night + 1));
    }
    scratch.ok("history nights --out history");
    let rows = scratch.rows("history/history.csv");
    let rates = rows.iter().filter(|row| row.text("figure") == "win_rate of mocky");
    assert_eq!(Vec::from_iter(rates.map(|row| row.text("changed"))), ["", "", "bots shift"]);
}

pub fn a_bot_that_is_not_deterministic_goes_on() {
    let scratch = with_mock("erratic", "");
    scratch.ok(&format!("{RUN} --players 3 --games 24 --out run"));
    scratch.ok("resume run --games 30").says("does not play a game the same way twice");
    assert_eq!(scratch.counts("run/summary.csv", "games"), [30]);
}

pub fn only_games_that_come_out_the_same_again_are_reviewed() {
    let run =
        "run --bot mock.toml --bot greedy --players 3 --set invest.goal=3 --games 3 --out run";
    let review = "review run --bot mocky --judge greedy --games 2 --out review";
    let steady = with_mock("plain", "");
    steady.ok(run);
    steady.ok(review).prints("In 2 games");
    let erratic = with_mock("erratic", "");
    erratic.ok(run);
    erratic.run(review).exits(1).says("not deterministic").says("--records");
}
