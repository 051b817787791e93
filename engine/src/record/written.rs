//! A move in the words of records and of the protocol for outside bots.

use serde::{Deserialize, Serialize};

use crate::{Card, Hand, Illegal, Member, Members, Move, Seat, Site, Stake, Target};

/// A move with everything named.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "move", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants and fields are those of the documented format")]
pub enum WrittenMove {
    Exchange {
        give: Vec<Card>,
        /// Known only once the move is made.
        #[serde(skip_serializing_if = "Option::is_none")]
        draw: Option<Vec<Card>>,
    },
    Discard {
        card: Card,
    },
    Legal {
        card: Card,
    },
    Stake {
        card: Card,
        site: Site,
        members: Members,
        bodyguards: u8,
    },
    Action {
        card: Card,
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
    pub fn new(mv: Move, hand: Hand) -> Self {
        match mv {
            Move::Exchange(picks) => {
                Self::Exchange { give: hand.split(picks).0.iter().collect(), draw: None }
            }
            Move::Discard(card) => Self::Discard { card },
            Move::Legal(card) => Self::Legal { card },
            Move::Stake { card, site, stake: Stake { members, bodyguards } } => {
                Self::Stake { card, site, members, bodyguards }
            }
            Move::Action { card, target } => {
                let (victim, member, site) = match target {
                    Target::Site(site) => (None, None, Some(site)),
                    Target::Member(victim, member) => (Some(victim), Some(member), None),
                    Target::Payer(victim) => (Some(victim), None, None),
                    Target::Implied => (None, None, None),
                };
                Self::Action { card, victim, member, site }
            }
            Move::Bail(members) => Self::Bail { members },
            Move::Rehire(bodyguards) => Self::Rehire { bodyguards },
            Move::Invest(steps) => Self::Invest { steps },
        }
    }

    /// The move that this is for a seat that holds `hand`. It may still be illegal.
    pub fn to_move(&self, hand: Hand) -> Result<Move, Illegal> {
        Ok(match *self {
            Self::Exchange { ref give, .. } => {
                Move::Exchange(hand.pick(give.iter().copied()).map_err(Illegal::NotInHand)?)
            }
            Self::Discard { card } => Move::Discard(card),
            Self::Legal { card } => Move::Legal(card),
            Self::Stake { card, site, members, bodyguards } => {
                Move::Stake { card, site, stake: Stake { members, bodyguards } }
            }
            Self::Action { card, victim, member, site } => {
                let target = match (victim, member, site) {
                    (None, None, Some(site)) => Target::Site(site),
                    (Some(victim), Some(member), None) => Target::Member(victim, member),
                    (Some(victim), None, None) => Target::Payer(victim),
                    (None, None, None) => Target::Implied,
                    _ => return Err(Illegal::WrongTarget(card)),
                };
                Move::Action { card, target }
            }
            Self::Bail { members } => Move::Bail(members),
            Self::Rehire { bodyguards } => Move::Rehire(bodyguards),
            Self::Invest { steps } => Move::Invest(steps),
        })
    }
}
