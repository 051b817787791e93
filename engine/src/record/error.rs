//! Why a record is not a game of Capone, and why a written move is no move.

use super::FORMAT;
use crate::{CastError, Illegal, PlayerCount, Rules, RulesError, Seat, UnknownName};

/// Where and why a record is not a game of Capone. Years and moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum RecordError {
    /// It holds the JSON reader's message.
    #[error("not a game record: {0}")]
    Unreadable(String),
    #[error("not a game record: it needs a `format` that is a whole number, as {FORMAT}")]
    NoFormat,
    #[error("not a game record: there is no format 0; `format` starts at 1")]
    FormatZero,
    #[error("the record has format {0}, and this capone reads up to {FORMAT}; upgrade it")]
    LaterFormat(u64),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("`bots` must name one for each seat")]
    Bots,
    #[error(
        "`sitting` must have an entry for each seat, a time for each move, and `fun` from 1 to 5"
    )]
    Sitting,
    #[error(transparent)]
    Cast(#[from] CastError),
    #[error("the record has no year")]
    NoYear,
    #[error("year {year}: {error}")]
    Deal { year: usize, error: DealError },
    #[error("year {year}, move {number}: that year is already over")]
    YearOver { year: usize, number: usize },
    #[error("year {year}, move {number}: it is the turn of seat {due}, not {seat}")]
    OutOfTurn { year: usize, number: usize, due: Seat, seat: Seat },
    #[error("year {year}, move {number}: {error}")]
    Move { year: usize, number: usize, error: MoveError },
    #[error("year {0} lacks moves")]
    LacksMoves(usize),
    #[error("year {0}: the standings are not those that the moves lead to")]
    Standings(usize),
    #[error("the record stops before the game ends")]
    StopsEarly,
    #[error("the winners are not those that the moves lead to")]
    Winners,
}

/// Why a year's start player or cards cannot have come about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum DealError {
    #[error("a year has `start` if, and only if, `setup.start_player` is random")]
    Start,
    #[error("there is no seat {0}")]
    NoSuchSeat(Seat),
    #[error("seat 1 must open the first year")]
    FirstStart,
    #[error("there must be {players} hands of {size} cards")]
    Hands { players: PlayerCount, size: u8 },
    #[error("seat {0} must draw as many as it gives")]
    Draws(Seat),
    #[error(transparent)]
    UnknownCard(#[from] UnknownName),
    #[error("more {0} cards appear than the deck has")]
    TooMany(&'static str),
}

/// Why a written move cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum MoveError {
    #[error(transparent)]
    UnknownCard(#[from] UnknownName),
    #[error("the hand holds too few {0} cards")]
    TooFew(&'static str),
    /// `card` is the rules' name for the card that `why` is about, if there is one.
    #[error("{}", .why.naming(*.card))]
    Illegal { why: Illegal, card: Option<&'static str> },
}

impl MoveError {
    pub(crate) fn illegal(why: Illegal, rules: &Rules) -> Self {
        Self::Illegal { why, card: why.card_name(rules) }
    }
}
