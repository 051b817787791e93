//! A class of bots, some of which are broken: `bots check`, and `--on-fault forfeit`.

use serde_json::Value as Json;

use crate::support::Scratch;
use crate::{all_dead, with_mock};

const SHORT: &str = "--set invest.goal=2";

/// A folder `class` with a bot file of the mock for each of these faults, which is also its label.
fn with_class(faults: &[&str]) -> Scratch {
    let scratch = with_mock("FAULT", "folder = \"..\"");
    for fault in faults {
        let mut file = scratch.read("mock.toml").replace("FAULT", fault).replace("mocky", fault);
        if *fault == "hangs" {
            file += "time_limit = \"2s\"\n";
        }
        scratch.write(&format!("class/{fault}.toml"), file);
    }
    scratch
}

pub fn a_check_lists_every_broken_bot_at_once() {
    let scratch = with_class(&["fine", "crashes", "garbage", "hangs", "illegal", "silent"]);
    scratch.write("class/typo.toml", "comand = 1");
    scratch.write("class/twin/bot.toml", "name = \"greedy\"\nlabel = \"fine\"");
    scratch.write("class/unnamed/mine.toml", "name = \"random\"");
    scratch.write("class/forgot/bot.py", "");
    scratch.write("class/pyproject.toml", "[project]");
    let checked = scratch
        .run(&format!("bots check class greedy {SHORT} --games 30 --json"))
        .exits(3)
        .says("forgot is left out");
    let listed: Vec<Json> = serde_json::from_str(&checked.stdout).unwrap();
    let kinds = listed
        .iter()
        .map(|it| format!("{} {}", it["bot"], it["kind"]).replace(['"'], "").replace("\\\\", "/"));
    let expected = [
        "class/crashes.toml crash",
        "class/fine.toml null",
        "class/garbage.toml bad_answer",
        "class/hangs.toml timeout",
        "class/illegal.toml illegal_move",
        "class/silent.toml crash",
        "class/twin/bot.toml bad_file",
        "class/typo.toml bad_file",
        "class/unnamed/mine.toml null",
        "greedy null",
    ];
    assert_eq!(Vec::from_iter(kinds), expected);
    all_dead(&scratch);

    scratch.run("bots check class/silent.toml random").exits(3).prints("1 of 2 bots failed");
    scratch.ok(&format!("bots check class/fine.toml {SHORT}")).prints("28 games");
    scratch.write("class/other.toml", "name = \"nobody\"");
    scratch.refuses(
        "tournament --bot class",
        &["3 bots cannot be read", "is that of", "typo.toml", "other.toml"],
    );
    scratch.write("empty/notes.txt", "");
    scratch.refuses("bots check empty", &["has no bot file"]);
    scratch.refuses("run --bot class", &["it is a folder"]);
}

pub fn a_fault_costs_one_game_and_the_tournament_goes_on() {
    let scratch = with_class(&["fine", "illegal", "garbage"]);
    let tournament = format!(
        "tournament --bot class --bot greedy {SHORT} --players 4 --games 160 --matchup-stride 40 --records"
    );
    scratch.run(&format!("{tournament} --out stopped")).exits(1);
    let tournament = format!("{tournament} --on-fault forfeit");
    scratch
        .ok(&format!("{tournament} --threads 1 --out one"))
        .prints("time a move")
        .prints("Lost games by a fault");
    all_dead(&scratch);

    let (games, faults) = (scratch.rows("one/games.csv"), scratch.rows("one/faults.csv"));
    assert_eq!(games.len(), 160);
    for rating in scratch.rows("one/ratings.csv") {
        let bot = rating.text("bot");
        let seats_of = |label: String| {
            let seats = games.iter().flat_map(|game| (1..=4).map(move |seat| (game, seat)));
            Vec::from_iter(seats.filter(|(game, seat)| game.text(&format!("bot_{seat}")) == label))
        };
        let (own, forfeited) = (seats_of(bot.to_owned()), seats_of(format!("stand-in for {bot}")));
        let wins: f64 = own.iter().map(|(game, seat)| game.number(&format!("win_{seat}"))).sum();
        assert!((rating.number("wins") - wins).abs() < 1e-3, "a stand-in's win is not the bot's");
        assert_eq!(rating.number("appearances"), (own.len() + forfeited.len()) as f64);
        assert_eq!(rating.number("faults"), forfeited.len() as f64);
        assert_eq!(forfeited.is_empty(), bot == "fine" || bot == "greedy");
        let listed =
            faults.iter().filter(|it| it.text("bot") == bot && it.text("lineup") == "pool");
        let games = forfeited.iter().map(|(game, _)| game.text("game"));
        assert_eq!(Vec::from_iter(listed.map(|it| it.text("game"))), Vec::from_iter(games));
    }
    let illegal = faults.iter().find(|it| it.text("kind") == "illegal_move").unwrap();
    assert!(illegal.text("message").contains("| my last  [2Jwords"));

    let in_pool = faults.iter().find(|it| it.text("lineup") == "pool").unwrap();
    scratch
        .ok(&format!("replay one --lineup pool --game {}", in_pool.text("game")))
        .says("until it forfeited");

    scratch.ok(&format!("{tournament} --threads 3 --out three"));
    scratch.assert_same_results("one", "three");
    scratch.refuses(&format!("{tournament} --shard 1/2"), &["cannot be split"]);
    scratch.refuses("compare class/illegal.toml greedy --on-fault forfeit", &["--on-fault"]);
}

pub fn a_bot_that_keeps_failing_is_no_longer_started() {
    let scratch = with_class(&["newer"]);
    let tournament = format!(
        "tournament --bot class --bot greedy --bot random {SHORT} --players 3,4 --on-fault forfeit --matchup-stride 10"
    );
    scratch.ok(&format!("{tournament} --games 240 --threads 1 --out one")).prints("Kept failing");
    // A thread may have begun a few more games, which are played again without it.
    assert!((12..60).contains(&all_dead(&scratch)), "it was started {} times", all_dead(&scratch));
    let ratings = scratch.rows("one/ratings.csv");
    let broken = ratings.iter().find(|it| it.text("bot") == "newer").unwrap();
    assert_eq!(
        (broken.number("wins"), broken.number("faults")),
        (0.0, broken.number("appearances"))
    );
    assert!(ratings[1..3].iter().all(|other| other.number("rating") > broken.number("rating")));

    let started = all_dead(&scratch);
    scratch.ok("replay one --players 4 --lineup pool --game 200").prints("stand-in for newer");
    assert_eq!(all_dead(&scratch), started, "a replay knows of the dismissal");

    scratch.ok(&format!("{tournament} --games 120 --threads 4 --out grown"));
    scratch.ok("resume grown --games 240");
    scratch.assert_same_results("one", "grown");
    scratch.ok("tournament --add-to one --bot heuristic --out more").prints("time a move");
}

pub fn a_program_that_is_restarted_plays_one_game_in_each_process() {
    let scratch = with_mock("fine", "restart = true");
    scratch
        .ok(&format!("run --bot mock.toml --bot random --players 3 --games 6 --threads 1 {SHORT}"));
    assert_eq!(all_dead(&scratch), 6);
}
