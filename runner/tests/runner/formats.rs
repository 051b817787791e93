//! Files that an earlier release wrote or read, which every later one must open.

use std::fs;
use std::path::Path;

use crate::support::Scratch;

/// A folder with a copy of the fixtures of format 1 in `old/`.
fn with_fixtures() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"), "old");
    scratch
}

fn jobs(scratch: &Scratch) -> Vec<String> {
    let batch = scratch.json("old/night/batch.json");
    let jobs = batch["jobs"].as_array().unwrap().iter();
    jobs.map(|job| job["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_kind_of_stored_run_gives_its_tables_again() {
    let scratch = with_fixtures();
    let mut lines = 0;
    for job in jobs(&scratch) {
        let dir = format!("old/night/{job}");
        let mut stored = scratch.results(&dir);
        stored.retain(|name, _| name != "games.csv" && name != "records.jsonl");
        stored.keys().for_each(|name| fs::remove_file(scratch.path(&dir).join(name)).unwrap());
        scratch.ok(&format!("report {dir}"));
        for (name, before) in stored {
            let after = scratch.read(&format!("{dir}/{name}"));
            assert_eq!(after.lines().count(), before.lines().count(), "{job}/{name}");
            // New columns may come at the end.
            for (after, before) in after.lines().zip(before.lines()) {
                assert!(format!("{after},").starts_with(&format!("{before},")), "{job}: {after}");
                lines += 1;
            }
        }
    }
    assert!(lines > 40, "{lines}");
}

#[test]
fn a_stored_run_is_extended_to_the_games_of_a_new_one() {
    let scratch = with_fixtures();
    let run = "run --players 3 --seed 18446744073709551615 --rules old/rules.toml --bot old/bot.toml \
               --bot random --records";
    scratch.ok(&format!("{run} --games 9 --out new"));
    let records = scratch.read("old/night/run/records.jsonl");
    assert!(records.lines().eq(scratch.read("new/records.jsonl").lines().take(3)));
    scratch.drop_streamed_files("old/night/run");
    scratch.ok("resume old/night/run --games 9");
    for file in ["summary.csv", "seat_win_rates.csv"] {
        let [old, new] = ["old/night/run", "new"].map(|dir| scratch.read(&format!("{dir}/{file}")));
        assert_eq!(old, new, "{file}");
    }
}

#[test]
fn records_replay_to_their_winners() {
    let scratch = with_fixtures();
    let records = scratch.read("old/night/run/records.jsonl");
    for (game, line) in records.lines().enumerate() {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let replayed = scratch.ok(&format!("replay old/night/run/records.jsonl --game {game}"));
        let last = replayed.stdout.trim_end().rsplit("\n\n").next().unwrap();
        assert!(last.contains(&format!("Seat {} ", record["winners"][0])) && last.contains("wins"));
    }
    assert_eq!(records.lines().count(), 3);
}

#[test]
fn a_finished_batch_opens_with_every_job_complete() {
    let scratch = with_fixtures();
    let summary = scratch.ok("resume old/night --json").stdout;
    let summary: serde_json::Value = serde_json::from_str(&summary).unwrap();
    let listed = summary["jobs"].as_array().unwrap();
    assert_eq!(listed.len(), 8);
    for (job, name) in listed.iter().zip(jobs(&scratch)) {
        assert!(job["name"] == name && job["status"] == "complete", "{job}");
        assert!(scratch.read("old/night/index.html").contains(&name));
    }
}

#[test]
fn rules_bot_and_batch_files_mean_what_they_meant() {
    let scratch = with_fixtures();
    scratch.ok("batch old/batch.toml --out new --time-limit 1ms");
    let [old, new] = ["old/night", "new"].map(|dir| scratch.json(&format!("{dir}/batch.json")));
    let reckless = "/jobs/0/experiment/bots/0";
    assert_eq!(old.pointer(reckless).unwrap(), new.pointer(reckless).unwrap());
    for place in 0..jobs(&scratch).len() {
        let [old, new] = [&old, &new].map(|batch| &batch["jobs"][place]["experiment"]);
        for key in ["seed", "games", "shard", "per_game", "records"] {
            assert_eq!(old[key], new[key], "{key}");
        }
        for (key, value) in old["rules"]["3"].as_object().unwrap() {
            assert_eq!(*value, new["rules"]["3"][key], "{key}");
        }
    }
}
