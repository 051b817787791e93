//! No command gives a verdict that its games do not show, and its sentences agree with its tables.

use serde_json::json;

use crate::support::Scratch;

/// Rules under which no game finishes.
const ENDLESS: &str = "--set setup.max_years=1";

#[track_caller]
fn assert_says(summary: &str, parts: &[&str]) {
    for words in parts {
        assert!(summary.contains(words), "`{words}` is missing from: {summary}");
    }
}

#[test]
fn a_few_games_clear_no_assumption_and_no_variant() {
    let scratch = Scratch::new();
    let summary = scratch.output("sweep --assumptions --players 4 --games 5 --out few");
    let present = ["too few to tell whether these move", "`--games ", "`illegal.card_value.ba"];
    assert_says(&summary, &present);
    assert_eq!(scratch.verdict("few")["look_up"], json!([]));
    assert!(
        scratch
            .rows("few/assumptions.csv")
            .iter()
            .all(|row| row.text("effect") == "stays_undecided")
    );
    let summary = scratch.output("sweep --players 4 --games 5 --vary invest.refund=0 --out one");
    assert_says(&summary, &["needs more games to tell", "`--games "]);
    let verdict = scratch.verdict("one");
    assert_eq!(verdict["outcome"], "unproven");
    assert!(verdict["impacts"]["invest.refund=0"]["too_few_games"].is_u64(), "{verdict}");
}

#[test]
fn enough_games_do_clear_a_variant_that_changes_nothing() {
    let words =
        "sweep --players 3 --bot random --set invest.goal=3 --games 600 --vary invest.refund=0";
    assert_says(
        &Scratch::new().output(words),
        &["makes no difference that matters", "surely does not move"],
    );
}

#[test]
fn a_sweep_without_games_knows_nothing() {
    let report = Scratch::new().report("sweep --vary invest.goal=8 --games 1 --shard 1/2");
    assert_says(report["headline"].as_str().unwrap(), &["No game was played, so nothing is known"]);
    assert_eq!(report["verdict"]["impacts"], json!({}));
}

#[test]
fn games_that_never_finish_give_no_fairness_no_leader_and_no_skill() {
    let scratch = Scratch::new();
    let summary = scratch.output(&format!(
        "rebalance --players 3 --bot random --games 50 --search-games 50 {ENDLESS} --out search"
    ));
    assert_says(&summary, &["was not reached", "100.0% of the games are unfinished", "no contest"]);
    assert!(!summary.contains("publisher"), "{summary}");
    assert_eq!(scratch.verdict("search")["counts"], json!([{"players": 3, "target": "missed"}]));

    let pool = "--bot random --bot greedy --players 3 --games 90";
    let summary = scratch.output(&format!("tournament {pool} {ENDLESS} --out pool"));
    assert_says(&summary, &["no bot can be rated"]);
    assert_eq!(scratch.verdict("pool"), json!([{"players": 3, "strongest": null, "order": []}]));
    assert!(scratch.rows("pool/ratings.csv").iter().all(|row| row.text("rating").is_empty()));

    scratch.ok(&format!("balance --players 4 --bot random --games 40 {ENDLESS} --out balance"));
    let metrics = scratch.rows("balance/metrics.csv");
    assert_eq!(
        metrics.iter().find(|row| row.text("metric") == "skill_gain").unwrap().text("value"),
        ""
    );

    for wanted in ["equal", "not_worse"] {
        let words = format!(
            "compare greedy random --field random --players 5 --games 20k {ENDLESS} --require {wanted}"
        );
        assert!(scratch.exits(3, &words).stdout.contains("no game finished"));
    }
}

#[test]
fn a_length_is_marked_wherever_many_games_never_ended() {
    let scratch = Scratch::new();
    let summary = scratch.verbose(
        "sweep --bot heuristic --players 3 --vary legal.businesses=0 --games 200 --out out",
    );
    let row = &scratch.rows("out/summary.csv")[1];
    let years = format!("{:.2}", row.number("mean_years"));
    let marked = format!("{years} ({:.1}% unfinished)", row.number("unfinished") / 2.0);
    assert!(
        summary.contains(&marked)
            && summary.matches(&years).count() == summary.matches(&marked).count(),
        "{summary}"
    );
    let page = scratch.read("out/report.html");
    let mut figures =
        page.split("<figure").skip(1).filter(|it| it.contains("<h3>Years in a game</h3>"));
    let figure = figures.next().unwrap();
    assert!(figure.contains("Beware of unfinished games"), "{figure}");
}

