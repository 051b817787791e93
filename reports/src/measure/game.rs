//! A game that is over, as the measures read it.

use capone_engine::{Family, Outcome, Position, Seat, Seats};

use super::observer::MetricsObserver;
use super::score::{Score, WIN};

/// A game that is over. It may have reached `setup.max_years` without a winner.
#[derive(Clone, Copy)]
pub struct FinishedGame<'a> {
    /// Its last position.
    pub end: &'a Position<'a>,
    /// How it was decided.
    pub outcome: Outcome,
    /// Who won.
    pub winners: Seats,
    /// The moves made.
    pub decisions: u32,
    /// The side in each seat.
    pub sides: &'a [u8],
    /// What the observer counted during the game. It is empty in a cell that measures only results.
    pub observed: &'a MetricsObserver,
    /// Each seat's share of the win, in sixtieths.
    wins: [u8; 6],
}

impl<'a> FinishedGame<'a> {
    /// # Panics
    /// If the game is not over.
    #[inline]
    pub fn new(
        end: &'a Position<'a>,
        decisions: u32,
        sides: &'a [u8],
        observed: &'a MetricsObserver,
    ) -> Self {
        let ending = end.ending().expect("the game is over");
        let share = WIN as u8 / ending.winners.len().max(1) as u8;
        let wins = Seat::ALL.map(|seat| share * u8::from(ending.winners.contains(seat)));
        Self {
            end,
            outcome: ending.outcome,
            winners: ending.winners,
            decisions,
            sides,
            observed,
            wins,
        }
    }

    /// A seat's share of the win, in sixtieths.
    #[inline]
    pub fn wins(&self, seat: Seat) -> i64 {
        self.wins[seat.index()].into()
    }

    /// The cards played or discarded.
    pub fn turns(&self) -> i64 {
        i64::from(self.end.year()) * i64::from(self.end.rules().turns_a_year())
    }

    pub(super) fn players(&self) -> i64 {
        self.sides.len() as i64
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> {
        self.end.rules().players().seats()
    }

    pub(super) fn families(&self) -> impl Iterator<Item = &Family> {
        self.seats().map(|seat| self.end.family(seat))
    }

    #[inline]
    pub(super) fn if_finished(&self, x: i64, y: i64) -> Score {
        if self.outcome == Outcome::Unfinished { Score::default() } else { Score { x, y } }
    }

    /// The score of a weighted mean of `value` over the seats. `unit` is the amount of `value` that
    /// counts as 1.
    #[inline]
    pub(super) fn weighted(
        &self,
        value: impl Fn(Seat) -> i64,
        weight: impl Fn(Seat) -> i64,
        unit: i64,
    ) -> Score {
        let (x, y) = self
            .seats()
            .fold((0, 0), |(x, y), seat| (x + value(seat) * weight(seat), y + weight(seat)));
        Score { x, y: y * unit }
    }
}
