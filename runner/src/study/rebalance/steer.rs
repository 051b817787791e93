//! Steering the seat bonuses towards fairness by what they are seen to do.
//!
//! A head start can at first do nothing or even hurt, since the others go after the leader. Then it
//! can suddenly decide the game, when it brings the goal a year nearer. So the step size grows
//! while no effect shows, is otherwise set from the last step's effect, and a step that overshot is
//! undone.

use super::levers::{self, Changes, Lever, SEAT_BONUS};
use super::trial::{AIM, Bench, Trial};
use crate::halt::Halt;

const MOST_STEPS: usize = 18;
const ROUND_AMOUNT: f64 = 5000.0;

/// Bonuses in dollars, by seat, with what they led to.
#[derive(Clone)]
struct Attempt {
    bonuses: Vec<f64>,
    trial: Trial,
}

impl Bench<'_, '_> {
    /// Adjusts the bonuses step by step from `start`, and returns every trial. It gives up once the
    /// change is larger than `size_to_beat`.
    pub(super) fn steer(
        &mut self,
        start: &Trial,
        lever: &Lever,
        size_to_beat: f64,
    ) -> Result<Vec<Trial>, Halt> {
        let (rules, full) = (self.base.to_json(), self.design.search_games);
        let tolerance = self.design.tolerance;
        let price = rules["invest.price"].as_f64().unwrap_or_default();
        let mut at = Attempt {
            bonuses: levers::bonuses(&rules[SEAT_BONUS], self.players()),
            trial: start.clone(),
        };
        // The step size: dollars of bonus for a deviation of 100 points. The first guess is that
        // the price of a level buys ten points.
        let mut rate = 10.0 * price;
        let mut trials = Vec::new();
        for _ in 0..MOST_STEPS {
            let furthest =
                at.trial.advantage.iter().fold(0f64, |most, advantage| most.max(advantage.abs()));
            rate = rate.min(0.5 * price / furthest);
            let step: Vec<f64> =
                at.trial.advantage.iter().map(|advantage| -advantage * rate).collect();
            let bonuses: Vec<f64> =
                at.bonuses.iter().zip(&step).map(|(bonus, more)| bonus + more).collect();
            // Round amounts are easier to print on a card, where money is not too tight for them.
            let grain = if price >= 20.0 * ROUND_AMOUNT { ROUND_AMOUNT } else { 1.0 };
            let changes = with_bonuses(start, lever, &bonuses, grain);
            if levers::size(&changes, &self.base) > size_to_beat {
                break;
            }
            // A step ends once it is unlikely to be the last, and shows which way the next goes.
            let hopeless = |noise: f64| (AIM * tolerance + noise / 2.0).max(2.0 * noise);
            let Some(trial) = self.try_unless_hopeless([changes], full, hopeless)?.pop() else {
                break;
            };
            trials.push(trial.clone());
            if self.is_fair(&trial) || trial.size > size_to_beat {
                break;
            }
            let effect: Vec<f64> = trial
                .advantage
                .iter()
                .zip(&at.trial.advantage)
                .map(|(now, before)| now - before)
                .collect();
            let (helped, noise) = (dot(&step, &effect), self.noise(&trial) + self.noise(&at.trial));
            let is_worse = length(&trial.advantage) > length(&at.trial.advantage) + noise / 2.0;
            rate = match helped > 0.0 && length(&effect) > noise / 2.0 {
                // Barzilai and Borwein's step, which is short where the effect went sideways.
                true => (helped / dot(&effect, &effect)).clamp(rate / 3.0, rate * 2.0),
                false => rate * 1.7,
            };
            // A step that overshot is taken back. One that backfired is kept, to get past the dip.
            if !(is_worse && helped > 0.0) {
                at = Attempt { bonuses, trial };
            }
        }
        Ok(trials)
    }
}

/// The changes of `start` plus these bonuses, rounded to multiples of `grain` and to the amounts
/// that the lever allows. Only the gaps between seats matter, so the smallest bonus is made as
/// small as allowed.
fn with_bonuses(start: &Trial, lever: &Lever, bonuses: &[f64], grain: f64) -> Changes {
    let (least, floor) =
        (bonuses.iter().copied().fold(f64::MAX, f64::min), lever.nearest(0.0) as f64);
    let amounts =
        bonuses.iter().map(|it| lever.nearest(floor + ((it - least) / grain).round() * grain));
    let mut changes = start.changes.clone();
    changes.insert(SEAT_BONUS.to_owned(), amounts.collect());
    changes
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}
