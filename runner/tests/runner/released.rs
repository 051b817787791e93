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

/// A CSV file in any dialect.
struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    fn read(bytes: &[u8]) -> Self {
        let delimiter = if bytes.starts_with("\u{feff}variant;".as_bytes()) { b';' } else { b',' };
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(bytes);
        let header = reader.headers().unwrap().deserialize(None).unwrap();
        Self { header, rows: reader.into_deserialize().map(Result::unwrap).collect() }
    }

    fn number(&self, row: &[String], column: &str) -> Option<f64> {
        row[self.header.iter().position(|name| name == column)?].replace(',', ".").parse().ok()
    }

    /// The highest rate of a row of `bot_win_rates.csv`: a win in each of its set-up's games.
    fn highest_win_rate(&self, row: &[String]) -> Option<f64> {
        let of_set_up = self.rows.iter().filter(|other| other[..3] == row[..3]);
        let seats: f64 = of_set_up.filter_map(|other| self.number(other, "appearances")).sum();
        Some(seats / self.number(row, "players")? / self.number(row, "appearances")?)
    }

    /// If a column is a confidence limit: the value that it must have today, and the tolerance.
    fn expected_limit(&self, file: &str, row: &[String], column: &str) -> Option<(f64, f64)> {
        let stem = column.strip_suffix("_low").or(column.strip_suffix("_high"))?;
        let [low, high] = ["low", "high"].map(|end| self.number(row, &format!("{stem}_{end}")));
        let mut limit = self.number(row, column)?;
        // Release 0.1.0 did not truncate a bot's interval at the highest rate that it can have.
        if file.ends_with("bot_win_rates.csv") {
            limit = limit.min(self.highest_win_rate(row)?);
        }
        // One unit of the last decimal, and what a quantile loses in its rounding to ten digits.
        Some((limit, 1.001e-8 + 2.5e-10 * (high? - low?)))
    }
}

