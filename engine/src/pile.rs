//! Cards to draw from.

use crate::{Card, CardCounts, Hand, Stream};

/// 10 businesses × 8, 12 legal businesses × 4, 5 printed actions × 8, and 5 of one's own × 8.
const LARGEST_DECK: usize = 208;

/// Cards to draw from at random. It is never shuffled: each draw picks one of the remaining cards.
///
/// ```
/// use capone_engine::{Pile, PlayerCount, Rules, Stream};
///
/// let mut pile = Pile::new(Rules::standard(PlayerCount::FOUR).deck());
/// let hand = pile.draw_hand(5, &mut Stream::new(1));
/// assert_eq!((hand.len(), pile.cards().len()), (5, 51));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pile {
    cards: [Card; LARGEST_DECK],
    len: u8,
}

impl Pile {
    /// A pile of the counted cards.
    ///
    /// # Panics
    /// If they are more than any rules allow in a deck.
    pub fn new(counts: &CardCounts) -> Self {
        let mut pile = Self { cards: [Card::OFFER; LARGEST_DECK], len: 0 };
        for card in counts.cards() {
            pile.cards[usize::from(pile.len)] = card;
            pile.len += 1;
        }
        pile
    }

    /// The cards that are left.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.len.into()]
    }

    /// Takes a card at random.
    ///
    /// # Panics
    /// If the pile is empty.
    #[inline(always)]
    pub fn draw(&mut self, stream: &mut Stream) -> Card {
        let place = stream.below(self.len.into()) as usize;
        self.len -= 1;
        let card = self.cards[place];
        self.cards[place] = self.cards[usize::from(self.len)];
        card
    }

    /// Takes `count` cards at random.
    #[inline]
    pub fn draw_hand(&mut self, count: u8, stream: &mut Stream) -> Hand {
        (0..count).map(|_| self.draw(stream)).collect()
    }
}
