//! `capone batch` through the real binary.

#[cfg(unix)]
mod alarms;
mod index;
mod nights;
mod refusals;
#[cfg(unix)]
mod slurm;
#[cfg(unix)]
mod status;

use std::fs;

use serde_json::Value as Json;

use crate::support::Scratch;

const TWO_JOBS: &str = r#"
players = "3-4"
games = 60
bot = "random"
per-game = true

[[job]]
name = "plain"
command = "run"

[[job]]
name = "short games"
command = "run"
bot = ["greedy.toml", "random"]
rules = "short.toml"
set.invest.price = "80k"
players = [3, 5]
records = true
"#;

/// A folder with that batch in `jobs/`, beside the files that it names.
fn with_two_jobs() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("jobs/two.toml", TWO_JOBS);
    scratch.write("jobs/short.toml", "invest.goal = 3");
    scratch.write("jobs/greedy.toml", "name = \"greedy\"\nlabel = \"<b>&\"");
    scratch
}

fn statuses(json: &str) -> Vec<String> {
    let summary: Json = serde_json::from_str(json).unwrap();
    let jobs = summary["jobs"].as_array().unwrap().iter();
    jobs.map(|job| job["status"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_job_writes_what_its_command_line_would() {
    let scratch = with_two_jobs();
    scratch.ok("batch jobs/two.toml --out night").prints("2 of 2 jobs complete");
    scratch.ok("run --players 3-4 --games 60 --bot random --per-game --out plain");
    scratch.ok("run --players 3,5 --games 60 --bot jobs/greedy.toml --bot random --per-game \
                --records --rules jobs/short.toml --set invest.price=80k --out short");
    scratch.assert_same_results("night/plain", "plain");
    scratch.assert_same_results("night/short games", "short");

    let index = scratch.read("night/index.html");
    assert!(index.contains("href=\"short%20games/report.html\"") && !index.contains("<b>"));
    let summary: Json = serde_json::from_str(&scratch.ok("report plain --json").stdout).unwrap();
    let text = index.replace("<code class=\"flag\">", "`").replace("</code>", "`");
    assert!(text.contains(summary["headline"].as_str().unwrap()), "{index}");
}

#[test]
fn every_playing_command_can_be_a_job() {
    let scratch = Scratch::new();
    scratch.write(
        "all.toml",
        r#"
        players = 3
        games = 30
        tolerance = 2.5
        set = ["invest.goal=2"]
        job = [
            { name = "t", command = "tournament", bot = ["random", "greedy"] },
            { name = "b", command = "balance", bot = "random" },
            { name = "s", command = "sweep", bot = "random", vary.invest.price = ["80k", 90000] },
            { name = "c", command = "compare", b = "random", a = "greedy", field = "random" },
        ]"#,
    );
    scratch.ok("batch all.toml --out night");
    let flags = "--players 3 --games 30 --set invest.goal=2";
    for (name, command) in [
        ("t", "tournament --bot random --bot greedy"),
        ("b", "balance --bot random --tolerance 2.5"),
        ("s", "sweep --bot random --vary invest.price=80k,90k --tolerance 2.5"),
        ("c", "compare greedy random --field random --tolerance 2.5"),
    ] {
        scratch.ok(&format!("{command} {flags} --out {name}"));
        scratch.assert_same_results(&format!("night/{name}"), name);
    }
}

#[test]
fn the_shipped_nightly_file_is_valid() {
    let scratch = Scratch::new();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/nightly.toml");
    scratch.ok(&format!("batch '{file}' --out night --dry-run")).prints("capone balance");
    assert!(!scratch.has("night"));
}

#[test]
fn running_again_skips_what_is_finished_and_follows_the_file() {
    let scratch = with_two_jobs();
    scratch.ok("batch jobs/two.toml --out night");
    // A job that ran again would write its page again.
    fs::remove_file(scratch.path("night/plain/report.html")).unwrap();
    let more = "[[job]]\nname = \"third\"\ncommand = \"run\"";
    scratch.write("jobs/two.toml", format!("{TWO_JOBS}games = 90\n{more}"));
    scratch.ok("batch jobs/two.toml --out night");
    assert!(!scratch.has("night/plain/report.html"));
    scratch.ok("batch jobs/two.toml --out fresh");
    for job in ["short games", "third"] {
        scratch.assert_same_results(&format!("night/{job}"), &format!("fresh/{job}"));
    }

    let before = scratch.files("night");
    scratch.write("jobs/short.toml", "invest.goal = 4");
    scratch.run("batch jobs/two.toml --out night").exits(2).says("`short games`").says("rules");
    assert!(scratch.files("night") == before);
}

#[test]
fn resume_needs_none_of_the_files_and_can_extend() {
    let scratch = with_two_jobs();
    scratch.ok("batch jobs/two.toml --out whole");
    let stopped = scratch.ok("batch jobs/two.toml --out night --time-limit 1ms --json");
    assert_eq!(statuses(&stopped.says("capone resume night").stdout)[1], "waiting");
    fs::remove_dir_all(scratch.path("jobs")).unwrap();
    scratch.ok("resume night");
    scratch.assert_same_results("night/short games", "whole/short games");

    scratch.ok("resume night --games 120");
    assert_eq!(scratch.counts("night/plain/summary.csv", "games"), [120, 120]);
    assert_eq!(scratch.counts("night/short games/summary.csv", "games"), [120, 120]);
}

#[test]
fn the_date_is_settled_at_the_first_start() {
    let scratch = Scratch::new();
    let top =
        "out = \"../{date}\"\nseed = \"date\"\ngames = 5\nbot = \"random\"\ncommand = \"run\"";
    scratch.write("jobs/dated.toml", format!("{top}\n[[job]]\nname = \"first\""));
    scratch.ok("batch jobs/dated.toml");
    let day = scratch.names("").remove(0);
    assert!(day.parse::<jiff::civil::Date>().is_ok(), "{day}");
    assert_eq!(scratch.json(&format!("{day}/first/run.json"))["seed"], day.replace('-', ""));

    // As if the batch had begun long ago, and had not come to its job.
    scratch.write(
        "old/batch.json",
        scratch.read(&format!("{day}/batch.json")).replace(&day, "2001-02-03"),
    );
    scratch.ok("batch jobs/dated.toml --out old");
    assert_eq!(scratch.json("old/first/run.json")["seed"], "20010203");
}

#[test]
fn a_failed_job_does_not_stop_the_rest_and_outranks_a_failed_check() {
    let scratch = Scratch::new();
    let check = "[[job]]\nname = \"check\"\ncommand = \"compare\"\na = \"random\"\nb = \"greedy\"\n\
                 field = \"random\"\nrequire = \"a_better\"";
    let top = "players = 3\ngames = 30";
    scratch.write("check.toml", format!("{top}\n{check}"));
    scratch.run("batch check.toml --out checked").exits(3).prints("check failed");
    assert!(
        scratch.read("checked/index.html").contains("Check failed: check. 1 of 1 job complete.")
    );

    // capone itself speaks no protocol.
    let broken = Json::from(format!("exec:\"{}\" --version", env!("CARGO_BIN_EXE_capone")));
    let broken = format!("[[job]]\nname = \"broken\"\ncommand = \"run\"\nbot = {broken}");
    scratch.write("both.toml", format!("{top}\n{broken}\n{check}"));
    let ended = scratch.run("batch both.toml --out night --json").exits(1).says("job `broken`");
    assert_eq!(statuses(&ended.stdout), ["failed", "complete"]);
    let summary: Json = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!(summary["headline"], "Failed: broken. Check failed: check. 1 of 2 jobs complete.");
    assert!(scratch.read("night/index.html").contains("not one line of JSON"));
}

#[test]
fn a_check_that_the_time_did_not_reach_says_why_it_fails() {
    let scratch = Scratch::new();
    let jobs = "job = [{name = \"long\", games = 1e12}, {name = \"gate\", require = \"fair\"}]";
    scratch.write("b.toml", format!("command = \"balance\"\nbot = \"random\"\n{jobs}"));
    let ended = scratch.run("batch b.toml --time-limit 50ms").exits(3);
    assert!(!ended.says("the `require` of `gate` counts as not met").stderr.contains("`long`"));
}

#[test]
fn a_jobs_time_limit_leaves_time_for_the_next() {
    let scratch = Scratch::new();
    let jobs = "job = [{name = \"long\", games = 1e12, time_limit = \"50ms\"}, {name = \"next\"}]";
    scratch.write("b.toml", format!("command = \"run\"\nbot = \"random\"\ngames = 5\n{jobs}"));
    assert_eq!(statuses(&scratch.ok("batch b.toml --json").stdout), ["partial", "complete"]);
}

#[test]
#[cfg(unix)]
fn a_signal_stops_the_batch_and_a_second_process_is_kept_out() {
    let scratch = Scratch::new();
    let jobs = "job = [{name = \"long\", games = \"1e12\"}, {name = \"next\"}]";
    scratch.write("b.toml", format!("command = \"run\"\nbot = \"random\"\nthreads = 1\n{jobs}"));
    let running = scratch.start("batch b.toml --out night --json");
    crate::support::eventually("the first job starts", || scratch.has("night/long/run.json"));
    scratch.run("batch b.toml --out night").exits(2).says("another capone process");
    scratch.run("resume night").exits(2).says("another capone process");
    running.signal(rustix::process::Signal::TERM);
    assert_eq!(statuses(&running.wait().exits(143).stdout), ["partial", "waiting"]);
}
