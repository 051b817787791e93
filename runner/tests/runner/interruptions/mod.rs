//! The promise of stored runs: however one was interrupted, extended or split, its CSV files and
//! records are byte for byte those of one undisturbed run.

mod changes;
mod damage;
#[cfg(unix)]
mod failures;
mod shards;
#[cfg(unix)]
mod signals;

use std::thread;

use crate::support::Scratch;

/// One of each command that can be split, with short games and both streamed files.
const COMMANDS: [&str; 4] = [
    "run --bot greedy --bot random",
    "tournament --bot greedy --bot random",
    "balance --bot random --csv-dialect excel-de",
    "sweep --bot random --vary invest.price=80k,90k",
];
const FLAGS: &str = "--players 3,5 --set invest.goal=2 --per-game --records --seed 7";

/// Tests each command in a folder of its own. They wait a lot, so all run at once.
fn each(commands: &[&str], test: impl Fn(&Scratch, &str) + Sync) {
    let test = &test;
    thread::scope(|scope| {
        for command in commands {
            let thread = thread::Builder::new().name((*command).to_owned());
            let test = move || test(&Scratch::new(), &format!("{command} {FLAGS}"));
            thread.spawn_scoped(scope, test).unwrap();
        }
    });
}

fn is_partial(scratch: &Scratch, run: &str) -> bool {
    scratch.json(&format!("{run}/run.json"))["status"] == "partial"
}

#[test]
fn an_extended_run_equals_a_longer_one() {
    each(&COMMANDS, |scratch, command| {
        scratch.ok(&format!("{command} --games 61 --out whole"));
        // Neither length is a whole number of deals.
        scratch.ok(&format!("{command} --games 7 --out grown --threads 1"));
        scratch.ok("resume grown --games 22 --threads 3");
        scratch.ok("resume grown --games 61");
        scratch.assert_same_results("grown", "whole");
        scratch.run("resume grown --games 60").exits(2).says("only grow");
        scratch.ok("resume grown");
        scratch.assert_same_results("grown", "whole");
    });
}

/// A large sweep is cut across its cells, so a variant and its baseline are played in different chunks.
#[test]
fn a_variant_has_the_same_results_in_a_large_sweep_as_in_a_small_one() {
    let scratch = Scratch::new();
    let sweep =
        "sweep --bot random --players 3 --set invest.goal=2 --games 24 --per-game --threads 2";
    scratch.ok(&format!("{sweep} --vary setup.start_cash=1k..230k --out large"));
    scratch.ok(&format!("{sweep} --vary setup.start_cash=230k --out small"));
    // The sums include the products with the baseline's scores on the same deals.
    let last_variant = |run: &str, cell: usize| {
        let mut games = scratch.rows(&format!("{run}/games.csv"));
        games.retain(|row| row.text("variant").ends_with("=230000"));
        let checkpoint = scratch.json(&format!("{run}/checkpoint.json"));
        (games, checkpoint["body"]["progress"]["tallies"][cell].clone())
    };
    let (games, tally) = last_variant("small", 1);
    assert!(games.len() == 24 && tally["deals"] == 24);
    assert_eq!(last_variant("large", 230), (games, tally));
}

#[test]
fn a_time_limit_leaves_an_unbroken_first_stretch_of_every_cell() {
    each(&COMMANDS, |scratch, command| {
        scratch.ok(&format!("{command} --games 1e9 --time-limit 50ms --threads 1 --out partial"));
        // On a busy machine the start alone can take longer than a short limit.
        let mut millis = 75;
        crate::support::eventually("some games are played", || {
            millis *= 2;
            let resume = format!("resume partial --time-limit {millis}ms --threads 2");
            scratch.ok(&resume).says("capone resume partial");
            scratch.read("partial/records.jsonl").lines().count() > 0
        });
        assert!(is_partial(scratch, "partial"));

        // The cell with a fresh deal for each game has as many as the run has steps. One that
        // rotates has rounded them up, and so has every cell of a run with the least of these.
        scratch.ok("report partial --csv-dialect plain");
        let games = scratch.counts("partial/summary.csv", "games");
        let (least, most) = (games.iter().min().unwrap(), games.iter().max().unwrap());
        assert!(most - least < 5, "{games:?}");
        scratch.ok(&format!("{command} --games {least} --out short"));
        scratch.ok("report short --csv-dialect plain");
        for file in ["games.csv", "records.jsonl", "seat_win_rates.csv", "game_lengths.csv"] {
            let [ours, theirs] =
                ["partial", "short"].map(|run| scratch.read(&format!("{run}/{file}")));
            assert!(ours == theirs, "{file} differs");
        }
    });
}

#[test]
fn a_resume_keeps_the_stored_rules_and_bots() {
    let scratch = Scratch::new();
    scratch.write("rules.toml", "invest.goal = 3");
    scratch.write("bot.toml", "name = \"random\"");
    let run = "run --rules rules.toml --bot bot.toml --per-game";
    scratch.ok(&format!("{run} --games 40 --out whole"));
    scratch.ok(&format!("{run} --games 10 --out grown"));
    scratch.write("rules.toml", "invest.goal = 5");
    scratch.write("bot.toml", "name = \"greedy\"");
    scratch.run(&format!("{run} --games 10 --out grown")).exits(2).says("holds another run");
    scratch.ok("resume grown --games 40");
    scratch.assert_same_results("grown", "whole");
}
