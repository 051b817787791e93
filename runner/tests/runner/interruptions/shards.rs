//! Splitting a run, and joining it again.

use super::{COMMANDS, each};
use crate::support::Scratch;

#[test]
fn merged_shards_equal_the_whole_and_can_be_extended() {
    each(&COMMANDS, |scratch, command| {
        // The second has more shards than games, so some are empty.
        for (games, shards) in [(47, 3), (4, 6)] {
            let command = format!("{command} --games {games}");
            let parts = (1..=shards).rev().map(|part| {
                scratch.ok(&format!("{command} --shard {part}/{shards} --out {part}-of-{shards}"));
                format!("{part}-of-{shards} ")
            });
            scratch.ok(&format!("merge {} --out merged-{games}", parts.collect::<String>()));
            scratch.ok(&format!("{command} --out whole-{games}"));
            scratch.assert_same_results(&format!("merged-{games}"), &format!("whole-{games}"));
        }
        scratch.ok("resume merged-4 --games 47");
        scratch.assert_same_results("merged-4", "whole-47");
    });
}

#[test]
fn a_merge_refuses_by_name_what_does_not_make_one_whole() {
    let scratch = Scratch::new();
    for (name, flags) in [
        ("first", "--games 30 --shard 1/2"),
        ("second", "--games 30 --shard 2/2"),
        ("twin", "--games 30 --shard 1/2"),
        ("third", "--games 30 --shard 2/3"),
        ("whole", "--games 30"),
        ("other-seed", "--games 30 --shard 2/2 --seed 2"),
        ("other-rules", "--games 30 --shard 2/2 --set invest.goal=9"),
        ("other-length", "--games 40 --shard 2/2"),
        ("stopped", "--games 1e9 --shard 1/1 --time-limit 20ms"),
    ] {
        scratch.ok(&format!("run --bot random --players 3 {flags} --out {name}"));
    }
    for (folders, named, why) in [
        ("first", "2/2", "missing"),
        ("first twin second", "twin", "overlaps"),
        ("first second second", "second", "overlaps"),
        ("first third", "third", "overlap"),
        ("first whole", "whole", "no shard"),
        ("first other-seed", "other-seed", "seed"),
        ("first other-rules", "other-rules", "another experiment"),
        ("first other-length", "other-length", "--games"),
        ("stopped", "stopped", "partial"),
        ("first gone", "gone", "no run"),
    ] {
        scratch.refuses(&format!("merge {folders} --out merged"), &[named, why]);
    }
    let before = scratch.files("first");
    scratch.refuses("merge first second --out first", &["first", "another run"]);
    scratch.refuses("resume first --games 60", &["merge the shards"]);
    assert!(scratch.files("first") == before);
}
