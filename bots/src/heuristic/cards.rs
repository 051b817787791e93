//! Counting cards: what a hand holds, and what is still unseen.

use capone_engine::{Business, Card, CardCounts, Position};
use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::knowledge::Knowledge;
use super::places::count_from;
use crate::card_sets::{ILLEGAL, bit};

/// All that the scores need to know of a hand.
pub(super) struct Cards {
    /// One bit for each card in the hand.
    pub(super) held: u32,
    /// How many are for illegal businesses.
    pub(super) illegal: u8,
    /// How many are for legal businesses.
    pub(super) legal: u8,
    /// By card, how many the seat has not seen.
    unseen: [u8; 32],
}

impl Cards {
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, position: &Position<'_>, knows: &Knowledge<'_>) -> Self {
        let counts = |counts: &CardCounts| u8x32::load_array_ref(simd, counts.as_array());
        let hand = counts(&knows.hand.counts());
        let unshown = counts(position.rules().deck()).saturating_sub(counts(position.shown()));
        let not_illegal = count_from(knows.hand, Business::ALL.len());
        Self {
            held: !(hand.simd_eq(0).to_bitmask() as u32),
            illegal: count_from(knows.hand, 0) - not_illegal,
            legal: not_illegal - count_from(knows.hand, Card::DISTRACTION.index()),
            unseen: (unshown - counts(knows.laid_aside) - hand).to_array(),
        }
    }

    /// A stand-in for a rival's unknown hand with `illegal` business cards. It holds every card that
    /// has not been shown yet, so that all of them get a score.
    pub(super) fn any(position: &Position<'_>, illegal: u8) -> Self {
        let unshown = position.rules().deck().without(position.shown());
        let held = Card::every().filter(|&card| unshown[card] > 0).map(bit).sum();
        // A business card is scored only when it is in the hand, and so seen.
        let own = |card: usize| ((held & ILLEGAL) >> card & 1) as u8;
        let unseen = std::array::from_fn(|card| unshown.as_array()[card] - own(card));
        Self { held, illegal, legal: 0, unseen }
    }

    /// How many of `card` may be in a rival's hand.
    #[inline(always)]
    pub(super) fn unseen(&self, card: Card) -> f32 {
        f32::from(self.unseen[card.index()] as i8)
    }
}
