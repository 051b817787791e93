//! Where a game's cards come from.

use crate::stream::Dice;
use crate::{Card, Deal, Hand, Pile, Rules, Stream};

/// Supplies a game's cards: from a seed, or from a record.
pub trait Dealer {
    /// Gathers all cards for a new year.
    fn shuffle(&mut self, rules: &Rules, year: u8);
    /// The next card of the stock.
    fn draw(&mut self) -> Card;

    /// The next `count` cards of the stock.
    #[inline]
    fn draw_hand(&mut self, count: u8) -> Hand {
        (0..count).map(|_| self.draw()).collect()
    }
}

/// Deals from a seed. Each year has its own stream, so no move changes a later shuffle.
#[derive(Clone, Debug)]
pub struct Shuffled {
    pub(crate) deal: Deal,
    pub(crate) stock: Pile,
    pub(crate) stream: Stream,
    /// Each serves four cards.
    pub(crate) dice: Dice,
}

impl Shuffled {
    /// The dealer of one deal.
    #[inline]
    pub fn new(rules: &Rules, deal: Deal) -> Self {
        let mut stream = deal.shuffle(1);
        Self { deal, stock: rules.pile, dice: stream.dice(), stream }
    }
}

impl Dealer for Shuffled {
    #[inline]
    fn shuffle(&mut self, rules: &Rules, year: u8) {
        self.stock = rules.pile;
        self.stream = self.deal.shuffle(year);
        self.dice = self.stream.dice();
    }

    #[inline(always)]
    fn draw(&mut self) -> Card {
        let left = self.stock.cards().len();
        if left.is_multiple_of(4) {
            self.dice = self.stream.dice();
        }
        self.stock.take(self.dice.below(left))
    }
}
