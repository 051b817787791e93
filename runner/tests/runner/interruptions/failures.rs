//! What a run keeps when an outside bot or a write fails, and what `replay` may say about it.

use std::fs;
use std::process::Command;

use crate::support::{Ended, Running, Scratch};

const RUN: &str = "run --bot 'exec:sh bot.sh' --bot random --players 3 --threads 1 \
    --set setup.max_years=1 --set setup.hand_size=2";

/// A folder with `bot.sh`, which takes the first listed move. While a file `moody` exists it takes
/// the last one instead, and while `fragile` exists it crashes in its fifth game.
fn with_bot() -> Scratch {
    let scratch = Scratch::new();
    let script = r#"
games=0
while read -r line; do
    case $line in
    *'"type":"hello"'*) echo '{"protocol": 1}' ;;
    *'"type":"start_game"'*) games=$((games + 1)); echo '{}' ;;
    *'"type":"choose"'*)
        if [ -e fragile ] && [ $games = 5 ]; then echo 'Traceback: <lost> its way' >&2; exit 7; fi
        if [ -e moody ]; then skipped='.*'; fi
        printf '%s\n' "$line" | sed 's/.*"legal":{"moves":\[//; s/\],"stakes".*//; s/^'"$skipped"'\({[^}]*}\).*/\1/' ;;
    *) echo '{}' ;;
    esac
done
"#;
    scratch.write("bot.sh", script);
    scratch
}

#[test]
fn a_crash_is_stored_with_the_run_and_shown_until_the_run_is_past_it() {
    let scratch = with_bot();
    scratch.write("fragile", "");
    scratch.run(&format!("{RUN} --games 9 --out run")).exits(1).says("Traceback").says("a new run");
    let failure = scratch.json("run/run.json")["failure"]["message"].to_string();
    assert!(
        failure.contains("Traceback: <lost> its way") && failure.contains("game 4"),
        "{failure}"
    );
    let report = scratch.ok("report run").prints("Traceback: <lost>").prints("--game 4");
    report.prints("is another bot, and needs a new run");
    let report = scratch.report("report run");
    assert!(
        report["findings"] == serde_json::json!([report["headline"]]) && report["next"].is_null(),
        "{report}"
    );
    scratch.ok("report run --json").prints("Traceback: <lost>");
    assert!(scratch.read("run/report.html").contains("Traceback: &lt;lost&gt;"));

    // The game is told from its record, although the bot would no longer fail in it.
    fs::remove_file(scratch.path("fragile")).unwrap();
    scratch.run("replay run --game 4").exits(1).prints("Year 1").says("Traceback");

    let (before, script) = (scratch.files("run"), scratch.read("bot.sh"));
    scratch.write("bot.sh", format!("{script}# edited\n"));
    scratch.refuses("resume run", &["has changed"]);
    assert!(scratch.files("run") == before);

    scratch.write("bot.sh", script);
    assert!(!scratch.ok("resume run").stdout.contains("Traceback"));
    assert!(scratch.json("run/run.json")["failure"].is_null());
    assert!(!scratch.has("run/failed_game.jsonl"));
}

#[test]
fn replay_never_tells_a_game_that_was_not_played() {
    let scratch = with_bot();
    scratch.ok(&format!("{RUN} --games 3 --records --out recorded"));
    scratch.ok(&format!("{RUN} --games 3 --per-game --csv-dialect excel-de --out listed"));
    scratch.ok(&format!("{RUN} --games 3 --out bare"));
    let played = scratch.ok("replay recorded/records.jsonl --game 1").stdout;
    assert_eq!(scratch.ok("replay listed --game 1").stdout, played);
    assert_eq!(scratch.ok("replay bare --game 1").says("played again").stdout, played);

    scratch.write("moody", "");
    assert_eq!(scratch.ok("replay recorded --game 1").stdout, played);
    assert_eq!(scratch.ok("replay recorded --game 1 --explain").says("differently").stdout, played);
    let refused = scratch.run("replay listed --game 1").exits(1).says("not deterministic");
    assert_eq!(refused.stdout, "");
}

#[test]
fn replay_takes_a_name_as_the_csv_file_writes_it() {
    let scratch = Scratch::new();
    scratch.ok(
        "balance --bot random --bot greedy:label=-new --players 3 --games 1 --records --out run",
    );
    assert_eq!(scratch.rows("run/summary.csv")[1].text("lineup"), "'-new");
    let told = scratch.ok("replay run --lineup -new").prints("-new").stdout;
    for source in ["run", "run/records.jsonl"] {
        assert_eq!(scratch.ok(&format!("replay {source} --lineup \"'-new\"")).stdout, told);
    }
}

/// Runs capone where no file may have more than so many blocks of 512 bytes or more.
fn with_file_limit(scratch: &Scratch, blocks: u32, command: &str) -> Ended {
    let limited = format!("ulimit -f {blocks}; exec \"$0\" {command}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &limited, env!("CARGO_BIN_EXE_capone")]).current_dir(scratch.path(""));
    Running::start(&mut shell).wait()
}

#[test]
fn a_limit_on_file_size_gets_a_message_from_every_command_and_leaves_no_half_file() {
    let scratch = Scratch::new();
    scratch.ok("run --bot random --players 3 --games 3 --out run");
    let page = scratch.read("run/report.html");
    for command in ["report run", "rules init mine.toml", "replay run --html game.html"] {
        with_file_limit(&scratch, 2, command).exits(1).says("cannot write");
    }
    assert_eq!(scratch.names(""), ["run"]);
    assert_eq!(scratch.read("run/report.html"), page);
}

#[test]
fn a_resume_of_a_failed_merge_merges_and_plays_nothing() {
    let scratch = with_bot();
    let run = format!("{RUN} --games 48 --records --per-game");
    scratch.ok(&format!("{run} --out whole"));
    scratch.ok(&format!("{run} --shard 1/2 --out first"));
    scratch.ok(&format!("{run} --shard 2/2 --out second"));
    with_file_limit(&scratch, 30, "merge first second --out merged").exits(1).says("records.jsonl");

    fs::rename(scratch.path("second"), scratch.path("elsewhere")).unwrap();
    scratch.refuses("resume merged", &["merge that was not finished", "second"]);
    fs::rename(scratch.path("elsewhere"), scratch.path("second")).unwrap();
    // Any game that was played now would come out differently.
    scratch.write("moody", "");
    scratch.ok("resume merged");
    scratch.assert_same_results("merged", "whole");
}
