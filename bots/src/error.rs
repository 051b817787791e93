//! Why a bot has no move, or cannot be made.

use capone_engine::{Illegal, Move};
use serde::{Deserialize, Serialize};

/// Why a bot has no move, or cannot be made.
// A thin box keeps the result of every decision small.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct BotError(Box<Cause>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("it was asked to stop")]
    Cancelled,
    #[error("{0}")]
    NotItsFault(String),
    #[error("{1}")]
    Fault(FaultKind, String),
}

/// What a bot did wrong.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// It ended, raised an error, or could not be started.
    Crash,
    /// It took longer than its time limit.
    Timeout,
    /// What it sent was no answer, as after a stray `print`.
    BadAnswer,
    /// It chose a move that the rules forbid.
    IllegalMove,
    /// Its files were changed during the run.
    Edited,
}

impl FaultKind {
    /// Its name in `faults.csv`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::BadAnswer => "bad_answer",
            Self::IllegalMove => "illegal_move",
            Self::Edited => "edited",
        }
    }
}

impl BotError {
    /// A failure, with a message for the user.
    pub fn new(message: impl std::fmt::Display) -> Self {
        Self::of_kind(FaultKind::Crash, message)
    }

    /// A fault of this kind.
    #[doc(hidden)]
    pub fn of_kind(kind: FaultKind, message: impl std::fmt::Display) -> Self {
        Self(Box::new(Cause::Fault(kind, message.to_string())))
    }

    /// A failure of the machine, for which no bot may lose a game.
    #[doc(hidden)]
    pub fn not_its_fault(message: impl std::fmt::Display) -> Self {
        Self(Box::new(Cause::NotItsFault(message.to_string())))
    }

    /// The bot gives up because [`Context::is_cancelled`](crate::Context::is_cancelled). Its game
    /// is dropped, and is no failure.
    pub fn cancelled() -> Self {
        Self(Box::new(Cause::Cancelled))
    }

    /// A built-in bot was called without the data that its factory prepares.
    #[cold]
    pub(crate) fn unprepared() -> Self {
        Self::new("its context lacks what its factory prepares for the rules")
    }

    /// The engine refused the bot's move.
    #[doc(hidden)]
    #[cold]
    pub fn illegal(mv: Move, why: Illegal) -> Self {
        Self::of_kind(FaultKind::IllegalMove, format!("it chose an illegal move, {mv:?}: {why}"))
    }

    /// What the bot did wrong, if it is to blame.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<FaultKind> {
        if let Cause::Fault(kind, _) = *self.0 { Some(kind) } else { None }
    }

    /// Whether this is [`Self::cancelled`].
    pub fn is_cancelled(&self) -> bool {
        *self.0 == Cause::Cancelled
    }
}
