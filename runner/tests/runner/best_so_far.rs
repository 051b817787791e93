//! A search that is stopped leaves its best result so far, marked as not yet confirmed.

use crate::support::Scratch;
use capone::{Cancel, Progress, Registry, Request, Runtime};

/// Runs a command into `stopped/`, and cancels it when the stage of this name begins.
fn stop_at(scratch: &Scratch, command: &str, wanted: &'static str) -> String {
    let cancel = Cancel::default();
    let runtime = Runtime::new(Registry::default()).base_folder(scratch.path(""));
    let runtime = runtime.cancel_handle(cancel.clone()).on_progress(move |progress| {
        if matches!(progress, Progress::Games { stage, .. } if stage == wanted) {
            cancel.cancel();
        }
    });
    let request = Request::from_words(format!("{command} --out stopped").split(' ')).unwrap();
    let report = capone::run(&request, &runtime).unwrap();
    assert!(!report.is_complete());
    report.headline().to_owned()
}

fn settings(scratch: &Scratch, file: &str) -> toml::Table {
    toml::from_str(&scratch.read(file)).unwrap()
}

#[test]
fn a_stopped_tune_leaves_the_bot_that_a_shorter_search_would_have_found() {
    let scratch = Scratch::new();
    let tune =
        "tune --players 3 --games 6 --candidates 4 --trial-games 6 --against greedy --threads 1";
    let headline = stop_at(&scratch, &format!("{tune} --generations 4"), "generation 3/4");
    assert!(headline.contains("not yet confirmed"), "{headline}");
    assert!(scratch.read("stopped/bot.toml").contains("not yet confirmed"));
    scratch.ok(&format!("{tune} --generations 2 --out shorter"));
    assert_eq!(settings(&scratch, "stopped/bot.toml"), settings(&scratch, "shorter/bot.toml"));
    scratch.ok("run --bot stopped/bot.toml --players 3 --games 1");

    scratch.ok("resume stopped");
    scratch.ok(&format!("{tune} --generations 4 --out whole"));
    assert_eq!(scratch.read("stopped/bot.toml"), scratch.read("whole/bot.toml"));
    assert!(!scratch.read("stopped/bot.toml").contains("not yet confirmed"));
}

#[test]
fn a_search_that_is_stopped_at_once_does_not_offer_its_start_as_a_find() {
    for (command, stage, file, wanted) in [
        ("tune --against greedy", "generation 1/40", "bot.toml", "starting bot, unchanged"),
        ("rebalance --bot greedy", "measuring your rules", "rules.toml", "no better rules"),
    ] {
        let scratch = Scratch::new();
        let headline = stop_at(&scratch, &format!("{command} --players 3"), stage);
        for text in [headline, scratch.read(&format!("stopped/{file}"))] {
            assert!(text.contains(wanted), "{text}");
        }
        let verdict = scratch.verdict("stopped");
        assert!(verdict["tuned"] == "unconfirmed" || verdict["recommended"] == false, "{verdict}");
    }
}

/// Seat 1 starts with the price of the goal, so taking that away is the one sure remedy.
#[test]
fn a_stopped_rebalance_leaves_the_rules_of_the_player_counts_that_it_has_searched() {
    let scratch = Scratch::new();
    let rebalance = "rebalance --players 3,4 --bot greedy --set setup.seat_bonus=[1M] \
                     --vary setup.seat_bonus=[],[1M] --keep none --tolerance 20 --search-games 100 --games 20";
    let headline = stop_at(&scratch, rebalance, "searching with 4 players");
    assert!(headline.contains("not yet confirmed"), "{headline}");
    assert!(scratch.read("stopped/rules.toml").contains("not yet confirmed"));
    let shown = scratch.ok("rules show --rules stopped/rules.toml --json").stdout;
    let shown: serde_json::Value = serde_json::from_str(&shown).unwrap();
    let bonus = |players: &str| shown["players"][players]["setup.seat_bonus"]["value"].to_string();
    assert_eq!([bonus("3"), bonus("4")], ["[]", "[1000000]"]);

    scratch.ok("resume stopped");
    scratch.ok(&format!("{rebalance} --out whole"));
    assert_eq!(scratch.read("stopped/rules.toml"), scratch.read("whole/rules.toml"));
    assert!(!scratch.read("stopped/rules.toml").contains("not yet confirmed"));
}

#[test]
fn a_stopped_printable_search_leaves_an_edition_and_resumes_to_the_same_bytes() {
    let scratch = Scratch::new();
    let rebalance = "rebalance --printable --learn 0 --players 3,4 --bot greedy --bot random --mixed --set invest.goal=5 \
                     --set setup.hand_size=2 --set setup.seat_bonus=[100k] --vary setup.seat_bonus=[] \
                     --vary setup.turn_order --keep none --max-changes 2 --search-games 200 --games 20";
    let headline = stop_at(&scratch, rebalance, "searching, round 2 of 3");
    assert!(headline.contains("not yet confirmed"), "{headline}");
    assert!(scratch.read("stopped/rules.toml").contains("not yet confirmed"));
    assert!(!scratch.read("stopped/rules.toml").contains("seat_bonus"));

    scratch.ok("resume stopped --threads 3");
    scratch.ok(&format!("{rebalance} --threads 1 --out whole"));
    scratch.assert_same_results("stopped", "whole");
    assert_eq!(scratch.read("stopped/rules.toml"), scratch.read("whole/rules.toml"));
}

#[test]
fn a_search_that_is_stopped_while_a_finalist_is_relearned_resumes_to_the_same_bytes() {
    let scratch = Scratch::new();
    let rebalance = "rebalance --printable --players 3 --bot greedy --set invest.goal=3 --set setup.hand_size=2 \
                     --set setup.seat_bonus=[200k] --vary setup.seat_bonus=[] --keep none --learn 1 \
                     --train-games 16 --search-games 100 --games 20";
    stop_at(&scratch, rebalance, "relearning finalist 1");
    scratch.ok("resume stopped --threads 3");
    scratch.ok(&format!("{rebalance} --threads 1 --out whole"));
    scratch.assert_same_results("stopped", "whole");
}
