//! `capone run` and `capone report`, through the real binary.

use std::process::Stdio;

use crate::support::{Row, Scratch};

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

#[test]
fn the_files_have_the_promised_columns() {
    let scratch = Scratch::new();
    let summary = scratch.verbose("run --games 20 --per-game --records");
    let dir = format!("results/{}", scratch.names("results")[0]);
    assert!(
        summary.contains("assumed")
            && summary.contains("capone rules show")
            && summary.contains("seat 6")
    );
    for (file, columns) in [
        (
            "summary",
            "games,games_planned,unfinished,mean_years,sd_years,median_years,p95_years,mean_turns,mean_decisions,tiebreak_share",
        ),
        ("seat_win_rates", "seat,games,wins,win_rate,ci_low,ci_high,fair_share"),
        ("bot_win_rates", "bot,appearances,wins,win_rate,ci_low,ci_high,fair_share"),
        ("game_lengths", "years,games,share"),
        (
            "games",
            "game,deal,years,turns,decisions,outcome,winners,bot_1,bot_2,bot_3,bot_4,bot_5,bot_6,cash_1",
        ),
    ] {
        assert!(
            scratch
                .read(&format!("{dir}/{file}.csv"))
                .starts_with(&format!("variant,players,lineup,{columns}")),
            "{file}"
        );
    }
    let run = scratch.json(&format!("{dir}/run.json"));
    assert_eq!(
        (&run["format"], &run["status"], &run["seed"]),
        (&1.into(), &"complete".into(), &"1".into())
    );
    assert_eq!(run["rules"]["6"]["setup.hand_size"], 4);
    assert_eq!(run["bots"][0]["params"]["style"], "balanced");
    assert_eq!(scratch.read(&format!("{dir}/records.jsonl")).lines().count(), 80);
}

#[test]
fn the_bytes_are_the_same_with_1_2_and_7_threads_and_differ_by_seed() {
    let scratch = Scratch::new();
    for (case, job) in [
        "run --games 900 --bot random",
        "run --games 70 --bot heuristic --bot greedy --bot random",
        "run --games 7 --bot mcts:iterations=40 --bot greedy",
        "tournament --games 50 --bot random --bot greedy --bot heuristic",
        "balance --games 40",
        "sweep --games 30 --vary invest.goal=4..6",
    ]
    .iter()
    .enumerate()
    {
        let results = ["--threads 1", "--threads 2", "--threads 7", "--seed 2"].map(|how| {
            let out = format!("{case}{}", how.replace(' ', ""));
            scratch.ok(&format!("{job} {how} --per-game --records --out {out}"));
            scratch.results(&out)
        });
        assert!(results[0] == results[1] && results[0] == results[2], "{job}");
        assert_ne!(results[0]["games.csv"], results[3]["games.csv"], "{job}");
    }
}

#[test]
fn more_games_only_lengthen_the_sequence() {
    let scratch = Scratch::new();
    scratch.ok("run --games 50 --bot greedy --bot random --per-game --out short");
    scratch.ok("run --games 90 --bot greedy --bot random --per-game --out long");
    assert!(scratch.read("long/games.csv").starts_with(&scratch.read("short/games.csv")));
    let games: Vec<f64> =
        scratch.rows("short/summary.csv").iter().map(|row| row.number("games")).collect();
    assert_eq!(games, [51.0, 52.0, 50.0, 54.0], "rounded up to whole deals");
}

