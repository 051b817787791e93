//! What a program may add to its answers: the parts to omit, and its reasons.

use crate::{RUN, with_mock};

pub fn parts_that_a_program_omits_are_left_out_and_change_no_game() {
    let played = |mock| {
        let scratch = with_mock(mock, "");
        scratch.ok(&format!("{RUN} --players 3 --games 6 --records --threads 1 --out run"));
        (scratch.read("diary"), scratch.read("run/records.jsonl"))
    };
    let ((whole, games), (short, same_games)) = (played("diary"), played("omits"));
    assert_eq!(games, same_games);
    assert_eq!(whole.lines().count(), short.lines().count());
    for (whole, short) in whole.lines().zip(short.lines()) {
        let mut expected: serde_json::Value = whole.parse().unwrap();
        assert!(expected.get("explain").is_none());
        if let Some(view) = expected.get_mut("view").and_then(|view| view.as_object_mut()) {
            assert!(view.shift_remove("moves").and(view.shift_remove("harm")).is_some());
        }
        assert_eq!(short, expected.to_string());
    }
    let refused = with_mock("omits-wrongly", "").run(&format!("{RUN} --games 10"));
    refused.exits(1).says("`omit`: unknown part of a message `hand`");
}

pub fn reasons_are_told_by_a_replay_and_are_never_a_fault() {
    let scratch = with_mock("reasons", "");
    scratch.ok(&format!("{RUN} --players 3 --games 3 --out run"));
    assert!(!scratch.output("replay run").contains("it says"));
    let story = scratch.output("replay run --explain");
    for told in ["it says: <b>asked</b>: true", "chosen (score 12.50)", "or (25.0% likely)"] {
        assert!(story.contains(told), "{told} is not in {story}");
    }
    assert!(story.contains("is no reason: that is no move") && !story.contains('\x1b'));
    scratch.ok("replay run --explain --html");
    assert!(scratch.read("replay.html").contains("it says: &lt;b&gt;asked"));
}
