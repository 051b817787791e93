//! The search for the smallest fair change at one player count.
//!
//! It screens the values of all levers but the seat bonus, checks the smallest candidates that look
//! fair, and otherwise steers the bonuses by measurement. No step takes an effect to be one-way.

use serde_json::Value as Json;

use super::levers::{Changes, Lever};
use super::trial::{Bench, Trial};
use crate::executor::Halt;
use crate::input::vary;

/// What a search costs at most, roughly, in full trials.
pub(super) const FULL_TRIALS: u64 = 16;

/// The share of the tolerance that a candidate may use. The rest is room for the noise of the
/// trial, and for the interval on fresh deals.
const AIM: f64 = 0.5;
const LARGEST_GRID: usize = 64;
const MOST_VALUES: usize = 32;

impl Bench<'_, '_> {
    /// The smallest change that is fair, or else the one that came nearest.
    pub(super) fn search(&mut self) -> Result<Changes, Halt> {
        let design = self.design;
        let (by_seat, plain): (Vec<&Lever>, _) =
            Lever::at(&design.levers, self.players()).partition(|it| it.by_seat);
        let mut screened = self.screen(&plain)?;
        let least_miss = screened.iter().map(|it| it.miss).fold(f64::MAX, f64::min);
        screened.retain(|it| it.miss <= least_miss * 1.05);
        screened.sort_by(|a, b| a.size.total_cmp(&b.size));

        let mut tried: Vec<Trial> = Vec::new();
        let promising: Vec<&Trial> =
            screened.iter().filter(|it| self.may_be_fair(it)).take(3).collect();
        for candidate in promising {
            tried.extend(self.try_all([candidate.changes.clone()], design.search_games)?);
            if tried.last().is_some_and(|it| self.is_fair(it)) {
                break;
            }
        }
        // Bonuses are steered from the smallest candidate, and from the fairest for its size.
        let fairest = screened.iter().min_by(|a, b| self.cost(a).total_cmp(&self.cost(b)));
        let mut starts: Vec<&Trial> = screened.first().into_iter().chain(fairest).collect();
        starts.dedup_by_key(|it| &it.changes);
        for (start, lever) in
            starts.into_iter().rev().flat_map(|start| by_seat.iter().map(move |it| (start, it)))
        {
            let to_beat = tried
                .iter()
                .filter(|it| self.is_fair(it))
                .map(|it| it.size)
                .fold(f64::MAX, f64::min);
            if start.size + 1.0 < to_beat {
                tried.extend(self.steer(start, lever, to_beat)?);
            }
        }
        if let Some(smallest) =
            tried.iter().filter(|it| self.is_fair(it)).min_by(|a, b| a.size.total_cmp(&b.size))
        {
            return Ok(smallest.changes.clone());
        }
        // The best of many noisy trials is partly luck, so the few best meet once more.
        tried.extend(screened);
        tried.sort_by(|a, b| (a.worst + self.noise(a)).total_cmp(&(b.worst + self.noise(b))));
        let finalists =
            self.try_all(tried.into_iter().take(3).map(|it| it.changes), design.search_games)?;
        let merit = |it: &Trial| it.miss * 100.0 + it.worst / design.tolerance + it.size / 20.0;
        Ok(finalists
            .into_iter()
            .min_by(|a, b| merit(a).total_cmp(&merit(b)))
            .map(|it| it.changes)
            .unwrap_or_default())
    }

    /// Two standard errors of a seat's share.
    pub(super) fn noise(&self, trial: &Trial) -> f64 {
        let fair = 1.0 / self.players().get() as f64;
        2.0 * (fair * (1.0 - fair) / trial.games as f64).sqrt()
    }

    pub(super) fn is_fair(&self, trial: &Trial) -> bool {
        // Rules that are within the tolerance as they stand need no change to get further inside it.
        let aim = if trial.changes.is_empty() { 0.7 } else { AIM };
        trial.games >= self.design.search_games && trial.worst <= aim * self.design.tolerance
    }

    fn may_be_fair(&self, trial: &Trial) -> bool {
        trial.worst <= 0.7 * self.design.tolerance + self.noise(trial)
    }

    fn cost(&self, trial: &Trial) -> f64 {
        trial.miss * 1000.0 + trial.worst / self.design.tolerance + trial.size
    }

    /// Tries the whole grid if it is small, and else one lever at a time from the best so far.
    fn screen(&mut self, levers: &[&Lever]) -> Result<Vec<Trial>, Halt> {
        let budget = self.design.search_games;
        let set = |from: &Changes, lever: &Lever, value: &Json| {
            from.clone()
                .into_iter()
                .chain([(lever.key.clone(), value.clone())])
                .collect::<Changes>()
        };
        // The last place on each axis leaves that rule as it is.
        let lengths = levers.iter().map(|lever| lever.values.len() + 1);
        if lengths.clone().fold(1, usize::saturating_mul) <= LARGEST_GRID {
            let points = vary::grid(lengths);
            let candidates = points.iter().map(|point| {
                let values = levers
                    .iter()
                    .zip(point)
                    .filter_map(|(lever, &at)| Some((lever, lever.values.get(at)?)));
                values.fold(Changes::new(), |changes, (lever, value)| set(&changes, lever, value))
            });
            return self.try_all(candidates, budget / (points.len() as u64 / 2).max(4));
        }
        let mut trials = self.try_all([Changes::new()], budget / 4)?;
        let mut by_reach = levers.to_vec();
        by_reach.sort_by_key(|lever| std::cmp::Reverse(lever.values.len()));
        for lever in by_reach {
            // The levers that follow are tried from the smallest candidate on target, and from the best.
            let smallest = trials
                .iter()
                .min_by(|a, b| (a.miss * 1000.0 + a.size).total_cmp(&(b.miss * 1000.0 + b.size)));
            let best = trials.iter().min_by(|a, b| self.cost(a).total_cmp(&self.cost(b)));
            let values = lever.values.iter().step_by(lever.values.len().div_ceil(MOST_VALUES));
            let starts = smallest.into_iter().chain(best);
            let candidates: Vec<Changes> = starts
                .flat_map(|start| values.clone().map(|value| set(&start.changes, lever, value)))
                .collect();
            let games = 4 * budget / (levers.len() * candidates.len()).max(16) as u64;
            trials.extend(self.try_all(candidates, games)?);
        }
        Ok(trials)
    }
}
