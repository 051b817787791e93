//! Where a game's cards come from.

use crate::stock::Stock;
use crate::{Cast, Deal, Hand, Rules, Seat};

/// Supplies a game's cards: from a seed, or from a record.
pub trait Dealer {
    /// Gathers all cards for a new year.
    fn shuffle(&mut self, rules: &Rules, year: u8);
    /// The next `count` cards of the stock.
    fn draw_hand(&mut self, count: u8) -> Hand;
    /// Who opens `year`, where the rules draw lots for it. By default the seats take turns.
    fn draw_start_player(&mut self, rules: &Rules, year: u8) -> Seat {
        Seat::at((year - 1) % u8::from(rules.players()))
    }
    /// Which named families play, and where. By default the first ones sit in alphabetical order.
    fn draw_cast(&self, rules: &Rules) -> Cast {
        Cast::in_order(rules)
    }
}

/// Deals from a seed. Each year has its own stream, so no move changes a later shuffle.
#[derive(Clone, Debug)]
pub struct Shuffled {
    pub(crate) deal: Deal,
    pub(crate) stock: Stock,
}

impl Shuffled {
    /// A dealer whose shuffles all follow from `deal`.
    #[inline]
    pub fn new(deal: Deal) -> Self {
        Self { deal, stock: Stock::empty() }
    }
}

impl Dealer for Shuffled {
    #[inline(always)]
    fn shuffle(&mut self, rules: &Rules, year: u8) {
        // Exchanges take about half as many cards again as the deal.
        let likely = usize::from(rules.turns_a_year()) * 3 / 2;
        self.stock.refill(&rules.pile, self.deal.shuffle(year), likely);
    }

    #[inline(always)]
    fn draw_hand(&mut self, count: u8) -> Hand {
        self.stock.draw_hand(count)
    }

    #[inline(never)]
    fn draw_start_player(&mut self, rules: &Rules, year: u8) -> Seat {
        self.deal.start_lot(year).seat(rules.players())
    }

    #[inline]
    fn draw_cast(&self, rules: &Rules) -> Cast {
        Cast::drawn(rules, self.deal.family_lot())
    }
}
