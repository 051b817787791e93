//! Where a game's cards come from.

use crate::{Card, Deal, Pile, Rules, Stream};

/// Supplies a game's cards: from a seed, or from a record.
pub trait Dealer {
    /// Gathers all cards for a new year.
    fn shuffle(&mut self, rules: &Rules, year: u8);
    /// The next card of the stock.
    fn draw(&mut self) -> Card;
}

/// Deals from a seed. Each year has its own stream, so no move changes a later shuffle.
#[derive(Clone, Debug)]
pub struct Shuffled {
    pub(crate) deal: Deal,
    pub(crate) stock: Pile,
    pub(crate) stream: Stream,
}

impl Shuffled {
    /// The dealer of one deal.
    #[inline]
    pub fn new(rules: &Rules, deal: Deal) -> Self {
        Self { deal, stock: rules.pile, stream: deal.shuffle(1) }
    }
}

impl Dealer for Shuffled {
    #[inline]
    fn shuffle(&mut self, rules: &Rules, year: u8) {
        self.stock = rules.pile;
        self.stream = self.deal.shuffle(year);
    }

    #[inline(always)]
    fn draw(&mut self) -> Card {
        self.stock.draw(&mut self.stream)
    }
}
