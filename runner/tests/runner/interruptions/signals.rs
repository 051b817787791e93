//! Runs that are killed, or asked to stop.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use capone_engine::Stream;
use rustix::process::Signal;

use super::{COMMANDS, each, is_partial};
use crate::support::{Running, Scratch, eventually};

/// A little more than the time between two checkpoints.
const NAP: Duration = Duration::from_millis(2100);

fn records_bytes(scratch: &Scratch, run: &str) -> u64 {
    scratch.path(run).join("records.jsonl").metadata().map_or(0, |file| file.len())
}

/// Starts a run, or resumes it once there is one.
fn go_on(scratch: &Scratch, command: &str) -> Running {
    let command =
        if scratch.has("run/run.json") { "resume run" } else { &format!("{command} --out run") };
    scratch.start(&format!("{command} --threads 1"))
}

/// Makes a checkpoint fall due without the cost of playing for that long.
fn suspend_for_a_while(running: &mut Running) {
    if !running.has_ended() {
        running.signal(Signal::STOP);
        sleep(NAP);
        running.signal(Signal::CONT);
    }
}

#[test]
fn sigkill_at_any_moment_loses_nothing() {
    const KILLS: u64 = 12;
    each(&COMMANDS, |scratch, command| {
        let command = format!("{command} --games 600");
        scratch.ok(&format!("{command} --out whole"));
        let (total, mut stream) =
            (records_bytes(scratch, "whole"), Stream::new(command.len() as u64));
        let checkpoint = || fs::read(scratch.path("run/checkpoint.json")).ok();
        let mut after_a_checkpoint = 0;
        for kill in 0..KILLS {
            // The first strikes while the folder is set up, and the last while the tables are written.
            let (mut running, before) = (go_on(scratch, &command), checkpoint());
            eventually("the run gets there", || {
                let is_there = records_bytes(scratch, "run") >= total * kill / (KILLS - 1);
                running.has_ended() || scratch.has("run") && is_there
            });
            if kill % 3 == 1 {
                suspend_for_a_while(&mut running);
                // Once in the midst of the checkpoint, and otherwise after it.
                eventually("it is saved", || {
                    kill == 4 || running.has_ended() || checkpoint() != before
                });
            }
            sleep(Duration::from_micros(stream.below(5000).into()));
            drop(running);
            after_a_checkpoint += u32::from(checkpoint() != before && is_partial(scratch, "run"));
        }
        assert!(after_a_checkpoint > 0, "no kill struck between a checkpoint and the end");
        go_on(scratch, &command).wait().exits(0);
        scratch.assert_same_results("run", "whole");
    });
}

#[test]
fn sigint_and_sigterm_leave_a_partial_run_that_resumes() {
    each(&COMMANDS, |scratch, command| {
        let command = format!("{command} --games 400");
        scratch.ok(&format!("{command} --out whole"));
        for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
            let (before, running) = (records_bytes(scratch, "run"), go_on(scratch, &command));
            eventually("it plays", || records_bytes(scratch, "run") > before);
            running.signal(signal);
            running.wait().exits(status).says("capone resume run").prints("partial");
            assert!(is_partial(scratch, "run") && scratch.has("run/summary.csv"));
            assert!(scratch.read("whole/games.csv").starts_with(&scratch.read("run/games.csv")));
        }
        scratch.ok("resume run");
        scratch.assert_same_results("run", "whole");
    });
}

#[test]
fn a_hang_up_or_a_schedulers_warning_leaves_tables_unless_nohup_is_in_force() {
    let endless = "run --bot random --games 1e12 --threads 1 --out run";
    // A child would inherit a signal that the tests ignore, as they do under `nohup` or `perf`. A
    // handler is not inherited.
    let unread = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    for signal in [Signal::HUP, Signal::USR1, Signal::USR2] {
        signal_hook::flag::register(signal.as_raw(), unread.clone()).unwrap();
        let scratch = Scratch::new();
        let running = scratch.start(endless);
        eventually("it starts", || scratch.has("run/checkpoint.json"));
        running.signal(signal);
        running.wait().exits(128 + signal.as_raw()).says("capone resume run");
        assert!(is_partial(&scratch, "run") && scratch.has("run/summary.csv"));
    }
    let (scratch, mut nohup) = (Scratch::new(), std::process::Command::new("nohup"));
    nohup.arg(env!("CARGO_BIN_EXE_capone")).args(endless.split(' ')).args(["--time-limit", "1s"]);
    let running = Running::start(nohup.current_dir(scratch.path("")));
    eventually("it starts", || scratch.has("run/checkpoint.json"));
    running.signal(Signal::HUP);
    running.wait().exits(0);
}

/// One game of this bot takes far longer than the test waits.
#[test]
fn a_signal_stops_a_slow_bot_in_the_middle_of_a_move() {
    let scratch = Scratch::new();
    let running = scratch.start("run --bot mcts:iterations=1M --games 100 --threads 1 --out run");
    eventually("it starts", || scratch.has("run/checkpoint.json"));
    running.signal(Signal::TERM);
    running.wait().exits(143);
    assert_eq!(scratch.counts("run/summary.csv", "games"), [0; 4]);
}

#[test]
fn a_second_process_is_kept_out_until_the_first_is_dead() {
    let scratch = Scratch::new();
    let command = "run --bot random --games 1e12 --threads 1 --out run";
    let first = scratch.start(command);
    eventually("it starts", || scratch.has("run/run.json"));
    first.signal(Signal::STOP);
    for second in [command, "resume run", "report run --csv-dialect excel"] {
        scratch.refuses(second, &["another capone process"]);
    }
    drop(first);
    scratch.ok("resume run --time-limit 20ms");
}

/// These decide as they go, so they are stopped by the clock: at seeded shares of a whole run's time.
#[test]
fn commands_that_adapt_resume_to_the_same_answer() {
    let commands = [
        "compare random random:seed=1 --field random --games 900",
        "tune --games 30 --generations 4 --candidates 4 --trial-games 15 --against random",
        "rebalance --bot random --games 60 --search-games 100 --tolerance 0.1",
    ];
    each(&commands, |scratch, command| {
        let began = Instant::now();
        scratch.ok(&format!("{command} --threads 1 --out whole"));
        let (whole, mut stream) = (began.elapsed(), Stream::new(command.len() as u64));
        let mut stops = 0;
        for signal in [Signal::TERM, Signal::KILL, Signal::INT, Signal::KILL, Signal::TERM] {
            let mut running = go_on(scratch, command);
            eventually("it starts", || scratch.has("run/run.json"));
            sleep(whole.mul_f64(stream.unit() * 0.15));
            if signal == Signal::KILL {
                suspend_for_a_while(&mut running);
                sleep(Duration::from_millis(stream.below(60).into()));
            }
            if !running.has_ended() {
                running.signal(signal);
            }
            let ended = running.wait();
            assert!(matches!(ended.status, None | Some(0 | 130 | 143)), "{}", ended.stderr);
            stops += u32::from(is_partial(scratch, "run"));
        }
        assert!(stops > 0);
        scratch.ok("resume run");
        scratch.assert_same_results("run", "whole");
        for file in scratch.names("whole").iter().filter(|name| name.ends_with(".toml")) {
            assert_eq!(
                scratch.read(&format!("run/{file}")),
                scratch.read(&format!("whole/{file}"))
            );
        }
    });
}
