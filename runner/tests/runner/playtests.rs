//! `capone playtests`, through the real binary.

use std::path::{Path, PathBuf};

use crate::support::{Row, Scratch};

/// Short games among cheap bots, with six turns in a year.
const SHORT: &str = "--bot random --set invest.goal=4 --set setup.hand_size=2";
const SHEET: &str = "players,winner,years,minutes\n3,1,4,20\n3,2+3,5,25\n3,1,6,30\n4,,5,\n";

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn figure<'a>(rows: &'a [Row], players: &str, name: &str) -> &'a Row {
    let found = rows.iter().find(|it| it.text("players") == players && it.text("figure") == name);
    found.unwrap_or_else(|| panic!("no {name} with {players} players in {rows:?}"))
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in: {text}");
    }
}

#[test]
fn a_sheet_gives_its_own_figures_and_the_same_files_however_it_is_saved() {
    let scratch = Scratch::new();
    scratch.write("clean.csv", SHEET);
    let summary = scratch.output(&format!("playtests clean.csv {SHORT} --games 300 --out clean"));
    assert_has(&summary, &["about 50 seconds a turn", "3 games with 3 players can show little"]);
    let rows = scratch.rows("clean/playtests.csv");
    for (name, observed) in [
        ("seat_1_win_rate", 2.0 / 3.0),
        ("seat_3_win_rate", 1.0 / 6.0),
        ("mean_years", 5.0),
        ("mean_minutes", 25.0),
        ("seconds_per_turn", 50.0),
    ] {
        let row = figure(&rows, "3", name);
        assert!((row.number("observed") - observed).abs() < 1e-6, "{row:?}");
    }
    assert_eq!((rows.len(), figure(&rows, "4", "mean_years").text("playtests")), (7, "1"));

    let saved = "\u{feff}Café nights\r\n\r\nPlayers;WINNER;Notes;Years;Minutes\r\n3;Seat 1;;4;0:20\r\n\
                 ;;;;\r\n3;2, 3;close;5,0;25 min\r\n3;1;;6;0:30:00\r\n4;;;5;\r\n";
    scratch.write("utf-8.csv", saved);
    let tabs = saved.replace(';', "\t");
    scratch.write("utf-16.csv", Vec::from_iter(tabs.encode_utf16().flat_map(u16::to_le_bytes)));
    for name in ["utf-8", "utf-16"] {
        scratch.ok(&format!("playtests {name}.csv {SHORT} --games 300 --out {name}"));
        scratch.assert_same_results("clean", name);
    }

    scratch.write("bad.csv", format!("{SHEET}\n3,Anna,4,20\n"));
    scratch.refuses("playtests bad.csv", &["bad.csv: row 7", "`Anna` under `winner`"]);
    scratch.refuses("playtests clean.csv --players 6", &["--players", "no game"]);
    scratch.write("long.csv", "players,winner\n".repeat(80_000));
    scratch.refuses("playtests long.csv", &["long.csv", "1 MiB"]);
}

#[test]
fn playtests_are_a_batch_job_and_go_on_without_their_sheet() {
    let scratch = Scratch::new();
    scratch.write("sheet.csv", SHEET);
    scratch.ok("playtests sheet.csv --bot greedy --games 200 --out whole");
    let job =
        "[[job]]\nname = 'real'\ncommand = 'playtests'\nsheet = 'sheet.csv'\nbot = 'greedy'\n";
    scratch.write("night.toml", format!("{job}games = 100\n"));
    scratch.ok("batch night.toml --out night");
    std::fs::remove_file(scratch.path("sheet.csv")).unwrap();
    scratch.ok("resume night --games 200");
    scratch.assert_same_results("whole", "night/real");
}

#[test]
fn playtests_find_the_bot_that_played_the_sheet_and_a_seat_that_wins_too_often() {
    let scratch = Scratch::new();
    scratch.ok("run --players 4 --bot heuristic --games 40 --seed 9 --per-game --out real");
    let games = scratch.rows("real/games.csv");
    let sheet = |winner: fn(&Row) -> &str| {
        let rows = games.iter().map(|game| format!("4,{},{}\n", winner(game), game.text("years")));
        format!("players,winner,years\n{}", rows.collect::<String>())
    };
    let compared = |name: &str| {
        scratch.output(&format!("playtests {name} --bot random --bot heuristic --games 500"))
    };
    scratch.write("true.csv", sheet(|game| game.text("winners")));
    let best = "The best fit is with heuristic players, clearly ahead";
    assert_has(
        &compared("true.csv"),
        &[best, "years fit heuristic players, but not random players"],
    );
    scratch.write("tilted.csv", sheet(|_| "1"));
    assert_has(&compared("tilted.csv"), &["seats do not fit", "seat 1 won 100% of your 40 games"]);
}

