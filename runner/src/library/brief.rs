//! From a stored run to its brief for a publisher: which rules are "before", and which "after".

use capone_engine::Settings;
use capone_reports::analysis::fairness::{self, Judgement};
use capone_reports::analysis::{NoContest, introduction, main_cells};
use capone_reports::brief::{self, Brief, Choice, Edition};
use capone_reports::column::{self, tables};
use capone_reports::length::Pace;
use capone_reports::report::Report;
use capone_reports::table::CellName;
use capone_reports::words;

use crate::error::{Error, Result};
use crate::experiment::style_of;
use crate::printed;
use crate::shell::resume_command;
use crate::store::Run;

/// The name of its file.
pub(super) const BRIEF: &str = "brief.html";

/// The page for a publisher, ready to be written.
#[derive(Debug)]
pub(super) struct BriefPage {
    pub(super) headline: String,
    pub(super) html: String,
}

/// Whether a run judges fairness, and has played some games.
pub(super) fn can_be_made(run: &Run, report: &Report) -> bool {
    tolerance_of(run, report).is_ok()
}

/// The run's tolerance, or the reason why it has no brief.
fn tolerance_of(run: &Run, report: &Report) -> Result<f64> {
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
    Ok(tolerance)
}

/// The brief of a run, with the options that the run holds.
pub(super) fn make(run: &Run, report: &Report) -> Result<BriefPage> {
    let (tolerance, cells) = (tolerance_of(run, report)?, main_cells(&run.played()));
    let options = run.manifest.brief.clone().unwrap_or_default();
    let judgements = fairness::competent(&fairness::judge(&cells, tolerance));
    let mut editions = Vec::new();
    for (name, tables) in words::groups(judgements, variant_of) {
        if name == CellName::BASE || !is_assumption(report, name) {
            editions.push(edition(run, tables)?);
        }
    }
    // The user's own rules come first in every run. A search from a draft has also measured the
    // printed game, last, since a publisher wants the whole edition against that.
    let own = editions.remove(0);
    let to_printed =
        |own: &Settings| run.experiment().settings(own.players(), &printed::changes(own));
    let printed = own.rules.iter().map(to_printed).collect::<Result<_>>()?;
    let is_searched = report.kind == "rebalance";
    let mut before = editions
        .pop_if(|last| is_searched && variant_of(&last.tables[0]) == printed::VARIANT)
        .unwrap_or(own);
    let choice = if is_searched { Choice::Searched } else { Choice::FairestOf(editions.len()) };
    editions.retain(|edition| edition.rules != before.rules);
    let after = editions.into_iter().min_by(|a, b| unfairness(a).total_cmp(&unfairness(b)));
    if let Some(after) = &after {
        // A bot that cannot play the changed rules must not count on one side alone.
        let table = |it: &Judgement<'_>| (it.played.players(), it.played.name().lineup.clone());
        before.tables.retain(|old| after.tables.iter().any(|new| table(new) == table(old)));
    }
    let brief = Brief {
        title: options.title.as_deref(),
        manners: manners(run, &before),
        printed,
        before,
        after: after.map(|edition| (edition, choice)),
        pace: options.seconds_per_turn.or_else(|| stored_pace(report)).unwrap_or_default(),
        wanted_length: report.wanted_length,
        tolerance,
        partial: report.partial,
    };
    Ok(BriefPage { headline: brief.headline(), html: brief::page(&brief) })
}

/// The lower, the fairer. Rules that get no verdict come after all others, and among them those that
/// least often pick a winner come last.
fn unfairness(edition: &Edition<'_>) -> f64 {
    let shares = edition.tables.iter().filter_map(|table| match table.played.no_contest()? {
        NoContest::Unfinished(share) | NoContest::SharedWins(share) => Some(share),
    });
    edition.contested_gap().map_or_else(|| 1.0 + shares.sum::<f64>(), |gap| gap.value)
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