#[test]
fn the_summaries_are_what_games_csv_adds_up_to() {
    let scratch = Scratch::new();
    scratch.ok("run --games 1500 --bot greedy --bot random:label=r --set setup.max_years=4 --per-game --out out");
    let all = scratch.rows("out/games.csv");
    for summary in scratch.rows("out/summary.csv") {
        let of_cell = |rows: Vec<Row>| -> Vec<Row> {
            rows.into_iter().filter(|row| row.text("players") == summary.text("players")).collect()
        };
        let (games, players) = (of_cell(all.clone()), summary.number("players"));
        let finished: Vec<&Row> =
            games.iter().filter(|game| game.text("outcome") != "unfinished").collect();
        let (count, ended) = (games.len() as f64, finished.len() as f64);
        assert!(games.iter().enumerate().all(|(n, game)| game.number("game") == n as f64));
        assert!(
            games.iter().all(|game| game.number("deal") == (game.number("game") / players).floor())
        );
        assert!(
            ended < count
                && summary.number("games") == count
                && summary.number("unfinished") == count - ended
        );
        let mean = |value: &dyn Fn(&Row) -> f64| {
            finished.iter().map(|game| value(game)).sum::<f64>() / ended
        };
        for column in ["years", "turns", "decisions"] {
            assert!(close(
                summary.number(&format!("mean_{column}")),
                mean(&|game| game.number(column))
            ));
        }
        let variance = mean(&|game| (game.number("years") - summary.number("mean_years")).powi(2));
        assert!(close(summary.number("sd_years"), (variance * ended / (ended - 1.0)).sqrt()));
        assert!(close(
            summary.number("tiebreak_share"),
            mean(&|game| f64::from(game.text("outcome") != "outright"))
        ));
        let mut years: Vec<f64> = finished.iter().map(|game| game.number("years")).collect();
        years.sort_by(f64::total_cmp);
        assert_eq!(summary.number("median_years"), years[(ended * 0.5).ceil() as usize - 1]);
        assert_eq!(summary.number("p95_years"), years[(ended * 0.95).ceil() as usize - 1]);
        for length in of_cell(scratch.rows("out/game_lengths.csv")) {
            assert!(close(
                length.number("share"),
                mean(&|game| f64::from(game.text("years") == length.text("years")))
            ));
        }
        let wins = |counts: &dyn Fn(&Row, &str) -> bool| {
            ended
                * mean(&|game| {
                    let winners: Vec<&str> = game.text("winners").split(' ').collect();
                    winners.iter().filter(|seat| counts(game, seat)).count() as f64
                        / winners.len() as f64
                })
        };
        for seat in of_cell(scratch.rows("out/seat_win_rates.csv")) {
            let won = wins(&|_, winner| winner == seat.text("seat"));
            assert!(close(seat.number("wins"), won) && close(seat.number("win_rate"), won / count));
            assert!(close(seat.number("fair_share"), ended / count / players));
            let greedy_here = games
                .iter()
                .filter(|game| game.text(&format!("bot_{}", seat.text("seat"))) == "greedy");
            assert_eq!(greedy_here.count() as f64, count / players, "every rotation is played");
        }
        for bot in of_cell(scratch.rows("out/bot_win_rates.csv")) {
            let won = wins(&|game, winner| game.text(&format!("bot_{winner}")) == bot.text("bot"));
            let seats = if bot.text("bot") == "greedy" { 1.0 } else { players - 1.0 };
            assert!(close(bot.number("wins"), won) && bot.number("appearances") == seats * count);
        }
    }
}

