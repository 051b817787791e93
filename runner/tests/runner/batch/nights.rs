//! A batch that runs night after night: its folder's name, and what is left from earlier nights.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::support::{Running, Scratch};

const JOB: &str = "[[job]]\nname = a\ncommand = run\nbot = random\nplayers = 3\ngames = 3\n";

/// The date in the name of the one folder that `parent` holds.
fn only_date(scratch: &Scratch, parent: &str) -> Date {
    let [name] = &scratch.names(parent)[..] else { panic!("{:?}", scratch.names(parent)) };
    name.parse().unwrap()
}

#[test]
fn the_date_and_the_home_folder_are_filled_in_for_every_command() {
    let scratch = Scratch::new();
    scratch.write("home/short.toml", "invest.goal = 2");
    scratch.write("home/bot.toml", "name = greedy");
    // With enough games for `diff` to compare.
    let job = JOB.replace("games = 3", "games = 60").replace("random", "~/bot.toml");
    scratch.write("jobs/b.toml", format!("out = \"~/batch/{{Date}}\"\n{job}rules = ~/short.toml"));
    let at_home = |words: &str| {
        let (mut command, home) = (scratch.command(words), scratch.path("home"));
        let ended = Running::start(command.env("HOME", &home).env("USERPROFILE", &home)).wait();
        assert_eq!(ended.exits(0).stderr.matches("warning").count(), 0);
    };
    at_home("batch jobs/b.toml");
    let run = scratch.json(&format!("home/batch/{}/a/run.json", only_date(&scratch, "home/batch")));
    assert!(run["rules"]["3"]["invest.goal"] == 2 && run["bots"][0]["name"] == "greedy");

    at_home("run --games 2 --bot random --shard 1/1 --out=~/run/{DATE}");
    at_home(&format!("merge home/run/{} --out=~/merge/{{date}}", only_date(&scratch, "home/run")));
    assert!(scratch.has(&format!("home/merge/{}/run.json", only_date(&scratch, "home/merge"))));
    at_home("play --bot greedy --out=~/play/{date}");
    let played = format!("~/play/{}", only_date(&scratch, "home/play"));
    at_home(&format!("replay {played} --html=~/game.html"));
    at_home("history ~/batch --out=~/history/{date}");
    let history = format!("home/history/{}/history.csv", only_date(&scratch, "home/history"));
    at_home("rules init ~/mine.toml");
    assert!([&*history, "home/game.html", "home/mine.toml"].iter().all(|file| scratch.has(file)));

    let [batch, run] = ["batch", "run"]
        .map(|kind| format!("~/{kind}/{}", only_date(&scratch, &format!("home/{kind}"))));
    at_home(&format!("resume {batch}"));
    at_home(&format!("report {batch}/a"));
    at_home(&format!("diff {batch} {batch}"));
    at_home(&format!("merge {run} --out=~/whole"));
    assert_eq!([scratch.names(""), scratch.names("jobs")].concat(), ["home", "jobs", "b.toml"]);
}

#[test]
fn other_braces_get_a_warning_and_a_night_without_work_says_so() {
    let scratch = Scratch::new();
    scratch.write("b.toml", format!("out = results/{{today}}\n{JOB}"));
    let first = scratch.ok("batch b.toml").says("warning: `{today}` stays").says("`{date}`");
    assert!(scratch.has("results/{today}/a"));
    first.says("job 1 of 1: a");
    scratch.ok("batch b.toml").says("`{today}` stays").says("nothing to play");
    scratch.ok("run --games 1 --out {day}").says("warning: `{day}` stays");
}

#[test]
fn an_unfinished_batch_of_an_earlier_night_is_mentioned_until_it_is_finished() {
    let scratch = Scratch::new();
    scratch.write("b.toml", format!("out = \"nights/{{date}}\"\n{JOB}"));
    let night = |ago: i32| format!("nights/{}", jiff::ZonedDateTime::now().date() - ago.days());
    let (latest, finished, oldest) = (night(2), night(1), night(40));
    for dir in [&latest, &finished, &oldest] {
        scratch.ok(&format!("batch b.toml --out {dir}"));
    }
    for dir in [&latest, &oldest] {
        std::fs::remove_dir_all(scratch.path(dir).join("a")).unwrap();
    }
    let ended = scratch.ok("batch b.toml --json").says(&format!("`capone resume {latest}`"));
    let ended = ended.says(&oldest);
    assert!(!ended.stderr.contains(&finished), "{}", ended.stderr);
    let summary: serde_json::Value = serde_json::from_str(&ended.stdout).unwrap();
    let index = format!("{}/index.html", summary["out"].as_str().unwrap());
    assert!(scratch.read(&index).contains(&latest));

    for dir in [&latest, &oldest] {
        scratch.ok(&format!("resume {dir}"));
    }
    assert!(!scratch.ok("batch b.toml").stderr.contains("warning"));
}

/// The recipes for cron and systemd run it in a folder whose parent the user cannot write.
#[test]
fn the_example_file_writes_below_the_folder_that_it_is_run_in() {
    let scratch = Scratch::new();
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/nightly.toml");
    scratch.write("nightly.toml", std::fs::read(example).unwrap());
    let planned = scratch.ok("batch nightly.toml --dry-run").stdout;
    assert!(planned.starts_with("results") && !planned.contains("../"), "{planned}");
}

#[test]
fn a_jobs_name_is_taken_as_typed_and_one_that_windows_reserves_is_pointed_out() {
    let scratch = Scratch::new();
    let named = |name: &str| JOB.replace("name = a", &format!("name = {name}"));
    scratch.write("b.toml", ["2026_01", "2.50", "console", "com10"].map(named).concat());
    assert!(!scratch.ok("batch b.toml --out night").stderr.contains("warning"));
    assert!(scratch.has("night/2026_01/run.json") && scratch.has("night/2.50/run.json"));

    for name in ["con", "Aux.2", "NUL", "com1", "lpt9 .x"] {
        scratch.write("b.toml", named(name));
        let ended = scratch.run("batch b.toml --dry-run").exits(if cfg!(windows) { 2 } else { 0 });
        ended.says("b.toml:2").says("reserved on Windows");
    }
}
