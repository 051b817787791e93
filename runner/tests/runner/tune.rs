//! `capone tune`, through the real binary.

use crate::support::Scratch;

/// A heuristic that throws its action cards away and never waits.
const POOR: &str = "heuristic:keep_offer=0,crew_patience=0.3,don_patience=0.3,redraw=0.5";
const SMALL: &str =
    "tune --players 4 --against greedy --generations 4 --candidates 6 --trial-games 40";

#[test]
fn it_improves_a_poor_bot_and_writes_one_that_plays() {
    let scratch = Scratch::new();
    let summary = scratch.output(&format!(
        "tune --players 4 --bot {POOR},label=poor,seed=18446744073709551615 --against heuristic \
         --generations 10 --candidates 12 --trial-games 40 --games 1000 --fix grudge --out t"
    ));
    assert!(summary.contains("The tuned bot is better than poor"), "{summary}");

    let curve = scratch.rows("t/learning_curve.csv");
    let generations: Vec<f64> = curve.iter().map(|row| row.number("generation")).collect();
    assert_eq!(generations, (1..=10).map(f64::from).collect::<Vec<_>>());
    assert!(curve[9].number("ci_low") > curve[9].number("fair_share"));

    // A bot at a table of itself plays the same game in every rotation.
    let against_start = &scratch.rows("t/tune.csv")[0];
    assert_eq!(against_start.text("field"), "poor");
    assert!((against_start.number("win_rate_start") - 0.25).abs() < 0.002);
    assert!(against_start.number("ci_low") > 0.0);

    scratch.ok(&format!(
        "run --players 4 --games 1000 --seed 9 --bot t/bot.toml --bot {POOR} --out r"
    ));
    assert!(scratch.rows("r/bot_win_rates.csv")[0].number("ci_low") > 0.25);
    let file = scratch.read("t/bot.toml");
    assert!(file.contains("\ngrudge = 0.0\n") && file.contains("18446744073709551615"), "{file}");
}

#[test]
fn it_says_so_when_it_finds_nothing_better() {
    let scratch = Scratch::new();
    // In a single year nobody can reach the goal, so no weights win anything.
    let summary = scratch.output(&format!("{SMALL} --set setup.max_years=1 --games 200 --out t"));
    assert!(summary.contains("Tuning found nothing better than heuristic"), "{summary}");
    assert!(scratch.read("t/bot.toml").contains("nothing better"));
}

#[test]
fn the_seed_decides_the_result_and_threads_and_stops_do_not() {
    let scratch = Scratch::new();
    let tune = format!("{SMALL} --games 200");
    scratch.ok(&format!("{tune} --threads 1 --out one"));
    scratch.ok(&format!("{tune} --seed 2 --out other"));
    assert_ne!(scratch.read("one/bot.toml"), scratch.read("other/bot.toml"));

    scratch.run(&format!("{tune} --threads 3 --time-limit 1ms --out stopped"));
    assert_eq!(scratch.json("stopped/run.json")["status"], "partial");
    assert!(scratch.read("stopped/bot.toml").contains("Tuning is not finished"));
    scratch.run("resume stopped --time-limit 150ms");
    scratch.ok("resume stopped");
    assert_eq!(scratch.results("stopped"), scratch.results("one"));
    assert_eq!(scratch.read("stopped/bot.toml"), scratch.read("one/bot.toml"));
}

#[test]
fn a_users_labels_may_be_those_of_the_search() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "{SMALL} --bot heuristic:label=tuned --against random:label=champion --games 40 --out t"
    ));
    assert_eq!(scratch.rows("t/tune.csv")[0].text("lineup"), "tuned (2) + tuned");
}

#[test]
fn bad_input_is_refused() {
    let scratch = Scratch::new();
    scratch.refuses("tune --bot greedy", &["greedy", "no weights"]);
    scratch.refuses("tune --fix grudg", &["--fix grudg", "grudge"]);
    scratch.refuses("tune --against gredy", &["--against", "greedy"]);
    scratch.refuses("tune --generations 0", &["--generations"]);
    scratch.refuses("tune --candidates 1", &["--candidates"]);
    scratch.refuses("tune --trial-games 0", &["--trial-games"]);
}
