//! Steering the seat bonuses towards fairness by what they are seen to do.
//!
//! A head start can at first do nothing or even hurt, since the others go after the leader. Then it
//! can suddenly decide the game, when it brings the goal a year nearer. So the step size grows
//! while no effect shows, is otherwise set from the last step's effect, and a step that overshot is
//! undone.

use capone_engine::PlayerCount;
use serde_json::Value as Json;

use super::bench::{Bench, Deals};
use super::jury::Jury;
use super::merit::AIM;
use crate::halt::Halt;
use crate::study::rebalance::candidate::{Amendment, Candidate};
use crate::study::rebalance::evidence::{Assessment, Mean};
use crate::study::rebalance::levers::{self, Lever, SEAT_BONUS};

const MOST_STEPS: usize = 18;
const ROUND_AMOUNT: f64 = 5000.0;

/// Bonuses in dollars, by seat, with what they led to.
struct Attempt {
    bonuses: Vec<f64>,
    advantages: Vec<f64>,
    /// Two standard errors of a seat's share.
    noise: f64,
}

impl Attempt {
    fn new(bonuses: Vec<f64>, trial: &Assessment) -> Self {
        Self {
            bonuses,
            advantages: trial.counts[0].advantages(),
            noise: 2.0 * trial.worst_seat().1,
        }
    }
}

impl Bench<'_, '_> {
    /// Adjusts the bonuses step by step from `start`, and returns the fairest attempt. It gives up once the
    /// change is larger than `size_to_beat`.
    pub(super) fn steer(
        &mut self,
        start: &Candidate,
        players: PlayerCount,
        lever: &Lever,
        jury: &Jury,
        size_to_beat: f64,
    ) -> Result<Option<Candidate>, Halt> {
        let design = self.design;
        let rules = self.driver.experiment.settings(players, start.at(players))?.to_json();
        let price = rules["invest.price"].as_f64().unwrap_or_default();
        // Round amounts are easier to print on a card, where money is not too tight for them.
        let grain = if price >= 20.0 * ROUND_AMOUNT { ROUND_AMOUNT } else { 1.0 };
        // Bonuses can be set finely, so they are held to the middle of the tolerance.
        let aim = AIM * design.tolerance;

        let bonuses = levers::bonuses(&rules[SEAT_BONUS], players);
        let mut at = Attempt::new(bonuses, &self.assess(Deals::Heats, start, jury));
        // The step size: dollars of bonus for a deviation of 100 points. The first guess is that
        // the price of a level buys ten points.
        let mut rate = 10.0 * price;
        let mut attempts: Vec<(f64, Candidate)> = Vec::new();
        for _ in 0..MOST_STEPS {
            let furthest = at.advantages.iter().fold(0f64, |most, it| most.max(it.abs()));
            rate = rate.min(0.5 * price / furthest);
            let step = Vec::from_iter(at.advantages.iter().map(|advantage| -advantage * rate));
            let bonuses =
                Vec::from_iter(at.bonuses.iter().zip(&step).map(|(bonus, more)| bonus + more));
            let value = amounts(&bonuses, lever, grain);
            let amendment = Amendment { players: Some(players), key: SEAT_BONUS.to_owned(), value };
            let Some(candidate) =
                start.with(amendment, design).filter(|it| it.size <= size_to_beat)
            else {
                break;
            };
            // A step ends once it is unlikely to be the last, and shows which way the next goes.
            let is_hopeless = |trial: &Assessment| {
                let Mean(worst, error) = trial.worst_seat();
                worst > (aim + error).max(4.0 * error)
            };
            let trial = self.try_in_stages(&candidate, jury, design.search_games, is_hopeless)?;
            let Mean(worst, error) = trial.worst_seat();
            let is_fair = worst <= aim && trial.counts[0].games() >= design.search_games;
            // The noise counts against a trial, so that a short, lucky one does not beat a long one.
            let shortfall = if is_fair { 0.0 } else { worst + 2.0 * error };
            attempts.extend((candidate != *start).then_some((shortfall, candidate)));
            if is_fair {
                break;
            }
            let next = Attempt::new(bonuses, &trial);
            let effect = Vec::from_iter(
                next.advantages.iter().zip(&at.advantages).map(|(now, before)| now - before),
            );
            let (helped, noise) = (dot(&step, &effect), next.noise + at.noise);
            let is_worse = length(&next.advantages) > length(&at.advantages) + noise / 2.0;
            rate = match helped > 0.0 && length(&effect) > noise / 2.0 {
                // Barzilai and Borwein's step, which is short where the effect went sideways.
                true => (helped / dot(&effect, &effect)).clamp(rate / 3.0, rate * 2.0),
                false => rate * 1.7,
            };
            // A step that overshot is taken back. One that backfired is kept, to get past the dip.
            if !(is_worse && helped > 0.0) {
                at = next;
            }
        }
        Ok(attempts.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate))
    }
}

/// These bonuses, rounded to multiples of `grain` and to the amounts that the lever allows. Only the gaps
/// between seats matter, so the smallest bonus is made as small as allowed.
fn amounts(bonuses: &[f64], lever: &Lever, grain: f64) -> Json {
    let (least, floor) =
        (bonuses.iter().copied().fold(f64::MAX, f64::min), lever.nearest(0.0) as f64);
    bonuses.iter().map(|it| lever.nearest(floor + ((it - least) / grain).round() * grain)).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}
