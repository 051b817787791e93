//! A hand of cards, and a choice of some of them.

use std::fmt;

use crate::bits::EACH_BYTE;
use crate::{Card, CardCounts};

/// Up to eight cards, in the order in which they came.
///
/// ```
/// use capone_engine::{Card, Hand};
///
/// let hand = Hand::EMPTY.with(Card::FBI).with(Card::OFFER);
/// assert!(hand.without(Card::FBI).iter().eq([Card::OFFER]));
/// ```
// One byte a card from the low end, holding its index plus one, so that a zero byte is no card.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u64);

/// By a card's code, the counts of a hand that holds only that card. Code 0 is no card. The table is
/// larger than the codes need, so that a look-up takes no bounds check.
static ONE_CARD: Aligned<[[u8; 32]; 64]> = {
    let (mut table, mut card) = ([[0; 32]; 64], 0);
    while card < 32 {
        table[card + 1][card] = 1;
        card += 1;
    }
    Aligned(table)
};

/// Keeps each row of a table within one cache line.
#[repr(align(32))]
struct Aligned<T>(T);

/// By [`Picks`]: the bytes of the picked cards, and those that then slide down by one place, by two
/// and by four. Together the slides make up the number of gaps below each card.
static CLOSING_UP: [[u64; 4]; 256] = {
    let (mut table, mut index) = ([[0; 4]; 256], 0);
    while index < 256 * Hand::CAPACITY {
        let (picks, place) = (index / Hand::CAPACITY, index % Hand::CAPACITY);
        if picks >> place & 1 != 0 {
            let gaps = (!picks & ((1 << place) - 1)).count_ones() as usize;
            let (masks, byte) = (&mut table[picks], 0xff << (8 * place));
            masks[0] |= byte;
            masks[1] |= byte * (gaps & 1) as u64;
            masks[2] |= (byte >> (8 * (gaps & 1))) * (gaps >> 1 & 1) as u64;
            masks[3] |= (byte >> (8 * (gaps & 3))) * (gaps >> 2 & 1) as u64;
        }
        index += 1;
    }
    table
};

impl Hand {
    /// No cards.
    pub const EMPTY: Self = Self(0);
    /// The most cards that a hand holds.
    pub const CAPACITY: usize = 8;

    /// The first `count` of eight cards.
    #[inline(always)]
    pub(crate) fn first_of(cards: [Card; Self::CAPACITY], count: u8) -> Self {
        let all = u64::from_le_bytes(cards.map(Card::byte)) + EACH_BYTE;
        Self(all & !u64::MAX.unbounded_shl(8 * u32::from(count)))
    }

