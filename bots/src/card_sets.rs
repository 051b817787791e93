//! Sets of cards, with one bit for each card.

use std::num::NonZero;

use capone_engine::{Business, Card};

pub(crate) const fn bit(card: Card) -> u32 {
    1 << card.index()
}

pub(crate) const ILLEGAL: u32 = (1 << Business::ALL.len()) - 1;
pub(crate) const LEGAL: u32 = bit(Card::DISTRACTION) - 1 - ILLEGAL;
pub(crate) const OWN: u32 = u32::MAX << Card::ALL.len();
/// The printed action cards.
pub(crate) const ACTIONS: u32 = !(ILLEGAL | LEGAL | OWN);

/// The cards whose bit is set in `set`.
#[inline(always)]
pub(crate) fn cards_in(mut set: u32) -> impl Iterator<Item = Card> {
    std::iter::from_fn(move || {
        let first = NonZero::new(set)?.trailing_zeros();
        set &= set - 1;
        Card::from_index(first as usize)
    })
}
