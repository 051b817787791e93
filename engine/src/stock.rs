//! A year's stock, shuffled lazily: only about as far as cards are drawn from it.

use std::ops::Range;

use crate::stream::Dice;
use crate::{Card, Hand, Pile, Stream};

/// The cards that one draw of random bits shuffles. The largest deck's 208^4 is within what
/// [`Dice`] allows.
const BLOCK: usize = 4;

/// Cards in the order in which they will be drawn. That order depends on the stream alone, and not
/// on how many are drawn at a time.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    /// Oversized, so that a whole hand can be read at any `u8` index without a bounds check.
    cards: [Card; 256 + Hand::CAPACITY],
    len: u8,
    drawn: u8,
    /// The cards before this place are in their final order.
    shuffled: u8,
    stream: Stream,
}

impl Stock {
    #[inline]
    pub(crate) fn empty() -> Self {
        let cards = [Card::OFFER; _];
        Self { cards, len: 0, drawn: 0, shuffled: 0, stream: Stream::new(0) }
    }

    /// Starts again with the cards of `pile`. The first `likely` cards are shuffled at once, which
    /// avoids an unpredictable branch at each draw.
    #[inline(always)]
    pub(crate) fn refill(&mut self, pile: &Pile, stream: Stream, likely: usize) {
        let cards = pile.cards();
        self.cards[..cards.len()].copy_from_slice(cards);
        (self.len, self.drawn, self.shuffled, self.stream) = (cards.len() as u8, 0, 0, stream);
        self.shuffle_to(likely.min(cards.len()) as u8);
    }

    #[inline(always)]
    pub(crate) fn draw_hand(&mut self, count: u8) -> Hand {
        let first = usize::from(self.drawn);
        self.drawn += count;
        if self.drawn > self.shuffled {
            self.shuffle_to(self.drawn);
        }
        Hand::first_of(*self.cards[first..].first_chunk().expect("there is room behind"), count)
    }

    /// Continues the Fisher-Yates shuffle until at least the first `end` cards are final.
    #[inline(always)]
    fn shuffle_to(&mut self, end: u8) {
        assert!(end <= self.len, "the stock has too few cards");
        let (mut stream, mut at) = (self.stream.clone(), usize::from(self.shuffled));
        let (len, end) = (usize::from(self.len), usize::from(end));
        while at < end {
            let mut dice = stream.dice();
            if len - at >= BLOCK {
                for place in at..at + BLOCK {
                    self.swap_with_any(place..len, &mut dice);
                }
            } else {
                for place in at..len {
                    self.swap_with_any(place..len, &mut dice);
                }
            }
            at += BLOCK;
        }
        (self.stream, self.shuffled) = (stream, at as u8);
    }

    /// Swaps the first card of `rest` with any of them.
    #[inline(always)]
    fn swap_with_any(&mut self, rest: Range<usize>, dice: &mut Dice) {
        self.cards.swap(rest.start % 256, (rest.start + dice.below(rest.end - rest.start)) % 256);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(cards: &[Card], seed: u64, likely: usize, counts: &[u8]) -> Vec<Card> {
        let mut stock = Stock::empty();
        stock.refill(&Pile::new(&cards.iter().copied().collect()), Stream::new(seed), likely);
        counts.iter().flat_map(|&count| stock.draw_hand(count).iter()).collect()
    }

    #[test]
    fn the_order_does_not_depend_on_how_the_cards_are_drawn() {
        let one_by_one = drawn(&Card::ALL, 1, 0, &[1; 27]);
        assert_eq!(one_by_one, drawn(&Card::ALL, 1, 10, &[8, 0, 5, 3, 8, 3]));
        assert_eq!(one_by_one, drawn(&Card::ALL, 1, 40, &[3, 8, 8, 8]));
    }

    #[test]
    fn every_order_is_equally_likely() {
        let mut orders = std::collections::HashMap::new();
        for seed in 0..120_000 {
            *orders.entry(drawn(&Card::ALL[..5], seed, 2, &[3, 2])).or_insert(0) += 1;
        }
        assert_eq!(orders.len(), 120);
        assert!(orders.values().all(|times| (870..1130).contains(times)), "{orders:?}");
    }
}
