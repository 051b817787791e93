//! Tournaments of many outside bots, whose every game is slow.

use crate::support::Scratch;
use crate::with_mock;

/// A folder with so many bot files of the mock, and the flags that seat them.
fn with_pool(fault: &str, bots: usize) -> (Scratch, String) {
    let scratch = with_mock(fault, "");
    for bot in 0..bots {
        let file = scratch.read("mock.toml").replace("mocky", &format!("bot{bot}"));
        scratch.write(&format!("{bot}.toml"), file);
    }
    (scratch, (0..bots).map(|bot| format!("--bot {bot}.toml ")).collect())
}

pub fn every_bot_of_a_large_pool_is_rated_by_default() {
    let (scratch, bots) = with_pool("plain", 20);
    // The plan is what is tested, so it is played with cheap bots in place of the outside ones.
    let stopped = scratch.run(&format!("tournament {bots} --time-limit 0.001s --out plan"));
    stopped.says("to play, which takes about");
    let command = scratch.output("report plan --json");
    let command =
        serde_json::from_str::<serde_json::Value>(&command).unwrap()["command"].to_string();
    let (_, size) = command.trim_matches('"').split_once("19.toml").unwrap();
    assert_eq!(size, " --no-matchups --games 480 --seed 1");

    let cheap: String = (0..20).map(|seed| format!("--bot greedy:seed={seed} ")).collect();
    scratch.ok(&format!("tournament {cheap} {size} --out played"));
    let ratings = scratch.rows("played/ratings.csv");
    assert_eq!(ratings.len(), 4 * 20);
    assert!(
        ratings
            .iter()
            .all(|row| row.number("appearances") >= 60.0 && row.number("rating").is_finite())
    );
}

#[cfg(unix)]
pub fn a_stop_in_the_middle_of_a_step_keeps_its_games() {
    use crate::support::eventually;

    let (scratch, bots) = with_pool("pauses", 4);
    let tournament =
        format!("tournament {bots} --set invest.goal=2 --players 3 --games 3 --records");
    let running = scratch.start(&format!("{tournament} --threads 1 --out stopped"));
    // A process pauses in its fourth game. With that the pool has played, but not the matchups.
    eventually("a bot pauses", || scratch.has("paused"));
    let begun =
        || scratch.json("stopped/checkpoint.json")["body"]["progress"]["begun"]["games"].as_u64();
    eventually("the checkpoint has some games", || begun() > Some(0));
    running.signal(rustix::process::Signal::KILL);
    running.wait();
    assert_eq!(scratch.json("stopped/checkpoint.json")["body"]["progress"]["cursor"], 0);
    scratch.ok("report stopped").prints(&format!("after {} of 39 games", begun().unwrap()));

    scratch.write("unpaused", "");
    scratch.ok("resume stopped");
    scratch.ok(&format!("{tournament} --out whole"));
    scratch.assert_same_results("stopped", "whole");
}
