//! The trait that every player implements.

use std::any::Any;
use std::time::Duration;

use capone_engine::{Move, Position, Rules, Seat, View};

use crate::reflex::Reflex;
use crate::{BotError, Context};

/// A player.
///
/// One instance holds one seat at a time and plays many games, under any rules. For a run to be
/// reproducible, a move may depend only on the game in hand and on its [`Context`], never on
/// earlier games.
///
/// ```
/// use capone_bots::{Bot, BotError, Cancel, Context, Prepared};
/// use capone_engine::{Deal, Game, Move, PlayerCount, Rules, Stream, View};
///
/// /// Plays any legal move, each equally often.
/// struct Anything;
///
/// impl Bot for Anything {
///     fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
///         let moves = view.legal_moves();
///         Ok(moves[context.stream().below(moves.len() as u32) as usize])
///     }
/// }
///
/// let rules = Rules::standard(PlayerCount::FOUR);
/// let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// let (prepared, cancel) = (Prepared::default(), Cancel::default());
/// let mut context = Context::new(Stream::new(1), &prepared, &cancel);
/// while game.position().year() == 1 {
///     game.play(Anything.choose(&game.view(), &mut context)?)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Bot: Send {
    /// Chooses a legal move for the seat of `view`. An error or an illegal move stops the run.
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError>;

    /// Which of the quick built-in bots it is, which the game loop calls directly.
    #[doc(hidden)]
    fn reflex(&self) -> Option<Reflex> {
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

    /// Offers a bot that takes over a seat in the middle of a game a memory of it. A bot ignores a
    /// memory of a type that it does not keep.
    #[doc(hidden)]
    fn catch_up(&mut self, _memory: &dyn Any) {}

    /// How much of the latest [`Self::choose`] went into starting a program, which is no thinking.
    #[doc(hidden)]
    fn startup_time(&self) -> Duration {
        Duration::ZERO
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
