//! The course of a game: who stood where in each year's order, and what was done in each round of
//! cards. Only a cell of [`Detail::Course`](crate::cell::Detail::Course) pays for watching it.

use std::fmt;

use capone_engine::{Hand, Mechanism, PlayerCount};

use super::course_observer::{RoundRecord, TurnKind};
use super::game::FinishedGame;
use super::observer::YEARS_FOLLOWED;
use super::score::{Score, Unit, WIN};

/// A year of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Year {
    /// Counted from 1.
    Number(u8),
    /// The year in which the game ended, whichever that was.
    Last,
}

impl Year {
    /// Every year that is measured.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=YEARS_FOLLOWED as u8).map(Self::Number).chain([Self::Last])
    }
}

impl fmt::Display for Year {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Last => f.write_str("last"),
        }
    }
}

/// A measure of the course of a game. Places in the order and rounds of cards count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CourseMeasure {
    /// Among the games that reach a year, the share won by the family at this place in its order.
    PlaceWins(Year, u8),
    /// All that the family at this place is paid in that year, except for selling levels.
    PlaceIncome(Year, u8),
    /// The share of a round's turns that are of this kind.
    Turns(u8, TurnKind),
    /// The value of a stake in this round.
    Stake(u8),
    /// How often one player uses a mechanism in a game.
    Uses(Mechanism),
}

impl CourseMeasure {
    /// The rounds of cards that any rules can have.
    pub const ROUNDS: std::ops::RangeInclusive<u8> = 1..=Hand::CAPACITY as u8;

    pub(super) fn all(players: PlayerCount) -> Vec<Self> {
        let mut all = Vec::new();
        for year in Year::all() {
            for place in 1..=players.into() {
                all.extend([Self::PlaceWins(year, place), Self::PlaceIncome(year, place)]);
            }
        }
        for round in Self::ROUNDS {
            all.extend(TurnKind::ALL.map(|(kind, _)| Self::Turns(round, kind)));
            all.push(Self::Stake(round));
        }
        all.extend(Mechanism::ALL.map(Self::Uses));
        all
    }

    pub(super) fn unit(self) -> Unit {
        match self {
            Self::PlaceWins(..) | Self::Turns(..) => Unit::Rate,
            Self::PlaceIncome(..) | Self::Stake(_) => Unit::Dollars,
            Self::Uses(_) => Unit::Plain,
        }
    }

    /// What one game adds to it. It is never inlined, so that it slows no other measure.
    #[inline(never)]
    pub(super) fn score(self, game: &FinishedGame<'_>) -> Score {
        let Some(course) = game.course else { return Score::default() };
        let at_place = |year: Year, place: u8| {
            let record = match year {
                Year::Number(number) => course.years[usize::from(number) - 1],
                Year::Last => course.this_year,
            }?;
            let seat = record.order[usize::from(place) - 1];
            Some((game.wins(seat), record.income[seat.index()]))
        };
        let in_round = |round: u8| &course.rounds[usize::from(round) - 1];
        match self {
            Self::PlaceWins(year, place) => {
                at_place(year, place).map_or_else(Score::default, |(x, _)| Score { x, y: WIN })
            }
            Self::PlaceIncome(year, place) => {
                at_place(year, place).map_or_else(Score::default, |(_, x)| Score { x, y: 1 })
            }
            Self::Turns(round, kind) => {
                let turns = in_round(round).turns;
                Score { x: turns[kind as usize], y: turns.iter().sum() }
            }
            Self::Stake(round) => {
                let RoundRecord { turns, staked } = *in_round(round);
                Score { x: staked, y: turns[TurnKind::Stake as usize] }
            }
            Self::Uses(mechanism) => Score { x: course.uses[mechanism.index()], y: game.players() },
        }
    }
}

/// The name under which it is stored.
impl fmt::Display for CourseMeasure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PlaceWins(year, place) => write!(f, "year_{year}_position_{place}_win_rate"),
            Self::PlaceIncome(year, place) => write!(f, "year_{year}_position_{place}_income"),
            Self::Turns(round, kind) => {
                write!(f, "round_{round}_{}_share", TurnKind::ALL[kind as usize].1)
            }
            Self::Stake(round) => write!(f, "round_{round}_mean_stake"),
            Self::Uses(mechanism) => write!(f, "uses_of_{mechanism}"),
        }
    }
}
