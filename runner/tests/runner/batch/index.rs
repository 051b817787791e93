//! `index.html`: it is up to date, and keeps what a failure left.

use serde_json::Value as Json;

use super::{statuses, with_two_jobs};
use crate::support::Scratch;

#[test]
fn the_index_follows_a_job_that_is_resumed_alone_and_its_report_links_back() {
    let scratch = with_two_jobs();
    scratch.ok("batch jobs/two.toml --out night");
    scratch.ok("resume night/plain --games 1e9 --time-limit 1ms");
    assert!(scratch.read("night/index.html").contains("1 of 2 jobs complete"));
    std::fs::remove_file(scratch.path("night/index.html")).unwrap();
    let runtime = capone::Runtime::new(capone::Registry::default());
    let runtime = runtime.limited(Some(1), Some(std::time::Duration::from_millis(1)));
    capone::resume(scratch.path("night/plain"), None, &runtime).unwrap();
    assert!(scratch.read("night/index.html").contains("1 of 2 jobs complete"));

    assert!(scratch.read("night/plain/report.html").contains("href=\"../index.html\""));
    scratch.ok("run --games 1 --out alone");
    assert!(!scratch.read("alone/report.html").contains("index.html"));
}

#[test]
fn every_bot_of_a_mixed_table_is_named_with_its_win_rates() {
    let scratch = Scratch::new();
    let bots = "bot = [random:label=mine, heuristic, greedy]\ngames = 12\nplayers = 3-4";
    let jobs = "job = [{name = a, command = run}, {name = b, command = tournament}]";
    scratch.write("b.toml", format!("{bots}\n{jobs}"));
    let mut ended = scratch.ok("batch b.toml --out night");
    for job in ["a", "b"] {
        let rows = scratch.rows(&format!("night/{job}/bot_win_rates.csv"));
        let mine = rows.iter().filter(|row| row.text("bot") == "mine");
        let rates: Vec<f64> = mine.map(|row| 100.0 * row.number("win_rate")).collect();
        let sentence =
            format!("mine wins {:.1}% with 3 players and {:.1}% with 4", rates[0], rates[1]);
        assert!(scratch.read("night/index.html").contains(&sentence), "{sentence}");
        ended = ended.prints(&sentence);
    }
}

/// A batch whose first job has an outside bot that fails, and whose second job is complete.
fn with_failed_job() -> Scratch {
    let scratch = Scratch::new();
    // capone itself speaks no protocol, and complains of the file on standard error.
    let command = Json::from(format!("\"{}\" rules check script", env!("CARGO_BIN_EXE_capone")));
    scratch.write("script", "telltale = 1");
    scratch.write("broken.toml", format!("command = {command}"));
    let jobs = "job = [{name = broken, bot = broken.toml}, {name = fine, bot = random}]";
    scratch.write("b.toml", format!("command = run\nplayers = 3\ngames = 3\n{jobs}"));
    scratch.run("batch b.toml --out night").exits(1);
    assert!(scratch.read("night/index.html").contains("telltale"));
    scratch
}

#[test]
fn a_refused_resume_changes_nothing() {
    let scratch = with_failed_job();
    scratch.write("script", "mended = 1");
    let before = scratch.files("night");
    for command in ["resume night", "batch b.toml --out night", "resume night/broken"] {
        scratch.run(command).exits(2).says("broken");
        assert!(scratch.files("night") == before, "{command}");
    }
}

#[test]
fn a_failure_stays_in_the_index_while_other_jobs_go_on() {
    let scratch = with_failed_job();
    scratch.ok("resume night/fine --games 6");
    assert!(scratch.read("night/index.html").contains("telltale"));

    scratch.write("script", "mended = 1");
    let before = scratch.files("night/broken");
    let ended = scratch.run("resume night --games 9 --json").exits(1).says("has changed");
    assert_eq!(statuses(&ended.stdout), ["failed", "complete"]);
    assert_eq!(scratch.counts("night/fine/summary.csv", "games"), [9]);
    let index = scratch.read("night/index.html");
    assert!(index.contains("telltale") && index.contains("has changed"), "{index}");
    assert!(scratch.files("night/broken") == before);
    assert_eq!(scratch.json("night/batch.json")["jobs"][0]["extended_to"], Json::Null);
}
