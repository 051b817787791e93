//! The variants of a sweep in the order of their worst seat, over all line-ups and player counts.

use std::collections::HashMap;

use super::fairness::{self, Judgement};
use super::no_contest::NoContest;
use super::result::interval;
use crate::measure::Unit;
use crate::report::{Overview, Report};
use crate::stats::Estimate;
use crate::table::{Field, ResultTable};
use crate::words;

/// The number of variants that the terminal shows, and that get a sentence. The page lists them all.
pub(super) const MOST_TOLD: usize = 16;

/// A variant, and how far its worst seat is from fair over all player counts and line-ups.
pub(super) type Ranked<'a> = (&'a str, Estimate);

/// The variants, the fairest first. One that is no contest at some table, has no games, or has no
/// bot that can play it, is left out.
pub(super) fn by_fairness<'a>(judgements: &[Judgement<'a>]) -> Vec<Ranked<'a>> {
    let variants = words::groups(judgements, |it| it.played.name().variant.as_str());
    let ranked = variants.into_iter().filter_map(|(variant, tables)| {
        let has_judges = tables.iter().all(|it| !it.played.is_outplayed);
        Some((variant, fairness::worst(tables).filter(|_| has_judges)?))
    });
    let mut ranked: Vec<Ranked<'a>> = ranked.collect();
    ranked.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
    ranked
}

/// Adds the table `ranking`, and an overview of it. A variant that has no rank comes last.
pub fn add(report: &mut Report, judgements: &[Judgement<'_>]) {
    let mut table = ResultTable::new(
        "ranking",
        "The variants, the fairest first, each at the table that has its worst seat. \
         `worst_deviation` is that seat's distance from an even share. A variant has no \
         rank if many of its games are unfinished, or most of the table shares their wins.",
        "rank,worst_seat,worst_deviation,ci_low,ci_high",
    );
    let mut overview = Overview::new(
        "The variants ranked by their worst seat at any table, in points from an even share",
        ["rank", "variant", "worst seat", "players", "among"],
    );
    let ranks: HashMap<&str, (u64, Estimate)> = (by_fairness(judgements).into_iter().zip(1..))
        .map(|((variant, distance), rank)| (variant, (rank, distance)))
        .collect();
    let mut variants = words::groups(judgements, |it| it.played.name().variant.as_str());
    variants.sort_by_key(|(variant, _)| ranks.get(variant).map_or(u64::MAX, |it| it.0));
    for (variant, tables) in variants {
        let (rank, distance) = ranks.get(variant).copied().unzip();
        let worst = worst_table(&tables);
        let (name, seat) = (worst.played.name(), rank.and(worst.worst()).map(|it| it.0));
        let fields = [rank.into(), seat.map(|seat| Field::Count(seat.number().into())).into()];
        table.push(name, fields.into_iter().chain(interval(distance, Unit::Rate)));
        overview.rows.push(vec![
            rank.map(|rank| rank.to_string()).unwrap_or_default(),
            a_setting_a_line(variant),
            worst.played.marked(worst.worst_in_words()),
            name.players.to_string(),
            words::style(&name.lineup),
        ]);
    }
    report.tables.push(table);
    overview.fold_after = Some(MOST_TOLD + 1);
    report.overviews.extend((!ranks.is_empty()).then_some(overview));
}

/// The table that is least of a contest if any is none, and else the one with the worst seat.
fn worst_table<'j, 'a>(tables: &[&'j Judgement<'a>]) -> &'j Judgement<'a> {
    let badness = |it: &Judgement<'_>| match it.played.no_contest() {
        Some(NoContest::Unfinished(share) | NoContest::SharedWins(share)) => 1.0 + share,
        None => it.distance().map_or(0.0, |distance| distance.value),
    };
    let worst = tables.iter().max_by(|a, b| badness(a).total_cmp(&badness(b)));
    worst.expect("a variant has a table")
}

/// A variant's name for a narrow column. Nothing that tells two apart is cut.
pub(super) fn a_setting_a_line(variant: &str) -> String {
    let name = words::compact(variant);
    if name.contains('=') { name.replace(' ', "\n") } else { name }
}