#[test]
fn a_card_of_no_effect_has_the_fair_share_of_cards_csv() {
    let scratch = Scratch::new();
    let rules = "--set setup.max_years=4 --records";
    let summary = scratch
        .output(&format!("balance --players 3 --bot heuristic --games 400 {rules} --out out"));
    // Every seat is dealt a hand each year, and a finished game has one winner's worth of them.
    let (mut winning_hands, mut hands) = (0, 0);
    for line in scratch.read("out/records.jsonl").lines() {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        let years = game["years"].as_array().unwrap().len();
        hands += 3 * years;
        winning_hands += years * usize::from(!game["winners"].as_array().unwrap().is_empty());
    }
    let fair = scratch.rows("out/cards.csv")[0].number("fair_share");
    assert!((fair - winning_hands as f64 / hands as f64).abs() < 1e-7);
    assert!(fair < scratch.rows("out/seat_win_rates.csv")[0].number("fair_share") - 0.005);
    assert!(
        !summary.contains("legal_")
            && !scratch
                .read("out/report.html")
                .split("<section id=\"tables")
                .next()
                .unwrap()
                .contains("legal_1")
    );
}

#[test]
fn every_variant_of_a_grid_is_told_apart_and_the_fairest_is_named() {
    let scratch = Scratch::new();
    let grid =
        "--vary actions.protection.payers --vary actions.takeover.victims --vary invest.goal=2..6";
    let summary =
        scratch.output(&format!("sweep --players 3 --bot random --games 30 {grid} --out out"));
    assert_says(&summary, &["The fairest variant, ", "more rows, with --verbose"]);
    let page = scratch.read("out/report.html").replace("<wbr>", "");
    let first_overview =
        page.split("<h3>").find(|it| it.starts_with("The variants ranked")).unwrap();
    let labels = first_overview
        .split("<tr><td")
        .skip(1)
        .map(|row| row.split("</td>").take(3).collect::<String>());
    assert_eq!(labels.collect::<std::collections::HashSet<_>>().len(), 21);
    assert_eq!(page.split("<figure").nth(2).unwrap().matches("<td style").count(), 20);

    let tilted =
        "--set invest.goal=4 --set setup.seat_bonus=[0,200k] --vary setup.seat_bonus=[0],[0,300k]";
    let report = scratch.report(&format!("sweep --players 3 --bot random --games 1500 {tilted}"));
    assert_eq!(
        [&report["verdict"]["fairest"], &report["verdict"]["outcome"]],
        ["setup.seat_bonus=[0]", "fairer"]
    );
}

#[test]
fn rebalance_finds_the_single_change_that_meets_both_targets() {
    let scratch = Scratch::new();
    let words = "rebalance --players 3 --bot heuristic:style=aggressive --vary setup.start_player \
                 --vary actions.offer.victims --vary invest.goal=10..16:2 --years 3..5 --tolerance 3 --keep none --games 100";
    assert_says(
        &scratch.output(words),
        &["would say: With 3 players, an offer kills one member, not a whole site. - "],
    );
}

#[test]
fn rebalance_does_not_buy_a_length_with_fairness() {
    let scratch = Scratch::new();
    // A head start shortens the game, and is the only lever.
    let words = "rebalance --players 3 --bot random --set invest.goal=4 --set setup.hand_size=2 --tolerance 5 \
                 --vary setup.seat_bonus=[0,300k],[0,400k] --years 0.5..1.5 --games 300";
    assert_says(&scratch.output(words), &["was not reached", "Change nothing"]);
}

#[test]
fn the_gate_passes_a_better_or_equal_bot_and_fails_a_worse_one() {
    let scratch = Scratch::new();
    for (status, bots, verdict) in [
        (0, "greedy random", "not_worse"),
        (0, "greedy greedy:label=twin", "not_worse"),
        (3, "random greedy", "worse"),
    ] {
        let out = bots.replace([' ', ':', '='], "-");
        scratch.exits(
            status,
            &format!("compare {bots} --field random --players 3 --require not_worse --out {out}"),
        );
        let row = &scratch.rows(&format!("{out}/compare.csv"))[0];
        assert!(row.text("verdict") == verdict && row.number("games") < 3000.0, "{row:?}");
    }
    scratch.exits(3, "compare random:seed=1 random:seed=2 --field random --players 3 --games 60 --require not_worse");
}

