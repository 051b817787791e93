//! What outside bots take from the machine: processes, open files and time to start.

use crate::support::Scratch;
use crate::{RUN, all_dead, with_mock};

/// A tournament of six different programs. Returns the most that lived at once.
fn tournament(scratch: &Scratch, more_keys: &str, out: &str) -> u64 {
    let mut words = format!("tournament --players 4 --set invest.goal=1 --games 4 --out {out}");
    for number in 1..=6 {
        let file = scratch.read("mock.toml").replace("mocky", &format!("mock {number}"));
        let file = file.replace("counts", &format!("counts {number}")) + more_keys;
        scratch.write(&format!("{number}.toml"), file);
        words += &format!(" --bot {number}.toml");
    }
    scratch.write("crowd", "");
    scratch.ok(&format!("{words} --threads 1"));
    all_dead(scratch);
    scratch.read("crowd").lines().map(|line| line.parse().unwrap()).max().unwrap()
}

pub fn a_large_pool_shares_as_many_processes_as_a_table_has_seats() {
    let scratch = with_mock("counts", "");
    assert_eq!(tournament(&scratch, "", "shared"), 4);
    assert_eq!(tournament(&scratch, "keep_alive = true", "kept"), 6 * 3);
    scratch.assert_same_results("shared", "kept");
}

pub fn starting_has_a_time_limit_of_its_own() {
    let run = format!("{RUN} --players 3 --games 3");
    let hasty = with_mock("sleepy", "start_limit = \"100ms\"\ntime_limit = \"1h\"");
    hasty.run(&run).exits(1).says("at `hello`").says("can raise `start_limit`");
    with_mock("sleepy", "start_limit = \"1h\"").ok(&run);
}

#[cfg(unix)]
pub fn the_limit_on_open_files_is_raised_or_named() {
    let scratch = with_mock("fine", "");
    let run_under = |limit: &str| {
        let mut shell = std::process::Command::new("/bin/sh");
        let run = "run --bot mock.toml --players 6 --set invest.goal=1 --games 2 --threads 1";
        shell.args(["-c", &format!("ulimit {limit} 24; exec \"$0\" {run}")]);
        shell.arg(env!("CARGO_BIN_EXE_capone")).current_dir(scratch.path(""));
        crate::support::Running::start(&mut shell).wait()
    };
    run_under("-Sn").exits(0);
    run_under("-n").exits(1).says("the bot is not at fault").says("ulimit -n");
}
