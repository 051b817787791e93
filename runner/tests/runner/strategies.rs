//! `capone tournament` and `capone compare`, through the real binary.

use crate::support::{Row, Scratch};
use capone::Registry;

/// Luce strengths by the plain fixed-point iteration, on the Elo scale with a mean of 0. Each bot
/// has the documented half a win in one game against a bot of strength 1.
fn refit(games: &[&Row], bots: &[&str]) -> Vec<f64> {
    let place = |game: &Row, seat: &str| {
        bots.iter().position(|bot| *bot == game.text(&format!("bot_{seat}")))
    };
    let (mut wins, mut tables) = (vec![0.5; bots.len()], Vec::new());
    for game in games.iter().filter(|game| !game.text("winners").is_empty()) {
        let winners: Vec<&str> = game.text("winners").split(' ').collect();
        winners
            .iter()
            .for_each(|seat| wins[place(game, seat).unwrap()] += 1.0 / winners.len() as f64);
        tables.push(
            ["1", "2", "3", "4", "5", "6"]
                .iter()
                .filter_map(|seat| place(game, seat))
                .collect::<Vec<_>>(),
        );
    }
    let mut strengths = vec![1.0; bots.len()];
    for _ in 0..300 {
        let mut exposure: Vec<f64> = strengths.iter().map(|it| 1.0 / (it + 1.0)).collect();
        for table in &tables {
            let total: f64 = table.iter().map(|&bot| strengths[bot]).sum();
            table.iter().for_each(|&bot| exposure[bot] += 1.0 / total);
        }
        strengths = wins.iter().zip(exposure).map(|(wins, exposure)| wins / exposure).collect();
    }
    let elo: Vec<f64> = strengths.iter().map(|it: &f64| 400.0 * it.log10()).collect();
    elo.iter().map(|it| it - elo.iter().sum::<f64>() / elo.len() as f64).collect()
}

#[test]
fn anyone_can_refit_the_ratings_from_games_csv() {
    let scratch = Scratch::new();
    let bots = ["greedy", "random", "random:seed=1", "greedy:seed=1"];
    let summary = scratch.verbose(&format!(
        "tournament --bot {} --players 3,6 --games 2160 --no-matchups --out out",
        bots.join(" --bot ")
    ));
    assert!(summary.contains("not told apart from the next"), "{summary}");
    let (games, ratings) = (scratch.rows("out/games.csv"), scratch.rows("out/ratings.csv"));
    for (players, ratings) in ["3", "6"].into_iter().zip(ratings.chunks(4)) {
        let games: Vec<&Row> =
            games.iter().filter(|game| game.text("players") == players).collect();
        assert_eq!(games.len(), 2160);
        for (row, expected) in ratings.iter().zip(refit(&games, &bots)) {
            assert!((row.number("rating") - expected).abs() < 1.0, "{row:?} against {expected}");
            assert_eq!(
                (row.text("lineup"), row.text("appearances")),
                ("pool", ratings[0].text("appearances"))
            );
        }
        assert!(ratings[0].number("ci_low") > ratings[1].number("ci_high"));
    }
}

#[test]
fn a_matchup_is_the_run_of_one_bot_against_the_field() {
    let scratch = Scratch::new();
    let summary = scratch.output(
        "tournament --bot random --bot greedy --bot heuristic --players 4 --games 200 --out pool",
    );
    assert!(summary.starts_with("With 4 players heuristic is the strongest."), "{summary}");
    assert!(summary.contains("Go by the ratings."), "two rankings need a word on which to trust");
    assert!(summary.contains("the matchups rank heuristic > greedy > random."), "{summary}");
    scratch.ok("run --bot greedy --bot random --players 4 --games 200 --out alone");
    let matchups = scratch.rows("pool/matchups.csv");
    assert_eq!(matchups.len(), 6);
    let matchup = matchups
        .iter()
        .find(|row| (row.text("hero"), row.text("field")) == ("greedy", "random"))
        .unwrap();
    for column in ["lineup", "win_rate", "ci_low", "ci_high"] {
        assert_eq!(matchup.text(column), scratch.rows("alone/bot_win_rates.csv")[0].text(column));
    }
}

