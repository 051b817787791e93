//! Why a bot has no move, or cannot be made.

use capone_engine::{Illegal, Move};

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
    Failed(String),
}

impl BotError {
    /// A failure, with a message for the user.
    pub fn new(message: impl std::fmt::Display) -> Self {
        Self(Box::new(Cause::Failed(message.to_string())))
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
        Self::new(format!("it chose an illegal move, {mv:?}: {why}"))
    }

    /// Whether this is [`Self::cancelled`].
    pub fn is_cancelled(&self) -> bool {
        *self.0 == Cause::Cancelled
    }
}
