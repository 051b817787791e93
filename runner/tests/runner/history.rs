//! `capone history`, on nights that were really played.

use std::fs;

use crate::support::{Row, Scratch};

/// Plays the batch of one day in January, in which `mine` is the given bot.
fn night(scratch: &Scratch, day: u32, bot: &str, more: &str) {
    let job = "name = \"ladder\"\ncommand = \"run\"\nbot = [\"mine.toml\", \"random\"]";
    let top = format!("players = 3\ngames = 150\nset.invest.goal = 3\nseed = {day}");
    scratch.write("mine.toml", format!("name = \"{bot}\"\nlabel = \"<mine>\""));
    scratch.write("night.toml", format!("{top}\n[[job]]\n{job}\n{more}"));
    scratch.ok(&format!("batch night.toml --out nights/2026-01-{day:02}"));
}

fn my_win_rates(scratch: &Scratch, dir: &str) -> Vec<Row> {
    let mut rows = scratch.rows(&format!("{dir}/history.csv"));
    rows.retain(|row| row.text("figure") == "win_rate of <mine>");
    rows
}

#[test]
fn it_names_the_night_on_which_a_bot_got_worse_and_shows_odd_nights_as_such() {
    let scratch = Scratch::new();
    // Played out of order, with the 3rd left out.
    for day in [9, 1, 2, 4, 5, 6, 7, 8, 10] {
        night(&scratch, day, if day < 7 { "greedy" } else { "random" }, "");
    }
    let edit = |day: u32, change: &dyn Fn(&mut serde_json::Value)| {
        let file = format!("nights/2026-01-{day:02}/ladder/run.json");
        let mut manifest = scratch.json(&file);
        change(&mut manifest);
        scratch.write(&file, manifest.to_string());
    };
    edit(1, &|run| run["version"] = "0.0.9".into());
    edit(2, &|run| run["games"] = 900.into());
    edit(5, &|run| run["failure"] = serde_json::json!({"message": "it crashed", "replay": []}));
    scratch.write("nights/2026-01-09/ladder/checkpoint.json", "{");
    fs::remove_dir_all(scratch.path("nights/2026-01-10/ladder")).unwrap();

    let told = scratch.ok("history nights --out progress");
    told.prints("On 2026-01-07, in job `ladder`, the win rate of <mine> with 3 players (<mine> + random) fell")
        .prints("Its bots changed that night")
        .prints("capone 0.0.9, played 2026-01-01")
        .prints("2026-01-02, job `ladder`: partial")
        .prints("2026-01-03 is missing")
        .prints("2026-01-05, job `ladder`: failed: it crashed")
        .prints("2026-01-09, job `ladder`: unreadable")
        .prints("2026-01-10, job `ladder`: missing");
    let header = "run,started,job,variant,players,lineup,figure,value,ci_low,ci_high,changed\n";
    assert!(scratch.read("progress/history.csv").starts_with(header));
    let rows = my_win_rates(&scratch, "progress");
    let told: Vec<_> =
        rows.iter().map(|row| (&row.text("run")[8..], row.text("changed"))).collect();
    assert_eq!(
        told,
        [("01", ""), ("02", "version"), ("04", ""), ("06", ""), ("07", "bots shift"), ("08", "")]
    );
    let stored = &scratch.rows("nights/2026-01-07/ladder/bot_win_rates.csv")[0];
    assert_eq!(
        ["value", "ci_low"].map(|it| rows[4].text(it)),
        ["win_rate", "ci_low"].map(|it| stored.text(it))
    );
    let page = scratch.read("progress/report.html");
    assert!(page.contains("&lt;mine&gt;") && !page.contains("<mine>") && page.contains("<svg"));
    let shift = r#"Shift on <a href="../nights/2026-01-07/index.html">2026-01-07</a>"#;
    assert!(page.contains(shift), "a chart links to the night of its shift");

    // The same nights, named one by one, replace that history.
    let before = scratch.read("progress/history.csv");
    let each: Vec<_> =
        scratch.names("nights").iter().rev().map(|it| format!("nights/{it}")).collect();
    scratch.ok(&format!("history {} nights --out progress", each.join(" ")));
    assert_eq!(scratch.read("progress/history.csv"), before);
    scratch.refuses("history nights --out nights", &["nothing is ever overwritten"]);
    scratch.refuses("history progress", &["holds no run"]);
    scratch.refuses("history gone", &["gone"]);
}

