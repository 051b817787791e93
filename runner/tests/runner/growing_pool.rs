//! `tournament --add-to` and `--anchor`.

use crate::support::Scratch;

const SETUP: &str = "--players 3 --set invest.goal=3 --games 300 --seed 5";
const OLD: &str =
    "--bot random --bot greedy --bot random:seed=1,label=other --bot greedy:seed=1,label=twin";

fn ratings(scratch: &Scratch, run: &str) -> Vec<[f64; 3]> {
    let rows = scratch.rows(&format!("{run}/ratings.csv"));
    rows.iter().map(|row| ["rating", "ci_low", "ci_high"].map(|it| row.number(it))).collect()
}

#[test]
fn a_newcomer_plays_only_its_own_games_and_all_are_rated_on_old_and_new_together() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tournament {OLD} {SETUP} --anchor greedy --out old"));
    let before = scratch.files("old");
    scratch.ok("tournament --add-to old --bot heuristic --out grown");
    assert!(scratch.files("old") == before);

    let seats = |run: &str, bot: &str| -> Vec<usize> {
        let games = scratch.rows(&format!("{run}/games.csv"));
        let count = |game: &crate::support::Row| {
            ["bot_1", "bot_2", "bot_3"].iter().filter(|it| game.text(it) == bot).count()
        };
        games.iter().map(count).collect()
    };
    assert_eq!(seats("grown", "heuristic"), [1; 300]);
    for row in scratch.rows("grown/ratings.csv") {
        let held: usize = ["old", "grown"].iter().flat_map(|run| seats(run, row.text("bot"))).sum();
        assert_eq!(row.number("appearances"), held as f64, "{row:?}");
    }

    // One tournament of all five has the very same matchups, and ratings that differ only by chance.
    scratch.ok(&format!("tournament {OLD} --bot heuristic {SETUP} --anchor greedy --out whole"));
    assert_eq!(scratch.read("grown/matchups.csv"), scratch.read("whole/matchups.csv"));
    for ([_, low, high], [_, whole_low, whole_high]) in
        ratings(&scratch, "grown").into_iter().zip(ratings(&scratch, "whole"))
    {
        assert!(low <= whole_high && whole_low <= high);
    }
    assert_eq!(ratings(&scratch, "grown")[1], [0.0; 3]);

    // It grows again, in shards, when the first folder is gone.
    std::fs::remove_dir_all(scratch.path("old")).unwrap();
    let again = "tournament --add-to grown --bot random:seed=2 --games 30";
    scratch.ok(&format!("{again} --out third"));
    assert_eq!(scratch.counts("third/summary.csv", "games"), [630]);
    assert_eq!(scratch.rows("third/matchups.csv").len(), 6 * 5);
    (1..=2)
        .for_each(|part| drop(scratch.ok(&format!("{again} --shard {part}/2 --out part-{part}"))));
    scratch.ok("merge part-1 part-2 --out merged");
    scratch.assert_same_results("merged", "third");
}

#[test]
fn an_anchor_shifts_every_rating_by_the_same_amount() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tournament {OLD} {SETUP} --no-matchups --out free"));
    scratch
        .ok(&format!("tournament {OLD} {SETUP} --no-matchups --anchor Twin --verbose --out fixed"))
        .prints("from `twin`");
    let (free, fixed) = (ratings(&scratch, "free"), ratings(&scratch, "fixed"));
    for ([before, ..], [after, ..]) in free.iter().zip(&fixed) {
        assert!((before - free[3][0] - after).abs() < 1e-6);
    }
    // `greedy` and its twin are equally strong.
    assert!(fixed[1][1] < 0.0 && fixed[1][2] > 0.0 && fixed[3] == [0.0; 3], "{fixed:?}");
    scratch.refuses(
        &format!("tournament {OLD} --anchor gredy"),
        &["no bot is labelled `gredy`", "`random`, `greedy`, `other` and `twin`"],
    );
}

#[test]
fn other_rules_and_changed_bots_are_refused_by_name() {
    let scratch = Scratch::new();
    let pool = "--bot random --bot greedy:label=mine --players 3 --set invest.goal=3";
    scratch.ok(&format!("tournament {pool} --games 3 --out old"));
    scratch.ok(&format!("tournament {pool} --games 1e9 --time-limit 1ms --out stopped"));
    scratch.ok(&format!("run {pool} --games 3 --out plain"));
    for (flags, advice) in [
        ("old --bot heuristic --set invest.goal=4", "`invest.goal` is 3 there, and 4 here"),
        ("old --bot heuristic --players 4", "with 3 players"),
        ("old --bot heuristic --bot random:label=mine", "`mine`"),
        ("old --bot random", "name a new bot"),
        ("old", "name a new bot"),
        ("old --bot heuristic --out old", "holds another run"),
        ("stopped --bot heuristic", "partial"),
        ("plain --bot heuristic", "no tournament"),
        ("nights/{date}/a --bot heuristic", "every night then adds its bots to that same pool"),
        ("gone --bot heuristic", "no such folder"),
    ] {
        scratch.refuses(&format!("tournament --add-to {flags}"), &[advice]);
    }
    scratch.write(
        "night.toml",
        "[[job]]\nname = \"a\"\ncommand = \"tournament\"\nadd_to = \"old\"\nbot = \"heuristic\"",
    );
    scratch.ok("batch night.toml --out night");
    assert_eq!(scratch.rows("night/a/ratings.csv").len(), 3);

    let mut manifest = scratch.json("old/run.json");
    manifest["signatures"]["bots"]["mine"] = "as it once played".into();
    scratch.write("old/run.json", manifest.to_string());
    scratch.refuses("tournament --add-to old --bot heuristic", &["`mine` has changed"]);
}
