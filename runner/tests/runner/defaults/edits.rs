//! A file that capone wrote and a user has edited is never overwritten.

use crate::support::Scratch;

const EDITION: &str = "rebalance --printable --learn 0 --bot greedy --players 3 --vary invest.goal=8,18 \
                       --years 4..6 --keep none --tolerance 20 --search-games 64 --games 60 --out run";
const DIFFERS: &str = "It differs from what the run measured";

fn edit(scratch: &Scratch, file: &str) -> String {
    let edited = scratch.read(file) + "# mine\n";
    scratch.write(file, &edited);
    edited
}

#[test]
fn every_edited_file_of_a_run_stays_and_the_measured_one_goes_beside_it() {
    let scratch = Scratch::new();
    scratch.ok(EDITION);
    scratch.ok("report --brief run");
    let files = ["run/rules.toml", "run/balance.csv", "run/report.html", "run/brief.html"];
    let edited = files.map(|file| edit(&scratch, file));
    let again = [
        "report --brief run",
        "report run --csv-dialect excel",
        "resume run --games 90",
        "report run",
    ];
    for command in again {
        scratch.ok(command).says("rules.toml has been edited").says(DIFFERS);
        assert_eq!(files.map(|file| scratch.read(file)), edited, "{command}");
    }
    assert_eq!(scratch.read("run/rules.measured.toml") + "# mine\n", edited[0]);
    assert_eq!(scratch.counts("run/balance.measured.csv", "games"), [90; 10]);

    let summary = scratch.output("report run");
    assert!(summary.contains("You have edited rules.toml. This run measured rules.measured.toml."));
    assert!(summary.contains("the edition in rules.measured.toml"), "{summary}");

    let both = edit(&scratch, "run/rules.measured.toml");
    std::fs::remove_file(scratch.path("run/balance.csv")).unwrap();
    scratch.ok("report run");
    assert_eq!(scratch.read("run/rules.measured.toml"), both);
    assert_eq!(scratch.counts("run/balance.csv", "games"), [90; 10]);
    assert!(!scratch.has("run/balance.measured.csv"));
}

#[test]
fn a_folder_without_its_hidden_files_loses_nothing_either() {
    let scratch = Scratch::new();
    scratch.ok(EDITION);
    std::fs::remove_file(scratch.path("run/.written.json")).unwrap();
    let [rules, table] = ["run/rules.toml", "run/balance.csv"].map(|file| edit(&scratch, file));
    scratch.ok("resume run --games 90").says(DIFFERS);
    assert_eq!(
        (scratch.read("run/rules.toml"), scratch.read("run/balance.earlier.csv")),
        (rules, table)
    );
    assert_eq!(scratch.counts("run/balance.csv", "games"), [90; 10]);
    let mut copies = scratch.names("run");
    copies.retain(|name| name.contains(".earlier.") || name.contains(".measured."));
    assert_eq!(copies, ["balance.earlier.csv", "rules.measured.toml"]);
}

#[test]
fn an_edited_bot_file_or_model_stays() {
    let scratch = Scratch::new();
    scratch.ok("train --players 3 --against greedy --train-games 64 --games 6 --out run");
    let bot = edit(&scratch, "run/bot.toml");
    let model = std::fs::read(scratch.path("run/model.safetensors")).unwrap();
    scratch.write("run/model.safetensors", "saved again by another tool");
    scratch.ok("resume run --games 12").says(DIFFERS);
    assert_eq!(scratch.read("run/bot.toml"), bot);
    assert_eq!(scratch.read("run/model.safetensors"), "saved again by another tool");
    assert!(scratch.files("run")["model.measured.safetensors"] == model);
}

#[test]
fn the_edited_pages_of_a_batch_a_history_and_a_replay_stay() {
    let scratch = Scratch::new();
    scratch.write("b.toml", "players = 3\n[[job]]\nname = \"a\"\ncommand = \"run\"\ngames = 30\n");
    let commands = [
        ("batch b.toml --out night", "night/index.html", 0),
        ("history night --out history", "history/history.csv", 0),
        ("history night --out history", "history/report.html", 0),
        ("replay night/a --html", "replay.html", 2),
    ];
    for (command, file, status) in commands {
        scratch.ok(command);
        scratch.ok(command);
        let edited = edit(&scratch, file);
        scratch.exits(status, command).says("has been edited");
        assert_eq!(scratch.read(file), edited);
    }
}

#[test]
fn a_brief_follows_its_run_and_keeps_its_title_and_pace() {
    let scratch = Scratch::new();
    let (balance, options) =
        ("balance --bot heuristic --players 5", "--title Mine --seconds-per-turn 30");
    scratch.ok(&format!("{balance} --games 12 --out run"));
    scratch.ok(&format!("report --brief run {options}")).prints("do not settle");
    scratch.ok("resume run --games 1200");
    scratch.ok(&format!("{balance} --games 1200 --out whole"));
    scratch.ok(&format!("report --brief whole {options}")).prints("Where you sit changes");
    assert_eq!(scratch.read("run/brief.html"), scratch.read("whole/brief.html"));
    scratch.ok("report --brief run");
    assert_eq!(scratch.read("run/brief.html"), scratch.read("whole/brief.html"));
}

#[test]
fn a_time_limit_that_is_shorter_than_one_deal_is_named() {
    let slow = "run --players 3 --bot mcts:iterations=100000 --games 2 --time-limit 0.05s";
    Scratch::new().run(slow).says("give a longer --time-limit");
}

#[test]
fn the_next_command_names_the_rules_that_were_measured_and_not_the_edited_ones() {
    let scratch = Scratch::new();
    scratch.ok("rebalance --printable --learn 0 --players 3 --bot random --set invest.goal=4 \
         --set setup.seat_bonus=[0,300k] --vary setup.seat_bonus=[] --search-games 200 --games 600 \
         --out run");
    edit(&scratch, "run/rules.toml");
    let report = scratch.report("report run");
    assert_eq!(report["verdict"]["recommended"], true);
    assert_eq!(report["next"], "capone playtests playtests.csv --rules run/rules.measured.toml");
}
