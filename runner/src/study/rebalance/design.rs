//! The options of a `rebalance` run, as it stores them.

use capone_engine::{PlayerCount, Settings};
use capone_reports::cell::Cell;
use capone_reports::length::Pace;
use serde::{Deserialize, Serialize};

use super::length::WantedLength;
use super::levers::{Changes, Lever};
use crate::study::common::adaptation::{self, Adaptation};
use crate::study::common::mixed::MixedTable;
use crate::study::common::panel;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RebalanceDesign {
    pub(super) tolerance: f64,
    pub(super) require_fair: bool,
    /// The least and the most that the mean length may be.
    pub(super) years: Option<(f64, f64)>,
    pub(super) levers: Vec<Lever>,
    /// The user's changes to the standard rules for 3 to 6 players, whether or not all are run.
    pub(super) own_rules: Vec<Changes>,
    /// For each bot, in a full trial of one candidate.
    pub(super) search_games: u64,
    /// The line-ups for which the rules are made fair.
    pub(super) searched: Vec<String>,
    /// The line-ups that are measured afterwards: the searched ones, and the other styles.
    pub(super) shown: Vec<String>,
    /// Learners take no part in the search, but its result must be fair among them too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) adaptation: Option<Adaptation>,
    /// Like `years`, which it excludes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) minutes: Option<(f64, f64)>,
    #[serde(default, skip_serializing_if = "Pace::is_default")]
    pub(super) seconds_per_turn: Pace,
    #[serde(default, skip_serializing_if = "MixedTable::is_empty")]
    pub(super) mixed: MixedTable,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) printable: Option<Printable>,
    /// The label of the bot among whom a learned judge auditions under changed rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) audition_field: Option<String>,
    /// Whether the user's rules are not the printed game, which is then measured too, for the brief.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) measures_printed: bool,
}

impl RebalanceDesign {
    /// An edition is judged by the figure of its worst seat, which needs more games than a verdict.
    pub(super) fn stops_early(&self) -> bool {
        self.printable.is_none()
    }

    /// Whether the rules must be fair among this line-up: it is a searched one, or a learner.
    pub(super) fn is_judged_by(&self, lineup: &String) -> bool {
        adaptation::with_learners(&self.searched, self.adaptation.as_ref()).contains(lineup)
    }

    pub(super) fn wanted_length(&self) -> Option<WantedLength> {
        let (least, most) = self.years.or(self.minutes)?;
        Some(WantedLength { least, most, pace: self.minutes.map(|_| self.seconds_per_turn) })
    }

    /// So many games bring a seat's standard error down to an eighth of the tolerance.
    pub(super) fn enough_games(&self) -> u64 {
        let errors = 8.0 / self.tolerance;
        (0.2 * (errors * errors)).clamp(1.0, 1e9) as u64
    }

    /// The table of each of these line-ups at each of these player counts, under the user's rules.
    pub(super) fn tables(
        &self,
        counts: &[PlayerCount],
        lineups: &[String],
    ) -> impl Iterator<Item = Cell> {
        let at = move |&players| lineups.iter().map(move |lineup| self.mixed.cell(players, lineup));
        counts.iter().flat_map(at)
    }

    /// The user's rules with `changes` on top, at any player count, even one that is not run.
    pub(super) fn settings(&self, players: PlayerCount, changes: &Changes) -> Option<Settings> {
        let (_, own) = PlayerCount::ALL.iter().zip(&self.own_rules).find(|it| *it.0 == players)?;
        Settings::from_json(players, &own.clone().into_iter().chain(changes.clone()).collect()).ok()
    }
}

/// What only `--printable` needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Printable {
    pub(super) max_changes: usize,
    /// The searched line-ups that are so slow that they judge only the best candidates.
    pub(super) slow: Vec<String>,
    /// The labels of the players whose skill is tested, and last that of the beginner.
    pub(super) skill: Vec<String>,
}

impl Printable {
    /// The tables that show whether skill still matters. A heat is short, so they play all of it.
    pub(super) fn skill_cells(&self, players: PlayerCount) -> impl Iterator<Item = Cell> {
        let cells = panel::skill_cells(players, &self.skill);
        cells.into_iter().map(|cell| Cell { stride: None, ..cell })
    }

    /// Whether this line-up, or the player of this test of skill, is too slow to screen with.
    pub(super) fn is_slow(&self, label: &str) -> bool {
        self.slow.iter().any(|slow| slow == label)
    }
}
