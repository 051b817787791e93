//! What a record adds if people played the game: who sat where, their times, and their ratings.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// One game as people sat through it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitting {
    /// When the first cards were dealt, in RFC 3339.
    pub began: String,
    /// By seat.
    pub seats: Vec<Sitter>,
    /// Whether the people share one screen.
    pub one_screen: bool,
    /// Whether they may ask for hints, and take moves back.
    pub help_allowed: bool,
    /// The hints that were given.
    pub hints: u32,
    /// The moves that were taken back.
    pub takebacks: u32,
    /// Whether the host has ended the game early.
    pub called_off: bool,
    /// An entry for each move of the record, in order.
    pub times: Vec<MoveTime>,
}

/// Whoever sits in one seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitter {
    /// What the table calls the seat. Without a name it goes by its number.
    pub name: Option<String>,
    /// Whether the seat is a person's.
    pub person: bool,
    /// The spec of the bot that plays the seat, or that stands in for its person.
    pub bot: Option<String>,
    /// How much fun the person had, from 1 to 5.
    pub fun: Option<u8>,
}

/// Who made a move, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveTime {
    /// Who made it.
    #[serde(flatten)]
    pub by: Mover,
    /// The milliseconds since the game began.
    pub at_ms: u64,
}

/// Who made a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum Mover {
    /// The seat's person.
    Person {
        /// The milliseconds from seeing the decision to making it.
        took_ms: u64,
    },
    /// A bot.
    Bot,
    /// Nobody had to, since the rules left no choice.
    Forced,
}

impl Sitting {
    /// The ratings that a person can give.
    pub const FUN: std::ops::RangeInclusive<u8> = 1..=5;

    /// A sitting before its first move, without help.
    pub fn new(began: String, seats: Vec<Sitter>) -> Self {
        Self {
            began,
            seats,
            one_screen: false,
            help_allowed: false,
            hints: 0,
            takebacks: 0,
            called_off: false,
            times: Vec::new(),
        }
    }

    /// The seats that are people's.
    pub fn people(&self) -> impl Iterator<Item = Seat> + Clone {
        Seat::ALL.into_iter().zip(&self.seats).filter(|(_, it)| it.person).map(|(seat, _)| seat)
    }

    /// Whether anybody had help, which makes the game no playtest.
    pub fn had_help(&self) -> bool {
        self.hints > 0 || self.takebacks > 0
    }

    /// Whether it can belong to a game with so many seats and moves.
    pub(super) fn fits(&self, seats: usize, moves: usize) -> bool {
        let mut ratings = self.seats.iter().filter_map(|it| it.fun);
        self.seats.len() == seats
            && self.times.len() == moves
            && ratings.all(|fun| Self::FUN.contains(&fun))
    }
}
