//! Drawing a random turn stage by stage (card, target, stake), without listing the moves.

use std::hint::select_unpredictable;

use super::{Position, Stakes};
use crate::stream::Dice;
use crate::{Business, Card, CardKind, Hand, Move, Rules, Site, Stream, Target};

/// The card of a sampled turn. It depends only on the seat's hand and stream, so it can be drawn a
/// turn ahead, which overlaps that work with the present turn's mispredicted branches.
#[derive(Clone, Copy, Debug)]
pub struct NextCard {
    /// Its index plus one, and 0 for an empty hand.
    code: u8,
    /// Which site of its business to try first, if it has one.
    first: u8,
    /// The random bits that are left for the target and the stake.
    dice: Dice,
}

impl NextCard {
    /// The card of `hand` that the next draw of `stream` chooses.
    #[inline(always)]
    pub fn of(rules: &Rules, hand: Hand, stream: &Stream) -> Self {
        let mut dice = stream.peek();
        let code = hand.code_at(dice.below(hand.len()));
        Self { code, first: dice.below(rules.sites_per_business().into()) as u8, dice }
    }
}

impl<'r> Position<'r> {
    /// A card of `hand`, one of its targets and one of the stakes there, each drawn uniformly.
    /// The card is discarded only if it has no use.
    ///
    /// # Panics
    /// If the hand is empty.
    #[inline(always)]
    pub fn sample_turn(&self, hand: Hand, stream: &mut Stream) -> Move {
        assert!(!hand.is_empty(), "a turn needs a card");
        self.sample_turn_with(NextCard::of(self.rules, hand, stream), stream)
    }

    /// Like [`Self::sample_turn`], with the card already drawn from that hand and stream.
    #[doc(hidden)]
    #[inline(always)]
    pub fn sample_turn_with(&self, next: NextCard, stream: &mut Stream) -> Move {
        let NextCard { code, first, mut dice } = next;
        let card = Card::at(code - 1);
        stream.bits();
        match card.kind() {
            CardKind::Illegal(business) if self.stakes_are_plain() => {
                let mut site = Site::of(business, first);
                let mut stakes = self.plain_stakes(site);
                if stakes.is_empty() {
                    let Some(other) = self.other_open_site(business, first, &mut dice) else {
                        return Move::Discard(card);
                    };
                    (site, stakes) = other;
                }
                Move::Stake { card, site, stake: stakes.draw(dice, stream) }
            }
            CardKind::Legal if self.can_open(card) => Move::Legal(card),
            CardKind::Legal => Move::Discard(card),
            _ => self.sample_use(card, dice, stream),
        }
    }

    /// Another site of `business` that allows a stake, after `first` allowed none. It steps round the
    /// sites in a random direction, which is uniform because a business has at most three.
    #[inline(always)]
    fn other_open_site(
        &self,
        business: Business,
        first: u8,
        dice: &mut Dice,
    ) -> Option<(Site, Stakes<'r>)> {
        let count = self.rules.sites_per_business();
        let (mut at, stride) = (first, select_unpredictable(dice.below(2) == 0, 1, count - 1));
        for _ in 1..count {
            at += stride;
            at -= select_unpredictable(at >= count, count, 0);
            let site = Site::of(business, at);
            let stakes = self.plain_stakes(site);
            if !stakes.is_empty() {
                return Some((site, stakes));
            }
        }
        None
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
