//! `capone replay`.

use crate::support::Scratch;
use serde_json::Value as Json;

/// A run in `run/`, with its records.
fn played(flags: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.ok(&format!("run --records --per-game --out run {flags}"));
    scratch
}

#[test]
fn a_whole_game_reads_as_it_did() {
    let scratch =
        played("--players 3 --games 1 --bot random:all_moves=true --set setup.max_years=3");
    insta::assert_snapshot!(scratch.exits(0, "replay run").stdout);
}

#[test]
fn a_game_from_its_seed_is_the_recorded_one_and_has_the_winner_of_games_csv() {
    let scratch = played("--players 3,5 --games 10 --bot greedy --bot random --set invest.goal=7");
    for row in scratch.rows("run/games.csv").iter().step_by(3) {
        let which = format!("--players {} --game {}", row.text("players"), row.text("game"));
        let told = scratch.output(&format!("replay run {which}"));
        assert_eq!(told, scratch.output(&format!("replay run/records.jsonl {which}")));
        assert!(told.contains(&format!("Seat {} wins", row.text("winners"))), "{which}");
        assert_eq!(told.matches("=== Year").count() as f64, row.number("years"));
    }
}

#[test]
fn explaining_adds_alternatives_and_changes_no_move() {
    let scratch = played(
        "--players 3 --games 3 --bot mcts:iterations=40 --bot heuristic --set invest.goal=3",
    );
    let (plain, explained) =
        (scratch.exits(0, "replay run"), scratch.exits(0, "replay run --explain"));
    assert!(explained.stdout.contains("chosen (wins ") && explained.stdout.contains("or (score "));
    let story = explained.stdout.lines().filter(|line| !line.starts_with("      "));
    assert!(story.eq(plain.stdout.lines().filter(|line| !line.starts_with("      "))));
    scratch.refuses("replay run/records.jsonl --explain", &["--explain", "folder of a run"]);
}

#[test]
fn a_run_of_another_build_is_refused_but_its_records_replay() {
    let scratch = played("--players 4 --games 1 --bot greedy");
    let mut run = scratch.json("run/run.json");
    run["signatures"]["bots"]["greedy"] = "0".into();
    scratch.write("run/run.json", run.to_string());
    scratch.refuses("replay run", &["signature differs", "records.jsonl"]);
    assert!(scratch.output("replay run/records.jsonl").contains(" win"));
}

#[test]
fn a_game_that_is_not_there_is_refused_with_what_is() {
    let scratch = played("--players 3,4 --games 5 --bot random");
    for path in ["run", "run/records.jsonl"] {
        scratch.refuses(&format!("replay {path} --game 5"), &["--game 5", "0 to 4"]);
        scratch.refuses(&format!("replay {path} --players 6"), &["--players 3 and 4"]);
        scratch.refuses(&format!("replay {path} --lineup mcts"), &["--lineup random"]);
        scratch.refuses(&format!("replay {path} --variant other"), &["--variant base"]);
    }
    scratch.refuses("replay run --players 3-4", &["one player count"]);
    scratch.refuses("replay run --game -1", &["from 0"]);
    scratch.refuses("replay nowhere", &["cannot read nowhere"]);
    scratch.refuses("replay .", &["no run.json"]);
    scratch.refuses("replay run/games.csv", &["games.csv:1", "one JSON object on each line"]);
}

#[test]
fn a_shard_has_its_own_games() {
    let scratch = played("--players 3 --games 12 --bot greedy --bot random --shard 2/2");
    assert_eq!(scratch.output("replay run"), scratch.output("replay run/records.jsonl"));
    scratch.refuses("replay run --game 0", &["games 6 to 11"]);
}

#[test]
fn records_are_read_as_people_save_them_and_checked() {
    let scratch = played("--players 3 --games 2 --bot random:label=Zoë");
    let (clean, told) = (scratch.read("run/records.jsonl"), scratch.output("replay run --game 1"));
    let records = || clean.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n"));
    for saved in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.chars().map(|letter| letter as u8).collect(),
        records().map(|record| format!("{record:#}\n")).collect::<String>().into_bytes(),
    ] {
        scratch.write("saved.jsonl", saved);
        assert_eq!(scratch.output("replay saved.jsonl --game 1"), told);
    }
    let mut forged: Vec<Json> = records().collect();
    forged[1]["years"][0]["standings"][0]["cash"] = 1.into();
    scratch.write("forged.jsonl", format!("{}\n{}\n", forged[0], forged[1]));
    scratch.refuses("replay forged.jsonl --game 1 --html", &["forged.jsonl:2", "standings"]);
    scratch.write("empty.jsonl", "");
    scratch.refuses("replay empty.jsonl", &["no game record"]);
}

#[test]
fn a_page_replaces_only_an_earlier_page() {
    let scratch = played("--players 3 --games 2 --bot random");
    scratch.ok("replay run --html");
    scratch.ok("replay run --game 1 --html");
    assert!(scratch.read("replay.html").contains("Game 1 of seed 1"));
    for other in ["run/summary.csv", "run/records.jsonl"] {
        let before = scratch.read(other);
        scratch.refuses(&format!("replay run --html {other}"), &["not overwritten"]);
        assert_eq!(scratch.read(other), before);
    }
    scratch.refuses("replay run --html no/folder.html", &["folder does not exist"]);
}

#[test]
fn the_games_of_other_commands_replay_too() {
    let scratch = Scratch::new();
    for (command, which, words) in [
        ("sweep --bot greedy --vary invest.goal=4,5", "--variant invest.goal=5", "reaches level 5"),
        ("tournament --bot greedy --bot random", "--lineup pool", "random in seat"),
        ("rebalance --bot greedy --search-games 20", "--variant rebalanced", "rebalanced"),
    ] {
        let dir = command.split(' ').next().unwrap();
        scratch.ok(&format!("{command} --players 3 --games 9 --records --out {dir}"));
        let told = scratch.output(&format!("replay {dir} {which} --game 7"));
        assert_eq!(told, scratch.output(&format!("replay {dir}/records.jsonl {which} --game 7")));
        assert!(told.contains(words), "{told}");
    }
}

#[test]
fn every_explanation_marks_the_chosen_move() {
    let scratch =
        played("--players 4 --games 4 --bot heuristic:style=cautious --bot greedy --bot heuristic");
    for game in 0..4 {
        let told = scratch.output(&format!("replay run --game {game} --explain"));
        let explained: Vec<&str> =
            told.split(" - Seat ").filter(|it| it.contains(" or (")).collect();
        assert!(explained.len() > 20, "{told}");
        for passage in explained {
            assert_eq!(passage.matches("chosen (score").count(), 1, "{passage}");
        }
    }
}
