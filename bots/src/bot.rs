//! The trait that every player implements.

use capone_engine::{Move, Position, Rules, Seat, View};

use crate::Context;
use crate::reflex::Shortcut;

/// A player.
///
/// One instance holds one seat at a time and plays many games, under any rules. For a run to be
/// reproducible, a move may depend only on the game in hand and on its [`Context`], never on
/// earlier games.
pub trait Bot: Send {
    /// Chooses a legal move for the seat of `view`. An error or an illegal move stops the run.
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError>;

    #[doc(hidden)]
    fn shortcut(&self) -> Option<Shortcut> {
        None
    }

    /// Called before a game's first move.
    fn start_game(
        &mut self,
        _rules: &Rules,
        _seat: Seat,
        _context: &mut Context<'_>,
    ) -> Result<(), BotError> {
        Ok(())
    }

    /// Called with the last position of a game that was played to its end.
    fn end_game(
        &mut self,
        _end: &Position<'_>,
        _context: &mut Context<'_>,
    ) -> Result<(), BotError> {
        Ok(())
    }
}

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

    /// The bot gives up because [`Context::is_cancelled`]. Its game is dropped, and is no failure.
    pub fn cancelled() -> Self {
        Self(Box::new(Cause::Cancelled))
    }

    /// A built-in bot was called without the data that its factory prepares.
    #[cold]
    pub(crate) fn unprepared() -> Self {
        Self::new("its context lacks what its factory prepares for the rules")
    }

    /// Whether this is [`Self::cancelled`].
    pub fn is_cancelled(&self) -> bool {
        *self.0 == Cause::Cancelled
    }
}
