//! Who has hit whom.

use crate::{Event, Money, Observer, Position, Seat};

/// The harm that the families have done each other so far. It is an observer, so a search can keep
/// a copy up to date during its rollouts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Feuds {
    /// By victim, then by culprit.
    harm: [[Money; 6]; 6],
    last_hit_by: [Option<Seat>; 6],
}

impl Feuds {
    /// The value of all of `victim`'s pieces that `by` has hit.
    #[inline]
    pub fn harm(&self, victim: Seat, by: Seat) -> Money {
        self.harm[victim.index()][by.index()]
    }

    /// Who last hit a piece of `victim`'s.
    #[inline]
    pub fn last_hit_by(&self, victim: Seat) -> Option<Seat> {
        self.last_hit_by[victim.index()]
    }
}

impl Observer for Feuds {
    #[inline(always)]
    fn see(&mut self, event: Event, position: &Position<'_>) {
        if let Event::Hit { by, victim, members, bodyguards, .. } = event {
            let value = position.rules().pieces_value(members, bodyguards);
            self.harm[victim.index()][by.index()] += value;
            self.last_hit_by[victim.index()] = Some(by);
        }
    }
}
