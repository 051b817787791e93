//! What is judged for its chance of winning: a seat, or a named family.

use std::hash::Hash;

use capone_engine::Seat;

use super::result::CellResult;
use crate::measure::{FamilyName, Measure};
use crate::nouns;

/// Something that wins one game in so many players, if the game is fair.
pub trait Contender: Copy + Eq + Hash {
    /// What a sentence calls any of them.
    const NOUN: &'static str;

    /// Those that a cell has measured.
    fn all(played: &CellResult<'_>) -> Vec<Self>;

    /// The measure of its share of the finished games in which it plays.
    fn share(self) -> Measure;

    /// Its name in a table: `seat 3`, `Rossi`.
    fn label(self) -> String;

    /// Its name in a sentence: `seat 3`, `the Rossi family`.
    fn in_words(self) -> String;
}

impl Contender for Seat {
    const NOUN: &'static str = "seat";

    fn all(played: &CellResult<'_>) -> Vec<Self> {
        played.players().seats().collect()
    }

    fn share(self) -> Measure {
        Measure::SeatShare(self)
    }

    fn label(self) -> String {
        format!("seat {self}")
    }

    fn in_words(self) -> String {
        self.label()
    }
}

impl Contender for FamilyName {
    const NOUN: &'static str = "family";

    fn all(played: &CellResult<'_>) -> Vec<Self> {
        played.tally.families().collect()
    }

    fn share(self) -> Measure {
        Measure::FamilyShare(self)
    }

    fn label(self) -> String {
        nouns::surname(self.0)
    }

    fn in_words(self) -> String {
        nouns::family(self.0)
    }
}
