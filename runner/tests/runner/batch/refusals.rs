//! Batch files that are wrong, and files that only look so.

use super::{TWO_JOBS, with_two_jobs};
use crate::support::Scratch;

#[test]
fn the_whole_file_is_checked_before_any_game() {
    let scratch = Scratch::new();
    let good = "[[job]]\nname = \"good\"\ncommand = \"run\"\n[[job]]\n";
    let named = format!("{good}name = \"bad\"\ncommand = \"run\"\n");
    for (file, line, advice) in [
        (String::new(), 1, "[[job]]"),
        ("[job]\nname = \"a\"".into(), 2, "[[job]]"),
        ("[[jobs]]\nname = \"a\"".into(), 1, "[[job]]"),
        ("format = 2".into(), 1, "format 1"),
        (format!("{good}command = \"run\""), 4, "needs a name"),
        (format!("{good}name = \"b\""), 4, "needs a command"),
        (format!("{good}name = \"GOOD\""), 5, "already named"),
        (format!("{good}name = \"../up\""), 5, "cannot be a folder's"),
        (format!("{good}name = \"index.html\""), 5, "for itself"),
        (format!("{good}name = \"b\"\ncommand = \"rnu\""), 6, "did you mean `run`"),
        (format!("{good}name = \"b\"\ncommand = \"batch\""), 6, "unknown job command"),
        (format!("{good}name = \"b\"\ncommand = \"compare\""), 4, "required"),
        (format!("{named}gmaes = 5"), 7, "did you mean `games`"),
        (format!("{named}games = -5"), 7, "100k"),
        (format!("{named}games = 100.000"), 7, "100k"),
        (format!("{good}name = \"b\"\ncommand = \"tune\"\ntrial_games = 5.000"), 7, "a point"),
        (format!("{good}name = \"b\"\ncommand = \"compare\"\na = \"x\"\nb = \"y\""), 7, "`x`"),
        (format!("out = \"C:\\temp\\new\"\n{named}"), 1, "single quotes"),
        (format!("{named}games = [1, 2]"), 7, "one value"),
        (format!("{named}games.x = 1"), 7, "one value"),
        (format!("{named}players = 7"), 7, "3 to 6"),
        (format!("{named}records = \"maybe\""), 7, "true or false"),
        (format!("{named}bot = \"mtcs\""), 7, "did you mean `mcts`"),
        (format!("{named}set = \"invest.goal=99\""), 7, "invest.goal"),
        (format!("{named}rules = \"gone.toml\""), 4, "gone.toml"),
        (format!("{named}out = \"elsewhere\""), 7, "goes on top"),
        (format!("sede = 1\n{named}"), 1, "did you mean `seed`"),
        (format!("field = \"random\"\n{named}"), 1, "no job's command takes"),
    ] {
        scratch.write("b.toml", file);
        scratch.refuses("batch b.toml", &[&format!("b.toml:{line}:"), advice]);
    }
}

#[test]
fn a_folder_with_other_things_is_left_alone() {
    let scratch = with_two_jobs();
    scratch.write("mine/index.html", "mine");
    scratch.refuses("batch jobs/two.toml --out mine", &["nothing is ever overwritten"]);
    assert_eq!(scratch.names("mine"), ["index.html"]);
}

#[test]
fn a_damaged_or_newer_batch_is_refused() {
    let scratch = with_two_jobs();
    scratch.ok("batch jobs/two.toml --out night --time-limit 1ms");
    let text = scratch.read("night/batch.json");
    for (changed, advice) in [
        (text[..text.len() / 2].to_owned(), "damaged"),
        (text.replace("\"name\": \"plain\"", "\"name\": \"../up\""), "damaged"),
        (text.replacen("\"format\": 1", "\"format\": 2", 1), "upgrade"),
    ] {
        scratch.write("night/batch.json", &changed);
        for command in ["resume night", "batch jobs/two.toml --out night", "diff night night"] {
            scratch.refuses(command, &["batch.json", advice]);
        }
        assert_eq!(scratch.read("night/batch.json"), changed);
    }
}

#[test]
fn a_file_as_windows_saves_it_means_the_same() {
    let scratch = with_two_jobs();
    let clean = scratch.ok("batch jobs/two.toml --out night --dry-run").stdout;
    let shouted =
        TWO_JOBS.replace("per-game = true", "Per_Game = TRUE").replace("command", "COMMAND");
    let text =
        format!("\u{feff}{}", shouted.replacen("[[job]]", "[[Job]]", 1).replace('\n', "\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    scratch.write("jobs/two.toml", bytes);
    assert_eq!(scratch.ok("batch jobs/two.toml --out night --dry-run").stdout, clean);
}

/// The command line that a file of one job comes to.
fn planned(top: &str, job: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("b.toml", format!("{top}\n[[job]]\nname = \"a\"\n{job}"));
    scratch.ok("batch b.toml --dry-run").stdout
}

#[test]
fn the_items_of_a_list_are_read_as_they_would_be_alone() {
    let run = planned("", "command = run\nbot = [greedy, random]\ngames = 1e3");
    assert!(run.contains("run --bot greedy --bot random --games 1000 "), "{run}");

    let scratch = Scratch::new();
    let job = "name = \"a\"\ncommand = \"sweep\"\nbot = \"heuristic\"\nvary.invest.price = [\"$80,000\", \"90k\"]";
    scratch.write("b.toml", format!("players = 3\ngames = 3\n[[job]]\n{job}"));
    scratch.ok("batch b.toml --out night");
    let rows = scratch.rows("night/a/summary.csv");
    let variants: Vec<&str> = rows.iter().map(|row| row.text("variant")).collect();
    assert_eq!(variants, ["base", "invest.price=80000", "invest.price=90000"]);
}

#[test]
fn a_job_that_sets_one_rule_keeps_the_other_default_rules() {
    let top = "command = \"run\"\nset.invest.goal = 5\nset.invest.price = 80000";
    let one = planned(top, "set.invest.price = 90000");
    assert!(one.contains("run --set invest.goal=5 --set invest.price=90000 --games"), "{one}");
    let all = planned(top, "set = [\"invest.price=90000\"]");
    assert!(all.contains("run --set invest.price=90000 --games"), "{all}");
}

#[test]
fn a_command_for_one_run_points_to_the_jobs_of_a_batch() {
    let scratch = with_two_jobs();
    scratch.ok("batch jobs/two.toml --out night --time-limit 1ms");
    for command in ["report night --brief", "replay night", "merge night"] {
        scratch.refuses(command, &["is a batch", "one of its jobs"]);
    }
}
