//! Files that are cut short, changed or newer, and writes that fail.

use std::fs;

use capone_engine::Stream;

use super::{COMMANDS, FLAGS};
use crate::support::Scratch;

/// A folder with a run of 20 games in `run`.
fn with_run() -> Scratch {
    let scratch = Scratch::new();
    scratch.ok(&format!("{} {FLAGS} --games 20 --out run", COMMANDS[0]));
    scratch
}

/// Checks that a resume refuses a changed file and touches nothing, then puts the file back.
#[track_caller]
fn assert_refused(scratch: &Scratch, file: &str, changed: &[u8], advice: &[&str]) {
    let path = format!("run/{file}");
    let intact = scratch.read(&path);
    assert!(intact.as_bytes() != changed);
    scratch.write(&path, changed);
    let before = scratch.files("run");
    scratch.refuses("resume run --games 40", advice);
    assert!(scratch.files("run") == before, "{file}");
    scratch.write(&path, intact);
}

fn assert_extends(scratch: &Scratch) {
    scratch.ok("resume run --games 40");
    scratch.ok(&format!("{} {FLAGS} --games 40 --out whole", COMMANDS[0]));
    scratch.assert_same_results("run", "whole");
}

#[test]
fn a_truncated_file_is_named_and_nothing_is_destroyed() {
    let (scratch, mut stream) = (with_run(), Stream::new(1));
    for file in ["run.json", "checkpoint.json", "games.csv", "records.jsonl"] {
        let bytes = scratch.read(&format!("run/{file}")).into_bytes();
        let length = bytes.len() as u32 - 2;
        for cut in [0, stream.below(length), stream.below(length), length] {
            assert_refused(&scratch, file, &bytes[..cut as usize], &[file, "damaged"]);
        }
    }
    assert_extends(&scratch);
}

#[test]
fn any_changed_digit_of_a_checkpoint_is_noticed() {
    let (scratch, mut stream) = (with_run(), Stream::new(2));
    let intact = scratch.read("run/checkpoint.json").into_bytes();
    let digits: Vec<_> = (0..intact.len()).filter(|&at| intact[at].is_ascii_digit()).collect();
    for _ in 0..20 {
        let mut bytes = intact.clone();
        bytes[digits[stream.below(digits.len() as u32) as usize]] ^= 1;
        assert_refused(&scratch, "checkpoint.json", &bytes, &["checkpoint.json"]);
    }
}

#[test]
fn a_newer_foreign_or_missing_checkpoint_is_refused() {
    let scratch = with_run();
    for file in ["run.json", "checkpoint.json"] {
        let newer = scratch.read(&format!("run/{file}")).replacen('1', "2", 1);
        assert_refused(&scratch, file, newer.as_bytes(), &[file, "format 2", "upgrade"]);
    }
    scratch.ok(&format!("{} {} --games 20 --out other", COMMANDS[0], FLAGS.replace('7', "8")));
    let foreign = scratch.read("other/checkpoint.json");
    assert_refused(&scratch, "checkpoint.json", foreign.as_bytes(), &["another run"]);

    fs::remove_file(scratch.path("run/checkpoint.json")).unwrap();
    let before = scratch.files("run");
    scratch.refuses("resume run", &["checkpoint.json"]);
    assert!(scratch.files("run") == before);
}

#[test]
fn another_builds_run_opens_but_does_not_go_on() {
    let scratch = with_run();
    let intact = scratch.json("run/run.json");
    for (signature, named) in
        [("/signatures/engine", "engine"), ("/signatures/bots/greedy", "`greedy`")]
    {
        let mut manifest = intact.clone();
        *manifest.pointer_mut(signature).unwrap() = "other".into();
        let manifest = manifest.to_string();
        assert_refused(&scratch, "run.json", manifest.as_bytes(), &[named, "different games"]);

        scratch.copy(&scratch.path("run"), "old");
        scratch.write("old/run.json", manifest);
        fs::remove_file(scratch.path("old/summary.csv")).unwrap();
        scratch.ok("report old");
        scratch.assert_same_results("old", "run");
    }
}

#[test]
fn what_a_crash_leaves_beyond_the_checkpoint_is_dropped() {
    let scratch = Scratch::new();
    let command = format!("{} {FLAGS} --threads 1", COMMANDS[0]);
    let running = scratch.start(&format!("{command} --games 1e9 --out run"));
    crate::support::eventually("it starts", || scratch.has("run/checkpoint.json"));
    drop(running);
    for file in ["run/games.csv", "run/records.jsonl"] {
        let written = fs::read(scratch.path(file)).unwrap();
        scratch.write(file, [written, "half a line\0".repeat(50_000).into()].concat());
    }
    scratch.write("run/summary.csv", "");
    scratch.ok("resume run --time-limit 100ms --threads 1");
    let games = scratch.counts("run/summary.csv", "games").into_iter().min().unwrap().max(1);
    scratch.ok(&format!("{command} --games {} --out whole", games + 5));
    for file in ["games.csv", "records.jsonl"] {
        let [ours, whole] = ["run", "whole"].map(|run| scratch.read(&format!("{run}/{file}")));
        assert!(whole.starts_with(&ours), "{file}");
    }
}

#[test]
fn a_table_that_cannot_be_written_leaves_the_run_partial() {
    let scratch = with_run();
    fs::remove_file(scratch.path("run/seat_win_rates.csv")).unwrap();
    fs::create_dir(scratch.path("run/seat_win_rates.csv")).unwrap();
    scratch.run("resume run --games 40").exits(1).says("cannot write").says("seat_win_rates.csv");
    assert!(super::is_partial(&scratch, "run"));
    fs::remove_dir(scratch.path("run/seat_win_rates.csv")).unwrap();
    assert_extends(&scratch);
}

/// A limit on the size of files stands in for a full disk: a write stops partway, and fails.
#[test]
#[cfg(unix)]
fn a_full_disk_loses_nothing() {
    use std::process::Command;

    use crate::support::Running;

    super::each(&COMMANDS, |scratch, command| {
        let command = format!("{command} --games 100");
        scratch.ok(&format!("{command} --out whole"));
        // In blocks of 512 bytes or more: too few for the manifest, the page, and then the records.
        for blocks in [1, 40, 150, 300] {
            let limited = format!("ulimit -f {blocks}; exec \"$0\" {command} --out full");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &limited, env!("CARGO_BIN_EXE_capone")])
                .current_dir(scratch.path(""));
            Running::start(&mut shell).wait().exits(1).says("cannot write");
            assert!(!scratch.has("full/run.json") || super::is_partial(scratch, "full"));
        }
        scratch.ok("resume full");
        scratch.assert_same_results("full", "whole");
    });
}
