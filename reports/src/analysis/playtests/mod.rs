//! A designer's real games, compared with simulated ones. docs/statistics.md has the methods.

mod check;
mod comparison;
mod findings;
mod fit;
mod overview;
mod pace;
mod playtest;
mod power;
mod timing;

pub use check::{Check, Subject, Verdict};
pub use comparison::RuleSet;
pub use fit::Fit;
pub use playtest::Playtest;
pub use power::games_for_a_seat;
pub use timing::Timing;

use super::CellResult;
use crate::column::tables;
use crate::length::Pace;
use crate::report::Report;
use crate::table::{CellName, Field, ResultTable};
use comparison::Comparison;

/// Adds the table `playtests`, an overview and the findings. Each set of rules is judged by its own
/// variant alone. Returns the pace of the real games, to the second, if they settle it.
pub fn describe(
    report: &mut Report,
    sets: &[RuleSet<'_>],
    cells: &[CellResult<'_>],
    assumed: Pace,
) -> Option<Pace> {
    let all = Vec::from_iter(sets.iter().filter_map(|&set| Comparison::new(set, cells, assumed)));
    report.tables.push(table(&all));
    let fullest = all.iter().rev().max_by_key(|comparison| comparison.games.len())?;
    report.overviews.push(overview::of(&all, assumed));
    report.headline = findings::headline(&all);
    report.findings.push(report.headline.clone());
    report.findings.extend(findings::unusable(cells));

    let about = |comparison: &Comparison<'_>, sentences: Vec<String>| match all.len() {
        _ if sentences.is_empty() => sentences,
        1 => sentences,
        _ => vec![format!("Under {}: {}", comparison.rules(), sentences.join(" "))],
    };
    report.findings.extend(all.iter().flat_map(|it| about(it, findings::details(it))));
    let (sentence, measured) = pace::describe(&all, assumed);
    report.findings.extend(sentence);
    report.findings.extend(about(fullest, power::sentences(fullest.games, &fullest.fits[0])));

    let rules = match all.iter().all(|comparison| comparison.variant == CellName::BASE) {
        true => {
            "The simulation has the rules of this command: if you played by others, give them with \
             `--rules`, or in a column `rules`."
        }
        false => "Each game is held against a simulation of the rules that its row names.",
    };
    report.notes.push(format!(
        "Games fit a way of playing if chance can explain the gap. That does not prove that your \
         table plays so. {rules}"
    ));
    measured
}

fn table(comparisons: &[Comparison<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::PLAYTESTS,
        "Your games against each bot's, the best fit first. For seats and years, `ci_low` to \
         `ci_high` is where so many games would fall if you played as that bot does. For minutes \
         and seconds it is where your table's true figure lies.",
        "figure,playtests,observed,simulated,ci_low,ci_high,verdict",
    );
    for check in comparisons.iter().flat_map(Comparison::checks) {
        let field = if check.subject.is_seat() { Field::Rate } else { Field::Number };
        let (low, high) = check.range.unzip();
        let figures = [Some(check.observed), check.simulated, low, high];
        let fields = [Field::Text(check.subject.name()), check.playtests.into()]
            .into_iter()
            .chain(figures.map(|figure| Field::from(figure.map(field))))
            .chain([check.verdict().name().into()]);
        table.push(check.played.name(), fields);
    }
    table
}
