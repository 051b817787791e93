//! The command with which a summary ends, so that a designer knows what to run next.

use capone_reports::analysis::audition;
use capone_reports::report::NextStep;

use crate::shell::command_line;
use crate::store::Run;
use crate::study::Played;

/// The flags that say which game is studied. Most next steps must repeat them.
pub(in crate::study) const SAME_GAME: [&str; 3] = ["players", "rules", "set"];

/// The command of these words, followed by each flag of `repeated` that `run` was given.
///
/// `purpose` continues the words "Next, ", as in "find out why".
pub(in crate::study) fn suggest(
    purpose: &str,
    words: &[&str],
    run: &Run,
    repeated: &[&str],
) -> NextStep {
    let words =
        words.iter().map(|&word| word.to_owned()).chain(run.manifest.request.flags(repeated));
    NextStep { purpose: purpose.to_owned(), command: command_line(words) }
}

/// If a learned player cannot play the rules and none has adapted to them: the same study with
/// `--learn`.
pub(in crate::study) fn learn_first(played: &Played<'_>, has_adapted: bool) -> Option<NextStep> {
    (audition::any_failed(&played.cells) && !has_adapted).then(|| NextStep {
        purpose: "let a learned player adapt to the rules, so that it can judge them too"
            .to_owned(),
        command: command_line(played.run.manifest.request.question().chain(["--learn".to_owned()])),
    })
}
