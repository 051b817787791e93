//! SWAR on a hand: all eight places at once, as the bytes of one word. A loop over the cards
//! would branch on their kinds, which the processor cannot predict.

use capone_engine::{Business, Hand};

use super::parties::CARDS_FOR_ALL;

/// A 1 for each place. Multiplying by it gives the prefix sums.
const EACH_PLACE: u64 = u64::from_le_bytes([1; 8]);

/// A 1 for each of `bytes` that exceeds `limit`. All must be below 128.
#[inline(always)]
fn above(bytes: u64, limit: usize) -> u64 {
    (bytes + EACH_PLACE * (127 - limit as u64)) >> 7 & EACH_PLACE
}

/// How many cards of a hand are `first` or a later one.
#[inline(always)]
pub(super) fn count_from(hand: Hand, first: usize) -> u8 {
    above(u64::from_le_bytes(hand.codes()), first).count_ones() as u8
}

/// By place, what a hand's cards for illegal businesses mean for each other.
pub(super) struct BusinessCards {
    /// 1 if the hand has another copy of this business card.
    pub(super) paired: [u8; Hand::CAPACITY],
    /// How many business cards are needed more than this one: pairs come first, and then the order of
    /// the hand. Other cards have [`CARDS_FOR_ALL`], as if they were not needed at all.
    pub(super) ranks: [u8; Hand::CAPACITY],
}

impl BusinessCards {
    #[inline(always)]
    pub(super) fn of(hand: Hand) -> Self {
        let codes = u64::from_le_bytes(hand.codes());
        let businesses = above(codes, 0) - above(codes, Business::ALL.len());
        let differs = |distance: u32| above(codes ^ codes.rotate_left(8 * distance), 0);
        let unique = (1..8).fold(EACH_PLACE, |unique, distance| unique & differs(distance));
        let (paired, single) = (businesses & !unique, businesses & unique);
        let before = |places: u64| (places << 8).wrapping_mul(EACH_PLACE);
        let all_paired = EACH_PLACE * u64::from(paired.count_ones());
        let ranks = before(paired) & (paired * 0xff)
            | (all_paired + before(single)) & (single * 0xff)
            | ((EACH_PLACE - businesses) * CARDS_FOR_ALL as u64);
        Self { paired: paired.to_le_bytes(), ranks: ranks.to_le_bytes() }
    }
}

#[cfg(test)]
mod tests {
    use capone_engine::Card;

    use super::*;

    #[test]
    fn pairs_rank_before_single_business_cards() {
        let [a, b, c] = [0, 1, Business::ALL.len() - 1].map(|at| Card::illegal(Business::ALL[at]));
        let hand: Hand = [a, Card::OFFER, c, b, Card::OFFER, c, c].into_iter().collect();
        let BusinessCards { paired, ranks } = BusinessCards::of(hand);
        assert_eq!(paired, [0, 0, 1, 0, 0, 1, 1, 0]);
        assert_eq!(ranks, [3, 3, 0, 4, 3, 1, 2, 3]);
        assert_eq!((count_from(hand, 0), count_from(hand, Business::ALL.len())), (7, 2));
    }
}
