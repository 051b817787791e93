//! `capone diagnose` on games whose truth is known, and `never=` on the command line.

use serde_json::json;

use crate::support::{Row, Scratch};

/// The one row that has this text in a column.
#[track_caller]
fn row<'a>(rows: &'a [Row], column: &str, text: &str) -> &'a Row {
    let found: Vec<&Row> = rows.iter().filter(|row| row.text(column) == text).collect();
    assert_eq!(found.len(), 1, "rows with {column} = {text} in {rows:?}");
    found[0]
}

#[test]
fn with_a_fixed_start_the_third_wins_and_everybody_waits() {
    let scratch = Scratch::new();
    let game = "--players 4 --bot heuristic --set setup.start_player=fixed --games 2k";
    let summary = scratch.verbose(&format!("diagnose {game} --out d"));
    let mut positions = scratch.rows("d/positions.csv");
    positions.retain(|row| row.text("year") == "last");
    assert!((row(&positions, "position", "3").number("win_rate") - 0.46).abs() < 0.03);
    assert!(summary.contains("the best place in the last year is the third"), "{summary}");

    // Under a fixed start a place is a seat, so a plain run must give the very same rates.
    scratch.ok(&format!("run {game} --out r"));
    let rates = |rows: &[Row]| Vec::from_iter(rows.iter().map(|row| row.number("win_rate")));
    assert_eq!(rates(&positions), rates(&scratch.rows("r/seat_win_rates.csv")));

    let rounds = scratch.rows("d/rounds.csv");
    assert_eq!(rounds.len(), 5);
    assert!(rounds[0].number("stake_share") < 0.01);
    let discarded = rounds.iter().map(|row| row.number("discard_share")).sum::<f64>() / 5.0;
    assert!((discarded - 0.37).abs() < 0.02, "{discarded}");
    assert_eq!(scratch.verdict("d")["rewards_waiting"], true);
    assert!(summary.contains("kind of player round 1"), "{summary}");
    let next = "capone rebalance --printable --players 4 --set setup.start_player=fixed";
    assert!(summary.ends_with(next), "{summary}");
}

#[test]
fn places_and_rounds_agree_with_the_records() {
    let scratch = Scratch::new();
    let game = "--players 3 --bot greedy --games 60";
    let report = scratch.report(&format!("diagnose {game} --per-game --records --out d"));
    assert_eq!(report["verdict"]["rewards_waiting"], false, "greedy stakes at once");

    // The start rotates, so seat 2 opens year 2.
    let mut games = scratch.rows("d/games.csv");
    games.retain(|game| (game.text("variant"), game.text("lineup")) == ("base", "greedy"));
    let share = |seat: &dyn Fn(&Row) -> u64| {
        games.iter().map(|game| game.number(&format!("win_{}", seat(game)))).sum::<f64>() / 60.0
    };
    let positions = scratch.rows("d/positions.csv");
    let opener = |year: &str| {
        let is_it = |row: &&Row| (row.text("year"), row.text("position")) == (year, "1");
        positions.iter().find(is_it).unwrap().number("win_rate")
    };
    assert!((opener("2") - share(&|_| 2)).abs() < 1e-6);
    assert!(
        (opener("last") - share(&|game| (game.number("years") as u64 - 1) % 3 + 1)).abs() < 1e-6
    );

    // Watching for the records must not change what is counted.
    scratch.ok(&format!("diagnose {game} --out unrecorded"));
    for file in ["positions.csv", "rounds.csv", "mechanisms.csv"] {
        assert_eq!(scratch.read(&format!("d/{file}")), scratch.read(&format!("unrecorded/{file}")));
    }
    scratch.ok(&format!("balance {game} --out b"));
    let outbids =
        row(&scratch.rows("d/mechanisms.csv"), "mechanism", "outbid").number("uses_per_game");
    let takeovers = row(&scratch.rows("b/metrics.csv"), "metric", "takeovers").number("value");
    assert!(takeovers > 0.0 && (3.0 * outbids - takeovers).abs() < 1e-6);
}

