//! The variants of a sweep in the order of their worst seat, over all line-ups and player counts.

use std::collections::HashSet;

use capone_reports::analysis::character::{Character, SkillTests};
use capone_reports::analysis::fairness::{self, Judgement};
use capone_reports::analysis::{CellResult, NoContest};
use capone_reports::cell::CellName;
use capone_reports::stats::Estimate;
use capone_reports::words;

/// One variant with its tables.
pub(super) struct Ranked<'a> {
    pub(super) name: &'a str,
    pub(super) tables: Vec<Judgement<'a>>,
    /// How far its worst seat is from fair. A variant has none, and so no rank, if it is no contest
    /// at some table, has no games, or has no bot that can play it.
    pub(super) gap: Option<Estimate>,
    pub(super) character: Character<'a>,
}

/// The variants, the fairest first. Those without a rank come last. `cells` are all of the run's.
pub(super) fn by_fairness<'a>(
    tables: impl Iterator<Item = Judgement<'a>>,
    cells: &[CellResult<'a>],
) -> Vec<Ranked<'a>> {
    // The characters can be compared only if the same kinds of player show them all.
    let skill = SkillTests::among(cells);
    let kind = |it: &CellResult<'a>| (it.players(), &it.name().lineup);
    let left_out: HashSet<_> = cells.iter().filter(|it| it.is_outplayed).map(kind).collect();
    let variants = words::groups(tables, |it| it.played.name().variant.as_str()).into_iter();
    let mut ranked = Vec::from_iter(variants.map(|(name, tables)| {
        let has_judges = tables.iter().all(|it| !it.played.is_outplayed);
        let by_count = words::groups(tables.iter().map(|it| it.played), CellResult::players);
        let comparable = by_count.into_iter().flat_map(|(_, all)| {
            let has_others = all.iter().any(|it| !left_out.contains(&kind(it)));
            Vec::from_iter(
                all.into_iter().filter(|it| !has_others || !left_out.contains(&kind(it))),
            )
        });
        let character = Character::new(comparable, &skill);
        Ranked { name, gap: fairness::worst(&tables).filter(|_| has_judges), character, tables }
    }));
    let gap = |it: &Ranked<'_>| it.gap.map_or(f64::MAX, |gap| gap.value);
    ranked.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    ranked
}

impl<'a> Ranked<'a> {
    pub(super) fn is_base(&self) -> bool {
        self.name == CellName::BASE
    }

    /// Whether it differs from the base game at any player count.
    pub(super) fn is_changed(&self) -> bool {
        self.tables.iter().any(|it| !it.played.cell.changes.is_empty())
    }

    /// The table that is least of a contest if any is none, and else the one with the worst seat.
    pub(super) fn worst_table(&self) -> &Judgement<'a> {
        let badness = |it: &Judgement<'_>| match it.played.no_contest() {
            Some(why) => 1.0 + why.share(),
            None => it.distance().map_or(0.0, |distance| distance.value),
        };
        let worst = self.tables.iter().max_by(|a, b| badness(a).total_cmp(&badness(b)));
        worst.expect("a variant has a table")
    }

    /// The lower, the fairer. Among variants without a rank, those that least often pick a winner
    /// are the worst.
    pub(super) fn unfairness(&self) -> f64 {
        let shares =
            self.tables.iter().filter_map(|it| it.played.no_contest()).map(NoContest::share);
        self.gap.map_or_else(|| 1.0 + shares.sum::<f64>(), |gap| gap.value)
    }
}
