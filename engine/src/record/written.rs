//! A move in the words of records and of the protocol for outside bots.

use serde::{Deserialize, Serialize};

use super::{CardName, MoveError};
use crate::{Hand, Illegal, Member, Members, Move, Rules, Seat, Site, Stake, Target, View};

/// A move with everything named.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "move", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants and fields are those of the documented format")]
pub enum WrittenMove {
    Exchange {
        give: Vec<CardName>,
        /// Known only once the move is made.
        #[serde(skip_serializing_if = "Option::is_none")]
        draw: Option<Vec<CardName>>,
    },
    Discard {
        card: CardName,
    },
    Legal {
        card: CardName,
    },
    Stake {
        card: CardName,
        site: Site,
        members: Members,
        bodyguards: u8,
    },
    Action {
        card: CardName,
        #[serde(skip_serializing_if = "Option::is_none")]
        victim: Option<Seat>,
        #[serde(skip_serializing_if = "Option::is_none")]
        member: Option<Member>,
        #[serde(skip_serializing_if = "Option::is_none")]
        site: Option<Site>,
    },
    Bail {
        members: Members,
    },
    Rehire {
        bodyguards: u8,
    },
    Invest {
        steps: i8,
    },
}

impl WrittenMove {
    /// Writes out a move of a seat that holds `hand`.
    pub fn new(mv: Move, hand: Hand, rules: &Rules) -> Self {
        let name = |card| CardName::new(card, rules);
        match mv {
            Move::Exchange(picks) => Self::Exchange {
                give: CardName::each(hand.split(picks).0.iter(), rules),
                draw: None,
            },
            Move::Discard(card) => Self::Discard { card: name(card) },
            Move::Legal(card) => Self::Legal { card: name(card) },
            Move::Stake { card, site, stake: Stake { members, bodyguards } } => {
                Self::Stake { card: name(card), site, members, bodyguards }
            }
            Move::Action { card, target } => {
                let (victim, member, site) = match target {
                    Target::Site(site) => (None, None, Some(site)),
                    Target::Member(victim, member) => (Some(victim), Some(member), None),
                    Target::Payer(victim) => (Some(victim), None, None),
                    Target::Implied => (None, None, None),
                };
                Self::Action { card: name(card), victim, member, site }
            }
            Move::Bail(members) => Self::Bail { members },
            Move::Rehire(bodyguards) => Self::Rehire { bodyguards },
            Move::Invest(steps) => Self::Invest { steps },
        }
    }

    /// Whether `mv` is written like an earlier one of the legal moves: with two copies of a card in
    /// hand, giving up either is the same move.
    pub fn repeats(mv: Move, hand: Hand) -> bool {
        matches!(mv, Move::Exchange(picks) if hand.pick(hand.split(picks).0.iter()) != Ok(picks))
    }

    /// The move that this is in `view`, or why it is not a legal one.
    pub fn to_legal_move(&self, view: &View<'_>) -> Result<Move, MoveError> {
        let mv = self.to_move(view.hand(), view.rules())?;
        view.check(mv).map(|()| mv).map_err(|why| MoveError::illegal(why, view.rules()))
    }

    /// The move that this is for a seat that holds `hand`, or why it is none. It may still be illegal.
    pub fn to_move(&self, hand: Hand, rules: &Rules) -> Result<Move, MoveError> {
        let named = |name: &CardName| name.card(rules);
        Ok(match *self {
            Self::Exchange { ref give, .. } => {
                let picks = hand.pick(give.iter().map(named).collect::<Result<Vec<_>, _>>()?);
                let why = |card| match hand.contains(card) {
                    true => MoveError::TooFew(rules.card_name(card)),
                    false => MoveError::illegal(Illegal::NotInHand(card), rules),
                };
                Move::Exchange(picks.map_err(why)?)
            }
            Self::Discard { ref card } => Move::Discard(named(card)?),
            Self::Legal { ref card } => Move::Legal(named(card)?),
            Self::Stake { ref card, site, members, bodyguards } => {
                Move::Stake { card: named(card)?, site, stake: Stake { members, bodyguards } }
            }
            Self::Action { ref card, victim, member, site } => {
                let card = named(card)?;
                let target = match (victim, member, site) {
                    (None, None, Some(site)) => Target::Site(site),
                    (Some(victim), Some(member), None) => Target::Member(victim, member),
                    (Some(victim), None, None) => Target::Payer(victim),
                    (None, None, None) => Target::Implied,
                    _ => return Err(MoveError::illegal(Illegal::WrongTarget(card), rules)),
                };
                Move::Action { card, target }
            }
            Self::Bail { members } => Move::Bail(members),
            Self::Rehire { bodyguards } => Move::Rehire(bodyguards),
            Self::Invest { steps } => Move::Invest(steps),
        })
    }
}