#[test]
fn a_batch_writes_the_history_of_its_own_nights_after_its_other_jobs() {
    let scratch = Scratch::new();
    scratch.ok("run --bot random --games 2 --out nights/unrelated");
    let job = "[[job]]\nname = \"trend\"\ncommand = \"History\"";
    for (day, bot) in [(1, "greedy"), (2, "greedy"), (3, "random")] {
        night(&scratch, day, bot, job);
    }
    let rows = my_win_rates(&scratch, "nights/2026-01-03/trend");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.text("changed"))), ["", "", "bots shift"]);
    assert!(!scratch.read("nights/2026-01-03/trend/history.csv").contains("unrelated"));
    let index = scratch.read("nights/2026-01-03/index.html");
    assert!(index.contains("trend/report.html") && index.contains("On 2026-01-03"), "{index}");

    // What the last job of a Slurm submission runs.
    fs::remove_dir_all(scratch.path("nights/2026-01-03/trend")).unwrap();
    scratch.ok("batch nights/2026-01-03 --task-merge").prints("2 of 2 jobs complete");
    assert_eq!(my_win_rates(&scratch, "nights/2026-01-03/trend"), rows);

    scratch.ok("batch night.toml --out all --dry-run").prints("batches of night.toml beside it");
    scratch.write("night.toml", format!("{job}\ndir = \"nights\""));
    let planned = scratch.ok("batch night.toml --out all --dry-run").stdout;
    assert!(planned.contains("capone history ") && planned.contains("nights"), "{planned}");
    scratch.ok("batch night.toml --out all");
    assert!(scratch.read("all/trend/history.csv").contains("unrelated"));
    scratch.write("night.toml", format!("{job}\ngames = 5"));
    scratch.refuses("batch night.toml", &["night.toml:4", "history key"]);

    // A folder without nights is refused at once, unless this batch is about to be its first.
    let play = "[[job]]\nname = a\ncommand = run\nbot = random\ngames = 2";
    scratch.write("night.toml", format!("{job}\ndir = reslts\n{play}"));
    scratch.refuses("batch night.toml --out results/first", &["night.toml:4", "reslts"]);
    assert!(!scratch.has("results"));
    scratch.write("reslts/notes.txt", "");
    scratch.refuses("batch night.toml --dry-run", &["night.toml:4", "holds no run"]);
    scratch.write("night.toml", format!("{job}\ndir = results\n{play}"));
    scratch.ok("batch night.toml --out ./results/first").prints("2 of 2 jobs complete");
}

/// Counted night by night, the chance difference between the two salts would look like a shift.
#[test]
fn nights_that_repeat_the_same_games_are_no_new_evidence() {
    let scratch = Scratch::new();
    for salt in 0..2 {
        let bots = format!("--bot random:label=mine,seed={salt} --bot random:seed=9");
        scratch.ok(&format!("run {bots} --players 3 --set invest.goal=2 --games 90 --out {salt}"));
        (0..150).for_each(|copy| {
            scratch.copy(&scratch.path(&salt.to_string()), &format!("all/{salt}-{copy:03}"))
        });
    }
    scratch.ok("history all --out both").prints("Over 300 nights, none of");
    scratch.ok("history all/0-001 all/0-002 --out one").prints("nothing can be compared yet");
}

#[test]
fn it_follows_anchored_ratings() {
    let scratch = Scratch::new();
    for (seed, bot) in [(1, "greedy"), (2, "greedy"), (3, "random")] {
        let pool =
            format!("--bot random --bot {bot}:label=mine,seed=1 --anchor random --no-matchups");
        scratch.ok(&format!("tournament {pool} --players 3 --set invest.goal=2 --games 300 --seed {seed} --out all/{seed}"));
    }
    scratch
        .ok("history all --out progress")
        .prints("On 3, in job `tournament`, the rating of mine");
}

#[test]
fn newcomers_to_the_pool_are_no_fall_of_an_unchanged_bot() {
    let scratch = Scratch::new();
    let pool = "tournament --players 4 --games 20k --no-matchups --anchor greedy --bot greedy --bot heuristic";
    let newcomers = "--bot greedy:label=2,seed=2 --bot greedy:label=3,seed=3";
    let ratings = ["", newcomers].map(|more| {
        let night = more.len();
        scratch.ok(&format!("{pool} {more} --seed {night} --out all/{night}"));
        let rows = scratch.rows(&format!("all/{night}/ratings.csv"));
        ["ci_low", "ci_high"].map(|column| rows[1].number(column))
    });
    let [[low, _], [_, later_high]] = ratings;
    assert!(later_high < low, "the rating does fall: {ratings:?}");
    assert_eq!(summary(&scratch, "all")["findings"], serde_json::json!([]));
}

fn summary(scratch: &Scratch, nights: &str) -> serde_json::Value {
    serde_json::from_str(&scratch.ok(&format!("history {nights} --out progress --json")).stdout)
        .unwrap()
}

#[test]
fn figures_of_another_pool_or_anchor_are_not_compared() {
    let scratch = Scratch::new();
    let pool = "tournament --players 3 --set invest.goal=4 --games 600 --bot random --bot greedy";
    let nights = [
        "",
        "--bot heuristic",
        "--bot heuristic --anchor greedy",
        "--bot heuristic --anchor heuristic",
    ];
    for (night, flags) in nights.iter().enumerate() {
        scratch.ok(&format!("{pool} {flags} --seed {night} --out all/{night}"));
    }
    scratch.ok("tournament --add-to all/0 --bot heuristic --seed 4 --out all/4");
    let found = summary(&scratch, "all");
    assert_eq!(found["findings"], serde_json::json!([]));
    let notes = found["notes"].to_string();
    assert!(notes.contains("1, job `tournament`: its bots and pool changed"), "{notes}");
    assert!(notes.contains("3, job `tournament`: its anchor changed"), "{notes}");
    assert!(scratch.read("progress/report.html").contains("(pool as on 1)"));
}