#[test]
fn a_sheet_as_people_keep_it_gives_the_figures_of_a_clean_one() {
    let scratch = Scratch::new();
    let compare = |sheet: &str, out: &str| {
        scratch.ok(&format!("playtests {sheet} {SHORT} --games 200 --out {out}"))
    };
    scratch.write("clean.csv", "players,winner,years,minutes\n4,1,3,45\n4,2+3,4,75.5\n4,4,3,60\n");
    compare("clean.csv", "clean");
    let minutes = figure(&scratch.rows("clean/playtests.csv"), "4", "mean_minutes").clone();
    assert!((minutes.number("observed") - 180.5 / 3.0).abs() < 1e-6, "{minutes:?}");

    let rows = "1;4;1;3;45\n2;4;2+3;4;75m30\n3;4;4;3;1h\nTotal;4;;10;180,5\n";
    scratch.write("german.csv", format!("Partie;Spieler;Sieger;Jahre;Minuten\n{rows}"));
    compare("german.csv", "german").says("german.csv: left out, as no result of a game: row 5");
    scratch.write("own.csv", format!("Game;Player count;First place;Years;Clock\n{rows}"));
    compare("own.csv", "partial").says("`--column winner=HEADER`");
    compare("own.csv --column 'winner=First place' --column minutes=Clock", "own");
    scratch.copy(&fixtures().join("sheets"), "books");
    compare("books/evenings.xlsx", "xlsx");
    compare("books/evenings.ods", "ods");
    for run in ["german", "own", "xlsx", "ods"] {
        scratch.assert_same_results("clean", run);
    }

    for (flags, why) in [
        ("--column minutes", "write NAME=HEADER"),
        ("--column minuts=Clock", "`minutes`"),
        ("--column minutes=Klock", "own.csv: row 1: `--column minutes=Klock` names no heading"),
        ("--column minutes=Clock --column minutes=Game", "named twice"),
        ("--column minutes=Clock --column years=clock", "for two columns"),
    ] {
        scratch.refuses(&format!("playtests own.csv {flags}"), &[why]);
    }
    for (row, why) in [("5,1, 3,5,75,", "put quotes"), ("4,1,3,20:45:00,", "time of day")] {
        scratch.write("slip.csv", format!("players,winner,years,minutes,notes\n4,2,3,60,\n{row}"));
        scratch.refuses("playtests slip.csv", &["slip.csv: row 3", why]);
    }
}

#[test]
fn each_version_is_judged_as_it_would_be_alone_under_its_own_rules() {
    let scratch = Scratch::new();
    scratch.write("notes/v1.2.toml", "invest.goal = 2\n");
    scratch.write("notes/long.toml", "invest.goal = 14\n");
    // The command's rules have a card that the versions lack.
    let own = "--set cards.safe_house.count=3 --set cards.safe_house.aim=own_site \
               --set cards.safe_house.shield=true";
    let versions = [
        ("v1.2", ["v1.2", "V1.2.toml"], "--rules notes/v1.2.toml", "4,,4,60"),
        ("standard", ["standard", "Standard"], "", "4,,4,60"),
        ("long", ["long", "long.toml"], "--rules notes/long.toml", "3,,7,80"),
        ("base", ["", "-"], own, "4,,4,60"),
    ];
    let mut sheet = "players,winner,years,minutes,version\n".to_owned();
    for cell in [0, 1].repeat(3) {
        sheet.extend(versions.map(|(_, cells, _, game)| format!("{game},{}\n", cells[cell])));
    }
    scratch.write("notes/sheet.csv", sheet);
    let words = "--bot heuristic --games 300";
    let summary = scratch.output(&format!("playtests notes/sheet.csv {words} {own} --out all"));
    assert_has(&summary, &["has 4 sets of rules: under ", "under `v1.2` the games differ"]);
    assert_has(&scratch.read("all/report.html"), &["Your lengths against each bot", "under v1.2"]);
    for (name, _, rules, game) in versions {
        scratch.write(
            "one.csv",
            format!("players,winner,years,minutes{}", format!("\n{game}").repeat(6)),
        );
        scratch.ok(&format!("playtests one.csv {words} {rules} --out {name}"));
        let mut alone = scratch.rows(&format!("{name}/playtests.csv"));
        alone.iter_mut().for_each(|row| drop(row.0.insert("variant".into(), name.into())));
        let mut together = scratch.rows("all/playtests.csv");
        together.retain(|row| row.text("variant") == name);
        assert_eq!((together.len(), together), (3, alone), "{name}");
    }

    // The run keeps the rules, as it keeps the games.
    scratch.ok(&format!("playtests notes/sheet.csv --bot heuristic --games 100 {own} --out part"));
    std::fs::remove_dir_all(scratch.path("notes")).unwrap();
    scratch.ok("resume part --games 300");
    scratch.assert_same_results("all", "part");
}

