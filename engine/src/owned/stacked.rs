//! A dealer with a stacked deck: the order of the cards is fixed for the first years.

use std::sync::Arc;

use crate::{Card, Cast, Deal, Dealer, Hand, Rules, Seat, Shuffled};

/// The outcome of every chance event of one year.
#[derive(Clone, Debug)]
pub(super) struct StackedYear {
    /// Who wins the lot, if the rules draw one.
    pub(super) start: Seat,
    /// In the order in which they are drawn: the hands by seat, then the stock.
    pub(super) cards: Vec<Card>,
}

/// Deals the stacked years, and shuffles for those that follow.
#[derive(Clone, Debug)]
pub struct Stacked {
    cast: Cast,
    years: Arc<[StackedYear]>,
    later: Shuffled,
    /// The index of the year that is being dealt.
    year: usize,
    drawn: usize,
}

impl Stacked {
    pub(super) fn new(cast: Cast, years: Arc<[StackedYear]>, later: Deal) -> Self {
        Self { cast, years, later: Shuffled::new(later), year: 0, drawn: 0 }
    }
}

impl Dealer for Stacked {
    fn shuffle(&mut self, rules: &Rules, year: u8) {
        (self.year, self.drawn) = (usize::from(year) - 1, 0);
        if self.year >= self.years.len() {
            self.later.shuffle(rules, year);
        }
    }

    fn draw_hand(&mut self, count: u8) -> Hand {
        let Some(year) = self.years.get(self.year) else { return self.later.draw_hand(count) };
        let first = self.drawn;
        self.drawn += usize::from(count);
        year.cards[first..self.drawn].iter().copied().collect()
    }

    fn draw_start_player(&mut self, rules: &Rules, year: u8) -> Seat {
        match self.years.get(usize::from(year) - 1) {
            Some(stacked) => stacked.start,
            None => self.later.draw_start_player(rules, year),
        }
    }

    fn draw_cast(&self, _: &Rules) -> Cast {
        self.cast
    }
}
