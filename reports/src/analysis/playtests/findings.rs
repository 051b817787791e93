//! What the comparison with real games says, in sentences.

use super::check::{self, Check, Subject, Verdict};
use super::fit::Fit;
use super::playtest::Playtest;
use super::timing::Timing;
use crate::analysis::{CellResult, games};
use crate::length::Pace;
use crate::words;

/// The line-ups of some fits: `cautious and vengeful players`.
fn styles<'a>(fits: impl IntoIterator<Item = &'a Fit<'a>>) -> String {
    let (styles, others): (Vec<&str>, Vec<&str>) =
        fits.into_iter().map(|fit| fit.lineup).partition(|label| words::style(label) != *label);
    let styles = (!styles.is_empty()).then(|| words::styles(styles));
    words::list(styles.into_iter().chain(others.into_iter().map(|bot| format!("`{bot}`"))))
}

/// The result in one sentence. `fits` is ranked, and not empty.
pub(super) fn headline(games: &[Playtest], fits: &[Fit<'_>]) -> String {
    let sheet = format!("Your sheet of {}", words::counted(games.len() as u64, "game"));
    let with = |verdict| fits.iter().filter(|fit| fit.verdict() == Some(verdict)).count();
    let all = fits.len();
    match (with(Verdict::Fits), with(Verdict::Differs)) {
        _ if fits[0].verdict().is_none() => {
            format!("{sheet} has no winners and no years, so it shows only your table's pace.")
        }
        (0, differing) if differing == all => {
            format!("{sheet} differs from the simulation by more than chance explains.")
        }
        (0, _) => format!("{sheet} cannot be compared with these simulated games."),
        (fitting, _) if fitting == all => {
            format!("{sheet} fits the simulation, as far as so many games can tell.")
        }
        (fitting, _) => format!("{sheet} fits {fitting} of the {all} simulated ways of playing."),
    }
}

/// Why some verdicts on seats or years are undecided, if any is.
pub(super) fn unusable(cells: &[CellResult<'_>]) -> Option<String> {
    let too_few = cells.iter().any(|played| played.finished() < check::FEWEST_SIMULATED);
    let advice = "The simulated games are too few for a verdict; `--games 10k` is enough.";
    games::unfinished(cells).or(too_few.then(|| advice.to_owned()))
}

/// Whether the winning seats fit, and whether the lengths do.
pub(super) fn seats_and_lengths(fits: &[Fit<'_>]) -> [Option<String>; 2] {
    [
        agreement(fits, ("winning seats", "winner"), Subject::is_seat),
        agreement(fits, ("lengths in years", "years"), |subject| subject == Subject::Years),
    ]
}

fn agreement(
    fits: &[Fit<'_>],
    (topic, column): (&str, &str),
    is_wanted: fn(Subject) -> bool,
) -> Option<String> {
    if fits[0].verdict_on(is_wanted).is_none() {
        return Some(format!(
            "The sheet has nothing under `{column}`, so no {topic} are compared."
        ));
    }
    let with = |verdict| -> Vec<&Fit<'_>> {
        fits.iter().filter(|fit| fit.verdict_on(is_wanted) == Some(verdict)).collect()
    };
    let (fitting, differing) = (with(Verdict::Fits), with(Verdict::Differs));
    let Some(nearest) = differing.first() else {
        let those = match fitting.len() {
            0 => return None,
            count if count == fits.len() && count > 1 => {
                "every simulated way of playing".to_owned()
            }
            _ => styles(fitting),
        };
        return Some(format!("The {topic} fit {those}."));
    };
    let mut checks = nearest.checks.iter().filter(|check| is_wanted(check.subject));
    let gap = checks.find(|check| check.verdict() == Verdict::Differs).and_then(gap_in_words)?;
    let verdict = match fitting.is_empty() {
        true => format!("do not fit {}", styles(differing.clone())),
        false => format!("fit {}, but not {}", styles(fitting), styles(differing.clone())),
    };
    Some(format!("The {topic} {verdict}. {gap} among {}.", styles([*nearest])))
}

/// A real figure beside the simulated one, without a full stop.
fn gap_in_words(check: &Check<'_>) -> Option<String> {
    let (players, observed, simulated) = (check.played.players(), check.observed, check.simulated?);
    Some(match check.subject {
        Subject::Seat(seat) => format!(
            "With {players} players seat {seat} won {:.0}% of your {}, against {:.0}%",
            observed * 100.0,
            words::counted(check.playtests, "game"),
            simulated * 100.0
        ),
        _ => format!(
            "With {players} players your games took {observed:.1} years, against {simulated:.1}"
        ),
    })
}

/// Which way of playing is nearest to the table's, and how sure that is.
pub(super) fn best_style(fits: &[Fit<'_>]) -> Option<String> {
    let (best, rivals) = fits.split_first().filter(|(_, rivals)| !rivals.is_empty())?;
    let name = styles([best]);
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
    let close: Vec<_> = rivals.iter().filter(|rival| !is_behind(rival)).collect();
    Some(match close.len() {
        0 => format!("{opening}, clearly ahead of every other way of playing."),
        count if count == rivals.len() => {
            format!("{opening}, but these games do not tell the ways of playing apart.")
        }
        _ => format!("{opening}, but your table might also play like {}.", styles(close)),
    })
}

/// The table's pace, how sure it is, and how it compares with the assumed one.
pub(super) fn pace(games: &[Playtest], fits: &[Fit<'_>], assumed: Pace) -> Option<String> {
    let timed = games.iter().filter(|game| game.seconds.is_some());
    if timed.clone().next().is_none() {
        return Some("The sheet has nothing under `minutes`, so the pace is not measured.".into());
    }
    let timing = Timing::pace(games, &fits[0].tables);
    let mut sentence = format!(
        "Your table takes about {:.0} seconds a turn, judging by {}",
        timing.value()?,
        words::counted(timing.games, "timed game")
    );
    sentence += &match timing.estimate() {
        None => ", which is too few to rely on.".to_owned(),
        Some(pace) => {
            let relation = match assumed.seconds() {
                seconds if seconds < pace.low => "That is slower than",
                seconds if seconds > pace.high => "That is faster than",
                _ => "That fits",
            };
            format!(
                " (likely {:.1} to {:.1}). {relation} the assumed {}.",
                pace.low,
                pace.high,
                assumed.in_words()
            )
        }
    };
    let without_years = timed.filter(|game| game.years.is_none()).count() as u64;
    if without_years > 0 {
        sentence += &format!(
            " The years are missing for {}, so the usual length among {} stands in.",
            words::counted(without_years, "timed game"),
            styles([&fits[0]])
        );
    }
    Some(sentence)
}