#[test]
fn games_csv_has_each_seats_share_of_the_win_in_every_dialect() {
    let scratch = Scratch::new();
    scratch.ok("run --players 3 --bot random --games 60 --set invest.goal=1 --set setup.hand_size=1 --per-game --out out");
    let (games, plain) = (scratch.rows("out/games.csv"), scratch.read("out/games.csv"));
    assert!(games.iter().any(|game| game.text("outcome") == "shared"));
    for game in &games {
        let winners: Vec<&str> = game.text("winners").split_whitespace().collect();
        for seat in ["1", "2", "3"] {
            let share = if winners.contains(&seat) { 1.0 / winners.len() as f64 } else { 0.0 };
            let column = format!("win_{seat}");
            assert!(
                game.text(&column).contains('.') && (game.number(&column) - share).abs() < 1e-8
            );
        }
        assert_eq!(game.text("win_4"), "");
    }
    scratch.ok("report out --csv-dialect excel-de");
    assert!(
        scratch.read("out/games.csv").contains(";0,0;")
            && !scratch.read("out/games.csv").contains('.')
    );
    scratch.ok("report out --csv-dialect plain");
    assert_eq!(scratch.read("out/games.csv"), plain);
}

#[test]
fn a_variants_sentence_starts_with_fairness_and_length() {
    let scratch = Scratch::new();
    let sweep = "sweep --players 3 --bot random --set invest.goal=4 --games 300";
    let summary = scratch.output(&format!("{sweep} --vary invest.goal=5,6"));
    let present = [
        "Both variants clearly change",
        "(`invest.goal=5`) changes years in a game from",
        "Its effect on the seats is not settled; `--games ",
    ];
    assert_says(&summary, &present);
    let summary = scratch.output(&format!("{sweep} --vary setup.seat_bonus=[0,300k]"));
    let (_, changes) = summary.split_once("` changes seat 2's win rate from").expect(&summary);
    assert!(changes.split("; ").nth(1).unwrap().starts_with("years in a game"), "{summary}");
    assert_says(changes, &["and more, as sweep.csv shows. - Hopeless turns"]);
}

#[test]
fn a_variant_with_the_rules_of_the_base_game_is_called_the_same() {
    let scratch = Scratch::new();
    let sweep = "sweep --players 3,4 --bot random --set invest.goal=4 --games 20";
    let summary = scratch.output(&format!("{sweep} --vary setup.turn_order=clockwise --out same"));
    assert!(summary.starts_with("The variant is the same as the base game."), "{summary}");
    let verdict = scratch.verdict("same");
    assert_eq!(verdict["impacts"], json!({"setup.turn_order=clockwise": "same_rules"}));
    assert!(verdict["fairest"].is_null());
    // It differs from the base game at one of the player counts.
    let partly = "--set players.3.invest.goal=5 --vary players.3.invest.goal=4";
    assert_eq!(
        scratch.report(&format!("{sweep} {partly}"))["verdict"]["fairest"],
        "players.3.invest.goal=4"
    );
}

#[test]
fn the_unfinished_games_of_several_styles_are_one_reason() {
    let scratch = Scratch::new();
    let summary =
        scratch.output("balance --players 3 --games 40 --set setup.max_years=4 --out out");
    let shares: Vec<f64> =
        scratch.rows("out/summary.csv").iter().map(|row| row.number("unfinished") * 2.5).collect();
    let many = shares.into_iter().filter(|&share| share > 1.0);
    let (least, most) = (many.clone().fold(100.0, f64::min), many.fold(0.0, f64::max));
    let reason = format!("({least:.1}% to {most:.1}% of the games are unfinished");
    assert_says(&summary, &[&reason]);
    // Once in the headline, and once for the player count.
    assert_eq!(summary.matches("of the games are unfinished").count(), 2, "{summary}");

    let summary = scratch.output(&format!("run --players 3 --games 5 {ENDLESS}"));
    assert_says(&summary, &["With 3 players, all of the games are unfinished"]);
}