#[test]
fn a_mixed_table_takes_every_seating_order_and_no_bot_changes_a_shuffle() {
    let scratch = Scratch::new();
    scratch.ok("run --players 3 --games 90 --bot greedy --bot random --bot heuristic --records --out mixed");
    scratch.ok("run --players 3 --games 30 --bot random --records --out plain");
    let records = |dir: &str| -> Vec<serde_json::Value> {
        scratch
            .read(&format!("{dir}/records.jsonl"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let (mixed, plain) = (records("mixed"), records("plain"));
    let orders: std::collections::HashSet<String> =
        mixed.iter().map(|game| game["bots"].to_string()).collect();
    assert_eq!(orders.len(), 6);
    for (game, record) in mixed.iter().enumerate() {
        let [ours, theirs] = [record, &plain[game / 3]].map(|it| it["years"].as_array().unwrap());
        assert!(ours.len().min(theirs.len()) >= 2);
        for (ours, theirs) in ours.iter().zip(theirs) {
            assert_eq!(ours["hands"], theirs["hands"]);
        }
    }
}

#[test]
fn report_rebuilds_every_file_and_changes_the_dialect_both_ways() {
    let scratch = Scratch::new();
    scratch.output(
        "run --games 40 --bot 'greedy:label=Größe; \"x\"' --bot random --per-game --out out",
    );
    scratch.output("run --games 40 --bot 'greedy:label=Größe; \"x\"' --bot random --per-game --out de --csv-dialect Excel_DE");
    let (plain, page) = (scratch.results("out"), scratch.read("out/report.html"));
    for lost in ["summary.csv", "seat_win_rates.csv", "report.html"] {
        std::fs::remove_file(scratch.path("out").join(lost)).unwrap();
    }
    scratch.ok("report out --csv-dialect excel-de");
    assert_eq!(scratch.results("out"), scratch.results("de"));
    let german = scratch.read("out/seat_win_rates.csv");
    assert!(
        german.starts_with("\u{feff}variant;players;")
            && german.contains(";0,3")
            && !german.contains("0.3")
    );
    scratch.ok("report out --csv-dialect excel");
    assert_eq!(scratch.read("out/games.csv"), format!("\u{feff}{}", plain["games.csv"]));
    scratch.ok("resume out --games 60");
    scratch.output(
        "run --games 60 --bot 'greedy:label=Größe; \"x\"' --bot random --per-game --out whole",
    );
    scratch.ok("report out");
    assert_eq!(
        scratch.read("out/summary.csv"),
        format!("\u{feff}{}", scratch.read("whole/summary.csv"))
    );
    assert_eq!(
        scratch.read("out/games.csv"),
        format!("\u{feff}{}", scratch.read("whole/games.csv"))
    );
    scratch.ok("report out --csv-dialect plain");
    assert_eq!(scratch.results("out"), scratch.results("whole"));
    assert_ne!(scratch.read("out/report.html"), page);
    scratch.ok("report whole");
    assert_eq!(scratch.read("out/report.html"), scratch.read("whole/report.html"));
}

#[test]
fn a_label_stays_text_in_a_spreadsheet_and_on_the_page() {
    let scratch = Scratch::new();
    scratch.ok(
        "run --players 3 --games 6 --bot 'random:label==1+<b>2' --bot greedy --per-game --out out",
    );
    assert_eq!(scratch.rows("out/bot_win_rates.csv")[0].text("bot"), "'=1+<b>2");
    let fields = scratch.rows("out/games.csv").into_iter().flat_map(|row| row.0.into_values());
    assert_eq!(fields.filter(|field| field.starts_with('=')).count(), 0);
    assert!(!scratch.read("out/report.html").contains("<b>2"));
}

#[test]
fn json_has_the_tables_and_quiet_prints_nothing() {
    let scratch = Scratch::new();
    let json: serde_json::Value =
        serde_json::from_str(&scratch.exits(0, "run --games 30 --json --out out").stdout).unwrap();
    assert_eq!((&json["status"], &json["out"]), (&"complete".into(), &"out".into()));
    assert_eq!(
        json["tables"]["seat_win_rates"][4]["ci_low"],
        scratch.rows("out/seat_win_rates.csv")[4].number("ci_low")
    );
    let quiet = scratch.exits(0, "run --games 30 --quiet");
    assert_eq!((quiet.stdout.as_str(), quiet.stderr.as_str()), ("", ""));
    // The command that a summary names plays the same games again.
    scratch.ok(&format!(
        "{} --out again",
        json["command"].as_str().unwrap().strip_prefix("capone").unwrap()
    ));
    assert_eq!(scratch.results("out"), scratch.results("again"));
}

#[test]
fn the_default_number_of_games_follows_the_cost_of_the_bots() {
    let planned = |bots: &str| {
        let scratch = Scratch::new();
        scratch.ok(&format!("run {bots} --time-limit 1ms --out out"));
        scratch.json("out/run.json")["games"].as_u64().unwrap()
    };
    assert_eq!((planned(""), planned("--bot random")), (250_000, 250_000));
    let (lone, table) = (planned("--bot mcts --bot heuristic"), planned("--bot mcts"));
    assert!(lone < 2000 && table < lone && planned("--bot mcts:iterations=10k") < table);
}

#[test]
fn a_folder_is_never_overwritten_but_the_same_run_may_be_asked_for_again() {
    let scratch = Scratch::new();
    scratch.write("mine/notes.txt", "keep");
    scratch.refuses("run --games 5 --out mine", &["mine", "overwritten"]);
    assert_eq!(scratch.names("mine"), ["notes.txt"]);
    scratch.ok("run --games 5 --out out");
    let before = scratch.results("out");
    scratch.refuses("run --games 5 --seed 2 --out out", &["another run", "seed"]);
    scratch.refuses("run --games 9 --out out", &["another run", "--games", "resume"]);
    scratch.ok("run --games 5 --out out");
    assert_eq!(scratch.results("out"), before);
    scratch.refuses("run --games 5 --out mine/notes.txt/below", &["cannot use"]);
    scratch.refuses("report mine", &["no run.json"]);
    scratch.ok("run --games 5");
    scratch.ok("run --games 5");
    assert_eq!(scratch.names("results").len(), 2);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let scratch = Scratch::new();
    for words in [
        "run --games 50 --out out",
        "report out --json",
        "bots",
        "rules show",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = scratch.command(words).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &b""[..]), "{words}");
    }
    assert_eq!(scratch.json("out/run.json")["status"], "complete");
}

#[test]
fn bots_and_completions_list_what_there_is() {
    let scratch = Scratch::new();
    let bots = scratch.output("bots");
    assert!(
        ["all_moves=false", "greedy", "style=balanced", "iterations=2000", "exec", "label"]
            .iter()
            .all(|it| bots.contains(it))
    );
    let json: serde_json::Value =
        serde_json::from_str(&scratch.exits(0, "bots random --json").stdout).unwrap();
    assert_eq!(json[0]["parameters"][0]["name"], "all_moves");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(scratch.output(&format!("completions {shell}")).contains("rebalance"));
    }
}
