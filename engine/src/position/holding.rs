//! What stands on a site.

use crate::{Members, Seat};

/// The pieces on one site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Holding {
    /// A seat's index, or [`NOBODY`]: one comparison then tells whose the site is.
    pub(crate) owner: u8,
    pub(crate) members: Members,
    pub(crate) bodyguards: u8,
}

const NOBODY: u8 = u8::MAX;

impl Holding {
    pub(crate) const EMPTY: Self = Self { owner: NOBODY, members: Members::NONE, bodyguards: 0 };

    /// The family that holds the site, unless it is empty.
    #[inline]
    pub fn owner(self) -> Option<Seat> {
        (self.owner != NOBODY).then(|| Seat::at(self.owner))
    }

    /// Whether `seat` holds the site.
    #[inline]
    pub fn is_held_by(self, seat: Seat) -> bool {
        usize::from(self.owner) == seat.index()
    }

    /// Whether a rival of `seat` holds the site.
    #[inline]
    pub fn is_held_against(self, seat: Seat) -> bool {
        (self.owner != NOBODY) & !self.is_held_by(seat)
    }

    /// The members on the site.
    #[inline]
    pub fn members(self) -> Members {
        self.members
    }

    /// The bodyguards on the site.
    #[inline]
    pub fn bodyguards(self) -> u8 {
        self.bodyguards
    }
}
