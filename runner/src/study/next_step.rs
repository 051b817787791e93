//! The command with which a summary ends, so that a designer knows what to run next.

use capone_reports::analysis::{CellResult, audition};
use capone_reports::report::NextStep;

use crate::shell::command_line;
use crate::store::Run;

/// The flags that say which game is studied. Most next steps must repeat them.
pub(super) const SAME_GAME: [&str; 3] = ["--players", "--rules", "--set"];

/// The command of these words, followed by each flag of `repeated` that `run` was given.
///
/// `purpose` continues the words "Next, ", as in "find out why".
pub(super) fn suggest(purpose: &str, words: &[&str], run: &Run, repeated: &[&str]) -> NextStep {
    let words = words.iter().copied().chain(run.manifest.given_flags(repeated));
    NextStep { purpose: purpose.to_owned(), command: command_line(words) }
}

/// If a learned player cannot play the rules and none has adapted to them: the same study with
/// `--learn`.
pub(super) fn learn_first(
    run: &Run,
    cells: &[CellResult<'_>],
    has_adapted: bool,
) -> Option<NextStep> {
    (audition::any_failed(cells) && !has_adapted).then(|| NextStep {
        purpose: "let a learned player adapt to the rules, so that it can judge them too"
            .to_owned(),
        command: run.manifest.command_with("--learn"),
    })
}
