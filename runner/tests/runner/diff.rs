//! `capone diff` through the real binary.

use serde_json::{Value as Json, json};

use crate::support::Scratch;

const RUN: &str = "run --bot random --players 3,4 --games 300";

fn diff(scratch: &Scratch, status: i32, folders: &str) -> Json {
    serde_json::from_str(&scratch.run(&format!("diff {folders} --json")).exits(status).stdout)
        .unwrap()
}

fn moved(run: &Json) -> Vec<&str> {
    let results = run["results"].as_array().unwrap().iter();
    results.filter(|it| it["moved"] == true).map(|it| it["metric"].as_str().unwrap()).collect()
}

#[test]
fn a_rule_change_is_named_with_what_it_moved() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} --out old"));
    scratch.ok(&format!("{RUN} --set players.4.invest.goal=6 --set invest.refund=0 --out new"));
    let run = &diff(&scratch, 3, "old new")["runs"][0];
    assert_eq!(
        run["changes"],
        json!([{"what": "rule invest.refund", "old": 50000, "new": 0},
               {"what": "rule invest.goal with 4 players", "old": 10, "new": 6}])
    );
    assert!(moved(run).contains(&"mean_years"));
    for result in run["results"].as_array().unwrap() {
        // This bot never sells, so the 3-player games are the very same.
        assert!(result["players"] == 4 || result["old"] == result["new"], "{result}");
        if result["players"] == 4 && result["metric"] == "mean_years" {
            let in_table = scratch.rows("new/summary.csv")[1].number("mean_years");
            assert!((result["new"].as_f64().unwrap() - in_table).abs() < 1e-5);
        }
    }
    let text = scratch.run("diff old new").exits(3);
    text.prints("rule invest.goal with 4 players: 10 -> 6")
        .prints("years in a game")
        .prints("same seed");
    scratch
        .ok("diff old old")
        .prints("are the same")
        .prints("None of")
        .prints("may still have changed");
}

#[test]
fn a_bot_is_compared_with_its_successor() {
    let scratch = Scratch::new();
    let run = "run --players 3 --games 300 --set invest.goal=4 --bot";
    scratch.ok(&format!("{run} random:label=mine --bot random --out old"));
    scratch.ok(&format!("{run} greedy:label=mine --bot random --out edited"));
    scratch.ok(&format!("{run} greedy --bot random --out renamed"));
    let edited = &diff(&scratch, 3, "old edited")["runs"][0];
    let change = json!({"what": "bot `mine`: kind", "old": "random", "new": "greedy"});
    assert_eq!(edited["changes"], json!([change]));
    assert!(moved(edited).contains(&"win_rate of mine"));
    assert!(moved(&diff(&scratch, 3, "old renamed")["runs"][0]).contains(&"win_rate of greedy"));
}

fn results<'a>(run: &'a Json, lineup: &str) -> Vec<&'a Json> {
    run["results"].as_array().unwrap().iter().filter(|it| it["lineup"] == lineup).collect()
}

#[test]
fn a_tournaments_matchups_are_compared() {
    let scratch = Scratch::new();
    let pool = "tournament --players 3 --games 300 --bot random --bot";
    scratch.ok(&format!("{pool} random:label=mine --out old"));
    scratch.ok(&format!("{pool} greedy:label=mine --out new"));
    let run = &diff(&scratch, 3, "old new")["runs"][0];
    let [matchup] = results(run, "mine + random")[..] else { panic!("{run}") };
    assert_eq!((&matchup["metric"], &matchup["moved"]), (&json!("win_rate of mine"), &json!(true)));
    let in_table = scratch.rows("new/matchups.csv")[1].number("win_rate");
    assert!((matchup["new"].as_f64().unwrap() - in_table).abs() < 1e-6);
}

#[test]
fn the_gain_by_skill_is_compared() {
    let scratch = Scratch::new();
    let balance = "balance --players 3 --games 360 --bot";
    scratch.ok(&format!("{balance} random --out old"));
    scratch.ok(&format!("{balance} greedy --seed 2 --out new"));
    let run = &diff(&scratch, 3, "old new")["runs"][0];
    assert!(!results(run, "greedy").is_empty(), "the one line-up still pairs with its successor");
    for side in ["old", "new"] {
        let rows = scratch.rows(&format!("{side}/metrics.csv"));
        let row = rows.iter().find(|row| row.text("metric") == "skill_gain").unwrap();
        let [gain] = results(run, row.text("lineup"))[..] else { panic!("{run}") };
        assert_eq!(gain["metric"], "skill_gain");
        assert!((gain[side].as_f64().unwrap() - row.number("value")).abs() < 1e-6);
    }
}

#[test]
fn batches_are_compared_job_by_job() {
    let scratch = Scratch::new();
    for (night, jobs) in [
        ("old", "{name = \"same\"}, {name = \"changed\"}, {name = \"dropped\"}"),
        ("new", "{name = \"changed\", set = \"invest.goal=5\"}, {name = \"same\"}"),
    ] {
        let top = "command = \"run\"\nbot = \"random\"\nplayers = 3\ngames = 100";
        scratch.write("b.toml", format!("{top}\njob = [{jobs}]"));
        scratch.ok(&format!("batch b.toml --out {night}"));
    }
    let runs = &diff(&scratch, 3, "old new")["runs"];
    assert_eq!([0, 1, 2].map(|at| &runs[at]["job"]), ["changed", "same", "dropped"]);
    assert!(!moved(&runs[0]).is_empty() && moved(&runs[1]).is_empty());
    assert_eq!(runs[2]["notes"], json!(["new has no results of this job."]));
    scratch.refuses("diff old new/same", &["old is a batch"]);
}

