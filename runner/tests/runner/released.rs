//! Runs that a release began, which today's code must resume, extend, merge and replay to the
//! results that the release itself reached. `fixtures/README.md` describes them.

use std::env;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::support::{Ended, Running, Scratch};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

/// A scratch folder with a copy of one fixture in `run/`.
fn with_run(name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(&fixture(name), "run");
    scratch
}

/// Runs a command that must succeed, with the fixtures' outside bot on `PATH`.
#[track_caller]
fn capone(scratch: &Scratch, words: &str) -> Ended {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(env::split_paths(&path).chain([fixture("bin")])).unwrap();
    Running::start(scratch.command(words).env("PATH", path)).wait().exits(0)
}

/// Whether a column may differ from the release's: sentences may be reworded, and the release let
/// a bot's interval run past the highest rate that the bot can have.
fn may_differ(file: &str, column: &str) -> bool {
    matches!(column, "reason" | "note")
        || file.ends_with("bot_win_rates.csv") && column.starts_with("ci_")
}

/// Whether two ends of an interval differ only in their last decimal, or beyond the eleventh digit
/// of a large sum of money. The release took those digits from the platform's `ln` and `exp`.
fn is_same_end(column: &str, now: Option<&str>, released: Option<&str>) -> bool {
    let number = |text: Option<&str>| text?.replace(',', ".").parse::<f64>().ok();
    let is_close = |(a, b): (f64, f64)| (a - b).abs() <= 1.5e-8 + 1e-11 * b.abs();
    (column.ends_with("_low") || column.ends_with("_high"))
        && number(now).zip(number(released)).is_some_and(is_close)
}

/// Tables may gain columns at their end, but no row and no other value.
fn assert_same_table(file: &str, now: &[u8], released: &[u8]) {
    let delimiter = if released.starts_with("\u{feff}variant;".as_bytes()) { b';' } else { b',' };
    let [now, released] = [now, released].map(|bytes| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).delimiter(delimiter).from_reader(bytes);
        reader.into_records().map(Result::unwrap).collect::<Vec<_>>()
    });
    assert_eq!(now.len(), released.len(), "the rows of {file}");
    for (line, (row, released_row)) in now.iter().zip(&released).enumerate() {
        for (place, column) in released[0].iter().enumerate() {
            let (value, expected) = (row.get(place), released_row.get(place));
            if line == 0 || !(may_differ(file, column) || is_same_end(column, value, expected)) {
                assert_eq!(value, expected, "`{column}` in line {} of {file}", line + 1);
            }
        }
    }
}

/// A bot or rules file must keep every setting. It may gain some, such as a bot's revision.
fn assert_same_settings(file: &str, now: &[u8], released: &[u8]) {
    let [now, released] =
        [now, released].map(|bytes| toml::from_slice::<toml::Table>(bytes).unwrap());
    for (key, value) in &released {
        assert_eq!(now.get(key), Some(value), "`{key}` in {file}");
    }
}

/// Asserts that `run/` holds the results that the release wrote into the fixture `expected`.
fn assert_results(scratch: &Scratch, expected: &str) {
    let copy = expected.trim_start_matches("../");
    scratch.copy(&fixture(expected), copy);
    let (now, released) = (scratch.files("run"), scratch.files(copy));
    assert!(released.len() > 1, "{expected} is empty");
    for (name, released) in &released {
        let file = format!("{expected}/{name}");
        let now = now.get(name).unwrap_or_else(|| panic!("{file} was not written"));
        if name.ends_with("games.csv") || name.ends_with("records.jsonl") {
            // A streamed file keeps the columns that it was begun with.
            assert!(now == released, "{file} differs:\n{}", String::from_utf8_lossy(now));
        } else if name.ends_with(".toml") {
            assert_same_settings(&file, now, released);
        } else {
            assert_same_table(&file, now, released);
        }
    }
}

/// Asserts that `run/` tells one of its games as the release's record of that game tells it.
fn assert_replays(scratch: &Scratch, name: &str) {
    let line = std::fs::read(fixture(&format!("games/{name}.jsonl"))).unwrap();
    let record: Json = serde_json::from_slice(&line).unwrap();
    scratch.write("game.jsonl", line);
    let flags =
        ["variant", "players", "lineup", "game"].map(|key| format!("--{key} {}", record[key]));
    let replayed = capone(scratch, &format!("replay run {}", flags.join(" "))).stdout;
    assert!(replayed.lines().count() > 20, "{replayed}");
    assert_eq!(replayed, capone(scratch, "replay game.jsonl").stdout);
}

