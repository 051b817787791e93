//! What the comparison with real games says, in sentences.

use super::check::{self, Check, Subject, Verdict};
use super::comparison::{Agreement, Comparison};
use super::fit::Fit;
use capone_reports::analysis::{CellResult, games};
use capone_reports::cell::CellName;
use capone_reports::words;

/// The line-ups of some fits: `cautious and vengeful players`.
pub(super) fn lineups<'a>(fits: impl IntoIterator<Item = &'a Fit<'a>>) -> String {
    words::kinds_of_player(fits.into_iter().map(|fit| fit.lineup))
}

/// The result in one sentence. It speaks of "the simulation" only where all ways of playing agree.
pub(super) fn headline(all: &[Comparison<'_>]) -> String {
    let games = all.iter().map(|comparison| comparison.games.len() as u64).sum();
    let is_recorded = all.iter().any(Comparison::is_recorded);
    let source = if is_recorded { "folder" } else { "sheet" };
    let sheet = format!("Your {source} of {}", words::counted(games, "game"));
    let [only] = all else {
        let agreements = words::groups(all, |comparison| comparison.agreement());
        let parts = agreements.into_iter().map(|(agreement, those)| {
            let verdict = match agreement {
                Agreement::NothingNoted if is_recorded => {
                    "too few whole games were played by people alone to judge seats or length"
                }
                Agreement::NothingNoted => "the games have no winners and no years",
                Agreement::Undecided => "the games cannot be compared",
                Agreement::Fits => "the games fit the simulation",
                Agreement::Differs => "the games differ from the simulation",
                Agreement::Split => "the ways of playing give no common verdict",
            };
            format!("under {} {verdict}", words::some(those.iter().map(|it| it.rules()), 5))
        });
        return format!(
            "{sheet} has {} sets of rules: {}.",
            all.len(),
            Vec::from_iter(parts).join("; ")
        );
    };
    let sheet = match only.variant {
        CellName::BASE => sheet,
        _ => format!("{sheet} under {}", only.rules()),
    };
    let verdict = match only.agreement() {
        Agreement::NothingNoted if is_recorded => {
            "has too few whole games among people alone to judge seats or length"
        }
        Agreement::NothingNoted => {
            "has no winners and no years, so it shows only your table's pace"
        }
        Agreement::Undecided => "cannot be compared with these simulated games",
        Agreement::Fits => "fits the simulation, as far as so many games can tell",
        Agreement::Differs => "differs from the simulation by more than chance explains",
        Agreement::Split => &split_in_words(only),
    };
    format!("{sheet} {verdict}.")
}

/// What a sheet does on which the ways of playing split.
fn split_in_words(comparison: &Comparison<'_>) -> String {
    let with = |verdict| comparison.with(verdict, Subject::is_of_play);
    let (fitting, differing, open) =
        (with(Verdict::Fits), with(Verdict::Differs), with(Verdict::Undecided));
    let all = format!(
        "of the {} simulated ways of playing",
        comparison.judges(Subject::is_of_play).len()
    );
    let mut text = match (fitting.len(), differing.len()) {
        (0, _) if open.is_empty() => format!(
            "fits none {all}, but they split on how it differs, so that may be your table's style"
        ),
        (0, count) => format!("differs from {count} {all}"),
        (count, 0) => format!("fits {count} {all}"),
        (count, _) => {
            format!("fits {count} {all}, so they split: it does not fit {}", lineups(differing))
        }
    };
    if !open.is_empty() {
        text += &format!("; there is no verdict for {}", lineups(open));
    }
    text
}

/// Why some verdicts on seats or years are undecided, if any is.
pub(super) fn unusable(cells: &[CellResult<'_>]) -> Option<String> {
    let too_few = cells.iter().any(|played| played.finished() < check::FEWEST_SIMULATED);
    let advice = "The simulated games are too few for a verdict; `--games 10k` is enough.";
    games::unfinished(cells).or(too_few.then(|| advice.to_owned()))
}

/// Whether the winning seats fit, whether the lengths do, and which way of playing is nearest.
pub(super) fn details(comparison: &Comparison<'_>) -> Vec<String> {
    if comparison.is_recorded() && !comparison.has_noted(Subject::is_of_play) {
        return Vec::new();
    }
    let sentences = [
        on_topic(comparison, ("winning seats", "winner"), Subject::is_seat),
        on_topic(comparison, ("lengths in years", "years"), |subject| subject == Subject::Years),
        // Recorded moves tell that far better.
        best_style(&comparison.judges(Subject::is_of_play)).filter(|_| !comparison.is_recorded()),
    ];
    sentences.into_iter().flatten().collect()
}

fn on_topic(
    comparison: &Comparison<'_>,
    (topic, column): (&str, &str),
    is_wanted: fn(Subject) -> bool,
) -> Option<String> {
    let all = comparison.judges(is_wanted).len();
    if !comparison.has_noted(is_wanted) {
        return Some(format!(
            "The sheet has nothing under `{column}`, so no {topic} are compared."
        ));
    }
    if let Some(checks) = comparison.shared_gap(is_wanted).filter(|_| all > 1) {
        let gap = gap_in_words(&checks)?;
        return Some(format!("The {topic} do not fit any simulated way of playing. {gap}."));
    }
    let with = |verdict| comparison.with(verdict, is_wanted);
    let (fitting, differing) = (with(Verdict::Fits), with(Verdict::Differs));
    let Some(&nearest) = differing.first() else {
        let those = match fitting.len() {
            0 => return None,
            count if count == all && count > 1 => "every simulated way of playing".to_owned(),
            _ => lineups(fitting),
        };
        return Some(format!("The {topic} fit {those}."));
    };
    let mut checks = nearest.checks.iter().filter(|check| is_wanted(check.subject));
    let check = checks.find(|check| check.verdict() == Verdict::Differs)?;
    let verdict = match (fitting.is_empty(), differing.len()) {
        (true, count) if count == all && all > 1 => {
            "differ from each way of playing, but not from all in the same way".to_owned()
        }
        (true, _) => format!("do not fit {}", lineups(differing)),
        (false, _) => format!("fit {}, but not {}", lineups(fitting), lineups(differing)),
    };
    Some(format!(
        "The {topic} {verdict}. {} among {}.",
        gap_in_words(&[check])?,
        lineups([nearest])
    ))
}

/// A real figure beside the simulated ones of one or more bots, without a full stop.
fn gap_in_words(checks: &[&Check<'_>]) -> Option<String> {
    let Check { played, subject, playtests, observed, .. } = **checks.first()?;
    let simulated = checks.iter().filter_map(|check| check.simulated);
    let ends = [simulated.clone().reduce(f64::min)?, simulated.reduce(f64::max)?];
    let mut ends = Vec::from(ends.map(|value| subject.in_words(value)));
    ends.dedup();
    let (players, observed, simulated) =
        (played.players(), subject.in_words(observed), ends.join(" to "));
    Some(match subject {
        Subject::Seat(seat) => format!(
            "With {players} players seat {seat} won {observed} of your {}, against {simulated}",
            words::counted(playtests, "game")
        ),
        _ => {
            format!("With {players} players your games took {observed} years, against {simulated}")
        }
    })
}

/// Which way of playing is nearest to the table's, and how sure that is.
fn best_style(fits: &[&Fit<'_>]) -> Option<String> {
    let (&best, rivals) = fits.split_first().filter(|(_, rivals)| !rivals.is_empty())?;
    let name = lineups([best]);
    let opening = match best.verdict()? {
        Verdict::Undecided => return None,
        Verdict::Fits => format!("The best fit is with {name}"),
        Verdict::Differs => format!("The nearest, though it differs too, is the play of {name}"),
    };
    let is_behind = |rival: &Fit<'_>| {
        let alone_differs =
            rival.verdict() == Some(Verdict::Differs) && best.verdict() < rival.verdict();
        alone_differs || best.surely_beats(rival, rivals.len())
    };
    let close: Vec<_> = rivals.iter().copied().filter(|rival| !is_behind(rival)).collect();
    Some(match close.len() {
        0 => format!("{opening}, clearly ahead of every other way of playing."),
        count if count == rivals.len() => {
            format!("{opening}, but these games do not tell the ways of playing apart.")
        }
        _ if best.verdict() == Some(Verdict::Differs) => {
            format!("{opening}, and that of {} may be as near.", lineups(close))
        }
        _ => format!("{opening}, but your table might also play like {}.", lineups(close)),
    })
}
