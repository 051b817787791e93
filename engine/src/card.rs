//! The cards.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::Business;
use crate::names::named;

/// A card. Copies of one card are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

/// What a card does.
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
}

const FIRST_LEGAL: u8 = 10;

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

    /// Every card that any rules can have. [`Rules::deck`](crate::Rules::deck) counts those in play.
    pub const ALL: [Self; 27] = {
        let mut all = [Self(0); 27];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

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

    /// Its place in [`Self::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, and spares tables of 32 a bounds check.
        self.0 as usize % 32
    }

    /// What it does.
    #[inline]
    pub const fn kind(self) -> CardKind {
        if self.0 < FIRST_LEGAL {
            return CardKind::Illegal(Business::ALL[self.0 as usize]);
        }
        match self {
            Self::DISTRACTION => CardKind::Distraction,
            Self::FBI => CardKind::Fbi,
            Self::PROTECTION => CardKind::Protection,
            Self::TAKEOVER => CardKind::Takeover,
            Self::OFFER => CardKind::Offer,
            _ => CardKind::Legal,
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
        f.write_str(match self.kind() {
            CardKind::Illegal(business) => business.name(),
            CardKind::Legal => return write!(f, "legal_{}", self.0 - FIRST_LEGAL + 1),
            CardKind::Distraction => "distraction",
            CardKind::Fbi => "fbi",
            CardKind::Protection => "protection",
            CardKind::Takeover => "takeover",
            CardKind::Offer => "offer",
        })
    }
}

named!(Card, "card");

/// A number for each card, indexed by [`Card`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardCounts([u8; 32]);

impl CardCounts {
    /// The sum over all cards.
    #[inline]
    pub fn total(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    /// These counts less `other`'s, none below zero.
    #[inline]
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].saturating_sub(other.0[index])))
    }

    /// Each card as often as it is counted.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        Card::ALL.into_iter().flat_map(move |card| std::iter::repeat_n(card, self[card].into()))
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
