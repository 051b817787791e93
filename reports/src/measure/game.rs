//! A game that is over, as the measures read it.

use capone_engine::{Card, Family, Outcome, Position, Seat, Seats};

use super::course_observer::CourseObserver;
use super::family::FamilyName;
use super::observer::MetricsObserver;
use super::score::{Score, WIN};
use super::suspense::Suspense;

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
    /// The seats that a stand-in played to the end.
    pub forfeited: Seats,
    /// What the observer counted during the game. It is empty in a cell that measures only results.
    pub observed: &'a MetricsObserver,
    /// The course of the game, if it was watched.
    pub(super) course: Option<&'a CourseObserver>,
    /// What its chances went through, if they were followed.
    suspense: Option<&'a Suspense>,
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
            forfeited: Seats::NONE,
            observed,
            course: None,
            suspense: None,
            wins,
        }
    }

    /// The same game with its course and its suspense, as far as they were watched.
    #[inline]
    #[must_use]
    pub fn with(self, course: Option<&'a CourseObserver>, suspense: Option<&'a Suspense>) -> Self {
        Self { course, suspense, ..self }
    }

    /// A seat's share of the win, in sixtieths.
    #[inline]
    pub fn wins(&self, seat: Seat) -> i64 {
        self.wins[seat.index()].into()
    }

    /// The share of the win that counts for a seat's bot. A stand-in's win counts for no bot.
    #[inline]
    pub(super) fn own_wins(&self, seat: Seat) -> i64 {
        if self.forfeited.contains(seat) { 0 } else { self.wins(seat) }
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

    /// A score from the chances and the winners. A game counts only if it has both.
    #[inline]
    pub(super) fn by_chances<T: Default>(&self, score: impl Fn(&Suspense, Seats) -> T) -> T {
        let suspense = self.suspense.filter(|_| !self.winners.is_empty());
        suspense.map(|suspense| score(suspense, self.winners)).unwrap_or_default()
    }

    /// The wins of a family, for each seat that it has. It is never inlined, so that it slows no other
    /// measure.
    #[inline(never)]
    pub(super) fn family_wins(&self, family: FamilyName) -> Score {
        let has_seat = |seat| (self.end.family_name(seat) == family.0).into();
        self.weighted(|seat| self.wins(seat), has_seat, WIN)
    }

    /// How often each [`super::CardEvent`] happened to a card.
    #[inline(always)]
    pub(super) fn card_events(&self, card: Card) -> [Score; 5] {
        let mut scores = [Score { x: 0, y: 1 }; _];
        for (score, counts) in scores.iter_mut().zip(&self.observed.cards) {
            score.x = counts.of(card).into();
        }
        scores
    }

    /// The wins of the dealt hands that held a card.
    #[inline(always)]
    pub(super) fn card_wins(&self, card: Card) -> Score {
        // An empty seat held no card, so the loop can have a fixed length.
        let (mut won, mut hands) = (0, 0);
        for (held, wins) in self.observed.hands_with.iter().zip(self.wins) {
            won += i64::from(held.of(card)) * i64::from(wins);
            hands += i64::from(held.of(card));
        }
        Score { x: won, y: hands * WIN }
    }

    /// The wealth of each [`super::WealthGroup`] at the end of a year, which counts from 1.
    #[inline(always)]
    pub(super) fn wealth_by_group(&self, year: u8) -> [Score; 3] {
        if year > self.end.year() {
            return [Score::default(); _];
        }
        let wealth = |seat: Seat| self.observed.wealth[usize::from(year) - 1][seat.index()].into();
        let everyone = self.weighted(wealth, |_| 1, 1);
        let winners = self.weighted(wealth, |seat| self.winners.contains(seat).into(), 1);
        [everyone, winners, Score { x: everyone.x - winners.x, y: everyone.y - winners.y }]
    }

    /// The score of a weighted mean of `value` over the seats. `unit` is the amount of `value` that
    /// counts as 1.
    #[inline(always)]
    pub(super) fn weighted(
        &self,
        value: impl Fn(Seat) -> i64,
        weight: impl Fn(Seat) -> i64,
        unit: i64,
    ) -> Score {
        let (mut x, mut y) = (0, 0);
        for seat in self.seats() {
            x += value(seat) * weight(seat);
            y += weight(seat);
        }
        Score { x, y: y * unit }
    }
}
