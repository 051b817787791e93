//! The candidates that lie one step away from another.

use capone_engine::PlayerCount;
use serde_json::Value as Json;

use super::bench::Bench;
use crate::study::rebalance::candidate::{Amendment, Candidate};
use crate::study::rebalance::evidence::{Assessment, Burden};
use crate::study::rebalance::levers::{GOAL, Lever};
use crate::study::rebalance::limits::{TURNS, YEARS};

/// The most changes at one player count, where no rulebook limits them.
pub(super) const MOST_CHANGES_AT_A_COUNT: usize = 4;

/// A game lasts about this many years longer than its income alone would take to pay for the goal.
const YEARS_BESIDE_THE_GOAL: f64 = 0.5;

/// What a step may change.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    /// The one player count at which it makes its change, if not at all.
    pub(super) players: Option<PlayerCount>,
    pub(super) levers: &'a [&'a Lever],
}

impl Bench<'_, '_> {
    /// The candidates that have one change more than `start`, one less, or another value for one.
    pub(super) fn neighbours(
        &self,
        start: &Candidate,
        Scope { players, levers }: Scope<'_>,
    ) -> Vec<Candidate> {
        let (design, counts) = (self.design, self.driver.experiment.player_counts());
        let mut neighbours = Vec::new();
        for lever @ Lever { key, .. } in levers {
            let without = start.keeping(|it| (it.players, &it.key) != (players, key), design);
            let present = start.amendment(players, key).map(|it| &it.value);
            if present.is_some() || self.has_room(start, players) {
                // An exception may also undo a change for all.
                let is_general = players.is_some() && start.amendment(None, key).is_some();
                let values = lever.values_to_try(present).chain(is_general.then_some(&Json::Null));
                let amended = values.filter_map(|value| {
                    start
                        .with(Amendment { players, key: key.clone(), value: value.clone() }, design)
                });
                let has_effect = |it: &Candidate| {
                    counts
                        .iter()
                        .any(|&at| without.as_ref().is_none_or(|other| other.at(at) != it.at(at)))
                };
                neighbours.extend(amended.filter(has_effect));
            }
            neighbours.extend(without);
        }
        neighbours
    }

    /// The same candidate with the goal that should put its length right, if that is wrong. A change that
    /// brings much money into the game would otherwise drop out before a later round could mend it.
    pub(super) fn with_fitting_goal(
        &self,
        candidate: &Candidate,
        assessment: &Assessment,
        Scope { players, levers }: Scope<'_>,
    ) -> Option<Candidate> {
        let lever = levers.iter().find(|it| it.key == GOAL)?;
        if candidate.amendment(players, GOAL).is_none() && !self.has_room(candidate, players) {
            return None;
        }
        let [now, right] = [assessment.mean(YEARS)?, self.right_years(assessment)?];
        let at = assessment.counts[0].players;
        let goal = self.design.settings(at, candidate.at(at))?.to_json()[GOAL].as_f64()?;
        let goal =
            lever.nearest(goal * (right - YEARS_BESIDE_THE_GOAL) / (now - YEARS_BESIDE_THE_GOAL));
        let amendment = Amendment { players, key: GOAL.to_owned(), value: goal.into() };
        let fitted = candidate.with(amendment, self.design)?;
        // The user's own goal takes no amendment.
        let without =
            candidate.keeping(|it| (it.players, it.key.as_str()) != (players, GOAL), self.design);
        Some(without.filter(|it| *it == fitted).unwrap_or(fitted))
    }

    /// The years that its games should last, if they miss the wanted length or else that of the user's.
    fn right_years(&self, assessment: &Assessment) -> Option<f64> {
        let (years, turns) = (assessment.mean(YEARS)?, assessment.mean(TURNS)?);
        if let Some(wanted) = self.design.wanted_length() {
            let (least, most) = wanted.in_years(turns / years);
            return (assessment.years_missed(Some(wanted)) > 0.0).then_some((least + most) / 2.0);
        }
        let breaches = assessment.breaches(&self.design.limits, Burden::Search);
        breaches.iter().find(|it| it.limit.is_default_of_length())?;
        let ratios =
            assessment.counts.iter().flat_map(|it| [YEARS, TURNS].map(|metric| it.ratio(metric)));
        let ratios = ratios.flatten();
        // Midway between the shortest and the longest, the most player counts fit.
        Some(2.0 * years / (ratios.clone().reduce(f64::min)? + ratios.reduce(f64::max)?))
    }

    /// Whether a candidate may get a further change at one player count or, without one, for all.
    pub(super) fn has_room(&self, candidate: &Candidate, players: Option<PlayerCount>) -> bool {
        let here = candidate.amendments.iter().filter(|it| it.players == players).count();
        match (self.design.printable, players) {
            (Some(printable), None) => here < printable.max_changes,
            (Some(printable), Some(_)) => candidate.exceptions() < printable.exceptions,
            (None, None) => false,
            (None, Some(_)) => here < MOST_CHANGES_AT_A_COUNT,
        }
    }
}
