//! Outside bots through the real binary. The mock bots are this program, so it has its own `main`.

mod crowds;
mod extras;
mod forfeits;
mod imports;
mod mock;
mod resources;
#[path = "../support/mod.rs"]
mod support;

use std::env;
use std::fs::{self, File};

use libtest_mimic::{Arguments, Trial};
use serde_json::{Value as Json, json};

use support::{Scratch, eventually};

/// Short games of one mock against random bots.
const RUN: &str = "run --bot mock.toml --bot random --set invest.goal=2 --per-game";

/// A folder with the bot file `mock.toml`.
fn with_mock(arguments: &str, more_keys: &str) -> Scratch {
    let scratch = Scratch::new();
    let command = json!(format!("\"{}\" mock {arguments}", env::current_exe().unwrap().display()));
    let file = format!("name = \"exec\"\nlabel = \"mocky\"\ncommand = {command}\n{more_keys}\n");
    scratch.write("mock.toml", file);
    scratch
}

/// Waits until every mock that was ever started is dead, and counts them.
fn all_dead(scratch: &Scratch) -> usize {
    let mocks: Vec<_> = fs::read_dir(scratch.path("alive")).unwrap().map(Result::unwrap).collect();
    for mock in &mocks {
        eventually("a mock ends", || File::open(mock.path()).unwrap().try_lock().is_ok());
    }
    mocks.len()
}

fn a_fault_stops_the_run_and_is_no_result(fault: &str, cause: &str) {
    let limit = if fault == "hangs" { "time_limit = \"3s\"" } else { "" };
    let scratch = with_mock(&format!("{fault} with-child"), limit);
    let run = format!("{RUN} --players 3 --games 90 --threads 2");
    let failed = scratch.run(&format!("{run} --out stopped")).exits(1);
    let failed = failed.says("mocky").says(cause).says("my last  [2Jwords");
    assert!(failed.stderr.len() < 3000 && !failed.stderr.contains('\x1b'), "{}", failed.stderr);
    all_dead(&scratch);

    assert_eq!(scratch.json("stopped/run.json")["status"], "partial");
    let kept = scratch.counts("stopped/summary.csv", "games")[0];
    assert!((1..90).contains(&kept), "{kept} games are kept");
    let replay = failed.stderr.split_once("capone replay").expect("it names the command").1;
    let replay = replay.split(['\n', '`']).next().unwrap();
    scratch.run(&format!("replay {replay}")).exits(1).says(cause);

    scratch.write("mended", "");
    scratch.ok("resume stopped");
    scratch.ok(&format!("{run} --out whole"));
    scratch.assert_same_results("stopped", "whole");
    all_dead(&scratch);
}

fn a_program_that_never_greets_is_named() {
    for (fault, cause) in [("silent", "it ended"), ("newer", "must be {\"protocol\": 1}")] {
        let scratch = with_mock(fault, "");
        scratch.run(&format!("{RUN} --games 10")).exits(1).says("`hello`").says(cause);
        all_dead(&scratch);
    }
}

fn processes_live_for_the_whole_run_and_results_repeat() {
    let scratch = with_mock("windows", "");
    scratch.write("mended", "");
    scratch.ok(&format!("{RUN} --games 12 --records --threads 1 --out one"));
    assert_eq!(all_dead(&scratch), 1, "one process plays at all four player counts");
    scratch.ok(&format!("{RUN} --games 12 --records --threads 3 --out three"));
    assert!(all_dead(&scratch) <= 1 + 3);
    scratch.assert_same_results("one", "three");
}

