//! From a stored run to its brief for a publisher: which rules are "before", and which "after".

use capone_reports::analysis::fairness::{self, Judgement};
use capone_reports::analysis::{introduction, main_cells};
use capone_reports::brief::{self, Brief, Choice, Edition};
use capone_reports::column::{self, tables};
use capone_reports::length::Pace;
use capone_reports::report::Report;
use capone_reports::table::CellName;
use capone_reports::words;

use super::report::{BriefPage, StudyReport};
use crate::error::{Error, Result};
use crate::experiment::style_of;
use crate::shell::resume_command;
use crate::store::Run;

/// What the user may choose about a brief.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BriefOptions<'a> {
    pub(crate) title: Option<&'a str>,
    /// In place of the run's own pace.
    pub(crate) pace: Option<Pace>,
}

/// The brief of a run that judges fairness and has played some games.
pub(super) fn make(study: &StudyReport, options: BriefOptions<'_>) -> Result<BriefPage> {
    let StudyReport { run, report, .. } = study;
    let refuse =
        |why: String| Err(Error::BadInput(format!("--brief: {} {why}", run.dir.display())));
    let kind = report.kind.as_str();
    let ("balance" | "sweep" | "rebalance", Some(tolerance)) = (kind, report.tolerance) else {
        return refuse(format!(
            "holds a run of `{kind}`. A brief is made from a run of `capone rebalance`, `sweep` or \
             `balance`; name the folder of one"
        ));
    };
    let cells = main_cells(&run.played());
    if cells.is_empty() || cells.iter().any(|played| played.games() == 0) {
        return refuse(format!(
            "has no results yet; finish it first: {}",
            resume_command(&run.dir)
        ));
    }
    let mut editions = Vec::new();
    for (name, tables) in words::groups(fairness::judge(&cells, tolerance), variant_of) {
        if name == CellName::BASE || !is_assumption(report, name) {
            editions.push(edition(run, tables)?);
        }
    }
    // The user's own rules come first in every run.
    let before = editions.remove(0);
    let choice =
        if kind == "rebalance" { Choice::Searched } else { Choice::FairestOf(editions.len()) };
    editions.retain(|edition| edition.rules != before.rules);
    let unfairness = |edition: &Edition<'_>| match (edition.many_unfinished(), edition.gap()) {
        (None, Some(gap)) => gap.value,
        _ => f64::INFINITY,
    };
    let after = editions.into_iter().min_by(|a, b| unfairness(a).total_cmp(&unfairness(b)));
    let brief = Brief {
        title: options.title,
        manners: manners(run, &before),
        before,
        after: after.map(|edition| (edition, choice)),
        pace: options.pace.or_else(|| stored_pace(report)).unwrap_or_default(),
        wanted_length: report.wanted_length,
        tolerance,
        partial: report.partial,
    };
    Ok(BriefPage { headline: brief.headline(), html: brief::page(&brief) })
}

fn variant_of<'a>(table: &Judgement<'a>) -> &'a str {
    &table.played.name().variant
}

/// Another reading of an uncertain value is no change that a designer proposes.
fn is_assumption(report: &Report, variant: &str) -> bool {
    let table = report.table(tables::ASSUMPTIONS);
    table.is_some_and(|table| table.rows.iter().any(|row| row.cell.variant == variant))
}

fn edition<'a>(run: &Run, tables: Vec<Judgement<'a>>) -> Result<Edition<'a>> {
    let counts = words::groups(&tables, |table| table.played.players()).into_iter();
    let rules = counts.map(|(players, tables)| {
        run.experiment().settings(players, &tables[0].played.cell.changes)
    });
    Ok(Edition { rules: rules.collect::<Result<_>>()?, tables })
}

/// How the bots at an edition's tables play, each way once.
fn manners(run: &Run, edition: &Edition<'_>) -> Vec<&'static str> {
    let is_seated = |label| edition.tables.iter().any(|it| it.played.cell.sides.contains(label));
    let bots = run.lineups().bots.iter().filter(|bot| is_seated(&bot.label));
    let manners = bots.map(|bot| {
        let manner = introduction::manner(&bot.name, style_of(bot));
        manner.unwrap_or("a program that the designer supplied")
    });
    words::groups(manners, |manner| *manner).into_iter().map(|(manner, _)| manner).collect()
}

fn stored_pace(report: &Report) -> Option<Pace> {
    let summary = report.table(tables::SUMMARY).filter(|it| it.has(column::SECONDS_PER_TURN))?;
    summary.get(summary.rows.first()?, column::SECONDS_PER_TURN).number().map(Pace::from_seconds)
}
