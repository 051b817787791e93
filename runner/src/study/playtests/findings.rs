//! What `playtests` finds: how the real games of each set of rules fit, the table's pace, whose
//! moves it resembles, and its fun.

use capone_reports::cell::CellName;

use super::comparison::{Comparison, RuleSet};
use super::design::PlaytestsDesign;
use super::fun::Fun;
use super::pace::TablePace;
use super::resemblance::Resemblance;
use crate::study::Played;

pub(super) struct PlaytestsFindings<'a> {
    pub(super) design: &'a PlaytestsDesign,
    pub(super) played: &'a Played<'a>,
    /// Each set of rules is judged by its own variant alone.
    pub(super) comparisons: Vec<Comparison<'a>>,
    pub(super) pace: Option<TablePace>,
    pub(super) sets: Vec<RuleSet<'a>>,
    /// It is one table of people, so the games of all rules count.
    pub(super) resemblance: Option<Resemblance<'a>>,
    pub(super) fun: Vec<(RuleSet<'a>, Fun)>,
}

impl<'a> PlaytestsFindings<'a> {
    pub(super) fn new(design: &'a PlaytestsDesign, played: &'a Played<'a>) -> Self {
        let base = RuleSet { variant: CellName::BASE, games: &design.playtests };
        let named =
            design.versions.iter().map(|it| RuleSet { variant: &it.name, games: &it.playtests });
        let sets = Vec::from_iter([base].into_iter().chain(named));
        let compare = |&set| Comparison::new(set, &played.main, design.seconds_per_turn);
        let comparisons = Vec::from_iter(sets.iter().filter_map(compare));
        Self {
            design,
            played,
            pace: TablePace::of(&comparisons, design.seconds_per_turn),
            comparisons,
            resemblance: Resemblance::of(sets.iter().flat_map(|set| set.games)),
            fun: sets.iter().filter_map(|&set| Some((set, Fun::of(set.games)?))).collect(),
            sets,
        }
    }

    /// The set of rules under which most games were played.
    pub(super) fn fullest(&self) -> Option<&Comparison<'a>> {
        self.comparisons.iter().rev().max_by_key(|comparison| comparison.games.len())
    }
}
