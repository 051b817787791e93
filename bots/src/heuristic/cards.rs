//! Counting cards: what a hand holds, and what is still unseen.

use capone_engine::{Business, Card, CardCounts, Hand, Position};
use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::knowledge::Knowledge;
use crate::vectors::Aligned;

pub(super) const fn bit(card: Card) -> u32 {
    1 << card.index()
}

// Sets of cards, one bit for each.
pub(crate) const ILLEGAL: u32 = (1 << Business::ALL.len()) - 1;
pub(super) const LEGAL: u32 = bit(Card::DISTRACTION) - 1 - ILLEGAL;
pub(super) const OWN: u32 = u32::MAX << Card::ALL.len();
/// The printed action cards.
pub(super) const ACTIONS: u32 = !(ILLEGAL | LEGAL | OWN);

/// The cards whose bit is set in `set`.
#[inline(always)]
pub(super) fn cards_in(mut set: u32) -> impl Iterator<Item = Card> {
    std::iter::from_fn(move || {
        let card = Card::from_index(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(card)
    })
}

/// By a card's code, a byte for each card that is 1 for this one. Code 0 is no card. The table is
/// larger than the codes need, so that a look-up takes no bounds check.
static TALLIES: [Aligned<[u8; 32]>; 64] = {
    let mut tallies = [Aligned([0; 32]); 64];
    let mut card = 0;
    while card < 32 {
        tallies[card + 1].0[card] = 1;
        card += 1;
    }
    tallies
};

/// How many cards of a hand are `first` or a later one. It compares all eight places at once.
#[inline(always)]
fn count_from(hand: Hand, first: usize) -> u8 {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    let carries = u64::from_le_bytes(hand.codes()) + EACH_BYTE * (127 - first as u64);
    (carries & EACH_BYTE << 7).count_ones() as u8
}

/// Counts each card of a hand. The first five places are always added, empty or not, which is cheaper
/// than an unpredictable loop over the hand's length.
#[inline(always)]
fn tally<S: Simd>(simd: S, hand: Hand) -> u8x32<S> {
    let one = |code: u8| u8x32::load_array(simd, TALLIES[usize::from(code % 64)].0);
    let [a, b, c, d, e, f, g, h] = hand.codes();
    let usual = one(a) + one(b) + one(c) + one(d) + one(e);
    if f == 0 { usual } else { usual + one(f) + one(g) + one(h) }
}

/// All that the scores need to know of a hand.
pub(super) struct Cards {
    /// One bit for each card in the hand.
    pub(super) held: u32,
    /// How many are for illegal businesses.
    pub(super) illegal: u8,
    /// How many are for legal businesses.
    pub(super) legal: u8,
    /// The deck less the cards that have been shown this year.
    unshown: CardCounts,
    /// By card, those of the unshown that the seat has seen.
    own: [u8; 32],
}

impl Cards {
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, position: &Position<'_>, knows: &Knowledge<'_>) -> Self {
        let hand = tally(simd, knows.hand);
        let own = match knows.laid_aside {
            Some([given, down]) => hand + tally(simd, given) + tally(simd, down),
            None => hand,
        };
        let not_illegal = count_from(knows.hand, Business::ALL.len());
        Self {
            held: !(hand.simd_eq(0).to_bitmask() as u32),
            illegal: count_from(knows.hand, 0) - not_illegal,
            legal: not_illegal - count_from(knows.hand, Card::DISTRACTION.index()),
            unshown: position.rules().deck().without(position.shown()),
            own: own.to_array(),
        }
    }

    /// A stand-in for a rival's unknown hand with `illegal` business cards. It holds every card that
    /// has not been shown yet, so that all of them get a score.
    pub(super) fn any(position: &Position<'_>, illegal: u8) -> Self {
        let unshown = position.rules().deck().without(position.shown());
        let held = Card::every().filter(|&card| unshown[card] > 0).map(bit).sum();
        // A business card is scored only when it is in the hand, and so seen.
        let own = std::array::from_fn(|card| ((held & ILLEGAL) >> card & 1) as u8);
        Self { held, illegal, legal: 0, unshown, own }
    }

    /// How many of `card` may be in a rival's hand.
    #[inline(always)]
    pub(super) fn unseen(&self, card: Card) -> f32 {
        (i32::from(self.unshown[card]) - i32::from(self.own[card.index()])) as f32
    }
}
