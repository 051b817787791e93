//! The order of play within a year, and who opens the next.

use std::cmp::Reverse;

use super::Position;
use crate::order::Order;
use crate::{Phase, Seat, StartPlayer, TurnOrder};

impl Position<'_> {
    /// This year's order: the start player, then the others. In [`Phase::Deal`] it is the coming
    /// year's. The seats exchange, pay bail, rehire and invest in this order; [`Self::turns`] says
    /// who plays each card.
    ///
    /// ```
    /// use capone_engine::{Deal, Game, PlayerCount, Rules, Seat};
    ///
    /// let rules = Rules::with(PlayerCount::THREE, &[("setup.turn_order", "snake")])?;
    /// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
    /// assert!(game.position().order().map(Seat::number).eq([1, 2, 3]));
    /// assert!(game.position().turns().map(Seat::number).take(6).eq([1, 2, 3, 3, 2, 1]));
    /// # Ok::<(), capone_engine::RulesError>(())
    /// ```
    #[inline]
    pub fn order(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        let order = self.order;
        (0..self.rules.players().into()).map(move |place| order.seat(place))
    }

    /// A seat's place in [`Self::order`], from 0.
    #[inline]
    pub fn place_of(&self, seat: Seat) -> usize {
        self.order().position(|other| other == seat).unwrap_or_default()
    }

    /// Who plays each of the [`Self::turns_left`], the present turn first.
    #[inline]
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (1..=self.turns_left()).rev().map(|left| self.seat_with_turns_left(left))
    }

    /// In [`Phase::Play`], who plays the turn after this one; after the last, the start player.
    #[doc(hidden)]
    #[inline(always)]
    pub fn next_to_play(&self) -> Seat {
        self.next_to_play
    }

    /// Who plays this year's very last card.
    #[inline]
    pub fn last_to_play(&self) -> Seat {
        self.seat_with_turns_left(1)
    }

    /// Who plays a card when so many are still to be played, that one included. For 0 it is the
    /// start player.
    #[doc(hidden)]
    #[inline(always)]
    pub fn seat_with_turns_left(&self, left: u8) -> Seat {
        self.order.seat(self.rules.place_with_turns_left(left))
    }

    /// Begins a phase in which each seat decides once.
    #[inline(always)]
    pub(super) fn begin_round(&mut self, phase: Phase) {
        self.phase = phase;
        self.to_move = self.start_player();
        self.left = self.rules.players().into();
    }

    /// Gives the move to the next seat of such a round, and says whether the round goes on.
    #[inline(always)]
    pub(super) fn pass_on(&mut self) -> bool {
        self.left -= 1;
        self.to_move = self.order.seat(u8::from(self.rules.players()) - self.left);
        self.left > 0
    }

    /// Between two years, fixes the coming year's order.
    #[inline]
    pub(crate) fn open_with(&mut self, start: Seat) {
        self.to_move = start;
        self.order = match self.rules.turn_order() {
            TurnOrder::Clockwise | TurnOrder::Snake | TurnOrder::Shifting => {
                self.rules.clockwise_from(start)
            }
            turn_order => self.reordered(start, turn_order),
        };
    }

    #[inline(never)]
    fn reordered(&self, start: Seat, turn_order: TurnOrder) -> Order {
        let players = self.rules.players();
        let mut others = [start; 5];
        others.iter_mut().zip(players.rivals_of(start)).for_each(|(slot, seat)| *slot = seat);
        let others = &mut others[..players.get() - 1];
        let clockwise = |seat: Seat| (seat.index() + players.get() - start.index()) % players.get();
        let even_year_comes = self.year % 2 == 1;
        match turn_order {
            TurnOrder::Alternating if even_year_comes => others.reverse(),
            TurnOrder::RichestFirst => {
                others.sort_unstable_by_key(|&seat| (Reverse(self.wealth(seat)), clockwise(seat)));
            }
            TurnOrder::PoorestFirst => {
                others.sort_unstable_by_key(|&seat| (self.wealth(seat), clockwise(seat)));
            }
            _ => {}
        }
        Order::new(start, others.iter().copied())
    }

    /// Whether the coming year's start player is still to be drawn by lot.
    #[inline]
    pub(crate) fn awaits_lot(&self) -> bool {
        self.rules.start_player() == StartPlayer::Random && self.year > 0
    }

    /// Who opens the coming year. Under a start by lot, the next seat stands in until the draw.
    pub(super) fn next_start_player(&self) -> Seat {
        let players = self.rules.players();
        let next = self.start_player().next(players);
        // `min_by_key` keeps the first among equals.
        let round = players.round_from(next);
        let chosen = match self.rules.start_player() {
            StartPlayer::Rotate | StartPlayer::Random => None,
            StartPlayer::Fixed => Some(Seat::ALL[0]),
            StartPlayer::Leader => round.min_by_key(|&seat| Reverse(self.wealth(seat))),
            StartPlayer::Trailer => round.min_by_key(|&seat| self.wealth(seat)),
        };
        chosen.unwrap_or(next)
    }
}