#[test]
fn the_default_pool_is_the_four_built_in_bots_and_32_fit() {
    let scratch = Scratch::new();
    scratch.ok("tournament --time-limit 1ms --out default");
    let labels: Vec<String> = scratch
        .rows("default/ratings.csv")
        .iter()
        .take(4)
        .map(|row| row.text("bot").to_owned())
        .collect();
    assert_eq!(labels, ["random", "greedy", "heuristic", "mcts:iterations=40"]);
    assert!(scratch.json("default/run.json")["games"].as_u64().unwrap() >= 200, "enough to rank");
    let pool =
        |size| (0..size).map(|seed| format!("--bot random:seed={seed} ")).collect::<String>();
    scratch.ok(&format!("tournament {} --players 3 --games 3 --out few", pool(32)));
    assert_eq!(scratch.rows("few/matchups.csv").len(), 32 * 31);
    assert_eq!(
        scratch
            .rows("few/ratings.csv")
            .iter()
            .filter(|row| row.text("note") == "did not play")
            .count(),
        29
    );
    scratch.refuses(&format!("tournament {}", pool(33)), &["2 to 32"]);
}

#[test]
fn compare_gives_each_verdict_and_require_sets_the_exit_status() {
    let scratch = Scratch::new();
    for (case, (status, words, verdict)) in [
        (0, "greedy random --require a_better", "a_better"),
        (3, "random greedy --require a_better", "b_better"),
        (0, "greedy greedy:label=twin --require equal", "equal"),
        (0, "greedy random --tolerance 100", "equal"),
        (3, "random:seed=1 random:seed=2 --games 100 --require equal", "undecided"),
    ]
    .into_iter()
    .enumerate()
    {
        scratch
            .exits(status, &format!("compare {words} --field random --players 3,5 --out {case}"));
        for row in scratch.rows(&format!("{case}/compare.csv")) {
            assert_eq!(row.text("verdict"), verdict, "{words}");
            assert!(
                (row.number("win_rate_a") - row.number("win_rate_b") - row.number("difference"))
                    .abs()
                    < 1e-7
            );
            assert!(row.number("games") < 10_000.0, "{words} did not stop early");
        }
        assert_eq!(scratch.json(&format!("{case}/run.json"))["status"], "complete");
    }
}

#[test]
fn compare_warns_of_a_field_that_outclasses_both_bots() {
    let scratch = Scratch::new();
    let words =
        "compare random:all_moves=true random:all_moves=true,seed=1 --players 4 --games 120";
    assert!(scratch.output(words).contains("a weaker `--field`"));
    let among_equals = scratch.report(&format!("{words} --field random:all_moves=true"));
    assert_eq!(among_equals["verdict"][0]["outclassed"], false);
}

#[test]
fn compare_stops_at_the_same_deal_with_any_threads_and_after_an_extension() {
    let scratch = Scratch::new();
    let words = "compare greedy random:seed=1 --field random --per-game";
    scratch.ok(&format!("{words} --games 5000 --threads 1 --out one"));
    scratch.ok(&format!("{words} --games 5000 --threads 7 --out seven"));
    scratch.ok(&format!("{words} --games 70 --out extended"));
    scratch.ok("resume extended --games 5000");
    assert!(
        scratch.results("one") == scratch.results("seven")
            && scratch.results("one") == scratch.results("extended")
    );
    let games = scratch.rows("one/games.csv");
    let of = |bot: &str| -> Vec<_> {
        let games = games.iter().filter(|game| game.text("lineup") == format!("{bot} + random"));
        let seat = |game: &Row| (1..=6).find(|seat| game.text(&format!("bot_{seat}")) == bot);
        games.map(|game| (game.text("players"), game.text("deal"), seat(game).unwrap())).collect()
    };
    assert_eq!(of("greedy"), of("random:seed=1"), "the same seats on the same deals");
}

#[test]
fn equal_bots_are_called_different_in_at_most_five_percent_of_runs() {
    let scratch = Scratch::new();
    let different = (0..100).filter(|seed| {
        let out = scratch.path(&seed.to_string()).into_os_string().into_string().unwrap();
        // Games of one short year make room for many runs with many looks.
        let words = format!(
            "capone compare random:seed=1 random:seed=2 --field random --players 3 --games 2400 --seed {seed} \
             --set invest.goal=1 --set setup.hand_size=1 --tolerance 0.01 --quiet --threads 1 --out"
        );
        capone::cli(Registry::default(), words.split(' ').chain([out.as_str()]));
        let row = &scratch.rows(&format!("{seed}/compare.csv"))[0];
        assert!(row.number("ci_high") - row.number("ci_low") < 0.25 || row.text("verdict") != "undecided");
        row.text("verdict").ends_with("_better")
    });
    assert!(different.count() <= 5);
}

#[test]
fn the_gate_does_not_pass_two_bots_that_the_field_never_lets_win() {
    let scratch = Scratch::new();
    let gate = "compare random greedy --players 4 --require not_worse --tolerance 3 --games 4k";
    scratch.exits(3, gate).prints("this field cannot tell the two apart");
}
