//! One seat's view of an owned game.

use std::sync::Arc;

use super::game::{Logged, OwnedGame};
use super::known::{Known, PublicYear};
use crate::staged::{self, Draft};
use crate::{CardCounts, Hand, Move, Position, PublicMove, Rules, Seat, View};

/// What one seat sees at one moment, whether or not it is to move. Nothing that it offers depends on
/// a card that is hidden from that seat.
#[derive(Clone)]
pub struct OwnedView {
    game: OwnedGame,
    seat: Seat,
}

impl OwnedView {
    /// The view of `seat`, which is one of the game's.
    pub fn new(game: OwnedGame, seat: Seat) -> Self {
        Self { game, seat }
    }

    /// Whose view this is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The rules in force.
    pub fn rules(&self) -> &Arc<Rules> {
        self.game.rules()
    }

    /// The board and the families.
    pub fn position(&self) -> &Position<'_> {
        self.game.get().position()
    }

    /// The view that a bot decides by, if the seat is to move.
    pub fn deciding(&self) -> Option<View<'_>> {
        let is_to_move =
            self.position().ending().is_none() && self.position().to_move() == self.seat;
        is_to_move.then(|| self.game.get().view())
    }

    fn cards(&self) -> View<'_> {
        staged::cards_of(self.game.get(), self.seat)
    }

    /// As [`View::hand`].
    pub fn hand(&self) -> Hand {
        self.cards().hand()
    }

    /// As [`View::exchanged`].
    pub fn exchanged(&self) -> Hand {
        self.cards().exchanged()
    }

    /// As [`View::discarded`].
    pub fn discarded(&self) -> Hand {
        self.cards().discarded()
    }

    /// As [`View::unseen`].
    pub fn unseen(&self) -> CardCounts {
        self.cards().unseen()
    }

    /// As [`View::harm`].
    pub fn harm(&self, victim: Seat, by: Seat) -> crate::Money {
        self.cards().harm(victim, by)
    }

    /// Appends the seat's [observation](staged::observe), while it has got as far as `draft` with its move.
    pub fn observe(&self, draft: &Draft, rows: &mut Vec<f32>) {
        staged::observe(self.game.get(), self.seat, draft, rows);
    }

    /// Every move of the game as the table saw it, with its year and seat.
    pub fn public_moves(&self) -> impl Iterator<Item = (u8, Seat, PublicMove)> {
        let (position, log) = (self.position(), self.game.log.iter());
        log.map(move |&Logged { year, seat, mv }| (year, seat, position.seen_of(mv)))
    }

    /// All that the seat knows.
    pub fn known(&self) -> Known {
        let year = PublicYear { start: self.position().start_player(), moves: Vec::new() };
        let mut years = vec![year; self.position().year().into()];
        for (year, seat, mv) in self.public_moves() {
            let year = &mut years[usize::from(year) - 1];
            if year.moves.is_empty() {
                year.start = seat;
            }
            year.moves.push((seat, mv));
        }
        let (hand, exchanged, discarded) = (self.hand(), self.exchanged(), self.discarded());
        Known { seat: self.seat, cast: self.position().cast(), years, hand, exchanged, discarded }
    }

    /// The seat's view before each of its investments, from move number `first` of the game on. The
    /// cards that it no longer knows are made up, as in a [redeal](Self::redeal).
    pub fn investments_since(&self, first: usize) -> Vec<Self> {
        let invests = |(seat, mv)| seat == self.seat && matches!(mv, Move::Invest(_));
        if !self.game.moves().skip(first).any(invests) {
            return Vec::new();
        }
        let guess = self.redeal(0);
        let (mut again, mut views) = (guess.rewound(), Vec::new());
        for (number, (seat, mv)) in guess.moves().enumerate() {
            if number >= first && invests((seat, mv)) {
                views.push(Self::new(again.clone(), seat));
            }
            again.play(mv).expect("it was legal the first time");
        }
        views
    }

    /// A game that agrees with all that the seat knows; see [`Known::redeal`].
    pub fn redeal(&self, seed: u64) -> OwnedGame {
        self.known().redeal(self.rules(), seed).expect("the real game agrees with it")
    }
}
