//! How the families stand: who leads, who threatens, and how long the game will last.

use capone_engine::{Position, Seat, View};

use super::policy::{Policy, USUAL_YIELD, points};

/// The standings, as the seat to move expects them.
pub(super) struct Outlook<'a> {
    policy: &'a Policy,
    memory: Option<&'a View<'a>>,
    /// The years that will follow this one.
    pub(super) future: f32,
    /// By seat, the wealth at this year's end.
    wealth: [f32; 8],
    /// By seat, the earnings of a later year.
    earnings: [f32; 8],
    mean_standing: f32,
    base_spite: f32,
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub(super) fn new(
        policy: &'a Policy,
        position: &Position<'_>,
        memory: Option<&'a View<'a>>,
    ) -> Self {
        let players = position.rules().players();
        let (mut wealth, mut earnings) = ([0.0; 8], [0.0; 8]);
        let (mut most, mut all_wealth, mut all_earnings) = (0.0, 0.0, 0.0);
        for seat in Seat::ALL.into_iter().take(players.get()) {
            let family = position.family(seat);
            let home = &policy.parties[usize::from(family.home().bits())];
            let to_come = USUAL_YIELD * home.stakeable[usize::from(family.cards().min(3))];
            let expected = points(position.wealth(seat) + position.income(seat)) + to_come;
            let yearly = USUAL_YIELD * policy.value(family.alive());
            (wealth[seat.index()], earnings[seat.index()]) = (expected, yearly);
            most = if expected > most { expected } else { most };
            all_wealth += expected;
            all_earnings += yearly;
        }
        let future = policy.years_after(position, most);
        Self {
            policy,
            memory,
            future,
            wealth,
            earnings,
            mean_standing: (all_wealth + future * all_earnings) / players.get() as f32,
            base_spite: policy.usual_spite,
        }
    }

    /// How far a family is ahead of the table's mean, squeezed smoothly between -1 and 1.
    #[inline(always)]
    pub(super) fn lead(&self, seat: Seat) -> f32 {
        let index = seat.index() % 8;
        let standing = self.wealth[index] + self.future * self.earnings[index];
        let lead = (standing - self.mean_standing) * self.policy.per_lead;
        lead / (1.0 + lead.abs())
    }

    /// What a point of harm to `rival` is worth.
    #[inline(always)]
    pub(super) fn spite(&self, rival: Seat) -> f32 {
        let weights = &self.policy.weights;
        let spite = self.base_spite + weights.envy / 2.0 * self.lead(rival);
        self.memory.map_or(spite, |view| spite + weights.grudge * self.resentment(view, rival))
    }

    /// From 0 to 1: half for the harm that `rival` has done, half for having struck last.
    fn resentment(&self, view: &View<'_>, rival: Seat) -> f32 {
        let harm = points(view.harm(view.seat(), rival));
        let struck_last = view.last_hit_by(view.seat()) == Some(rival);
        (harm / (harm + self.policy.unit / 4.0) + f32::from(struck_last)) / 2.0
    }
}
