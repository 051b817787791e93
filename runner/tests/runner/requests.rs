//! The library call: requests, progress, cancelling, and runs that were stored with fewer settings.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Barrier, Mutex};

use crate::support::{Scratch, digest};
use capone::bots::Parameter;
use capone::engine::{Move, View};
use capone::{Bot, BotError, Cancel, Context, Error, Factory, Params, Progress};
use capone::{Registry, Request, Runtime};
use serde_json::{Value as Json, json};

fn request(words: &str) -> Request {
    Request::from_words(words.split(' ')).unwrap()
}

fn runtime_in(folder: &Path) -> Runtime {
    Runtime::new(Registry::default()).base_folder(folder)
}

#[test]
fn two_studies_run_at_once_and_one_is_cancelled() {
    let scratch = Scratch::new();
    scratch.write("a/mine.toml", "invest.goal = 4");
    scratch.write("b/mine.toml", "invest.goal = 6");
    let (cancel, both_play) = (Cancel::default(), Arc::new(Barrier::new(2)));
    // Each study waits after its first games until the other has played some too.
    let meeting = |then_cancel: Option<Cancel>| {
        let (both_play, most) = (Arc::clone(&both_play), AtomicU64::new(0));
        move |progress: Progress<'_>| {
            if let Progress::Games { done: done @ 1.., .. } = progress
                && most.fetch_max(done, Ordering::Relaxed) == 0
            {
                then_cancel.iter().for_each(Cancel::cancel);
                both_play.wait();
            }
        }
    };
    let endless = request("run --players 3 --games 1e9 --rules mine.toml --threads 1 --out out");
    let short = "balance --players 4 --games 300 --rules mine.toml --threads 1 --out out";
    let first = runtime_in(&scratch.path("a")).cancel_handle(cancel.clone());
    let first = first.on_progress(meeting(Some(cancel)));
    let second = runtime_in(&scratch.path("b")).on_progress(meeting(None));
    let (cancelled, finished) = std::thread::scope(|scope| {
        let cancelled = scope.spawn(|| capone::run(&endless, &first).unwrap());
        let finished = capone::run(&request(short), &second).unwrap();
        (cancelled.join().unwrap(), finished)
    });
    assert!(!cancelled.is_complete() && finished.is_complete());
    assert!(scratch.counts("a/out/summary.csv", "games")[0] > 0);
    assert_eq!(scratch.json("a/out/run.json")["rules"]["3"]["invest.goal"], 4);

    scratch.ok(&short.replace("mine.toml", "b/mine.toml"));
    scratch.assert_same_results("b/out", "out");
}

#[test]
fn keywords_mean_what_flags_mean_and_an_error_names_its_keyword() {
    let keywords = json!({"per_game": true, "b": "random", "a": "greedy", "players": [3, 5],
                          "set.invest.goal": 5, "games": 1e3, "records": false});
    let built = Request::from_keywords("Compare", keywords.as_object().unwrap().clone()).unwrap();
    let typed = "compare greedy random --per-game --players 3,5 --set invest.goal=5 --games 1000";
    assert_eq!(built.words().join(" "), typed);

    let scratch = Scratch::new();
    for (keyword, value) in
        [("games", "many"), ("gmaes", "5"), ("bot", "mtcs"), ("set", "goal=1"), ("vary", "x=1")]
    {
        let built = Request::from_keywords("sweep", [(keyword, value)]);
        let error = built.and_then(|it| capone::run(&it, &runtime_in(&scratch.path("")))).err();
        assert!(
            matches!(&error, Some(Error::BadArgument { name, .. }) if name == keyword),
            "{error:?}"
        );
    }
    assert!(scratch.names("").is_empty());
}

#[test]
fn warnings_go_to_the_sink_and_a_run_without_a_folder_goes_under_the_base() {
    let (scratch, warnings) = (Scratch::new(), Arc::new(Mutex::new(Vec::new())));
    let heard = Arc::clone(&warnings);
    let runtime = runtime_in(&scratch.path("")).on_progress(move |progress| {
        if let Progress::Warning(warning) = progress {
            heard.lock().unwrap().push(warning.to_owned());
        }
    });
    let report = capone::run(&request("run --games 4 --set setup.hand_size=5"), &runtime).unwrap();
    assert!(report.folder().starts_with(scratch.path("results")));
    assert!(warnings.lock().unwrap()[0].contains("setup.hand_size"));
}

/// A kind of bot that has gained two parameters between two releases.
struct Growing {
    has_grown: bool,
}

