//! Screening: a few games for each of many candidates, to find those worth a full trial.

use serde_json::Value as Json;

use super::levers::{Changes, Lever};
use super::trial::{Bench, Trial};
use crate::halt::Halt;
use crate::input::vary;

/// A grid of up to this many candidates is tried whole.
const LARGEST_GRID: usize = 64;
/// Of a lever with more values than this, an evenly spread selection is tried.
const MOST_VALUES: usize = 32;

/// The number of choices for each lever. The last choice leaves that rule as it is.
fn choices(levers: &[&Lever]) -> impl Iterator<Item = usize> + Clone {
    levers.iter().map(|lever| lever.values.len() + 1)
}

fn is_small_grid(levers: &[&Lever]) -> bool {
    choices(levers).fold(1, usize::saturating_mul) <= LARGEST_GRID
}

fn screened_values(lever: &Lever) -> impl Iterator<Item = &Json> + Clone {
    lever.values.iter().step_by(lever.values.len().div_ceil(MOST_VALUES))
}

impl Bench<'_, '_> {
    /// Gives up on the candidates that are surely outside the tolerance.
    fn try_briefly(
        &mut self,
        candidates: impl IntoIterator<Item = Changes>,
        games: u64,
    ) -> Result<Vec<Trial>, Halt> {
        let tolerance = self.design.tolerance;
        self.try_unless_hopeless(candidates, games, |noise| tolerance + noise)
    }

    /// Tries each change on its own, unless [`Self::screen`] tries the whole grid. Otherwise
    /// that builds on its best candidate, and can miss a change that is enough by itself.
    pub(super) fn screen_single_changes(&mut self, levers: &[&Lever]) -> Result<Vec<Trial>, Halt> {
        if is_small_grid(levers) {
            return Ok(Vec::new());
        }
        let singles = levers.iter().flat_map(|lever| {
            screened_values(lever)
                .map(|value| Changes::from_iter([(lever.key.clone(), value.clone())]))
        });
        let singles: Vec<Changes> = singles.collect();
        let games = 4 * self.design.search_games / singles.len().max(16) as u64;
        self.try_briefly(singles, games)
    }

    /// Tries the whole grid if it is small, and else one lever at a time from the best so far.
    pub(super) fn screen(&mut self, levers: &[&Lever]) -> Result<Vec<Trial>, Halt> {
        let budget = self.design.search_games;
        let set = |from: &Changes, lever: &Lever, value: &Json| {
            from.clone()
                .into_iter()
                .chain([(lever.key.clone(), value.clone())])
                .collect::<Changes>()
        };
        if is_small_grid(levers) {
            let points = vary::grid(choices(levers));
            let candidates = points.iter().map(|point| {
                let values = levers
                    .iter()
                    .zip(point)
                    .filter_map(|(lever, &at)| Some((lever, lever.values.get(at)?)));
                values.fold(Changes::new(), |changes, (lever, value)| set(&changes, lever, value))
            });
            return self.try_briefly(candidates, budget / (points.len() as u64 / 2).max(4));
        }
        let mut trials = self.try_briefly([Changes::new()], budget / 4)?;
        let mut by_reach = levers.to_vec();
        by_reach.sort_by_key(|lever| std::cmp::Reverse(lever.values.len()));
        for lever in by_reach {
            // The levers that follow are tried from the smallest candidate on target, and from the best.
            let smallest = trials
                .iter()
                .min_by(|a, b| (a.miss * 1000.0 + a.size).total_cmp(&(b.miss * 1000.0 + b.size)));
            let best = trials.iter().min_by(|a, b| self.cost(a).total_cmp(&self.cost(b)));
            let values = screened_values(lever);
            let starts = smallest.into_iter().chain(best);
            let candidates: Vec<Changes> = starts
                .flat_map(|start| values.clone().map(|value| set(&start.changes, lever, value)))
                .collect();
            let games = 4 * budget / (levers.len() * candidates.len()).max(16) as u64;
            trials.extend(self.try_briefly(candidates, games)?);
        }
        Ok(trials)
    }
}
