//! The fixed list of actions.

use std::fmt;

use crate::{Card, Member, PlayerCount, Seat, Site};

// Where each kind of action starts in the list. There is room for the most that any rules allow.
const GIVE: usize = 3;
const DISCARD: usize = GIVE + 32;
const USE: usize = DISCARD + 32;
const SITE: usize = USE + 32;
const FAMILY: usize = SITE + Site::ALL.len();
const MEMBER: usize = FAMILY + Seat::ALL.len();
const BODYGUARDS: usize = MEMBER + Member::ALL.len();

/// The number of actions.
pub const ACTIONS: usize = BODYGUARDS + 16;

/// One stage of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StagedAction {
    /// Ends an exchange, a bail or an investment.
    Done,
    /// Buys one more level.
    Buy,
    /// Sells one more level.
    Sell,
    /// Gives up one more card in the exchange.
    Give(Card),
    /// Discards a card.
    Discard(Card),
    /// Uses a card. Its target follows, if it has one.
    Use(Card),
    /// Aims the card at a site.
    Site(Site),
    /// Aims the card at the family that sits so many seats clockwise from the mover.
    Family(u8),
    /// Aims the card at a member of that family, or adds a member to a stake or a bail.
    Member(Member),
    /// Ends a stake with so many bodyguards, or rehires them.
    Bodyguards(u8),
}

impl StagedAction {
    /// Its place in the list.
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Done => 0,
            Self::Buy => 1,
            Self::Sell => 2,
            Self::Give(card) => GIVE + card.index(),
            Self::Discard(card) => DISCARD + card.index(),
            Self::Use(card) => USE + card.index(),
            Self::Site(site) => SITE + site.index(),
            Self::Family(distance) => FAMILY + usize::from(distance),
            Self::Member(member) => MEMBER + member.index(),
            Self::Bodyguards(count) => BODYGUARDS + usize::from(count),
        }
    }

    /// The action at this place in the list.
    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        Some(match index {
            0 => Self::Done,
            1 => Self::Buy,
            2 => Self::Sell,
            GIVE..DISCARD => Self::Give(Card::from_index(index - GIVE)?),
            DISCARD..USE => Self::Discard(Card::from_index(index - DISCARD)?),
            USE..SITE => Self::Use(Card::from_index(index - USE)?),
            SITE..FAMILY => Self::Site(Site::ALL[index - SITE]),
            FAMILY..MEMBER => Self::Family((index - FAMILY) as u8),
            MEMBER..BODYGUARDS => Self::Member(Member::ALL[index - MEMBER]),
            BODYGUARDS..ACTIONS => Self::Bodyguards((index - BODYGUARDS) as u8),
            _ => return None,
        })
    }
}

impl fmt::Display for StagedAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done => f.write_str("done"),
            Self::Buy => f.write_str("buy"),
            Self::Sell => f.write_str("sell"),
            Self::Give(card) => write!(f, "give {card}"),
            Self::Discard(card) => write!(f, "discard {card}"),
            Self::Use(card) => write!(f, "use {card}"),
            Self::Site(site) => write!(f, "site {site}"),
            Self::Family(distance) => write!(f, "family {distance}"),
            Self::Member(member) => write!(f, "member {member}"),
            Self::Bodyguards(count) => write!(f, "bodyguards {count}"),
        }
    }
}

/// How many seats clockwise from `from` the seat `to` is.
#[inline]
pub(super) fn distance(from: Seat, to: Seat, players: PlayerCount) -> u8 {
    let ahead = to.index() + if to < from { players.get() } else { 0 };
    (ahead - from.index()) as u8
}

/// For each action, whether it is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask(pub [bool; ACTIONS]);

impl Mask {
    /// No action.
    pub const NONE: Self = Self([false; ACTIONS]);

    #[inline]
    pub(super) fn allow(&mut self, action: StagedAction) {
        self.0[action.index()] = true;
    }

    /// The action at this place in the list, if it is allowed.
    #[inline]
    pub fn allowed(&self, index: usize) -> Option<StagedAction> {
        StagedAction::from_index(index).filter(|_| self.0[index])
    }

    /// The action that a user chose by its index, or else why it cannot be taken.
    #[inline]
    pub fn check(&self, index: i64) -> Result<StagedAction, String> {
        let allowed = usize::try_from(index).ok().and_then(|index| self.allowed(index));
        allowed.ok_or_else(|| self.refusal(index))
    }

    #[cold]
    fn refusal(&self, index: i64) -> String {
        let Some(action) = usize::try_from(index).ok().and_then(StagedAction::from_index) else {
            return format!("there is no action {index}; they are 0 to {}", ACTIONS - 1);
        };
        let others = self.iter().map(|other| format!("{} ({other})", other.index()));
        let others = Vec::from_iter(others).join(", ");
        format!("action {index} ({action}) is not allowed now; the mask allows {others}")
    }

    /// The allowed actions, in the order of the list.
    pub fn iter(&self) -> impl Iterator<Item = StagedAction> {
        (0..ACTIONS).filter(|&index| self.0[index]).filter_map(StagedAction::from_index)
    }
}
