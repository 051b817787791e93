//! The figures of each family that a turn's scores rest on.
//!
//! Most moves change only the mover's family. So whoever plays a year's turns keeps the figures from
//! turn to turn, and they are updated incrementally: only those that a move has touched are recomputed.

use capone_engine::{Move, Position, Seat, Seats, Target};

use super::policy::Policy;
use super::units::{USUAL_YIELD, points};

/// The figures, by seat. They are 0 for the seats beyond the table. No weight enters them, so the
/// policies of a table can share them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Families {
    /// The wealth at this year's end.
    pub(super) wealth: [f32; 6],
    /// The value of the members who are alive, or have an heir.
    pub(super) alive: [f32; 6],
    /// The largest stake that it could make.
    pub(super) strength: [f32; 6],
    /// The turns in which a rival can still make a stake worth counting. The mover has 0.
    pub(super) rival_turns: [i32; 6],
    /// The seats whose figures are out of date.
    stale: Seats,
}

/// The figures of the whole table.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub(super) most_wealth: f32,
    pub(super) wealth: f32,
    pub(super) alive: f32,
    /// The mover's own turns for a stake worth counting.
    pub(super) own_turns: i32,
}

impl Families {
    /// Figures that are all still to be worked out. They serve until the next deal.
    #[inline(always)]
    pub(crate) fn unread(position: &Position<'_>) -> Self {
        let (zeros, stale) = ([0.0; 6], position.rules().players().all());
        Self { wealth: zeros, alive: zeros, strength: zeros, rival_turns: [0; 6], stale }
    }

    /// Figures that are up to date.
    pub(crate) fn read_from(policy: &Policy, position: &Position<'_>) -> Self {
        let mut families = Self { stale: Seats::NONE, ..Self::unread(position) };
        let seats = position.rules().players().seats();
        seats.for_each(|seat| families.read_seat(policy, position, seat));
        families
    }

    /// Takes note that `mv` is about to be made in `position`.
    #[inline(always)]
    pub(crate) fn note(&mut self, mv: Move, position: &Position<'_>) {
        let owner = |site| position.holding(site).owner().map_or(Seats::NONE, Seats::only);
        let victims = match mv {
            Move::Discard(_) | Move::Legal(_) => Seats::NONE,
            Move::Stake { site, .. } | Move::Action { target: Target::Site(site), .. } => {
                owner(site)
            }
            Move::Action { target: Target::Member(seat, _), .. } => Seats::only(seat),
            _ => position.rules().players().all(),
        };
        self.stale |= victims | Seats::only(position.to_move());
    }

    /// Brings the figures up to `position`, and sums them.
    #[inline(always)]
    pub(super) fn read(&mut self, policy: &Policy, position: &Position<'_>) -> Totals {
        for seat in self.stale.iter() {
            self.read_seat(policy, position, seat);
        }
        debug_assert!(self.is_up_to_date(policy, position), "a move was not noted");
        let (mut most_wealth, mut wealth, mut alive) =
            (self.wealth[0], self.wealth[0], self.alive[0]);
        for at in 1..position.rules().players().get().min(6) {
            most_wealth = if self.wealth[at] > most_wealth { self.wealth[at] } else { most_wealth };
            wealth += self.wealth[at];
            alive += self.alive[at];
        }
        self.stale = Seats::only(position.to_move());
        let own_turns = std::mem::take(&mut self.rival_turns[position.to_move().index()]);
        Totals { most_wealth, wealth, alive, own_turns }
    }

    #[inline(always)]
    fn read_seat(&mut self, policy: &Policy, position: &Position<'_>, seat: Seat) {
        let (family, at) = (position.family(seat), seat.index());
        let stakeable = &policy.homes.stakeable[usize::from(family.home().bits())];
        let to_come = USUAL_YIELD * stakeable[usize::from(family.cards().min(3))];
        self.wealth[at] = points(position.wealth(seat) + position.income(seat)) + to_come;
        self.alive[at] =
            policy.value(family.alive() | (family.harbour() & position.rules().heirs()));
        self.strength[at] = stakeable[1] + policy.guards_value(family.bodyguards_home());
        // The limit on the year's last card allows no stake worth counting, so its player has one fewer.
        let is_limited = position.rules().last_card_limit() & (seat == position.last_to_play());
        self.rival_turns[at] = family.cards().saturating_sub(is_limited.into()).into();
    }

    fn is_up_to_date(&self, policy: &Policy, position: &Position<'_>) -> bool {
        let mut fresh = self.clone();
        position.rules().players().seats().for_each(|seat| fresh.read_seat(policy, position, seat));
        fresh == *self
    }
}