#[test]
fn rules_that_a_sheet_leaves_in_doubt_are_refused() {
    let scratch = Scratch::new();
    scratch.write("v1.toml", "invest.goal = 4\n");
    scratch.write("typo.toml", "\ninvest.gaol = 4\n");
    let sheet = |rules: &str| {
        scratch.write("sheet.csv", format!("players,years,rules\n4,3,v1\n4,3,{rules}\n"));
    };
    for (rules, why) in [
        ("v2", "no rules file `v2.toml` beside the sheet"),
        ("../v1", "no rules file"),
        ("", "`rules` is empty; other games name their rules"),
        ("typo", "invest.gaol"),
    ] {
        sheet(rules);
        scratch.refuses("playtests sheet.csv", &["sheet.csv: row 3", why]);
    }
    let words = "playtests sheet.csv --bot greedy --games 100";
    scratch.ok(&format!("{words} --column rules=")).prints("Your sheet of 2 games");
    sheet("v1");
    let ended = scratch.ok(&format!("{words} --set invest.goal=9")).says("apply to no game");
    ended.prints("capone rebalance --printable --rules v1.toml");
}

#[test]
fn the_panel_judges_and_says_where_it_splits() {
    let scratch = Scratch::new();
    let summary = |name: &str, columns: &str, games: &str, times: usize| {
        scratch.write("sheet.csv", format!("players,{columns}\n{}", games.repeat(times)));
        scratch.output(&format!("playtests sheet.csv --games 400 --out {name}"))
    };
    // With 4 players the styles take 3.2 to 4.5 years, and `learned` 4.8.
    let long = summary("long", "years", "4,9\n4,10\n", 10);
    assert_has(
        &long,
        &["differs from the simulation", "do not fit any", "9.5 years, against 3.2 to"],
    );
    let judges = scratch.rows("long/playtests.csv");
    assert!(judges.len() == 5 && judges.iter().any(|row| row.text("lineup") == "learned"));

    let usual = summary("usual", "years", "4,5\n", 100);
    assert_has(
        &usual,
        &["fits 1 of the 5 simulated ways of playing, so they split", "fit learned"],
    );
    let between = summary("between", "years", "4,4\n4,4\n4,4\n4,4\n4,4\n4,4\n4,5\n", 100);
    assert_has(&between, &["fits none of the 5", "they split on how it differs"]);
    for out in ["usual", "between"] {
        assert_eq!(scratch.verdict(out)["rules"]["base"], "split", "{out}");
    }

    // An hour is slow for three years, and fast for five.
    let hours = summary("hours", "minutes", "4,60\n", 20);
    assert_has(&hours, &["pace is not settled", "if you play like cautious players"]);
    assert_eq!(scratch.verdict("hours").get("seconds_per_turn"), Some(&serde_json::Value::Null));
}

#[test]
fn a_learned_player_has_no_say_on_rules_that_it_cannot_play() {
    let scratch = Scratch::new();
    scratch.write("idle.toml", "house.idle = { when = \"discard\", gain = \"150k\" }\n");
    scratch.write("sheet.csv", format!("players,winner,rules\n{}", "4,1,idle\n".repeat(30)));
    let summary = scratch.output("playtests sheet.csv --games 2k --out idle");
    assert_has(
        &summary,
        &["differs from the simulation", "cannot play `idle`", "sheet.csv --learn"],
    );
    for row in scratch.rows("idle/playtests.csv") {
        assert_eq!(row.text("verdict") == "undecided", row.text("lineup") == "learned", "{row:?}");
    }
    scratch.ok("playtests sheet.csv --bot greedy --games 100 --learn --train-games 64 --out more");
    let rows = scratch.rows("more/playtests.csv");
    assert_eq!(rows.iter().filter(|row| row.text("lineup") == "adapted 1").count(), 4);
}

#[test]
fn times_too_uneven_to_rule_out_a_pace_do_not_confirm_one() {
    let scratch = Scratch::new();
    let games = format!("{}4,4,1245 min\n", "4,4,60\n".repeat(8));
    scratch.write("sheet.csv", format!("players,years,minutes\n{games}"));
    let ended = scratch.ok("playtests sheet.csv --bot heuristic --games 200 --out uneven");
    let ended = ended.says("row 10").prints("too uncertain to confirm or rule out");
    assert!(ended.stdout.trim_end().ends_with("rebalance --printable"), "{}", ended.stdout);
    let rows = scratch.rows("uneven/playtests.csv");
    assert_eq!(figure(&rows, "4", "seconds_per_turn").text("verdict"), "undecided");
}

/// `fixtures/README.md` describes these runs.
#[test]
fn runs_of_release_0_2_0_open_whole_and_go_on() {
    let scratch = Scratch::new();
    for folder in ["released", "now"] {
        scratch.copy(&fixtures().join("release-0.2.0/playtests"), folder);
    }
    for run in ["stopped", "finished"] {
        for table in scratch.results(&format!("now/{run}")).keys() {
            std::fs::remove_file(scratch.path(&format!("now/{run}/{table}"))).unwrap();
        }
        scratch.ok(&format!("report now/{run}")).prints("about 49 seconds a turn");
        scratch.assert_same_results(&format!("released/{run}"), &format!("now/{run}"));
    }
    assert_eq!(scratch.json("now/stopped/run.json")["status"], "partial");
    scratch.ok("resume now/stopped").prints("Your sheet of 7 games");
    scratch.assert_same_results("released/finished", "now/stopped");
    scratch.ok("resume now/finished --games 700");
    scratch.assert_same_results("released/extended", "now/finished");
}