/// Resumes a stopped run, replays one of its games, and extends it to `games`.
fn goes_on(name: &str, games: u64) {
    let scratch = with_run(&format!("stopped/{name}"));
    assert_eq!(scratch.json("run/run.json")["status"], "partial");
    capone(&scratch, "resume run");
    assert_results(&scratch, &format!("finished/{name}"));
    assert_replays(&scratch, name);
    capone(&scratch, &format!("resume run --games {games}"));
    assert_results(&scratch, &format!("extended/{name}"));
}

/// Release 0.1.0 had only revision 1. A run with revision 2 goes on: see `stopped/added` below.
#[test]
fn a_run_with_revision_1_of_mcts_is_refused_unchanged_and_still_opens() {
    for name in ["mcts", "killed", "tournament"] {
        let scratch = with_run(&format!("stopped/{name}"));
        let stored = scratch.files("run");
        for command in ["resume run", "resume run --games 1000"] {
            scratch.refuses(command, &["capone 0.1.0", "can finish it"]);
            let mut now = scratch.files("run");
            now.remove(".lock");
            assert!(now == stored, "{name}: {command}");
        }
        assert!(!scratch.has("run/bot_win_rates.csv"));
        capone(&scratch, "report run");
        assert!(scratch.read("run/bot_win_rates.csv").contains("mcts:iterations="), "{name}");
    }
}

#[test]
fn a_bot_file_of_mcts_plays_unless_it_names_revision_1() {
    let scratch = Scratch::new();
    let run = |file: &str, revision: &str| {
        scratch.write(file, format!("name = 'mcts'\nlabel = 'it'\niterations = 5\n{revision}"));
        format!("run --players 3 --games 1 --bot {file} --out {file}.run")
    };
    capone(&scratch, &run("none.toml", ""));
    capone(&scratch, &run("two.toml", "revision = 2"));
    scratch.assert_same_results("none.toml.run", "two.toml.run");
    let advice = ["one.toml:4", "leave out `revision`", "capone 0.2.0"];
    scratch.refuses(&run("one.toml", "revision = 1"), &advice);
}

/// The bot is a shell script.
#[test]
#[cfg(unix)]
fn a_run_with_an_outside_bot_goes_on() {
    goes_on("outside", 9);
}

#[test]
fn a_comparison_goes_on() {
    goes_on("compare", 3000);
}

#[test]
fn the_search_of_a_rebalance_goes_on() {
    goes_on("rebalance", 360);
}

#[test]
fn the_search_of_a_tune_goes_on() {
    goes_on("tune", 120);
}

#[test]
fn a_tune_goes_on_after_its_search() {
    goes_on("confirming", 1560);
}

#[test]
fn a_finished_run_is_extended() {
    let scratch = with_run("night/run");
    capone(&scratch, "resume run --games 6");
    assert_results(&scratch, "extended/run");
}

#[test]
fn shards_merge_and_the_whole_is_extended() {
    let scratch = Scratch::new();
    for shard in ["shard-1", "shard-2", "shard-3"] {
        scratch.copy(&fixture(&format!("stopped/{shard}")), shard);
    }
    capone(&scratch, "merge shard-3 shard-1 shard-2 --out run");
    assert_results(&scratch, "finished/merged");
    assert_replays(&scratch, "merged");
    capone(&scratch, "resume run --games 30");
    assert_results(&scratch, "extended/merged");
}

#[test]
fn a_half_done_batch_is_resumed_and_extended() {
    let scratch = with_run("stopped/batch");
    capone(&scratch, "resume run");
    capone(&scratch, "report run/done");
    assert_results(&scratch, "finished/batch");
    capone(&scratch, "resume run --games 60");
    assert_results(&scratch, "extended/batch");
}

#[test]
fn a_half_done_batch_whose_sweep_has_other_tests_of_skill_today_is_sent_to_resume() {
    let scratch = with_run("stopped/batch");
    scratch.write("half.toml", std::fs::read(fixture("half.toml")).unwrap());
    let stored = scratch.read("run/batch.json");
    scratch.refuses("batch half.toml --out run", &["job `sharded`", "capone resume run"]);
    assert_eq!(scratch.read("run/batch.json"), stored);
    capone(&scratch, "resume run");
    capone(&scratch, "report run/done");
    assert_results(&scratch, "finished/batch");
}

