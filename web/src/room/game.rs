//! One game and all that can happen to it. Nothing here touches a file or a thread.

use capone_engine::owned::OwnedGame;
use capone_engine::record::{MoveTime, Mover, Record, Sitting};
use capone_engine::{Move, Phase, Position, Seat, View};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::roster::Rival;
use crate::refusal::{Refusal, Result};

/// Names one decision of a game. A request about any but the open one is [stale](Refusal::Stale).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    moves: usize,
    takebacks: u32,
}

/// A game that is over, or waits for a decision that has a choice.
#[derive(Clone)]
pub(crate) struct Game {
    /// It always has a sitting.
    record: Record,
    play: OwnedGame,
}

impl Game {
    /// The game at its first decision. `heading` is its record without any year.
    pub(super) fn begin(heading: Record, play: OwnedGame) -> Self {
        let mut game = Self { record: heading, play };
        game.go_on();
        game
    }

    /// The game where a record stops.
    pub(super) fn resume(record: Record) -> Result<Self> {
        let Some(sitting) = &record.sitting else {
            return Err(Refusal::bad_input("it was not played at this table"));
        };
        let mut specs = sitting.seats.iter().filter_map(|it| it.bot.as_deref());
        if !specs.all(|spec| Rival::with_spec(spec).is_some()) {
            return Err(Refusal::bad_input("it has a bot that this table does not offer"));
        } else if sitting.seats.iter().any(|it| !it.person && it.bot.is_none()) {
            return Err(Refusal::bad_input("it has a seat that nobody plays"));
        }
        let play = OwnedGame::from_record(&record, None).map_err(Refusal::bad_input)?;
        Ok(Self { record, play })
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn sitting(&self) -> &Sitting {
        self.record.sitting.as_ref().expect("a game has a sitting")
    }

    fn sitting_mut(&mut self) -> &mut Sitting {
        self.record.sitting.as_mut().expect("a game has a sitting")
    }

    pub(crate) fn position(&self) -> &Position<'_> {
        self.play.get().position()
    }

