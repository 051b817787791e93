//! What `playtests` finds: how the real games of each set of rules fit, and the table's pace.

use capone_reports::cell::CellName;

use super::comparison::{Comparison, RuleSet};
use super::design::PlaytestsDesign;
use super::pace::TablePace;
use crate::study::Played;

pub(super) struct PlaytestsFindings<'a> {
    pub(super) design: &'a PlaytestsDesign,
    pub(super) played: &'a Played<'a>,
    /// Each set of rules is judged by its own variant alone.
    pub(super) comparisons: Vec<Comparison<'a>>,
    pub(super) pace: Option<TablePace>,
}

impl<'a> PlaytestsFindings<'a> {
    pub(super) fn new(design: &'a PlaytestsDesign, played: &'a Played<'a>) -> Self {
        let base = RuleSet { variant: CellName::BASE, games: &design.playtests };
        let named =
            design.versions.iter().map(|it| RuleSet { variant: &it.name, games: &it.playtests });
        let compare = |set| Comparison::new(set, &played.main, design.seconds_per_turn);
        let comparisons = Vec::from_iter([base].into_iter().chain(named).filter_map(compare));
        Self {
            design,
            played,
            pace: TablePace::of(&comparisons, design.seconds_per_turn),
            comparisons,
        }
    }

    /// The set of rules under which most games were played.
    pub(super) fn fullest(&self) -> Option<&Comparison<'a>> {
        self.comparisons.iter().rev().max_by_key(|comparison| comparison.games.len())
    }
}