#[test]
fn nothing_to_compare_is_never_an_all_clear() {
    let scratch = Scratch::new();
    for (out, flags) in
        [("three", "3 --games 50"), ("four", "4 --games 50"), ("few", "3 --games 5")]
    {
        scratch.ok(&format!("run --bot random --players {flags} --out {out}"));
    }
    scratch.run("diff three four").exits(2).prints("players: 3 -> 4").says("no results");
    scratch.run("diff three few").exits(2).prints("for want of 20 deals");
    scratch.refuses("diff three gone", &["gone holds no run"]);
}

/// At a true rate of 5%, more than 10 alarms in 100 pairs have a chance of about 1%.
#[test]
fn two_seeds_rarely_raise_an_alarm() {
    let scratch = Scratch::new();
    let commands = [
        "run --bot random --players 3,4",
        "run --bot greedy --bot random --players 3",
        "tournament --bot greedy --bot random --players 3",
        "sweep --bot random --vary invest.price=90k --players 3",
    ];
    let is_alarm = |pair: &usize| {
        for (seed, games) in [(2 * pair, 90), (2 * pair + 1, 90 + 90 * (pair / 4 % 2))] {
            let command = commands[pair % commands.len()];
            scratch.ok(&format!(
                "{command} --set invest.goal=3 --games {games} --seed {seed} --out {seed} --threads 1"
            ));
        }
        let status = scratch.run(&format!("diff {} {}", 2 * pair, 2 * pair + 1)).status;
        assert!(matches!(status, Some(0 | 3)));
        status == Some(3)
    };
    let alarms = (0..100).filter(is_alarm).count();
    assert!(alarms <= 10, "{alarms}");
}

#[test]
fn only_worse_raises_the_alarm_only_when_that_bot_loses_ground() {
    let scratch = Scratch::new();
    let run = "run --players 3 --games 300 --set invest.goal=4 --bot";
    scratch.ok(&format!("{run} random:label=mine --bot random --out weak"));
    scratch.ok(&format!("{run} greedy:label=mine --bot random --out strong"));
    scratch.run("diff weak strong").exits(3);
    scratch.ok("diff weak strong --only-worse mine").prints("None of 1 result got worse for mine");
    scratch.run("diff strong weak --only-worse mine").exits(3).prints("1 of 1 result got worse");
    scratch.run("diff strong weak --only-worse Mine").exits(3).prints("got worse for mine");
    scratch.run("diff weak strong --only-worse random").exits(3);
    scratch.refuses("diff weak strong --only-worse mien", &["`mien`", "`mine` and `random`"]);

    scratch.ok(&format!("{run} greedy:label=mine --bot heuristic --out harder"));
    scratch.run("diff strong harder --only-worse mine").exits(2).says("the same opponents");
}

#[test]
#[cfg(unix)]
fn a_job_that_worked_last_night_and_has_crashed_is_an_alarm() {
    let scratch = Scratch::new();
    for (night, bot, status) in [("old", "greedy", 0), ("new", "exec:false", 1)] {
        let top = "command = \"run\"\nplayers = 3\ngames = 90";
        let steady = "{name = \"steady\", bot = [\"random:label=other\", \"random\"]}";
        let jobs = format!("{steady}, {{name = \"mine\", bot = [\"{bot}\", \"heuristic\"]}}");
        scratch.write("b.toml", format!("{top}\njob = [{jobs}]"));
        scratch.run(&format!("batch b.toml --out {night}")).exits(status);
    }
    scratch.run("diff old new").exits(3).prints("The later run failed").prints("1 run failed.");
    assert!(diff(&scratch, 3, "old new")["runs"][1]["failure"].is_string());
    scratch.run("diff old new --only-worse greedy").exits(3);
    scratch.ok("diff old new --only-worse other");
    scratch.ok("diff new old");
}

#[test]
fn a_pool_that_gains_a_bot_makes_no_other_bot_worse() {
    let scratch = Scratch::new();
    let pool = "tournament --players 3 --games 300 --set invest.goal=4 --bot random --bot";
    let newcomer = "--bot heuristic";
    scratch.ok(&format!("{pool} greedy:label=mine --out old"));
    scratch.ok(&format!("{pool} greedy:label=mine {newcomer} --seed 2 --out larger"));
    scratch.ok(&format!("tournament --add-to old {newcomer} --out grown"));
    for later in ["larger", "grown"] {
        let run = &diff(&scratch, 0, &format!("old {later} --only-worse mine"))["runs"][0];
        let counts = ["pool", "mine + random", "random + mine"].map(|it| results(run, it).len());
        assert_eq!(counts, [0, 1, 1], "{run}");
        let notes = run["notes"].as_array().unwrap();
        let reasons = ["the pools differ".to_owned(), format!("only {later} has them")];
        assert_eq!(notes.len(), reasons.len(), "{notes:?}");
        for (note, reason) in notes.iter().zip(reasons) {
            assert!(note.as_str().unwrap().contains(&reason), "{notes:?}");
        }
    }
    // The same bots, but the grown pool has played only the newcomer's tables.
    assert!(results(&diff(&scratch, 0, "larger grown")["runs"][0], "pool").is_empty());

    scratch.ok(&format!("{pool} random:label=mine {newcomer} --out weaker"));
    scratch.run("diff grown weaker --only-worse mine").exits(3).prints("mine + random");
    assert!(!results(&diff(&scratch, 3, "larger weaker")["runs"][0], "pool").is_empty());
}