#[test]
fn one_regression_is_one_finding_about_the_bot_that_changed() {
    let scratch = Scratch::new();
    for (seed, bot) in [(1, "greedy"), (2, "random")] {
        let pool = format!("--bot random --bot {bot}:label=mine,seed=1 --players 3,4");
        scratch.ok(&format!(
            "tournament {pool} --set invest.goal=4 --games 300 --seed {seed} --out all/{seed}"
        ));
    }
    let found = summary(&scratch, "all");
    let [finding] = &found["findings"].as_array().unwrap()[..] else { panic!("{found}") };
    let finding = finding.as_str().unwrap();
    assert!(finding.contains("of mine with") && finding.contains(" fell "), "{finding}");
    assert!(finding.contains("other figures of this job"), "{finding}");
}

#[test]
fn a_night_whose_check_failed_is_listed() {
    let scratch = Scratch::new();
    let gate = "--field random --players 3 --set invest.goal=4 --require not_worse";
    scratch.ok(&format!("compare greedy random {gate} --out all/good"));
    scratch.run(&format!("compare random greedy {gate} --out all/bad")).exits(3);
    let told = scratch.ok("history all --out progress");
    let listed = "bad, job `compare`: complete, check failed";
    assert_eq!(told.prints(listed).stdout.matches("check failed").count(), 1);
    assert!(scratch.read("progress/report.html").contains("complete, check failed"));

    scratch.run("balance --bot random --players 3 --games 30 --require fair --out unfair").exits(3);
    scratch.ok("history unfair --out progress").prints("job `balance`: complete, check failed");
}

#[test]
fn another_player_count_is_no_change_of_the_rules() {
    let scratch = Scratch::new();
    scratch.ok("run --players 4 --games 30 --seed 1 --out h/2026-01-01");
    scratch.ok("run --players 3-6 --games 30 --seed 2 --out h/2026-01-02");
    scratch.ok("run --players 4 --games 30 --seed 3 --set invest.goal=9 --out h/2026-01-03");
    scratch.ok("history h --out trend").prints("2026-01-03, job `run`: its rules changed");
    let mut changed = scratch.rows("trend/history.csv");
    changed.retain(|row| row.text("changed").contains("rules"));
    assert!(!changed.is_empty() && changed.iter().all(|row| row.text("run") == "2026-01-03"));
}

/// Plays a night for each price of a level. The dearer it is, the longer the games last.
fn nights_at_prices(scratch: &Scratch, prices: impl IntoIterator<Item = u32>, games: u32) {
    for (price, day) in prices.into_iter().zip(1..) {
        let flags = format!("--players 3 --games {games} --set invest.price={price}k --seed {day}");
        scratch.ok(&format!("run --bot random {flags} --out all/2026-01-{day:02}"));
    }
}

fn findings_on_length(scratch: &Scratch) -> Vec<String> {
    let all: Vec<String> =
        serde_json::from_value(summary(scratch, "all")["findings"].take()).unwrap();
    all.into_iter().filter(|it| it.contains("length in years")).collect()
}

#[test]
fn a_fall_after_a_drift_is_told_with_the_figures_of_its_two_nights() {
    let scratch = Scratch::new();
    nights_at_prices(&scratch, (0..16).map(|night| 100 + 4 * night).chain([130]), 300);
    let found = findings_on_length(&scratch);
    let [fall, drift] = &found[..] else { panic!("{found:?}") };
    let mut rows = scratch.rows("progress/history.csv");
    rows.retain(|row| row.text("figure") == "mean_years");
    let [before, after] = [15, 16].map(|night| rows[night].number("value"));
    assert!(fall.starts_with("On 2026-01-17"), "{fall}");
    assert!(fall.contains(&format!("fell from {before:.2} to {after:.2}")), "{fall}");
    assert!(drift.contains("and 2026-01-16") && drift.contains("slowly rose"), "{drift}");
    assert_eq!([15, 16].map(|night| rows[night].text("changed")), ["rules drift", "rules shift"]);
}

#[test]
fn a_shift_that_no_two_nights_show_is_not_told_as_one_nights_change() {
    let scratch = Scratch::new();
    nights_at_prices(&scratch, [[100; 15], [104; 15]].concat(), 100);
    let found = findings_on_length(&scratch);
    let [shift] = &found[..] else { panic!("{found:?}") };
    assert!(shift.starts_with("Around 2026-01-1") && shift.contains("several nights"), "{shift}");
}
