//! `capone review`.

use serde_json::Value as Json;

use crate::support::Scratch;

/// Games of two years, so that a review is quick.
const SHORT: &str = "--players 3 --set invest.goal=5";

#[test]
fn a_neglected_card_gets_no_figure_that_the_games_do_not_show() {
    let scratch = Scratch::new();
    scratch.ok("run --players 4 --games 40 --bot heuristic:never=offer,label=mine --bot heuristic:never=offer --out run");
    let told = scratch.output("review run --bot mine --judge heuristic --games 5 --out review");
    assert!(told.starts_with("`mine` never played offers"), "{told}");
    assert!(told.contains(" was used. The games are too few to tell how much"), "{told}");
}

#[test]
fn a_bot_that_is_denied_its_offers_is_told_so_first() {
    let scratch = Scratch::new();
    scratch.ok("run --players 4 --games 40 --bot heuristic:never=offer,label=mine --bot heuristic --out run");
    let told = scratch.output("review run --bot mine --judge heuristic --games 16 --out review");
    assert!(told.starts_with("`mine` never played offers"), "{told}");
    assert_eq!(scratch.verdict("review")["never_uses"][0], "offer");

    let mistakes = scratch.rows("review/mistakes.csv");
    let losses = Vec::from_iter(mistakes.iter().map(|row| row.number("loss")));
    assert!(losses.is_sorted_by(|a, b| a >= b));
    let lost_with = |card: &str| {
        mistakes
            .iter()
            .filter(|row| row.text("card") == card)
            .map(|row| row.number("loss"))
            .sum::<f64>()
    };
    assert!(
        mistakes.iter().all(|row| lost_with(row.text("card")) <= lost_with("offer")),
        "{mistakes:?}"
    );
    for row in &mistakes {
        assert!(0.0 < row.number("ci_low") && row.number("ci_low") < row.number("ci_high"));
        // The link leads to that very move.
        let (page, step) = row.text("replay").split_once('#').unwrap();
        let page = scratch.read(&format!("review/{page}"));
        let told = page.split("data-scene").nth(step.parse().unwrap()).unwrap();
        assert_eq!(step, row.text("step"));
        assert!(
            told.contains(&format!("<p>Seat {} ", row.text("seat")))
                && told.contains(row.text("better")),
            "{row:?}: {told}"
        );
    }
    let offers_used = |bot: &str| {
        let habits = scratch.rows("review/habits.csv");
        habits
            .iter()
            .find(|it| it.text("bot") == bot && it.text("habit") == "used_share_of_offer")
            .unwrap()
            .number("value")
    };
    assert!(offers_used("mine") == 0.0 && offers_used("heuristic") > 0.7);
}

#[test]
fn a_weak_player_loses_far_more_than_a_strong_one() {
    let scratch = Scratch::new();
    scratch
        .ok(&format!("run {SHORT} --games 9 --bot greedy --bot learned --bot heuristic --out run"));
    let [weak, strong] = ["greedy", "learned"].map(|bot| {
        scratch.report(&format!("review run --bot {bot} --out {bot}"))["verdict"]["loss"]
            .as_f64()
            .unwrap()
    });
    assert!(weak > 0.1 && strong < weak / 2.0, "{weak}, {strong}");
}

#[test]
fn a_move_is_judged_by_what_the_player_could_know() {
    let scratch = Scratch::new();
    // Seat 1 gives up its three best cards. In one game it draws more of them, and in the other nothing.
    let game = |rivals: [&str; 5], draw: [&str; 3]| {
        let exchange = serde_json::json!({"seat": 1, "move": "exchange", "give": ["offer", "bank", "casino"], "draw": draw});
        let hands = [
            ["offer", "bank", "casino", "legal_1", "legal_2"],
            rivals,
            ["bar", "bar", "fbi", "legal_3", "legal_4"],
        ];
        serde_json::json!({
            "format": 1, "variant": "base", "players": 3, "lineup": "person + heuristic", "seed": "1", "game": 0, "deal": 0,
            "rules": {}, "bots": ["person", "heuristic", "heuristic"], "winners": [], "abandoned": true,
            "years": [{"hands": hands, "moves": [exchange], "standings": []}],
        })
    };
    let lucky = game(
        ["legal_5", "legal_6", "legal_7", "pawnshop", "pawnshop"],
        ["offer", "bank", "casino"],
    );
    let unlucky =
        game(["offer", "takeover", "bank", "bank", "jeweller"], ["legal_5", "legal_6", "legal_7"]);
    for (name, record) in [("lucky", lucky), ("unlucky", unlucky)] {
        scratch.write(&format!("{name}.jsonl"), record.to_string());
        assert!(
            scratch
                .output(&format!("review {name}.jsonl --out {name}"))
                .contains("the person made 1 clear mistake")
        );
    }
    assert_eq!(scratch.read("lucky/mistakes.csv"), scratch.read("unlucky/mistakes.csv"));
    assert_eq!(scratch.rows("lucky/mistakes.csv")[0].text("card"), "offer");
}