#[test]
fn a_planted_head_start_is_found_and_an_innocent_change_is_cleared() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "setup.seat_bonus = [0, 600_000]\ninvest.refund = 40_000\n");
    let summary = scratch
        .output("diagnose --players 4 --bot heuristic --rules mine.toml --games 1500 --out d");
    let causes = scratch.rows("d/causes.csv");
    let before = row(&causes, "change", "no change");
    assert!(before.text("worst_seat") == "2" && before.number("ci_low") > 0.2, "{before:?}");
    let removed = |change| row(&causes, "change", change).number("share_removed");
    assert!(removed("without your change to setup.seat_bonus") > 0.7);
    // `heuristic` never sells, so the refund cannot change one game.
    assert_eq!(removed("without your change to invest.refund"), 0.0);
    assert!(removed("without the FBI card").abs() < 0.2);

    // The favoured seat's place wins too, and must not be given as the reason.
    let cause = json!({"cause": {"change": "setup.seat_bonus"}});
    assert_eq!(
        scratch.verdict("d")["seats"],
        json!([{"players": 4, "answer": cause, "by_place": null}])
    );
    let answer = "With 4 players the clearest cause of the seat advantage is your rule “There is \
                  extra start cash: $600,000 for the second player”.";
    assert!(summary.starts_with(answer), "{summary}");
    assert!(summary.contains("without your change to invest.refund the same"), "{summary}");
    let evidence = scratch.verbose("report d");
    assert!(evidence.contains("What causes the seat advantage? With 4 players"), "{evidence}");
}

#[test]
fn the_favoured_seat_is_explained_by_its_place_in_the_year_in_which_most_games_end() {
    let scratch = Scratch::new();
    let summary = scratch.output("diagnose --players 6 --bot heuristic --games 2500 --out d");
    let by_place = &scratch.verdict("d")["seats"][0]["by_place"];
    assert_eq!(["seat", "year", "place"].map(|it| &by_place[it]), [6, 3, 4]);
    let mut last_year = scratch.rows("d/positions.csv");
    last_year.retain(|row| row.text("year") == "last");
    let rate = |place| row(&last_year, "position", place).number("win_rate");
    assert!((by_place["win_rate"].as_f64().unwrap() - rate("4")).abs() < 1e-6);
    assert!(rate("6") < 1.0 / 6.0, "whoever moves last loses, so moving late is no explanation");
    assert!(summary.contains("end in year 3, when it moves fourth"), "{summary}");
}

#[test]
fn too_few_games_blame_nothing() {
    let scratch = Scratch::new();
    for (words, out) in
        [("--players 4 --bot heuristic --games 40", "few"), ("--players 3 --games 1", "one")]
    {
        let verdict =
            &scratch.report(&format!("diagnose {words} --out {out}"))["verdict"]["seats"][0];
        assert_eq!((&verdict["answer"], &verdict["by_place"]), (&json!("not_shown"), &json!(null)));
    }
    assert!(scratch.rows("few/causes.csv").iter().all(|row| row.text("share_removed").is_empty()));
}

#[test]
fn cards_of_known_worth_get_their_verdicts() {
    let scratch = Scratch::new();
    // The dud is too dear ever to be played. `sell` has the name of a mechanism.
    let cards = "[cards.sell]\ncount = 6\ngain = 400_000\n\
                 [cards.dud]\ncost = 10_000_000\ngain = 1_000\n";
    scratch.write("cards.toml", cards);
    scratch.ok("diagnose --players 4 --bot heuristic --rules cards.toml --games 1200 --out d");
    let mechanisms = scratch.rows("d/mechanisms.csv");
    let of = |name| row(&mechanisms, "mechanism", name);
    assert_eq!(of("cards.sell").text("verdict"), "essential");
    assert!(of("cards.sell").number("uses_per_game") > 0.5);
    assert_eq!((of("dud").text("verdict"), of("dud").number("uses_per_game")), ("idle", 0.0));
    assert_eq!((of("sell").text("verdict"), of("sell").number("difference")), ("idle", 0.0));
    // `heuristic` never sells, so no sentence may call selling worthless.
    let verdicts = &scratch.verdict("d")["mechanisms"];
    assert_eq!(
        [&verdicts["sell"]["heuristic"], &verdicts["cards.sell"]["heuristic"]],
        ["unused", "essential"]
    );

    // `random` plays any card that it can, also one that only costs it money.
    scratch.write(
        "trap.toml",
        "invest.goal = 4\n[cards.trap]\ncount = 8\ncost = 40_000\ngain = 1_000\n",
    );
    scratch.ok("diagnose --players 4 --bot random --rules trap.toml --games 2k --out t");
    let mechanisms = scratch.rows("t/mechanisms.csv");
    let trap = row(&mechanisms, "mechanism", "trap");
    assert_eq!(trap.text("verdict"), "harmful");
    assert!(trap.number("win_rate_without") > trap.number("win_rate_with"));
}

