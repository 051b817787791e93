//! `capone playtests`, through the real binary.

mod support;

use support::{Row, Scratch};

/// Short games among cheap bots, with six turns in a year.
const SHORT: &str = "--bot random --set invest.goal=4 --set setup.hand_size=2";
const SHEET: &str = "players,winner,years,minutes\n3,1,4,20\n3,2+3,5,25\n3,1,6,30\n4,,5,\n";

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
    let best = "The best fit is with `heuristic`, clearly ahead";
    assert_has(&compared("true.csv"), &[best, "years fit `heuristic`, but not `random`"]);
    scratch.write("tilted.csv", sheet(|_| "1"));
    assert_has(&compared("tilted.csv"), &["seats do not fit", "seat 1 won 100% of your 40 games"]);
}

/// `fixtures/README.md` describes these runs.
#[test]
fn runs_of_release_0_2_0_open_whole_and_go_on() {
    let scratch = Scratch::new();
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for folder in ["released", "now"] {
        scratch.copy(&fixtures.join("release-0.2.0/playtests"), folder);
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