#[test]
fn threads_a_stop_and_records_in_place_of_the_run_change_nothing() {
    let scratch = Scratch::new();
    scratch.ok(&format!("run {SHORT} --games 6 --bot greedy --bot heuristic --out run"));
    scratch.ok(&format!(
        "run {SHORT} --games 6 --bot greedy --bot heuristic --records --out recorded"
    ));
    let flags = "--bot greedy --judge heuristic --games 4";
    scratch.ok(&format!("review run {flags} --threads 1 --out whole"));
    scratch.ok(&format!("review recorded/records.jsonl {flags} --threads 3 --out from-records"));
    scratch.assert_same_results("from-records", "whole");

    scratch
        .ok(&format!("review run {flags} --time-limit 1ms --out stopped"))
        .prints("stopped during its review");
    // A review keeps its games.
    std::fs::remove_dir_all(scratch.path("run")).unwrap();
    scratch.ok("resume stopped");
    scratch.assert_same_results("stopped", "whole");
    scratch.refuses("resume stopped --games 9", &["cannot grow"]);
}

#[test]
fn what_cannot_be_reviewed_is_refused_with_the_cause() {
    let scratch = Scratch::new();
    scratch.ok(&format!("run {SHORT} --games 3 --bot greedy --bot random --records --out run"));
    scratch.ok(&format!("run {SHORT} --games 3 --bot greedy --out changed"));
    let mut manifest = scratch.json("changed/run.json");
    manifest["signatures"]["bots"]["greedy"] = Json::from("another");
    scratch.write("changed/run.json", manifest.to_string());
    let records = scratch.read("run/records.jsonl");
    scratch.write("wrong.jsonl", records.replacen("\"level\":", "\"level\":1", 1));
    scratch.write("empty.jsonl", "");
    for (words, expected) in [
        ("run --bot gredy", &["gredy", "it has greedy and random"][..]),
        ("run/records.jsonl --bot gredy", &["gredy", "it has greedy and random"]),
        ("run", &["greedy and random", "--bot"]),
        ("run --bot greedy --players 5", &["no such game", "--players 3"]),
        ("run --bot greedy --set invest.goal=3", &["--set", "leave it out"]),
        ("run --bot greedy --per-game", &["--per-game", "leave it out"]),
        ("run --bot greedy --games 5k", &["at most 1,000"]),
        ("run --bot greedy --judge nobody", &["--judge"]),
        ("changed", &["the bot `greedy` has changed"]),
        ("wrong.jsonl --bot greedy", &["wrong.jsonl:1"]),
        ("empty.jsonl", &["holds no game"]),
        ("gone", &["gone"]),
    ] {
        scratch.refuses(&format!("review {words} --out review"), expected);
        assert!(!scratch.has("review"));
    }
}

#[test]
fn one_game_gives_no_interval_for_a_game_and_a_folder_of_played_games_is_read_whole() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "run {SHORT} --games 3 --bot greedy:label=person --bot heuristic --records --out run"
    ));
    for (record, folder) in scratch.read("run/records.jsonl").lines().zip(["a", "b"]) {
        std::fs::create_dir_all(scratch.path(&format!("played/{folder}"))).unwrap();
        scratch.write(&format!("played/{folder}/records.jsonl"), record);
    }
    scratch.ok("review played --judge heuristic --out both").prints("In 2 games the person");
    scratch.ok("review played/a --judge heuristic --out one").prints("In 1 game the person");
    for (review, has_intervals) in [("both", true), ("one", false)] {
        let all_moves = scratch
            .rows(&format!("{review}/losses.csv"))
            .into_iter()
            .find(|it| it.text("phase").is_empty() && it.text("cards").is_empty())
            .unwrap();
        assert!(all_moves.number("loss") > 0.0);
        assert_eq!(all_moves.text("ci_low").is_empty(), !has_intervals);
    }
}

#[test]
fn a_judge_that_cannot_play_the_rules_is_exposed() {
    let scratch = Scratch::new();
    scratch.ok("train --from scratch --players 3 --train-games 64 --games 3 --out untrained");
    scratch.ok(&format!("run {SHORT} --games 1 --bot heuristic --bot random --out run"));
    let review = "review run --bot heuristic --games 1";
    assert!(
        scratch
            .output(&format!("{review} --judge untrained/bot.toml"))
            .contains("cannot play these rules, so do not trust")
    );
    assert!(!scratch.output(review).contains("cannot play"));
}

#[test]
fn a_batch_gives_a_review_none_of_the_defaults_that_it_refuses() {
    let scratch = Scratch::new();
    scratch.ok(&format!("run {SHORT} --games 1 --bot greedy --out run"));
    let jobs = "[[job]]\nname = 'a'\ncommand = 'run'\n[[job]]\nname = 'b'\ncommand = 'review'\ndir = 'run'\njudge = 'greedy'";
    scratch.write("night.toml", format!("games = 1\nset.invest.goal = 4\nrecords = true\n{jobs}"));
    scratch.ok("batch night.toml --out night");
    assert_eq!(scratch.verdict("night/b")["games"], 1);
}
