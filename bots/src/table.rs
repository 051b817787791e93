//! The game loop: it asks the bots at a table for their moves, and reports events to an observer.

use capone_engine::{Deal, Game, Illegal, Move, Observer, Position, Rules, Seat, Shuffled};

use crate::reflex::{Contexts, Shortcut};
use crate::{Alternative, Bot, BotError, Cancel, Context, Prepared};

/// A bot in its seat.
pub struct Player<'a> {
    /// The instance.
    pub bot: &'a mut dyn Bot,
    /// What its factory prepared for the rules in force.
    pub prepared: &'a Prepared,
    /// Its `seed` parameter.
    pub salt: u64,
}

/// What a game is played with, beside its players.
#[derive(Clone, Copy)]
pub struct Table<'a, 'r> {
    /// The rules in force.
    pub rules: &'r Rules,
    /// The game's chance.
    pub deal: Deal,
    /// Ends the game early, and asks slow bots to give up.
    pub cancel: &'a Cancel,
    /// Takes the alternatives to each move, before the observer sees the move.
    pub explanations: Option<&'a dyn Fn(Alternative)>,
}

/// A game played to its end.
#[derive(Clone, Copy, Debug)]
pub struct Played<'r> {
    /// The last position.
    pub end: Position<'r>,
    /// The moves that all bots made.
    pub decisions: u32,
}

/// A game that a bot could not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("seat {seat}, year {year}: {cause}")]
pub struct Failure {
    /// The bot's seat.
    pub seat: Seat,
    /// The year of the game.
    pub year: u8,
    /// What went wrong.
    pub cause: BotError,
}

impl<'r> Table<'_, 'r> {
    /// Plays one game with `players`, which are by seat. It allocates nothing.
    ///
    /// # Panics
    /// If there are fewer players than seats.
    pub fn play<'p, O: Observer>(
        self,
        players: impl IntoIterator<Item = Player<'p>>,
        observer: &mut O,
    ) -> Result<Played<'r>, Failure> {
        let Self { rules, deal, cancel, explanations } = self;
        let mut bots: [Option<&mut dyn Bot>; 6] = Default::default();
        let mut contexts = Contexts::default();
        let mut shortcut = None;
        for (seat, Player { bot, prepared, salt }) in rules.players().seats().zip(players) {
            let context = Context::new(deal.seat(seat, salt), prepared, cancel);
            let context = contexts[seat.index()].insert(context.explaining(explanations));
            let fail = |cause| Failure { seat, year: 1, cause };
            bot.start_game(rules, seat, context).map_err(fail)?;
            shortcut = bot.shortcut().filter(|&own| seat.index() == 0 || shortcut == Some(own));
            bots[seat.index()] = Some(bot);
        }
        let mut game = Game::undealt(rules, Shuffled::new(deal));
        game.deal(observer);
        let played = match shortcut.filter(|_| Shortcut::suits(rules)) {
            Some(shortcut) if O::BLIND && explanations.is_none() && !cancel.is_cancelled() => {
                (shortcut.play_out)(&mut game, &mut contexts)
            }
            _ => play_out(&mut game, &mut bots, &mut contexts, observer),
        };
        let end = game.position();
        let fail = |seat, cause| Failure { seat, year: end.year(), cause };
        let decisions = played.map_err(|cause| fail(end.to_move(), cause))?;
        let seated = bots.iter_mut().flatten().zip(contexts.iter_mut().flatten());
        for (seat, (bot, context)) in Seat::ALL.into_iter().zip(seated) {
            bot.end_game(end, context).map_err(|cause| fail(seat, cause))?;
        }
        Ok(Played { end: *end, decisions })
    }
}

/// Gives the number of decisions. After an error, the seat at fault is still to move.
fn play_out(
    game: &mut Game<'_>,
    bots: &mut [Option<&mut dyn Bot>; 6],
    contexts: &mut Contexts<'_>,
    observer: &mut impl Observer,
) -> Result<u32, BotError> {
    let mut decisions = 0;
    while game.ending().is_none() {
        let seat = game.position().to_move().index();
        let seated = bots[seat].as_mut().zip(contexts[seat].as_mut());
        let (bot, context) = seated.expect("every seat has a player");
        if context.is_cancelled() {
            return Err(BotError::cancelled());
        }
        let mv = bot.choose(&game.view(), context)?;
        game.play_observed(mv, observer).map_err(|why| illegal(mv, why))?;
        decisions += 1;
    }
    Ok(decisions)
}

#[cold]
pub(crate) fn illegal(mv: Move, why: Illegal) -> BotError {
    BotError::new(format!("it chose an illegal move, {mv:?}: {why}"))
}