#[test]
fn threads_resumes_shards_and_batches_give_the_same_bytes() {
    let scratch = Scratch::new();
    let diagnose = "diagnose --players 4 --bot heuristic --bot learned";
    scratch.ok(&format!("{diagnose} --games 50 --threads 1 --out whole"));
    let summary = scratch.rows("whole/summary.csv");
    let games =
        |lineup| summary.iter().find(|it| it.text("lineup") == lineup).unwrap().text("games");
    assert_eq!([games("heuristic"), games("learned")], ["50", "5"]);
    assert!(summary.iter().all(|row| row.text("games") == row.text("games_planned")));

    scratch.ok(&format!("{diagnose} --games 13 --threads 3 --out resumed"));
    scratch.ok("resume resumed --games 50 --threads 2");
    scratch.assert_same_results("whole", "resumed");
    for part in 1..=2 {
        scratch.ok(&format!("{diagnose} --games 50 --shard {part}/2 --out part{part}"));
    }
    scratch.ok("merge part1 part2 --out merged");
    scratch.assert_same_results("whole", "merged");
    let job = "[[job]]\nname = \"why\"\ncommand = \"diagnose\"\nplayers = 4\ngames = 50\n\
               bot = [\"heuristic\", \"learned\"]\n";
    scratch.write("night.toml", job);
    scratch.ok("batch night.toml --out night");
    scratch.assert_same_results("whole", "night/why");

    let page = scratch.read("whole/report.html");
    for title in ["What causes the seat advantage?", "When do players stake?", "Which mechanisms"] {
        assert!(page.contains(&format!("<h3>{title}")), "{title}");
    }
    std::fs::remove_file(scratch.path("whole/report.html")).unwrap();
    scratch.ok("report whole");
    assert_eq!(scratch.read("whole/report.html"), page);
}

#[test]
fn an_adapted_player_is_denied_as_it_was_trained() {
    let scratch = Scratch::new();
    scratch.ok("diagnose --players 4 --bot greedy --learn --train-games 64 --games 8 --out d");
    let found = &scratch.json("d/checkpoint.json")["body"]["found"]["bots"];
    let model = |bots: &serde_json::Value, label: &str| {
        let bot = bots.as_array().unwrap().iter().find(|bot| bot["label"] == label).unwrap();
        bot["params"]["model"].as_str().unwrap().to_owned()
    };
    let trained = model(found, "adapted 1");
    assert_ne!(trained, model(&scratch.json("d/run.json")["bots"], "adapted 1"));
    assert_eq!(trained, model(found, "adapted 1 without outbid"));
    for file in ["positions", "rounds", "causes", "mechanisms"] {
        let rows = scratch.rows(&format!("d/{file}.csv"));
        assert!(rows.iter().any(|row| row.text("lineup") == "adapted 1"), "{file}");
    }
}

#[test]
fn what_cannot_be_tried_is_named_and_unfinished_games_give_no_verdict() {
    let scratch = Scratch::new();
    // The deal takes 48 of the 49 cards.
    let rules = "--set setup.hand_size=8 --set legal.businesses=1 --set setup.max_years=1";
    let summary =
        scratch.verbose(&format!("diagnose --players 6 --bot greedy {rules} --games 12 --out d"));
    assert!(summary.contains("cannot be played without the offer card"), "{summary}");
    assert!(summary.contains("of the games are unfinished"), "{summary}");
    assert!(scratch.rows("d/mechanisms.csv").iter().all(|row| row.text("verdict") == "undecided"));
}

#[test]
fn a_denied_bot_is_listed_replayed_and_checked_before_play() {
    let scratch = Scratch::new();
    assert!(scratch.output("bots").contains("never Denies it exchange"));
    scratch.ok("run --players 4 --bot heuristic:never=exchange --games 4 --per-game --out r");
    let story = scratch.output("replay r --game 1 --explain");
    // Each of the four families keeps its hand in every year.
    let years = scratch.counts("r/games.csv", "years")[1] as usize;
    assert_eq!(story.matches(" keeps ").count(), 4 * years, "{story}");

    let unknown = ["unknown mechanism or action card `raid`"];
    scratch.refuses("run --bot greedy:never=raid", &unknown);
    scratch.refuses("play --bot greedy:never=raid", &unknown);
    scratch.refuses("run --bot greedy:never=fbi --set actions.fbi.cards=0", &["has no `fbi`"]);
    scratch.write("outside.toml", "command = \"program\"\nnever = \"bail\"\n");
    scratch.refuses("run --bot outside.toml", &["outside.toml", "cannot be given `never`"]);
    scratch.ok("run --players 4 --bot greedy:never=raid --set cards.raid.gain=9k --games 4");
    scratch.ok("sweep --players 4 --bot greedy:never=raid --vary cards.raid.gain=5k,9k --games 4");
}