/// Tables may gain columns at their end and the rows of new metrics, but no other row or value.
/// Sentences may be reworded.
fn assert_same_table(file: &str, now: &[u8], released: &[u8]) {
    let [mut now, released] = [now, released].map(Table::read);
    if let Some(metric) = released.header.iter().position(|column| column == "metric") {
        now.rows.retain(|row| released.rows.iter().any(|old| old[metric] == row[metric]));
    }
    assert!(now.header.starts_with(&released.header), "the columns of {file}");
    assert_eq!(now.rows.len(), released.rows.len(), "the rows of {file}");
    for ((row, released_row), line) in now.rows.iter().zip(&released.rows).zip(2..) {
        for (place, column) in released.header.iter().enumerate() {
            let context = format!("`{column}` in line {line} of {file}");
            if let Some((limit, tolerance)) = released.expected_limit(file, released_row, column) {
                let value = now.number(row, column).expect(&context);
                assert!((value - limit).abs() <= tolerance, "{context}: {value}, not {limit}");
            } else if !matches!(&**column, "reason" | "note") {
                assert_eq!(row[place], released_row[place], "{context}");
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
        if name.ends_with("games.csv") {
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

/// Resumes a stopped run without its streamed files, replays one of its games, and extends it to `games`.
fn goes_on(name: &str, games: u64) {
    let scratch = with_run(&format!("stopped/{name}"));
    scratch.drop_streamed_files("run");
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
        scratch.drop_streamed_files("run");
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
fn a_rebalance_with_the_first_search_is_refused_unchanged_and_still_opens() {
    for (name, command) in
        [("stopped/rebalance", "resume run"), ("night/rebalance", "resume run --games 1M")]
    {
        let scratch = with_run(name);
        let stored = scratch.files("run");
        scratch.refuses(command, &["no longer searches as it did", "capone 0.1.0 can finish"]);
        let mut now = scratch.files("run");
        now.remove(".lock");
        assert!(now == stored, "{name}");
        capone(&scratch, "report run");
        assert!(scratch.has("run/balance.csv") && scratch.has("run/report.html"));
    }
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
    scratch.drop_streamed_files("run");
    capone(&scratch, "resume run --games 6");
    assert_results(&scratch, "extended/run");
}

#[test]
fn shards_merge_and_the_whole_is_extended() {
    let scratch = Scratch::new();
    for shard in ["shard-1", "shard-2", "shard-3"] {
        scratch.copy(&fixture(&format!("stopped/{shard}")), shard);
        scratch.drop_streamed_files(shard);
    }
    capone(&scratch, "merge shard-3 shard-1 shard-2 --out run");
    assert_results(&scratch, "finished/merged");
    // Worked out from the release's games.csv with mpmath, by the method of docs/statistics.md.
    // The last is truncated from 0.75265417, since that bot holds four of five seats.
    let limits = scratch.rows("run/bot_win_rates.csv");
    let limits = limits.iter().map(|row| (row.number("ci_low"), row.number("ci_high")));
    assert_eq!(
        Vec::from_iter(limits),
        [
            (0.35982965, 0.84146793),
            (0.05521025, 0.46305836),
            (0.0814685, 0.95069124),
            (0.00482755, 0.25)
        ]
    );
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

#[test]
fn a_training_of_the_second_release_is_refused_unchanged_and_still_opens() {
    for name in ["../model-format-1/stopped", "../release-0.2.0/stopped/learn"] {
        let scratch = with_run(name);
        let stored = scratch.files("run");
        scratch.refuses("resume run", &["the method of training has changed", "capone 0.2.0"]);
        let mut files = scratch.files("run");
        files.retain(|name, _| !name.ends_with(".lock"));
        assert!(files == stored, "{name}");
        capone(&scratch, "report run");
    }
}

const SECOND: &str = "../release-0.2.0";

#[test]
fn each_stopped_study_of_the_second_release_goes_on() {
    for name in ["diagnose", "added"] {
        let scratch = with_run(&format!("{SECOND}/stopped/{name}"));
        assert_eq!(scratch.json("run/run.json")["status"], "partial");
        capone(&scratch, "resume run");
        assert_results(&scratch, &format!("{SECOND}/finished/{name}"));
        assert!(!scratch.has("run/rules.measured.toml"));
    }
}

#[test]
fn a_search_of_the_second_release_is_refused_unchanged_and_keeps_its_best_so_far() {
    let scratch = with_run(&format!("{SECOND}/stopped/printable"));
    let stored = scratch.files("run");
    scratch.refuses("resume run", &["no longer searches as it did", "capone 0.2.0 can finish"]);
    let mut now = scratch.files("run");
    now.remove(".lock");
    assert!(now == stored);
    capone(&scratch, "report run");
    assert!(!scratch.has("run/rules.measured.toml"));
}

#[test]
fn an_edition_of_the_second_release_opens_with_its_candidates() {
    let scratch = with_run(&format!("{SECOND}/edition"));
    let stored = scratch.rows("run/candidates.csv");
    capone(&scratch, "report run");
    let now = scratch.rows("run/candidates.csv");
    assert_eq!(now.len(), 5);
    for (old, new) in stored.iter().zip(&now) {
        for column in ["rank", "changes", "sentence", "worst_players", "worst_lineup"] {
            assert_eq!(old.text(column), new.text(column));
        }
        for column in ["worst_deviation", "ci_low", "ci_high", "mean_years", "tiebreak_share"] {
            assert!((old.number(column) - new.number(column)).abs() < 1e-7, "{column}");
        }
    }
    assert!(!scratch.has("run/rules.measured.toml"));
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
    // Its rivals were the network that its release shipped.
    let shipped = fixture("../model-format-1/stopped/model-4d02a52e9e75b9c5.safetensors");
    std::fs::copy(shipped, scratch.path("shipped.safetensors")).unwrap();
    scratch.write(
        "rival.toml",
        "name = \"learned\"\nlabel = \"learned\"\nmodel = \"shipped.safetensors\"\n",
    );
    capone(
        &scratch,
        "run --players 3 --bot trained/bot.toml --bot rival.toml --games 60 --per-game --out run",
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
