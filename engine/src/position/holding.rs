//! What stands on a site.

use crate::{Members, Seat};

/// The pieces on one site.
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// let holding = game.position().holding("bank_1".parse()?);
/// assert_eq!((holding.owner(), holding.bodyguards()), (None, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Holding {
    /// A seat's index, or [`NOBODY`]: one comparison then tells whose the site is.
    pub(crate) owner: u8,
    pub(crate) members: Members,
    pub(crate) bodyguards: u8,
    /// Always 0. Unlike padding, it lets a holding be read as one word.
    pub(super) spare: u8,
}

const NOBODY: u8 = u8::MAX;

impl Holding {
    pub(crate) const EMPTY: Self =
        Self { owner: NOBODY, members: Members::NONE, bodyguards: 0, spare: 0 };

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

    /// All four bytes at once, so that one comparison can test them.
    #[inline(always)]
    fn word(self) -> u32 {
        u32::from_le_bytes([self.owner, self.members.0, self.bodyguards, self.spare])
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.word() == Self::EMPTY.word()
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