fn a_bot_is_told_the_rules_its_own_cards_and_the_result() {
    let scratch = with_mock("diary", "");
    scratch.ok(&format!("{RUN} --players 4 --games 4 --records --threads 1 --out run"));
    let lines = |file| -> Vec<Json> {
        scratch.read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let (diary, records) = (lines("diary"), lines("run/records.jsonl"));
    assert_eq!(diary[0], json!({"type": "hello", "protocol": 1}));
    let games: Vec<_> = diary[1..].split_inclusive(|line| line["type"] == "end_game").collect();
    assert_eq!((games.len(), records.len()), (4, 4));
    for (messages, record) in games.iter().zip(&records) {
        let (start, first) = (&messages[0], &messages[1]["view"]);
        assert_eq!((&start["players"], &start["rules"]["invest.goal"]), (&json!(4), &json!(2)));
        let seat = start["seat"].as_u64().unwrap() as usize - 1;
        assert_eq!(record["bots"][seat], "mocky");
        assert_eq!(first["hand"], record["years"][0]["hands"][seat]);
        assert_eq!(first["families"][seat]["cash"], 100_000);
        assert_eq!(messages[messages.len() - 1]["winners"], record["winners"]);
    }
    assert_ne!(games[0][0]["seed"], games[1][0]["seed"]);
}

fn a_spec_can_hold_a_path_with_spaces() {
    let scratch = Scratch::new();
    let name = format!("my bots/a,b=c{}", env::consts::EXE_SUFFIX);
    fs::create_dir(scratch.path("my bots")).unwrap();
    fs::copy(env::current_exe().unwrap(), scratch.path(&name)).unwrap();
    let spec = format!("exec:\"{name}\" mock fine");
    scratch.ok(&format!("run --bot '{spec}' --players 3 --games 2 --set invest.goal=2 --out run"));
    assert_eq!(scratch.rows("run/summary.csv")[0].text("lineup"), spec);
}

fn a_program_that_will_not_leave_is_killed_with_its_child() {
    let scratch = with_mock("lingers with-child", "");
    scratch.ok(&format!("{RUN} --players 3 --games 3 --threads 1"));
    assert_eq!(all_dead(&scratch), 2);
}

fn an_edit_of_its_files_stops_a_resume() {
    let scratch = with_mock("fine script.py", "files = \"lib\"");
    let mend = || ["script.py", "lib/deep/weights"].map(|file| scratch.write(file, "1"));
    mend();
    scratch.ok(&format!("{RUN} --players 3 --games 3 --out run"));
    let before = scratch.files("run");
    for file in ["script.py", "lib/deep/weights"] {
        scratch.write(file, "2");
        scratch.run("resume run --games 6").exits(2).says("mocky");
        assert!(scratch.files("run") == before);
        mend();
    }
    scratch.write("lib/__pycache__/weights.pyc", "3");
    // From another folder, since the stored run knows the bot's.
    let mut resume = scratch.command("resume ../run --games 6");
    support::Running::start(resume.current_dir(scratch.path("lib"))).wait().exits(0);
    assert_eq!(scratch.counts("run/summary.csv", "games"), [6]);
}

fn an_edit_during_a_run_stops_it_before_the_next_result() {
    for (file, edited) in [("script.py", "1 and more"), ("weights", "2"), ("lib/deep", "2")] {
        let scratch = with_mock("pauses script.py weights", "files = \"lib\"");
        let save_all = || ["script.py", "weights", "lib/deep"].map(|file| scratch.write(file, "1"));
        save_all();
        let running = scratch.start(&format!("{RUN} --players 3 --games 6 --threads 1 --out run"));
        eventually("the mock begins its fourth game", || scratch.has("paused"));
        // Saving a file unchanged is no edit.
        save_all();
        scratch.write(file, edited);
        fs::remove_file(scratch.path("paused")).unwrap();
        let name = file.rsplit('/').next().unwrap();
        running.wait().exits(1).says(&format!("{name} was edited during the run"));
        assert_eq!(scratch.counts("run/summary.csv", "games"), [3]);

        scratch.write(file, "1");
        scratch.ok("resume run");
        assert_eq!(scratch.counts("run/summary.csv", "games"), [6]);
    }
}

fn a_log_that_the_bot_writes_is_no_edit() {
    let scratch = with_mock("diary --log diary", "");
    scratch.write("diary", "from an earlier run\n");
    scratch.ok(&format!("{RUN} --players 3 --games 9 --threads 1 --out run"));
    assert_eq!(scratch.read("diary").matches("end_game").count(), 9);
}

fn bad_commands_are_refused_before_any_game() {
    let scratch = Scratch::new();
    scratch.write("plain.py", "");
    for (spec, advice) in [
        ("exec:", "my_bot.py"),
        ("exec:no-such-program-anywhere", "on PATH"),
        ("exec:./plain.py", "put its interpreter first"),
        ("exec:\"open", "never closes"),
    ] {
        scratch.run(&format!("run --bot '{spec}' --out run")).exits(2).says(advice);
        assert!(!scratch.has("run"));
    }
    for (arguments, keys, advice) in [
        ("fine", "time_limit = \"soon\"", "500ms"),
        ("fine", "start_limit = \"soon\"", "`start_limit`"),
        ("fine", "folder = \"gone\"", "not a folder"),
        ("fine", "files = \"gone.py\"", "there is no `gone.py`"),
    ] {
        let scratch = with_mock(arguments, keys);
        scratch.run(&format!("{RUN} --out run")).exits(2).says("mock.toml").says(advice);
        assert!(!scratch.has("run") && !scratch.has("alive"));
    }
}

/// The signal goes to the run's whole process group, as a terminal sends Ctrl-C.
#[cfg(unix)]
fn a_signal_ends_the_run_and_its_bots(signal: rustix::process::Signal, code: Option<i32>) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, kill_process_group};

    let scratch = with_mock("hangs with-child", "time_limit = \"1h\"");
    let mut command = scratch.command(&format!("{RUN} --players 3 --games 90 --out run"));
    let running = support::Running::start(command.process_group(0));
    eventually("the mock hangs", || scratch.has("hanging"));
    kill_process_group(Pid::from_child(&running.child), signal).unwrap();
    let ended = running.wait();
    assert_eq!(ended.status, code, "{}", ended.stderr);
    assert!(!ended.stderr.contains("standard error"), "{}", ended.stderr);
    assert!(all_dead(&scratch) >= 2);
}

