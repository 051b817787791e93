//! `capone status` and `capone report` beside a run or a batch that is playing, or was killed.

use rustix::process::Signal;
use serde_json::{Value as Json, json};

use crate::support::{Scratch, eventually};

fn status(scratch: &Scratch, dir: &str) -> Json {
    let ended = scratch.run(&format!("status {dir} --json"));
    serde_json::from_str(&ended.stdout).unwrap_or_default()
}

fn states(status: &Json) -> Vec<&str> {
    let jobs = status["jobs"].as_array().unwrap().iter();
    [status].into_iter().chain(jobs).map(|it| it["state"].as_str().unwrap()).collect()
}

#[test]
fn a_run_is_running_then_dead_then_stopped() {
    let scratch = Scratch::new();
    scratch.refuses("status nowhere", &["there is no such folder"]);
    let running = scratch.start("run --bot random --players 3 --games 1e12 --threads 1 --out run");
    eventually("it has a pace", || status(&scratch, "run")["seconds_left"].as_f64() > Some(1e3));
    let live = status(&scratch, "run");
    assert_eq!((&live["state"], &live["total"]), (&json!("running"), &json!(1_000_000_000_000u64)));
    assert!(live["done"].as_u64() > Some(0));
    scratch.ok("status run").prints("run: running").prints(" left");
    scratch.ok("report run").prints("still playing");
    assert!(scratch.read("run/report.so-far.html").contains("still playing"));

    running.signal(Signal::KILL);
    running.wait();
    let before = scratch.files("run");
    let dead = status(&scratch, "run");
    assert_eq!((&dead["state"], &dead["seconds_left"]), (&json!("dead"), &Json::Null));
    scratch.ok("status run").prints("last sign of life").prints("capone resume run");
    assert!(scratch.files("run") == before, "it writes nothing");

    scratch.ok("resume run --time-limit 0.2s");
    let stopped = status(&scratch, "run");
    assert_eq!(stopped["state"], "stopped");
    assert_eq!(stopped["done"], scratch.counts("run/summary.csv", "games")[0]);
    assert!(!scratch.has("run/report.so-far.html"));
}

#[test]
fn a_fresh_pulse_from_another_machine_counts_where_its_lock_does_not_show() {
    let scratch = Scratch::new();
    scratch.ok("run --bot random --games 1e12 --time-limit 1ms --out run");
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    for (age, state) in [(10, "running"), (1_000, "dead")] {
        let pulse = json!({"at": now - age, "host": "another node", "threads": 1, "stage": "run",
                           "done": 1, "total": 2, "seconds_left": 3.0});
        scratch.write("run/.pulse.json", pulse.to_string());
        assert_eq!(status(&scratch, "run")["state"], state);
    }
}

#[test]
fn a_batch_tells_its_jobs_apart_and_so_does_its_index() {
    let scratch = Scratch::new();
    let jobs = "job = [{name = \"a\", games = 5}, {name = \"b\", games = \"1e11\"}, {name = \"c\", games = \"1e11\"}]";
    scratch.write(
        "b.toml",
        format!("command = \"run\"\nbot = \"random\"\nplayers = 3\nthreads = 1\n{jobs}"),
    );
    let running = scratch.start("batch b.toml --out night");
    eventually("it has a pace", || {
        status(&scratch, "night")["jobs"][1]["seconds_left"].as_f64() > Some(1e3)
    });
    let live = status(&scratch, "night");
    assert_eq!(states(&live), ["running", "complete", "running", "waiting"]);
    assert!(live["seconds_left"].as_f64() > live["jobs"][1]["seconds_left"].as_f64(), "{live}");
    assert_eq!(status(&scratch, "night/c")["state"], "waiting");
    assert_eq!(live["total"], 200_000_000_005u64);
    assert!(scratch.read("night/index.html").contains("run, running"));
    scratch.ok("report night").prints("b (run, running)");

    running.signal(Signal::KILL);
    running.wait();
    assert_eq!(states(&status(&scratch, "night")), ["dead", "complete", "dead", "waiting"]);
    assert!(scratch.read("night/index.html").contains("last sign of life"));
    scratch.ok("report night");
    assert!(scratch.read("night/index.html").contains("run, dead"));
}

#[test]
fn a_training_shows_its_latest_win_rate() {
    let scratch = Scratch::new();
    let running = scratch
        .start("train --players 3 --set invest.goal=2 --train-games 1e8 --threads 1 --out t");
    eventually("it has learned", || status(&scratch, "t")["done"].as_u64() > Some(500));
    let live = status(&scratch, "t");
    assert!((0.01..0.99).contains(&live["win_rate"].as_f64().unwrap()), "{live}");
    scratch.ok("status t").prints("at least");
    assert!(!scratch.output("report t").contains("stopped"));
    running.signal(Signal::TERM);
    running.wait();
    scratch.ok("status t").prints("stopped, training").prints("latest win rate");
}
