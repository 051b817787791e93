//! The search for the smallest change that meets the targets at one player count.
//!
//! It screens the values of all levers but the seat bonus, gives the smallest promising candidates
//! a full trial, and steers the bonuses if that could give a smaller change. If nothing meets the
//! targets, it returns the nearest candidate that is no less fair than the user's own rules.

use super::levers::{Changes, Lever};
use super::trial::{Bench, CONFIRMABLE, Trial};
use crate::halt::Halt;

/// Roughly the most that a search costs, in full trials.
pub(super) const FULL_TRIALS: u64 = 16;

const MOST_PROMISING: usize = 5;
const FINALISTS: usize = 4;

impl Bench<'_, '_> {
    /// The smallest change that meets the targets, or else the one that came nearest.
    pub(super) fn search(&mut self) -> Result<Changes, Halt> {
        let (by_seat, plain): (Vec<&Lever>, _) =
            Lever::at(&self.design.levers, self.players()).partition(|it| it.by_seat);
        let mut screened = self.screen(&plain)?;
        screened.extend(self.screen_single_changes(&plain)?);
        screened.sort_by(|a, b| a.size.total_cmp(&b.size).then(a.worst.total_cmp(&b.worst)));

        // Where bonuses could do better, a change must leave fresh deals the room to confirm it.
        let limit = self.design.tolerance * if by_seat.is_empty() { 1.0 } else { CONFIRMABLE };
        let mut tried = self.try_promising(&screened, limit)?;
        let mut best = tried.last().filter(|it| self.meets_targets(it, limit)).cloned();
        for start in self.steering_starts(&screened) {
            for lever in &by_seat {
                let size_to_beat = best.as_ref().map_or(f64::MAX, |it| it.size);
                // Setting any bonus adds at least 1 to the size.
                if start.size + 1.0 < size_to_beat {
                    let steered = self.steer(start, lever, size_to_beat)?;
                    // Bonuses can be set finely, so they are held to the middle of the tolerance.
                    let fair = steered.iter().filter(|it| it.miss == 0.0 && self.is_fair(it));
                    best = fair.cloned().chain(best).min_by(|a, b| a.size.total_cmp(&b.size));
                    tried.extend(steered);
                }
            }
        }
        match best {
            Some(best) => Ok(best.changes),
            None => self.nearest(tried.into_iter().chain(screened).collect()),
        }
    }

    /// Whether a full trial shows the wanted length, and every seat within `limit`.
    fn meets_targets(&self, trial: &Trial, limit: f64) -> bool {
        let is_surely_within = trial.worst + self.noise(trial) <= limit;
        trial.miss == 0.0 && (self.is_fair(trial) || is_surely_within)
    }

    /// Gives full trials to the candidates that may meet the targets, the smallest first, until
    /// one does. That one is then the last of the trials returned.
    fn try_promising(&mut self, screened: &[Trial], limit: f64) -> Result<Vec<Trial>, Halt> {
        let full = self.design.search_games;
        let mut promising: Vec<&Changes> = Vec::new();
        for trial in
            screened.iter().filter(|it| it.miss == 0.0 && it.worst <= limit + self.noise(it))
        {
            if !promising.contains(&&trial.changes) {
                promising.push(&trial.changes);
            }
        }
        let mut tried = Vec::new();
        for changes in promising.into_iter().take(MOST_PROMISING) {
            // A candidate that is inside the limit, but not surely, gets a second, longer trial.
            for games in [full, full.saturating_mul(4)] {
                let trial =
                    self.try_unless_hopeless([changes.clone()], games, |noise| limit + noise);
                let Some(trial) = trial?.pop() else { break };
                let (meets, fails) =
                    (self.meets_targets(&trial, limit), trial.miss > 0.0 || trial.worst > limit);
                tried.push(trial);
                if meets {
                    return Ok(tried);
                } else if fails {
                    break;
                }
            }
        }
        Ok(tried)
    }

    /// Among the candidates nearest to the wanted length: the smallest, and the fairest for its size.
    fn steering_starts<'t>(&self, by_size: &'t [Trial]) -> Vec<&'t Trial> {
        let least_miss = by_size.iter().map(|it| it.miss).fold(f64::MAX, f64::min);
        let mut nearest = by_size.iter().filter(|it| it.miss <= least_miss * 1.05);
        let fairest = nearest.clone().min_by(|a, b| self.cost(a).total_cmp(&self.cost(b)));
        let mut starts: Vec<&Trial> = nearest.next().into_iter().chain(fairest).collect();
        starts.dedup_by_key(|it| &it.changes);
        starts
    }

    /// The best of the trials when none meets the targets. The best of many noisy trials is partly
    /// luck, so the few best meet once more, on the same deals as the unchanged rules.
    fn nearest(&mut self, mut trials: Vec<Trial>) -> Result<Changes, Halt> {
        if let Some(own) = trials.iter().find(|it| it.changes.is_empty()).cloned() {
            trials.retain(|it| self.keeps_fairness(it, &own, self.noise(it) + self.noise(&own)));
        }
        trials.sort_by(|a, b| {
            self.shortfall(a, self.noise(a)).total_cmp(&self.shortfall(b, self.noise(b)))
        });
        let finalists = trials.into_iter().take(FINALISTS).map(|it| it.changes);
        let finalists =
            self.try_all([Changes::new()].into_iter().chain(finalists), self.design.search_games)?;
        let eligible = finalists.iter().filter(|it| self.keeps_fairness(it, &finalists[0], 0.0));
        let best =
            eligible.min_by(|a, b| self.shortfall(a, 0.0).total_cmp(&self.shortfall(b, 0.0)));
        Ok(best.map(|it| it.changes.clone()).unwrap_or_default())
    }

    /// Whether a candidate is within the tolerance, or at least as fair as the user's `own` rules,
    /// give or take `slack`. Rules whose games do not finish have no fairness to keep.
    fn keeps_fairness(&self, trial: &Trial, own: &Trial, slack: f64) -> bool {
        own.many_unfinished || trial.worst <= own.worst.max(self.design.tolerance) + slack
    }
}