    /// What the seat to move knows.
    pub(crate) fn view(&self) -> View<'_> {
        self.play.get().view()
    }

    /// The game before its first move, and all its moves with their makers.
    pub(super) fn history(&self) -> (OwnedGame, impl Iterator<Item = (Seat, Move)>) {
        (self.play.rewound(), self.play.moves())
    }

    pub(crate) fn turn(&self) -> Turn {
        Turn { moves: self.sitting().times.len(), takebacks: self.sitting().takebacks }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.position().ending().is_some() || self.sitting().called_off
    }

    /// What the table calls a seat.
    pub(crate) fn name(&self, seat: Seat) -> String {
        let given = self.sitting().seats[seat.index()].name.clone();
        given.unwrap_or_else(|| format!("Seat {seat}"))
    }

    /// The bot that plays a seat now, if one does.
    pub(crate) fn bot_in(&self, seat: Seat) -> Option<&'static Rival> {
        Rival::with_spec(self.sitting().seats[seat.index()].bot.as_deref()?)
    }

    /// The bot that the game waits for.
    pub(super) fn due_bot(&self) -> Option<&'static Rival> {
        self.bot_in(self.position().to_move()).filter(|_| !self.is_over())
    }

    /// The seat of the person whom the game waits for.
    pub(crate) fn due_person(&self) -> Option<Seat> {
        let seat = self.position().to_move();
        (!self.is_over() && self.bot_in(seat).is_none()).then_some(seat)
    }

    /// Whether a seat's person has made a move of their own.
    pub(crate) fn has_moved(&self, seat: Seat) -> bool {
        self.last_move_by_a_person(|mover| mover == seat).is_some()
    }

    fn last_move_by_a_person(&self, is_meant: impl Fn(Seat) -> bool) -> Option<usize> {
        let moves = self.play.moves().zip(&self.sitting().times).enumerate();
        let own = moves.filter(|(_, ((seat, _), time))| {
            is_meant(*seat) && matches!(time.by, Mover::Person { .. })
        });
        own.map(|(number, _)| number).last()
    }

    pub(crate) fn check_turn(&self, turn: Turn) -> Result<()> {
        if turn == self.turn() && !self.is_over() { Ok(()) } else { Err(Refusal::Stale) }
    }

    /// Makes a move, and then all that leave no choice.
    pub(crate) fn make(&mut self, mv: Move, by: Mover) -> Result<()> {
        self.play.play(mv).map_err(|why| Refusal::BadInput(why.explain(self.play.rules())))?;
        self.note_time(by);
        self.go_on();
        Ok(())
    }

    fn go_on(&mut self) {
        while let Some(only) = self.forced_move() {
            self.play.play(only).expect("it is one of the legal moves");
            self.note_time(Mover::Forced);
        }
        let Record { families, years, winners, abandoned, .. } = self.play.record("");
        self.record = Record { families, years, winners, abandoned, ..self.record.clone() };
    }

    /// No card is played for anybody, since the speed of it would show that the card had no use.
    fn forced_move(&self) -> Option<Move> {
        if self.is_over() || self.position().phase() == Phase::Play {
            return None;
        }
        match self.view().legal_moves()[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn note_time(&mut self, by: Mover) {
        let began = self.sitting().began.parse().unwrap_or_else(|_| Timestamp::now());
        let since = Timestamp::now().as_millisecond() - began.as_millisecond();
        self.sitting_mut().times.push(MoveTime { by, at_ms: since.max(0).unsigned_abs() });
    }

    /// Marks the game as one with a hint.
    pub(crate) fn note_hint(&mut self) -> Result<()> {
        if !self.sitting().help_allowed {
            return Err(Refusal::Forbidden("The host has not allowed hints in this game."));
        }
        self.sitting_mut().hints += 1;
        Ok(())
    }

    /// The moves that would be left if the only person took theirs back, if they may.
    pub(crate) fn moves_after_a_takeback(&self) -> Option<usize> {
        let (sitting, is_open) = (self.sitting(), self.due_person().is_some());
        let is_allowed = sitting.help_allowed && sitting.people().count() == 1 && is_open;
        self.last_move_by_a_person(|_| is_allowed)
    }

    /// Goes back to the only person's last decision.
    pub(crate) fn take_back(&mut self) -> Result<()> {
        let kept = self.moves_after_a_takeback().ok_or(Refusal::Forbidden(
            "A move can be taken back only against bots, and if the host has allowed help.",
        ))?;
        let (mut play, moves) = self.history();
        moves.take(kept).for_each(|(_, mv)| play.play(mv).expect("it was legal the first time"));
        self.play = play;
        self.sitting_mut().times.truncate(kept);
        self.sitting_mut().takebacks += 1;
        self.go_on();
        Ok(())
    }

    /// Notes how much fun a seat's person had.
    pub(crate) fn rate(&mut self, seat: Seat, fun: u8) -> Result<()> {
        if !self.is_over() || !Sitting::FUN.contains(&fun) {
            return Err(Refusal::bad_input("A game is rated when it is over, from 1 to 5."));
        }
        self.sitting_mut().seats[seat.index()].fun = Some(fun);
        Ok(())
    }

    /// Has a bot stand in for a seat's person or, without one, gives the seat back.
    pub(crate) fn hand_over(&mut self, seat: Seat, to: Option<&Rival>) -> Result<()> {
        if self.is_over() {
            return Err(Refusal::Stale);
        }
        let sitter = self.sitting_mut().seats.get_mut(seat.index()).filter(|it| it.person);
        let sitter = sitter.ok_or_else(|| Refusal::bad_input("That seat is no person's."))?;
        sitter.bot = to.map(|rival| rival.spec.to_owned());
        Ok(())
    }

    /// Ends the game early, for good.
    pub(crate) fn call_off(&mut self) {
        self.sitting_mut().called_off = self.position().ending().is_none();
    }
}
