//! How the families stand: who leads, and how long the game will last.

use capone_engine::{Feuds, Position, Seat};

use super::families::{Families, Totals};
use super::knowledge::Knowledge;
use super::policy::Policy;
use super::units::{USUAL_YIELD, points};

/// How far it can misjudge a family's standing, in yearly earnings. Without this, a trivial lead
/// would decide every choice between rivals who are otherwise alike. It is not a tunable weight,
/// because tuning would set it to 0.
const BLUR: f32 = 0.15;

/// The standings, as the seat to move expects them.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    policy: &'a Policy,
    position: &'a Position<'a>,
    feuds: &'a Feuds,
    random_bits: u64,
    /// The years that will follow this one.
    pub(super) future: f32,
    /// The years' earnings that a member's life is worth: the future, and more if it can break a tie.
    pub(super) lifetime: f32,
    pub(super) families: &'a Families,
    mean_standing: f32,
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub(super) fn new(
        policy: &'a Policy,
        position: &'a Position<'a>,
        &Knowledge { feuds, random_bits, .. }: &Knowledge<'a>,
        (families, totals): (&'a Families, Totals),
    ) -> Self {
        let future = policy.years_after(position, totals.most_wealth);
        let all_standings = totals.wealth + future * USUAL_YIELD * totals.alive;
        let mean_standing = all_standings * policy.per_seat;
        let lifetime = future + policy.tie_break_years;
        Self { policy, position, feuds, random_bits, future, lifetime, families, mean_standing }
    }

    /// How far a family is ahead of the table's mean, squashed smoothly to between -1 and 1.
    #[inline(always)]
    pub(super) fn lead(&self, seat: Seat) -> f32 {
        let (wealth, alive) =
            (self.families.wealth[seat.index()], self.families.alive[seat.index()]);
        let standing = wealth + self.future * USUAL_YIELD * alive;
        let blur = f32::from((self.random_bits >> (8 * seat.index())) as i8)
            * (BLUR / 128.0 * self.policy.unit);
        let lead = (standing + blur - self.mean_standing) * self.policy.per_lead;
        lead / (1.0 + lead.abs())
    }

    /// What a point of harm to `rival` is worth.
    #[inline(always)]
    pub(super) fn spite(&self, rival: Seat) -> f32 {
        let weights = &self.policy.weights;
        let spite = self.policy.usual_spite + weights.envy / 2.0 * self.lead(rival);
        if weights.grudge == 0.0 {
            return spite;
        }
        spite + weights.grudge * self.policy.resentment(self.feuds, self.position.to_move(), rival)
    }
}

impl Policy {
    /// From 0 to 1: half for the harm that `culprit` has done, half for having struck last.
    #[inline(always)]
    pub(crate) fn resentment(&self, feuds: &Feuds, victim: Seat, culprit: Seat) -> f32 {
        let harm = points(feuds.harm(victim, culprit));
        let struck_last = feuds.last_hit_by(victim) == Some(culprit);
        (harm / (harm + self.unit / 4.0) + f32::from(struck_last)) / 2.0
    }
}
