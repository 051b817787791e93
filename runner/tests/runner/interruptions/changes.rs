//! Files and folders that a person or another program changes, after a run or during it.

use std::fs;

use crate::support::{Scratch, eventually};

const RUN: &str =
    "run --bot greedy --bot random --players 3 --set invest.goal=2 --per-game --records";

/// The ways in which an editor or a spreadsheet changes a file. The last keeps its length.
fn edits(text: &str) -> [String; 6] {
    let last_line = text.lines().last().unwrap();
    [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        format!("{text}{last_line}\n"),
        text.replace(&format!("{last_line}\n"), ""),
        text.replace("greedy", "my greedy"),
        text.replacen("random", "RANDOM", 1),
    ]
}

#[test]
fn any_change_of_a_streamed_file_is_noticed_and_the_file_is_left_alone() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --games 12 --shard 1/1 --out shard"));
    scratch.ok("merge shard --out run");
    for file in ["games.csv", "records.jsonl"] {
        let intact = scratch.read(&format!("run/{file}"));
        for edited in edits(&intact) {
            ["run", "shard"]
                .iter()
                .for_each(|dir| scratch.write(&format!("{dir}/{file}"), &edited));
            let before = scratch.files("run");
            let again = format!("{RUN} --games 12 --out run");
            for command in ["resume run --games 24", "resume run --rebuild", &again] {
                scratch.refuses(command, &[file, "changed", "capone resume run --rebuild"]);
            }
            scratch.refuses("merge shard --out merged", &[file, "changed"]);
            assert!(scratch.files("run") == before);
            scratch.ok("report run").says(file).says("changed");
            assert_eq!(scratch.read(&format!("run/{file}")), edited);
        }
        ["run", "shard"].iter().for_each(|dir| scratch.write(&format!("{dir}/{file}"), &intact));
    }
    scratch.write("run/games.csv", scratch.read("run/games.csv").replace("greedy", "GREEDY"));
    scratch.refuses("report run --csv-dialect excel", &["games.csv", "changed"]);
}

#[test]
fn a_deleted_file_is_called_missing_and_is_rebuilt_byte_for_byte() {
    let flags = "--players 3 --set invest.goal=2 --per-game --records --threads 1";
    for command in [
        "run --bot greedy --bot random --games 50 --shard 2/3 --csv-dialect excel-de",
        "run --bot random --games 1e9 --time-limit 50ms",
        "compare greedy random --field random --games 600",
        "tune --games 9 --generations 1 --candidates 4 --trial-games 3 --against random",
    ] {
        let scratch = Scratch::new();
        scratch.ok(&format!("{command} {flags} --out run"));
        let before = scratch.results("run");
        for file in ["games.csv", "records.jsonl"].iter().filter(|it| !before[**it].is_empty()) {
            fs::remove_file(scratch.path("run").join(file)).unwrap();
            scratch
                .run("resume run")
                .exits(2)
                .says(&format!("{file} is missing"))
                .says("--rebuild");
            // The limit is for the games that the partial run has left.
            scratch.ok("resume run --rebuild --threads 1 --time-limit 2s");
            assert!(scratch.read(&format!("run/{file}")).starts_with(&before[*file]), "{command}");
            if command.contains("1e9") {
                break;
            }
            assert_eq!(scratch.results("run"), before, "{command}");
        }
        assert!(!scratch.has("run/.rebuilding"));
    }
}

#[test]
#[cfg(unix)]
fn a_file_that_is_changed_during_the_run_is_not_written_to_again() {
    use rustix::process::Signal;

    let scratch = Scratch::new();
    let running = scratch.start("run --bot random --games 1e9 --per-game --threads 1 --out run");
    eventually("it starts", || scratch.has("run/checkpoint.json"));
    // A spreadsheet saves to a new file, and gives it the old name.
    scratch.write("saved.csv", "my notes\r\n");
    fs::rename(scratch.path("saved.csv"), scratch.path("run/games.csv")).unwrap();
    running.signal(Signal::TERM);
    running.wait().exits(1).says("games.csv").says("during the run");
    assert_eq!(scratch.read("run/games.csv"), "my notes\r\n");
}

#[test]
#[cfg(unix)]
fn a_run_whose_folder_is_moved_leaves_the_next_run_of_that_name_alone() {
    use rustix::process::Signal;

    // The first ends by a signal, and the second at its next checkpoint.
    for signal in [Some(Signal::TERM), None] {
        let scratch = Scratch::new();
        let first = scratch.start("run --bot random --games 1e9 --per-game --threads 1 --out run");
        eventually("it starts", || scratch.has("run/checkpoint.json"));
        first.signal(Signal::STOP);
        fs::rename(scratch.path("run"), scratch.path("moved")).unwrap();
        scratch.ok("run --bot greedy --games 10 --per-game --out run");
        let second = scratch.files("run");
        signal.into_iter().chain([Signal::CONT]).for_each(|signal| first.signal(signal));
        first.wait().exits(1).says("was moved");
        assert!(scratch.files("run") == second);
        scratch.ok("resume moved --time-limit 10ms");
    }
}

#[test]
fn what_a_desktop_drops_into_a_folder_leaves_it_empty() {
    let scratch = Scratch::new();
    scratch.write("b.toml", "[[job]]\nname = \"a\"\ncommand = \"run\"\ngames = 2");
    for (dir, command) in [("a", "run --games 2"), ("b", "batch b.toml"), ("c", "play")] {
        for name in [".DS_Store", "._x", "Thumbs.db", "Desktop.ini", ".directory"] {
            scratch.write(&format!("{dir}/{name}"), "theirs");
        }
        scratch.ok(&format!("{command} --out {dir}"));
        assert_eq!(scratch.read(&format!("{dir}/Thumbs.db")), "theirs");
    }
}

#[test]
fn every_hint_runs_even_if_the_folder_looks_like_a_flag() {
    let scratch = Scratch::new();
    let stopped = scratch.ok("run --games 1e9 --time-limit 1ms --out=-x");
    let hint = stopped.stderr.split_once("to go on: capone ").unwrap().1.trim();
    scratch.ok(&format!("{hint} --time-limit 1ms"));
    let wrote = scratch.ok("rules init -- -y.toml").stdout;
    scratch.ok(wrote.lines().nth(1).unwrap().trim().strip_prefix("capone ").unwrap());
}
