//! A hand of cards, and a choice of some of them.

use std::fmt;
use std::hint::select_unpredictable;

use crate::Card;
use crate::bits::EACH_BYTE;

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

    /// Looks for `card` in all eight bytes at once. The result is 0 if the hand lacks it; otherwise
    /// its lowest set bit is the top bit of the first byte that holds it.
    #[inline]
    const fn matches(self, card: Card) -> u64 {
        let differences = self.0 ^ (EACH_BYTE * (card.index() as u64 + 1));
        differences.wrapping_sub(EACH_BYTE) & !differences & (EACH_BYTE << 7)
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
        let matches = self.matches(card);
        let before = ((matches & matches.wrapping_neg()) >> 7).wrapping_sub(1);
        Self(self.0 & before | self.0 >> 8 & !before)
    }

    /// The picked cards, and the rest.
    #[inline]
    pub fn split(self, picks: Picks) -> (Self, Self) {
        // No branch on the picks: the processor could not predict it.
        let (mut picked, mut rest) = (0, 0);
        for place in (0..self.len()).rev() {
            let (code, taken) = (self.0 >> (8 * place) & 0xff, picks.0 >> place & 1 != 0);
            picked = select_unpredictable(taken, picked << 8 | code, picked);
            rest = select_unpredictable(taken, rest, rest << 8 | code);
        }
        (Self(picked), Self(rest))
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
