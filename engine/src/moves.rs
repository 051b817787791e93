//! What a seat can decide.

use crate::{Card, Member, Members, Picks, Seat, Site};

/// One decision of the seat whose turn it is.
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// use capone_engine::{Move, Picks};
///
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// // Seat 1 gives up the first card of its hand.
/// game.play(Move::Exchange(Picks::NONE.with(0)))?;
/// assert_eq!(game.position().stock(), 35);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Gives up these cards of the hand, and draws as many.
    Exchange(Picks),
    /// Lays a card aside unused.
    Discard(Card),
    /// Uses the card of a legal business.
    Legal(Card),
    /// Uses an illegal business's card, or the takeover.
    Stake {
        /// The card played.
        card: Card,
        /// Where the pieces go.
        site: Site,
        /// The pieces.
        stake: Stake,
    },
    /// Uses a distraction, the FBI, protection, an offer or a card of one's own.
    Action {
        /// The card played.
        card: Card,
        /// Whom it hits.
        target: Target,
    },
    /// Frees these prisoners.
    Bail(Members),
    /// Rehires this many parked bodyguards. The rest leave for good.
    Rehire(u8),
    /// Moves the family's level by this many steps; below zero sells.
    Invest(i8),
}

impl Move {
    /// The card that a turn uses or discards.
    #[inline]
    pub const fn card(self) -> Option<Card> {
        match self {
            Self::Discard(card)
            | Self::Legal(card)
            | Self::Stake { card, .. }
            | Self::Action { card, .. } => Some(card),
            _ => None,
        }
    }
}

/// Pieces that go from home to a site.
///
/// ```
/// use capone_engine::{Member, Members, PlayerCount, Rules, Stake};
///
/// let stake = Stake { members: Members::only(Member::Accountant), bodyguards: 3 };
/// assert_eq!(Rules::standard(PlayerCount::FOUR).stake_value(stake).dollars(), 45_000);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stake {
    /// The members.
    pub members: Members,
    /// The number of bodyguards.
    pub bodyguards: u8,
}

/// What a card is aimed at.
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// use capone_engine::{Card, Target};
///
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// // Every rival pays protection, so there is nothing to choose.
/// assert!(game.position().targets(Card::PROTECTION).iter().eq([Target::Implied]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A site to stake on, or for an action card to act on.
    Site(Site),
    /// A member of this seat's family: a rival's, or one's own prisoner or dead.
    Member(Seat, Member),
    /// One rival, such as the one who pays protection.
    Payer(Seat),
    /// The card leaves no choice: a legal business, or a card aimed at all rivals or at nobody.
    Implied,
}

/// A move as the whole table sees it.
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// use capone_engine::{Move, Picks, PublicMove};
///
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// game.play(Move::Exchange(Picks::NONE.with(0).with(3)))?;
/// // The next seat learns how many cards were exchanged, and not which.
/// game.view().retrace(|_, mv| assert_eq!(mv, PublicMove::Exchanged(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PublicMove {
    /// This many cards were exchanged.
    Exchanged(u8),
    /// A card was discarded face down.
    FaceDown,
    /// A move that hides nothing.
    Open(Move),
}
