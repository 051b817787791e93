//! Runs whose streamed files have the format of release 0.1.0. They open, and go no further.

use std::fs;
use std::path::Path;

use crate::support::Scratch;

const ADVICE: &[&str] = &["the format of capone 0.1.0", "capone 0.2.0 (commit f41b21b) can finish"];

/// A folder with a copy of the fixtures of format 1 in `old/`.
fn with_fixtures() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"), "old");
    scratch
}

/// Asserts that a command is refused, and leaves nothing behind but an empty lock file.
#[track_caller]
fn assert_refused_unchanged(scratch: &Scratch, command: &str) {
    let files = || {
        let mut files = scratch.files("old");
        files.retain(|name, _| !name.ends_with(".lock"));
        files
    };
    let stored = files();
    scratch.refuses(command, ADVICE);
    assert!(files() == stored, "{command} changed a file");
}

#[test]
fn they_are_not_resumed_extended_merged_or_converted() {
    let scratch = with_fixtures();
    for command in [
        "resume old/stopped/mcts",
        "resume old/stopped/killed",
        "resume old/stopped/outside",
        "resume old/stopped/tournament",
        "resume old/night/run --games 6",
        "merge old/stopped/shard-1 old/stopped/shard-2 old/stopped/shard-3 --out whole",
        "report old/night/run --csv-dialect excel-de",
        "report old/stopped/killed --csv-dialect plain",
    ] {
        assert_refused_unchanged(&scratch, command);
    }
    fs::remove_file(scratch.path("old/night/run/games.csv")).unwrap();
    assert_refused_unchanged(&scratch, "resume old/night/run --rebuild");
}

/// Release 0.2.0 gave such a run checksums when it went on with it, but kept its columns.
#[test]
fn with_checksums_records_go_on_and_the_first_columns_do_not() {
    let scratch = with_fixtures();
    let crc = |file| crc32fast::hash(scratch.read(&format!("old/night/run/{file}")).as_bytes());
    scratch.edit_checkpoint("old/night/run", |body| {
        body["games_csv_layout"] = "first".into();
        body["games_csv_crc"] = crc("games.csv").into();
        body["records_crc"] = crc("records.jsonl").into();
    });
    assert_refused_unchanged(&scratch, "resume old/night/run --games 6");

    let mut run = scratch.json("old/night/run/run.json");
    run["per_game"] = false.into();
    scratch.write("old/night/run/run.json", run.to_string());
    scratch.ok("resume old/night/run --games 6");
    assert_eq!(
        scratch.read("old/night/run/records.jsonl"),
        scratch.read("old/extended/records.jsonl")
    );
}

#[test]
fn they_give_their_tables_without_a_warning() {
    let scratch = with_fixtures();
    for name in ["mcts", "outside", "tournament", "shard-1"] {
        let dir = format!("old/stopped/{name}");
        let (summary, stored) = (format!("{dir}/summary.csv"), scratch.results(&dir));
        fs::remove_file(scratch.path(&summary)).unwrap();
        let stderr = scratch.ok(&format!("report {dir} --csv-dialect plain")).stderr;
        assert_eq!(stderr, "", "{dir}");
        let now = scratch.results(&dir);
        assert!(stored.iter().all(|(name, text)| now[name] == *text), "{dir}");
        assert_eq!(capone::load(scratch.path(&dir)).unwrap().is_complete(), name == "shard-1");
    }
}

#[test]
fn they_are_compared_followed_and_replayed() {
    let scratch = with_fixtures();
    scratch.copy(&scratch.path("old/night/tournament"), "copy");
    let diff = scratch.ok("diff old/night/tournament copy --json").stdout;
    let diff: serde_json::Value = serde_json::from_str(&diff).unwrap();
    let results = diff["runs"][0]["results"].as_array().unwrap();
    assert!(!results.is_empty() && results.iter().all(|it| it["old"] == it["new"]), "{diff}");

    scratch.ok("history old/night --out progress");
    let rows = scratch.rows("progress/history.csv");
    assert!(["run", "tournament"].iter().all(|job| rows.iter().any(|it| it.text("job") == *job)));

    let [again, recorded] = ["", "/records.jsonl"]
        .map(|file| scratch.ok(&format!("replay old/night/run{file} --game 2")).stdout);
    assert!(again.lines().count() > 20 && again == recorded, "{again}");
}
