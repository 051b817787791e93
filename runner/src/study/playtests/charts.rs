//! Charts of real games beside simulated ones.

use capone_reports::cell::CellName;
use capone_reports::chart::{Figure, Mark, Reference, Scale};
use capone_reports::stats::Estimate;

use super::check::{Check, Subject, Verdict};
use super::comparison::Comparison;

const RANGE: &str =
    "The line through a simulated figure shows where a sheet as long as yours can fall by chance.";

/// The chart of what the best fit misses, at its player count. If it misses nothing, the winners or,
/// if the sheet has none, the lengths, at the player count with most real games.
pub(super) fn clearest(comparison: &Comparison<'_>) -> Option<Figure> {
    let is_missed =
        |check: &Check<'_>| check.subject.is_of_play() && check.verdict() == Verdict::Differs;
    let of_best = comparison.fits.first()?.checks.iter();
    let shown = of_best.max_by_key(|check| (is_missed(check), check.playtests))?;
    let checks =
        comparison.checks().filter(|check| check.played.players() == shown.played.players());
    let mut figures = figures(comparison, &Vec::from_iter(checks));
    if is_missed(shown) && shown.subject == Subject::Years {
        figures.reverse();
    }
    figures.into_iter().find(|figure| !figure.is_empty())
}

pub(super) fn all(comparison: &Comparison<'_>) -> [Figure; 2] {
    figures(comparison, &Vec::from_iter(comparison.checks()))
}

/// The real wins of each seat against those of the best fit, and the real length against each bot's.
fn figures(comparison: &Comparison<'_>, checks: &[&Check<'_>]) -> [Figure; 2] {
    let rules = match comparison.variant {
        CellName::BASE => String::new(),
        variant => format!(", under {variant}"),
    };
    let of_best = checks.iter().filter(|it| it.played.name().lineup == comparison.fits[0].lineup);
    let seats = of_best.filter_map(|check| {
        let Subject::Seat(seat) = check.subject else { return None };
        let simulated =
            simulated(check, format!("seat {seat}"))?.in_series(check.played.kind_of_player());
        let real = Mark::plain(format!("seat {seat}"), check.observed).in_series("your games");
        Some([simulated, real.with_players(check.played.players())])
    });
    let lengths =
        checks.iter().filter(|check| check.subject == Subject::Years).filter_map(|check| {
            Some(
                simulated(check, check.played.kind_of_player())?
                    .against(Reference::at(check.observed)),
            )
        });
    [
        Figure::new(format!("Your winners against the best fit{rules}"), RANGE).forests(
            seats.flatten(),
            Scale::Percent,
            "share of the wins",
        ),
        Figure::new(
            format!("Your lengths against each bot's{rules}"),
            "The dashed line is your average.",
        )
        .saying([RANGE])
        .forests(lengths, Scale::Plain, "years in a game"),
    ]
}

fn simulated(check: &Check<'_>, row: String) -> Option<Mark<String>> {
    let value = check.simulated?;
    let mark = match check.range {
        Some((low, high)) => Mark::new(row, Estimate { value, low, high }),
        None => Mark::plain(row, value),
    };
    Some(mark.with_players(check.played.players()))
}