/// Takes the legal move with this index, or else the last.
struct Picker(usize);

impl Bot for Picker {
    fn choose(&mut self, view: &View<'_>, _: &mut Context<'_>) -> Result<Move, BotError> {
        let moves = view.legal_moves();
        Ok(moves[self.0.min(moves.len() - 1)])
    }
}

impl Factory for Growing {
    fn name(&self) -> &str {
        "growing"
    }

    fn about(&self) -> &str {
        "A bot for tests."
    }

    fn parameters(&self) -> Vec<Parameter> {
        let new =
            [Parameter::whole("pick", 3, 0..=9, ""), Parameter::whole("revision", 2, 1..=2, "")];
        new.into_iter().filter(|_| self.has_grown).collect()
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        let pick = if self.has_grown { params.whole("pick") * params.whole("revision") } else { 3 };
        Ok(Box::new(Picker(pick as usize)))
    }
}

#[test]
fn a_bot_parameter_that_a_stored_run_lacks_has_its_default_and_the_revision_is_1() {
    let scratch = Scratch::new();
    let [old, new] = [false, true].map(|has_grown| {
        Runtime::new(Registry::default().with(Growing { has_grown })).base_folder(scratch.path(""))
    });
    let run = |bot: &str, rest: &str, runtime| {
        let flags = "--bot greedy --players 3 --set setup.max_years=3 --per-game";
        capone::run(&request(&format!("run --bot growing:label=x{bot} {flags} {rest}")), runtime)
    };
    run("", "--games 6 --out stored", &old).unwrap();
    run("", "--games 12 --out whole", &old).unwrap();
    capone::resume("stored", Some(12), &new).unwrap();
    scratch.assert_same_results("stored", "whole");

    assert!(run(",revision=1", "--games 12 --out stored", &new).is_ok());
    let latest = run("", "--games 12 --out stored", &new).unwrap_err();
    assert!(latest.to_string().contains("differs in bots"), "{latest}");
}

/// Rewrites a stored run as a release without this rule key would have stored it.
fn forget_rule(scratch: &Scratch, dir: &str, key: &str) {
    let manifest = format!("{dir}/run.json");
    let mut run = scratch.json(&manifest);
    run["rules"]["3"].as_object_mut().unwrap().shift_remove(key).unwrap();
    let identity = ["seed", "shard", "bots", "rules", "cells"].map(|part| match &run[part] {
        Json::String(seed) => seed.clone(),
        value => value.to_string(),
    });
    let identity = digest(format!("[{}]", identity.join(",")));
    scratch.edit_checkpoint(dir, |body| body["run"] = identity.into());
    scratch.write(&manifest, run.to_string());
}

#[test]
fn a_rule_key_that_a_stored_run_lacks_has_its_standard_value() {
    let scratch = Scratch::new();
    scratch.copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"), "old");
    scratch.drop_streamed_files("old/night/run");
    scratch.copy(&scratch.path("old/night/run"), "lacking");
    forget_rule(&scratch, "lacking", "actions.offer.victims");
    for dir in ["lacking", "old/night/run"] {
        scratch.ok(&format!("resume {dir} --games 90"));
    }
    scratch.assert_same_results("lacking", "old/night/run");
    let diff: Json =
        serde_json::from_str(&scratch.ok("diff lacking old/night/run --json").stdout).unwrap();
    assert_eq!(diff["runs"][0]["changes"], json!([]));

    let command = "run --players 3 --games 20 --bot random";
    scratch.ok(&format!("{command} --shard 1/2 --out first"));
    scratch.ok(&format!("{command} --shard 2/2 --out second"));
    forget_rule(&scratch, "first", "invest.goal");
    scratch.ok(&format!("{command} --shard 1/2 --out first"));
    scratch.ok("merge first second --out whole");
    let other = format!("{command} --shard 1/2 --set invest.goal=5 --out first");
    scratch.refuses(&other, &["differs in rules"]);
}

/// The checkpoint is made to count a million games, which would take too long to play.
#[test]
fn a_file_too_long_for_excel_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.ok("run --bot random --players 3 --games 5 --per-game --out run");
    for (games, is_too_long) in [(1_048_575, false), (1_048_576, true)] {
        scratch
            .edit_checkpoint("run", |body| body["progress"]["tallies"][0]["deals"] = games.into());
        let warnings = scratch.ok("report run").stderr;
        assert_eq!(warnings.contains("games.csv has 1,048,576 rows"), is_too_long, "{warnings}");
        assert_eq!(warnings.contains("Excel"), is_too_long, "{warnings}");
    }
}
