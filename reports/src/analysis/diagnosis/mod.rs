//! Why a game is as it is: which place in the order wins, what happens in each round of cards, what
//! causes the seat advantage, and which mechanisms matter.

mod case;
mod causes;
mod effect;
mod mechanisms;
mod positions;
mod rounds;
mod suspect;
mod worth;

use case::Case;
pub use case::Roles;
pub use suspect::Suspect;

use super::{CellResult, audition, fairness, games, main_cells};
use crate::report::Report;
use crate::words;

/// Adds the tables and the answers. `tolerance` is the largest seat advantage that counts as none.
pub fn describe(report: &mut Report, cells: &[CellResult<'_>], roles: &Roles, tolerance: f64) {
    let main = main_cells(cells);
    let mut cases = roles.cases(&main);
    report.tables.extend([
        positions::table(&cases),
        rounds::table(&cases),
        causes::table(&cases, tolerance),
        mechanisms::table(&cases),
        games::summary(&main),
    ]);
    report.tolerance = Some(tolerance);
    audition::describe(report, cells);
    cases.retain(|case| case.base.games() > 0 && !case.base.is_outplayed);
    if cases.is_empty() {
        let failure = report.findings.first().cloned();
        report.headline = failure.unwrap_or_else(|| "No game has been played yet.".to_owned());
        return;
    }
    causes::describe(report, &cases, tolerance);
    positions::describe(report, &cases);
    rounds::describe(report, &cases);
    mechanisms::describe(report, &cases);
    report.leads_with_headline = true;

    let sizes =
        words::groups(&cases, |case| case.base.games()).into_iter().map(|(games, cases)| {
            format!("{} among {}", words::counted(games, "game"), case::kinds_of_player(cases))
        });
    report.notes.push(format!(
        "At each player count, each trial took {}. Four times the `--games` halves the part that \
         chance plays. A point is one win in a hundred games.",
        Vec::from_iter(sizes).join(", and ")
    ));
    report.notes.extend(unfinished_note(&cases));
}

/// Says where many games found no winner. That is a finding about the suspect too.
fn unfinished_note(cases: &[Case<'_>]) -> Option<String> {
    let trials = cases.iter().flat_map(|case| {
        let variants = case.variants.iter().map(|(it, played)| (format!("without {it}"), *played));
        let denials = case.denials.iter().map(|(it, played)| (format!("with never={it}"), *played));
        [("under your rules".to_owned(), case.base)].into_iter().chain(variants).chain(denials)
    });
    let stalled = Vec::from_iter(trials.filter(|(_, played)| played.many_unfinished().is_some()));
    let reason = fairness::no_contest_reason(stalled.iter().map(|&(_, played)| played))?;
    let names = words::groups(&stalled, |(name, _)| name).into_iter().map(|(name, _)| name);
    Some(format!(
        "At some tables games stall {}: {reason}. Those trials name no cause and give no verdict.",
        words::some(names, 3)
    ))
}
