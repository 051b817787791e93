//! What a story calls the players.

use capone_engine::Seat;
use capone_engine::record::Record;

use crate::words::{self, capitalised, printable};

/// The players' names. By default each goes by its seat, as `seat 2`.
#[derive(Clone, Debug, Default)]
pub struct Names {
    by_seat: [Option<String>; 6],
    /// The seat that the story is told to.
    you: Option<Seat>,
}

impl Names {
    /// The names by which people knew the seats, if people played the game.
    pub fn of(record: &Record) -> Self {
        let name = |seat: Seat| record.sitting.as_ref()?.seats.get(seat.index())?.name.as_deref();
        Self { by_seat: Seat::ALL.map(|seat| name(seat).map(printable)), you: None }
    }

    /// The same, with one seat called `you`.
    #[must_use]
    pub fn told_to(self, you: Option<Seat>) -> Self {
        Self { you, ..self }
    }

    /// The seat's own name, if it has one.
    pub fn given(&self, seat: Seat) -> Option<&str> {
        self.by_seat[seat.index()].as_deref()
    }

    /// `seat 2`, `Ben` or `you`.
    pub fn called(&self, seat: Seat) -> String {
        match self.given(seat) {
            _ if self.you == Some(seat) => "you".to_owned(),
            Some(name) => name.to_owned(),
            None => format!("seat {seat}"),
        }
    }

    /// `seat 2's`, `Ben's` or `your`.
    pub fn possessive(&self, seat: Seat) -> String {
        if self.you == Some(seat) { "your".to_owned() } else { self.called(seat) + "'s" }
    }

    /// `seat 2 keeps`, or `you keep`.
    pub fn with_verb(&self, seat: Seat, verb: &str) -> String {
        let ending = if self.you == Some(seat) { "" } else { "s" };
        format!("{} {verb}{ending}", self.called(seat))
    }

    /// The same at the start of a sentence.
    pub fn does(&self, seat: Seat, verb: &str) -> String {
        capitalised(&self.with_verb(seat, verb))
    }

    /// Two or more players: `seats 1 and 3`, or `Ada and you`.
    pub fn list(&self, seats: impl IntoIterator<Item = Seat>) -> String {
        match self.by_seat.iter().any(Option::is_some) {
            true => words::list(seats.into_iter().map(|seat| self.called(seat))),
            false => format!("seats {}", words::list(seats)),
        }
    }
}
