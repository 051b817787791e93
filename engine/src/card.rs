//! The cards.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::Business;
use crate::names::named;

/// A card. Copies of one card are equal.
///
/// A card of one's own has its name in the rules; see [`Rules::card_name`](crate::Rules::card_name).
///
/// ```
/// use capone_engine::{Business, Card};
///
/// assert_eq!("bank".parse(), Ok(Card::illegal(Business::Bank)));
/// assert_eq!(Card::FBI.to_string(), "fbi");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

/// What a card does.
///
/// ```
/// use capone_engine::{Card, CardKind};
///
/// assert_eq!("legal_3".parse::<Card>()?.kind(), CardKind::Legal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CardKind {
    /// Stakes pieces on a site of this business.
    Illegal(Business),
    /// Sends a bodyguard to a legal business, for money at once.
    Legal,
    /// Sends a rival's member away for the year.
    Distraction,
    /// Jails a rival's member.
    Fbi,
    /// Collects money from rivals.
    Protection,
    /// Stakes pieces on any rival's site.
    Takeover,
    /// Clears a rival's site, or kills a member.
    Offer,
    /// An action card of the designer's own. [`Rules::action`](crate::Rules::action) has its effects.
    Own,
}

const FIRST_LEGAL: u8 = 10;

/// The names of the cards after those of the illegal businesses. The last five only stand in.
#[rustfmt::skip]
const NAMES: [&str; 22] = [
    "legal_1", "legal_2", "legal_3", "legal_4", "legal_5", "legal_6",
    "legal_7", "legal_8", "legal_9", "legal_10", "legal_11", "legal_12",
    "distraction", "fbi", "protection", "takeover", "offer",
    "own#1", "own#2", "own#3", "own#4", "own#5",
];

impl Card {
    /// The party at Molly's, the barber or the dinner.
    pub const DISTRACTION: Self = Self(22);
    /// The FBI.
    pub const FBI: Self = Self(23);
    /// Protection money.
    pub const PROTECTION: Self = Self(24);
    /// The takeover.
    pub const TAKEOVER: Self = Self(25);
    /// The offer that cannot be refused.
    pub const OFFER: Self = Self(26);

    /// Every printed card. [`Rules::cards`](crate::Rules::cards) gives those in play, with the cards
    /// of one's own.
    pub const ALL: [Self; 27] = {
        let mut all = [Self(0); 27];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    /// The cards that rules can add. They go to the designer's names in alphabetical order.
    pub const OWN: [Self; 5] = [Self(27), Self(28), Self(29), Self(30), Self(31)];

    /// [`Self::ALL`], then [`Self::OWN`].
    #[inline]
    pub fn every() -> impl Iterator<Item = Self> + Clone {
        (0..32).map(Self)
    }

    /// The card with this [`Self::index`].
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 32 { Some(Self(index as u8)) } else { None }
    }

    /// Its name without regard to any rules.
    pub(crate) const fn plain_name(self) -> &'static str {
        match self.kind() {
            CardKind::Illegal(business) => business.name(),
            _ => NAMES[(self.0 - FIRST_LEGAL) as usize],
        }
    }

    #[inline]
    pub(crate) const fn at(index: u8) -> Self {
        Self(index)
    }

    #[inline(always)]
    pub(crate) const fn byte(self) -> u8 {
        self.0
    }

    /// The card of an illegal business.
    #[inline]
    pub const fn illegal(business: Business) -> Self {
        Self(business as u8)
    }

    /// Its place in [`Self::every`], which for a printed card is that in [`Self::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        // The index is always below 32. Saying so lets the compiler drop the bounds check of a table.
        self.0 as usize % 32
    }

    /// What it does.
    #[inline]
    pub const fn kind(self) -> CardKind {
        if let Some(business) = Business::from_index(self.0 as usize) {
            return CardKind::Illegal(business);
        }
        if self.0 < Self::DISTRACTION.0 {
            return CardKind::Legal;
        }
        match self {
            Self::DISTRACTION => CardKind::Distraction,
            Self::FBI => CardKind::Fbi,
            Self::PROTECTION => CardKind::Protection,
            Self::TAKEOVER => CardKind::Takeover,
            Self::OFFER => CardKind::Offer,
            _ => CardKind::Own,
        }
    }

    /// For the card of a legal business, the number in its name, from 1.
    pub const fn legal_number(self) -> Option<u8> {
        match self.kind() {
            CardKind::Legal => Some(self.0 - FIRST_LEGAL + 1),
            _ => None,
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.plain_name())
    }
}

named!(Card, "card");

/// A number for each card, indexed by [`Card`].
///
/// ```
/// use capone_engine::{Card, CardCounts};
///
/// let counts: CardCounts = [Card::OFFER, Card::FBI, Card::OFFER].into_iter().collect();
/// assert_eq!((counts[Card::OFFER], counts.total()), (2, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardCounts(pub(crate) [u8; 32]);

impl CardCounts {
    /// No card.
    #[doc(hidden)]
    pub const NONE: Self = Self([0; 32]);

    /// The counts by [`Card::index`].
    #[doc(hidden)]
    #[inline(always)]
    pub const fn as_array(&self) -> &[u8; 32] {
        &self.0
    }

    /// The sum over all cards.
    #[inline]
    pub fn total(&self) -> usize {
        self.0.map(u16::from).into_iter().sum::<u16>().into()
    }

    /// These counts less `other`'s, none below zero.
    #[inline]
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].saturating_sub(other.0[index])))
    }

    /// Each card as often as it is counted.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        Card::every().flat_map(move |card| std::iter::repeat_n(card, self[card].into()))
    }
}

impl FromIterator<Card> for CardCounts {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut counts = Self::default();
        for card in cards {
            counts[card] = counts[card].saturating_add(1);
        }
        counts
    }
}

impl Index<Card> for CardCounts {
    type Output = u8;
    #[inline]
    fn index(&self, card: Card) -> &u8 {
        &self.0[card.index()]
    }
}

impl IndexMut<Card> for CardCounts {
    #[inline]
    fn index_mut(&mut self, card: Card) -> &mut u8 {
        &mut self.0[card.index()]
    }
}
