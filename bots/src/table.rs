//! The one game loop: bots at a table, before an observer.

use capone_engine::{Deal, Game, Illegal, Move, Observer, Position, Rules, Seat, Shuffled};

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
        let mut seated: [Option<(&mut dyn Bot, Context<'_>)>; 6] = Default::default();
        for (seat, Player { bot, prepared, salt }) in rules.players().seats().zip(players) {
            let context = Context::new(deal.seat(seat, salt), prepared, cancel);
            let mut context = context.explaining(explanations);
            bot.start_game(rules, seat, &mut context).map_err(|cause| Failure {
                seat,
                year: 1,
                cause,
            })?;
            seated[seat.index()] = Some((bot, context));
        }
        let mut game = Game::observed(rules, Shuffled::new(rules, deal), observer);
        let mut decisions = 0;
        while game.ending().is_none() {
            let seat = game.position().to_move();
            let (bot, context) = seated[seat.index()].as_mut().expect("every seat has a player");
            let moved = if cancel.is_cancelled() {
                Err(BotError::cancelled())
            } else if const { O::BLIND } {
                bot.move_unobserved(&mut game, context)
            } else {
                let mv = bot.choose(&game.view(), context);
                mv.and_then(|mv| game.play_observed(mv, observer).map_err(|why| illegal(mv, why)))
            };
            moved.map_err(|cause| Failure { seat, year: game.position().year(), cause })?;
            decisions += 1;
        }
        let end = *game.position();
        for (seat, (bot, context)) in Seat::ALL.into_iter().zip(seated.iter_mut().flatten()) {
            bot.end_game(&end, context).map_err(|cause| Failure {
                seat,
                year: end.year(),
                cause,
            })?;
        }
        Ok(Played { end, decisions })
    }
}

pub(crate) mod sealed {
    use super::{Bot, BotError, Context, Game, illegal};

    /// Every bot has this, and none can write its own, so none ever gets hold of the game.
    /// It compiles each kind of bot into one piece with the making of its move.
    pub trait Moves {
        fn move_unobserved(
            &mut self,
            game: &mut Game<'_>,
            context: &mut Context<'_>,
        ) -> Result<(), BotError>;
    }

    impl<B: Bot> Moves for B {
        fn move_unobserved(
            &mut self,
            game: &mut Game<'_>,
            context: &mut Context<'_>,
        ) -> Result<(), BotError> {
            let mv = self.choose(&game.view(), context)?;
            if self.vouches_for_its_moves() {
                game.play_trusted(mv, &mut ());
                return Ok(());
            }
            game.play_observed(mv, &mut ()).map_err(|why| illegal(mv, why))
        }
    }
}

#[cold]
fn illegal(mv: Move, why: Illegal) -> BotError {
    BotError::new(format!("it chose an illegal move, {mv:?}: {why}"))
}