#[test]
fn a_half_done_batch_goes_on_from_its_file() {
    let scratch = with_run("stopped/batch");
    let file = std::fs::read_to_string(fixture("half.toml")).unwrap();
    let parts: Vec<_> = file.split("[[job]]").filter(|job| !job.contains("sweep")).collect();
    scratch.write("half.toml", parts.join("[[job]]"));
    capone(&scratch, "batch half.toml --out run");
    for job in ["stopped", "waiting"] {
        let finished = fixture(&format!("finished/batch/{job}/summary.csv"));
        let summary = scratch.read(&format!("run/{job}/summary.csv"));
        assert_eq!(summary, std::fs::read_to_string(finished).unwrap());
    }
}

#[test]
fn a_stored_batch_is_compared_with_one_of_today() {
    let scratch = with_run("stopped/batch");
    let file = std::fs::read_to_string(fixture("half.toml")).unwrap();
    scratch.write("same.toml", &file);
    scratch.write("longer.toml", file.replace("invest.goal = 2", "invest.goal = 9"));
    capone(&scratch, "resume run");
    capone(&scratch, "batch same.toml --out same");
    let same: Json =
        serde_json::from_str(&capone(&scratch, "diff run same --json").stdout).unwrap();
    let jobs = same["runs"].as_array().unwrap();
    let results: Vec<_> = jobs.iter().flat_map(|job| job["results"].as_array().unwrap()).collect();
    assert!(jobs.len() == 4 && results.len() > 20, "{same}");
    assert!(results.iter().all(|result| result["old"] == result["new"]), "{same}");

    capone(&scratch, "batch longer.toml --out longer");
    scratch.run("diff run longer").exits(3).prints("invest.goal");
}

/// Release 0.2.0 began this training. The model's name is a hash of every weight.
#[test]
fn a_training_goes_on_to_the_same_model() {
    let scratch = with_run("../model-format-1/stopped");
    assert!(scratch.has("run/training.safetensors"));
    capone(&scratch, "resume run");
    assert_results(&scratch, "../model-format-1/finished");
    assert!(scratch.has("run/model-25525dd841d3e4bf.safetensors"));
}

const SECOND: &str = "../release-0.2.0";

#[test]
fn each_stopped_study_of_the_second_release_goes_on() {
    for name in ["learn", "printable", "diagnose", "added"] {
        let scratch = with_run(&format!("{SECOND}/stopped/{name}"));
        assert_eq!(scratch.json("run/run.json")["status"], "partial");
        capone(&scratch, "resume run");
        assert_results(&scratch, &format!("{SECOND}/finished/{name}"));
        assert!(!scratch.has("run/rules.measured.toml"));
    }
}

#[test]
fn a_pool_of_the_second_release_grows() {
    let scratch = Scratch::new();
    scratch.copy(&fixture(&format!("{SECOND}/pool")), "pool");
    capone(&scratch, "tournament --add-to pool --bot mcts:iterations=20 --games 30 --out run");
    assert_results(&scratch, &format!("{SECOND}/finished/added"));
}

#[test]
fn a_model_of_the_second_release_plays_the_same_games() {
    let scratch = Scratch::new();
    scratch.copy(&fixture(&format!("{SECOND}/trained")), "trained");
    capone(
        &scratch,
        "run --players 3 --bot trained/bot.toml --bot learned --games 60 --per-game --out run",
    );
    assert_results(&scratch, &format!("{SECOND}/finished/trained"));
}

#[test]
fn an_edition_of_the_second_release_keeps_its_edit_and_gets_a_new_brief() {
    let scratch = with_run(&format!("{SECOND}/edition"));
    let (edited, brief) =
        (scratch.read("run/rules.toml") + "invest.goal = 11\n", scratch.read("run/brief.html"));
    scratch.write("run/rules.toml", &edited);
    capone(&scratch, "resume run --games 600").says("differs from what the run measured");
    assert_eq!(
        (scratch.read("run/rules.toml"), scratch.read("run/brief.earlier.html")),
        (edited, brief)
    );
    assert!(scratch.read("run/brief.html").contains("come from 1,200 games"));
}

/// `heuristic` now plays a card of one's own differently.
#[test]
fn a_run_that_would_play_other_games_is_refused_unchanged_and_still_opens() {
    let scratch = with_run(&format!("{SECOND}/stopped/own-card"));
    let stored = scratch.files("run");
    scratch.refuses(
        "resume run",
        &["the bot `heuristic` has changed", "capone 0.2.0 with the same bots can finish it"],
    );
    let mut now = scratch.files("run");
    now.remove(".lock");
    assert!(now == stored);
    capone(&scratch, "report run");
    assert_eq!(scratch.counts("run/summary.csv", "games"), [450]);
}