    /// A code for each place in the hand: the card's index plus one, or 0 if the place is empty. A
    /// table can be indexed with it without a branch.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn codes(self) -> [u8; Self::CAPACITY] {
        self.0.to_le_bytes()
    }

    /// One of the [`Self::codes`].
    #[inline(always)]
    pub(crate) const fn code_at(self, place: usize) -> u8 {
        (self.0 >> (8 * (place % Self::CAPACITY))) as u8
    }

    /// How often it holds each card. The first five places are always added, empty or not, which is
    /// cheaper than an unpredictable loop over the hand's length.
    #[doc(hidden)]
    #[inline(always)]
    pub fn counts(self) -> CardCounts {
        let add = |counts: [u8; 32], code: u8| {
            let one = &ONE_CARD.0[usize::from(code % 64)];
            // Eight cards cannot overflow, and a checked addition would not vectorise in debug builds.
            std::array::from_fn(|card| counts[card].wrapping_add(one[card]))
        };
        let [a, b, c, d, e, f, g, h] = self.codes();
        let usual = add(add(add(add(add([0; 32], a), b), c), d), e);
        CardCounts(if f == 0 { usual } else { add(add(add(usual, f), g), h) })
    }

    /// How many cards it holds.
    #[inline]
    pub const fn len(self) -> usize {
        (71 - self.0.leading_zeros() as usize) / 8
    }

    /// Whether it holds no card.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The card at `place`, from 0.
    #[inline]
    pub const fn get(self, place: usize) -> Option<Card> {
        if place >= Self::CAPACITY {
            return None;
        }
        match self.code_at(place) {
            0 => None,
            code => Some(Card::at(code - 1)),
        }
    }

    /// The cards in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || {
            let card = rest.get(0)?;
            rest.0 >>= 8;
            Some(card)
        })
    }

    /// The cards in order, each only the first time that it comes.
    #[inline]
    pub fn distinct(self) -> impl Iterator<Item = Card> + Clone {
        let mut seen = 0u32;
        self.iter().filter(move |card| {
            let before = seen;
            seen |= 1 << card.index();
            seen != before
        })
    }

    /// Looks for `card` in all eight bytes at once, and sets the top bit of each byte that holds it.
    #[inline]
    const fn matches(self, card: Card) -> u64 {
        const TOPS: u64 = EACH_BYTE << 7;
        // No code reaches the top bit, so no byte borrows from its neighbour.
        let differences = self.0 ^ (EACH_BYTE * (card.index() as u64 + 1));
        (TOPS - differences) & TOPS
    }

    /// Whether it holds `card`.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.matches(card) != 0
    }

    /// The hand with `card` added at the end.
    ///
    /// # Panics
    /// If the hand is full.
    #[inline]
    #[must_use]
    pub const fn with(self, card: Card) -> Self {
        assert!(self.0 >> 56 == 0, "a hand holds eight cards at most");
        Self(self.0 | (card.index() as u64 + 1) << (8 * self.len()))
    }

    /// This hand followed by `other`. Together they must be eight cards at most.
    #[inline]
    pub(crate) const fn joined(self, other: Self) -> Self {
        Self(self.0 | other.0.unbounded_shl(8 * self.len() as u32))
    }

    /// The hand less its first copy of `card`, if it has one.
    #[inline]
    #[must_use]
    pub const fn without(self, card: Card) -> Self {
        let matches = self.matches(card) >> 7;
        let from_the_first = matches | matches.wrapping_neg();
        Self(self.0 ^ (self.0 ^ self.0 >> 8) & from_the_first)
    }

    /// The picked cards, and the rest.
    #[inline]
    pub fn split(self, picks: Picks) -> (Self, Self) {
        (self.only(picks), self.only(Picks(!picks.0)))
    }

    /// The picked cards, with the gaps between them closed. It takes no branch, since the processor
    /// could not predict one on the picks.
    #[inline(always)]
    fn only(self, picks: Picks) -> Self {
        let [picked, by_one, by_two, by_four] = CLOSING_UP[usize::from(picks.0)];
        let slide = |cards: u64, moving: u64, places: u32| {
            cards & !moving | (cards & moving) >> (8 * places)
        };
        Self(slide(slide(slide(self.0 & picked, by_one, 1), by_two, 2), by_four, 4))
    }

    /// Picks the first copies of `cards`, or names one that the hand lacks.
    pub fn pick(self, cards: impl IntoIterator<Item = Card>) -> Result<Picks, Card> {
        cards.into_iter().try_fold(Picks::NONE, |picks, card| {
            let free = |&place: &usize| self.get(place) == Some(card) && !picks.contains(place);
            (0..self.len()).find(free).map(|place| picks.with(place)).ok_or(card)
        })
    }
}

impl FromIterator<Card> for Hand {
    /// # Panics
    /// On more than [`Hand::CAPACITY`] cards.
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut hand = 0;
        for (place, card) in cards.into_iter().enumerate() {
            assert!(place < Self::CAPACITY, "a hand holds eight cards at most");
            hand |= (card.index() as u64 + 1) << (8 * place);
        }
        Self(hand)
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// Some cards of a hand, by their places in it.
///
/// ```
/// use capone_engine::{Card, Hand, Picks};
///
/// let hand: Hand = [Card::FBI, Card::OFFER].into_iter().collect();
/// let (picked, _) = hand.split(Picks::NONE.with(1));
/// assert_eq!(picked.get(0), Some(Card::OFFER));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picks(u8);

impl Picks {
    /// No card.
    pub const NONE: Self = Self(0);

    /// The picks in which bit `n` stands for place `n`.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Bit `n` stands for place `n`.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// These and the card at `place`, which is below [`Hand::CAPACITY`].
    #[inline]
    #[must_use]
    pub const fn with(self, place: usize) -> Self {
        Self(self.0 | 1 << place)
    }

    /// Whether the card at `place` is picked.
    #[inline]
    pub const fn contains(self, place: usize) -> bool {
        place < Hand::CAPACITY && self.0 >> place & 1 != 0
    }

    /// How many are picked.
    #[inline]
    pub const fn count(self) -> u8 {
        crate::bits::ones(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_splits_a_hand_of_any_length_in_order() {
        for (len, bits) in
            (0..=Hand::CAPACITY).flat_map(|len| (0..=u8::MAX).map(move |it| (len, it)))
        {
            let (cards, picks) = (&Card::ALL[10..][..len], Picks::from_bits(bits));
            let part = |picked: bool| -> Hand {
                (0..len)
                    .filter(|&place| picks.contains(place) == picked)
                    .map(|it| cards[it])
                    .collect()
            };
            assert_eq!(
                Hand::from_iter(cards.iter().copied()).split(picks),
                (part(true), part(false))
            );
        }
    }
}
