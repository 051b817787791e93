//! Playing one game: seating the bots, and reporting its end or a bot's failure.

use capone_engine::{Deal, Game, Observer, Position, Rules, Seat, Shuffled};

use crate::game_loop::Occupants;
use crate::{Alternative, Bot, BotError, Cancel, Context, Prepared, random_table};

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
        let (mut players, nothing) = (players.into_iter(), Prepared::default());
        let mut occupants = Occupants::vacant(&nothing, cancel);
        for seat in rules.players().seats() {
            let Player { bot, prepared, salt } = players.next().expect("every seat has a player");
            let context = Context::new(deal.seat(seat, salt), prepared, cancel);
            let seated = occupants.start_game(rules, seat, bot, context.explaining(explanations));
            seated.map_err(|cause| Failure { seat, year: 1, cause })?;
        }
        if O::BLIND
            && let Some(streams) = occupants.streams_if_all_random()
        {
            let (end, decisions) = random_table::play(rules, deal, streams);
            return Ok(Played { end, decisions });
        }
        let mut game = Game::undealt(rules, Shuffled::new(deal));
        let played = occupants.play_out(&mut game, observer);
        let end = game.position();
        let fail = |seat, cause| Failure { seat, year: end.year(), cause };
        let decisions = played.map_err(|cause| fail(end.to_move(), cause))?;
        for seat in rules.players().seats() {
            occupants.end_game(seat, end).map_err(|cause| fail(seat, cause))?;
        }
        Ok(Played { end: *end, decisions })
    }
}
