//! One family's money and pieces.

use crate::{Member, Members, Money, Sites};

/// The longest sentence that the rules allow.
pub(super) const BLOCKS: usize = 5;

/// One family's money, and where its pieces are. All of it is public.
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// use capone_engine::{Members, Seat};
///
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// let family = game.position().family(Seat::ALL[0]);
/// assert_eq!((family.cash().dollars(), family.level()), (100_000, 0));
/// assert_eq!((family.home(), family.bodyguards_home()), (Members::ALL, 8));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Family {
    pub(crate) cash: Money,
    pub(crate) sites: Sites,
    pub(crate) level: u8,
    pub(crate) cards: u8,
    pub(crate) home: Members,
    pub(crate) on_sites: Members,
    pub(crate) away: Members,
    pub(crate) harbour: Members,
    pub(crate) left_out: Members,
    /// The prisoners of block 1, 2, ….
    pub(crate) jail: [Members; BLOCKS],
    pub(crate) bodyguards_home: u8,
    pub(crate) bodyguards_on_sites: u8,
    pub(crate) bodyguards_legal: u8,
    pub(crate) bodyguards_parked: u8,
}

impl Family {
    /// Its cash.
    #[inline]
    pub fn cash(&self) -> Money {
        self.cash
    }

    /// Its investment level.
    #[inline]
    pub fn level(&self) -> u8 {
        self.level
    }

    /// How many cards it holds.
    #[inline]
    pub fn cards(&self) -> u8 {
        self.cards
    }

    /// The sites that it holds.
    #[inline]
    pub fn sites(&self) -> Sites {
        self.sites
    }

    /// Its members at home.
    #[inline]
    pub fn home(&self) -> Members {
        self.home
    }

    /// Its members on sites.
    #[inline]
    pub fn on_sites(&self) -> Members {
        self.on_sites
    }

    /// Its members who are away until the year's end.
    #[inline]
    pub fn away(&self) -> Members {
        self.away
    }

    /// Its members in jail.
    #[inline]
    pub fn prisoners(&self) -> Members {
        let [a, b, c, d, e] = self.jail;
        a | b | c | d | e
    }

    /// The block that a prisoner is in, from 1.
    #[inline]
    pub fn block(&self, member: Member) -> Option<u8> {
        self.jail.iter().position(|block| block.contains(member)).map(|index| index as u8 + 1)
    }

    /// Its dead.
    #[inline]
    pub fn harbour(&self) -> Members {
        self.harbour
    }

    /// The members that it never had. They are neither alive nor dead.
    #[inline]
    pub fn left_out(&self) -> Members {
        self.left_out
    }

    /// Its living members, prisoners included.
    #[inline]
    pub fn alive(&self) -> Members {
        Members::ALL - self.harbour - self.left_out
    }

    /// Its bodyguards at home.
    #[inline]
    pub fn bodyguards_home(&self) -> u8 {
        self.bodyguards_home
    }

    /// Its bodyguards on sites.
    #[inline]
    pub fn bodyguards_on_sites(&self) -> u8 {
        self.bodyguards_on_sites
    }

    /// Its bodyguards on legal businesses.
    #[inline]
    pub fn bodyguards_legal(&self) -> u8 {
        self.bodyguards_legal
    }

    /// Its ousted bodyguards, who wait to be rehired.
    #[inline]
    pub fn bodyguards_parked(&self) -> u8 {
        self.bodyguards_parked
    }

    /// All its bodyguards who are not gone for good.
    #[inline]
    pub fn bodyguards(&self) -> u8 {
        self.bodyguards_home
            + self.bodyguards_on_sites
            + self.bodyguards_legal
            + self.bodyguards_parked
    }
}
