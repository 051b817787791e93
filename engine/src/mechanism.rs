//! The mechanisms of the game that a player can do without.

use crate::names::named_enum;
use crate::{Card, CardKind, Move, Position};

named_enum! {
    /// A kind of move that no player is ever forced to make. The action cards are optional too, and
    /// go by their own names.
    Mechanism, "mechanism", 7:
    Exchange = "exchange",
    Outbid = "outbid",
    Reinforce = "reinforce",
    Legal = "legal",
    Bail = "bail",
    Rehire = "rehire",
    Sell = "sell",
}

impl Mechanism {
    /// The mechanism that the seat to move would use with `mv`. Any stake on a rival's site
    /// outbids, also one with the takeover card.
    #[inline]
    pub fn of(position: &Position<'_>, mv: Move) -> Option<Self> {
        let seat = position.to_move();
        match mv {
            Move::Exchange(picks) if picks.count() > 0 => Some(Self::Exchange),
            Move::Stake { site, .. } if position.holding(site).is_held_against(seat) => {
                Some(Self::Outbid)
            }
            Move::Stake { site, .. } if position.holding(site).is_held_by(seat) => {
                Some(Self::Reinforce)
            }
            Move::Legal(_) => Some(Self::Legal),
            Move::Bail(members) if !members.is_empty() => Some(Self::Bail),
            Move::Rehire(1..) => Some(Self::Rehire),
            Move::Invest(..0) => Some(Self::Sell),
            _ => None,
        }
    }

    /// What `never=` calls the action card with this name: the name itself or, if a mechanism has
    /// the same one, `cards.NAME`.
    pub fn name_for_card(name: &str) -> String {
        if Self::NAMES.contains(&name) { format!("cards.{name}") } else { name.to_owned() }
    }
}

impl Card {
    /// Whether it is an action card, printed or one's own, and not the card of a business.
    #[doc(hidden)]
    #[inline]
    pub const fn is_action(self) -> bool {
        !matches!(self.kind(), CardKind::Illegal(_) | CardKind::Legal)
    }
}
