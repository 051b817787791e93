//! The first revision of the search, with which the runs that were begun with it must finish.
//!
//! A resumed search runs again on its stored rounds, so it must ask for exactly the same ones.
//! Change nothing here, nor in what it calls. New runs use `search.rs`, since this one can miss a
//! single change, and can trade any amount of fairness for the wanted length.

use super::levers::{Changes, Lever};
use super::trial::{Bench, Trial};
use crate::executor::Halt;

impl Bench<'_, '_> {
    /// The smallest change that is fair, or else the one that came nearest.
    pub(super) fn first_search(&mut self) -> Result<Changes, Halt> {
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

    fn may_be_fair(&self, trial: &Trial) -> bool {
        trial.worst <= 0.7 * self.design.tolerance + self.noise(trial)
    }
}
