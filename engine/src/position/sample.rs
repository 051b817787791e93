//! A turn drawn uniformly at each stage, without listing any of them.

use super::Position;
use crate::stream::Dice;
use crate::{Card, CardKind, Hand, Move, Site, Stream, Target};

impl Position<'_> {
    /// A card of `hand`, one of its targets and one of the stakes there, each drawn uniformly.
    /// The card is discarded only if it has no use.
    ///
    /// # Panics
    /// If the hand has fewer cards than the seat to move holds, or that seat has none.
    #[inline(always)]
    pub fn sample_turn(&self, hand: Hand, stream: &mut Stream) -> Move {
        let mut dice = stream.dice();
        let card =
            hand.get(dice.below(self.mover().cards.into())).expect("the hand is the mover's");
        match card.kind() {
            CardKind::Illegal(business) if !self.last_card_limit_applies() => {
                // Going round from a random site in a random direction finds each open one of up to
                // three equally often, and mostly looks at only one.
                let count = self.rules.sites_per_business();
                let mut at = dice.below(count.into()) as u8;
                let stride = if dice.below(2) == 0 { 1 } else { count - 1 };
                for _ in 0..count {
                    let site = Site::of(business, at);
                    let stakes = self.unlimited_stakes(site);
                    if !stakes.is_empty() {
                        return Move::Stake { card, site, stake: stakes.draw(dice, stream) };
                    }
                    at += stride;
                    at -= if at >= count { count } else { 0 };
                }
                Move::Discard(card)
            }
            CardKind::Legal if self.can_open(card) => Move::Legal(card),
            CardKind::Legal => Move::Discard(card),
            _ => self.sample_use(card, dice, stream),
        }
    }

    #[inline(always)]
    fn sample_use(&self, card: Card, mut dice: Dice, stream: &mut Stream) -> Move {
        let Some(target) = self.targets(card).draw(&mut dice) else {
            return Move::Discard(card);
        };
        match (card.kind(), target) {
            (CardKind::Illegal(_) | CardKind::Takeover, Target::Site(site)) => {
                Move::Stake { card, site, stake: self.stakes(site).draw(dice, stream) }
            }
            _ => Move::Action { card, target },
        }
    }
}