fn trial(name: &str, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn main() {
    if let [_, mock, fault, ..] = &env::args().collect::<Vec<_>>()[..]
        && mock == "mock"
    {
        return mock::run(fault);
    }
    macro_rules! trials {
        ($($(#[$only:meta])? $test:path),+ $(,)?) => {
            vec![$($(#[$only])? trial(stringify!($test), $test)),+]
        };
    }
    let mut trials = trials![
        a_program_that_never_greets_is_named,
        processes_live_for_the_whole_run_and_results_repeat,
        a_bot_is_told_the_rules_its_own_cards_and_the_result,
        a_spec_can_hold_a_path_with_spaces,
        a_program_that_will_not_leave_is_killed_with_its_child,
        an_edit_of_its_files_stops_a_resume,
        bad_commands_are_refused_before_any_game,
        an_edit_during_a_run_stops_it_before_the_next_result,
        a_log_that_the_bot_writes_is_no_edit,
        imports::an_edit_of_an_import_stops_a_resume_until_it_is_undone,
        imports::an_edit_of_an_import_stops_a_pool_from_growing,
        imports::shards_from_before_and_after_an_edit_do_not_merge,
        imports::a_history_sees_the_fall_under_one_seed,
        imports::a_bot_that_is_not_deterministic_goes_on,
        imports::only_games_that_come_out_the_same_again_are_reviewed,
        crowds::every_bot_of_a_large_pool_is_rated_by_default,
        #[cfg(unix)]
        crowds::a_stop_in_the_middle_of_a_step_keeps_its_games,
        forfeits::a_check_lists_every_broken_bot_at_once,
        forfeits::a_fault_costs_one_game_and_the_tournament_goes_on,
        forfeits::a_bot_that_keeps_failing_is_no_longer_started,
        forfeits::a_program_that_is_restarted_plays_one_game_in_each_process,
        extras::parts_that_a_program_omits_are_left_out_and_change_no_game,
        extras::reasons_are_told_by_a_replay_and_are_never_a_fault,
        resources::a_large_pool_shares_as_many_processes_as_a_table_has_seats,
        resources::starting_has_a_time_limit_of_its_own,
        #[cfg(unix)]
        resources::the_limit_on_open_files_is_raised_or_named,
    ];
    for (fault, cause) in [
        ("crashes", ": 7)"),
        ("hangs", "time limit of 3s"),
        ("illegal", "does not belong to the exchange phase"),
        ("no-move", "that is no move"),
        ("garbage", "not one line of JSON"),
        ("twice", "it answered `{\"move\":\"invest\""),
        ("endless", "a line of more than 64 KiB"),
        ("floods", "flooded standard error"),
    ] {
        let name = format!("a_fault_stops_the_run_and_is_no_result::{fault}");
        trials.push(trial(&name, || a_fault_stops_the_run_and_is_no_result(fault, cause)));
    }
    #[cfg(unix)]
    for (name, signal, code) in [
        ("interrupt", rustix::process::Signal::INT, Some(130)),
        ("kill", rustix::process::Signal::KILL, None),
    ] {
        let name = format!("a_signal_ends_the_run_and_its_bots::{name}");
        trials.push(trial(&name, move || a_signal_ends_the_run_and_its_bots(signal, code)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
