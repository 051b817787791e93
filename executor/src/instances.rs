//! The bot instances of one worker thread, and the playing of one game with them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use capone_bots::table::{Played, Player};
use capone_bots::{Bot, BotError, BotSpec, Prepared};
use capone_engine::{Observer, Seat};

use crate::error::BotFailure;
use crate::plan::{Plan, PlannedBot};
use crate::scheduled::ScheduledGame;

/// An instance that holds a seat, with what it plays by.
pub(crate) struct Seated<'a> {
    pub(crate) bot: Box<dyn Bot>,
    pub(crate) prepared: &'a Prepared,
    pub(crate) salt: u64,
}

/// The bots of one worker thread: an instance for each seat that a bot holds at once. They are
/// reused across cells and rounds, since an outside bot is slow to start.
#[derive(Default)]
pub(crate) struct Instances {
    /// The instances that are in no game, in the order of the plan's bots.
    idle: Vec<(BotSpec, Vec<Box<dyn Bot>>)>,
}

impl Instances {
    /// Keeps the instances that a plan can use, and drops the rest.
    pub(crate) fn adopt(&mut self, plan: &Plan<'_>) {
        let mut before = std::mem::take(&mut self.idle);
        for (bot, _) in &plan.bots {
            let kept = before.iter().position(|(known, _)| known == bot);
            self.idle.push(
                kept.map_or_else(|| (bot.clone(), Vec::new()), |place| before.swap_remove(place)),
            );
        }
    }

    /// An idle instance of a bot, or else a new one.
    #[inline]
    pub(crate) fn take<'a>(
        &mut self,
        game: &ScheduledGame<'a>,
        wanted: &'a PlannedBot,
    ) -> Result<Seated<'a>, BotError> {
        let ((spec, factory), table) = (&game.plan.bots[wanted.index], game.table);
        let prepare =
            || catch_panic(|| factory.prepare(&spec.params, table.rules, table.cancel)).flatten();
        let prepared = wanted.prepared.get_or_init(prepare).as_ref().map_err(BotError::clone)?;
        let create = || catch_panic(|| factory.create(&spec.params)).flatten();
        let bot = self.idle[wanted.index].1.pop().map_or_else(create, Ok)?;
        Ok(Seated { bot, prepared, salt: spec.seed })
    }

    /// Keeps an instance for another game. One whose game has failed is dropped instead.
    #[inline]
    pub(crate) fn put_back(&mut self, of: &PlannedBot, bot: Box<dyn Bot>) {
        self.idle[of.index].1.push(bot);
    }

    /// Plays a game in which any fault is a failure.
    pub(crate) fn play<'a>(
        &mut self,
        game: &ScheduledGame<'a>,
        observer: &mut impl Observer,
    ) -> Result<Played<'a>, Box<BotFailure>> {
        let bots = game.sides().iter().map(|&side| game.planned.side(side));
        let mut seats = [const { None }; 6];
        for (seat, wanted) in Seat::ALL.into_iter().zip(bots.clone()) {
            let taken = self.take(game, wanted).map_err(|why| game.failure_to_seat(seat, why))?;
            seats[seat.index()] = Some(taken);
        }
        let players = (seats.iter_mut().flatten()).map(|it| Player {
            bot: it.bot.as_mut(),
            prepared: it.prepared,
            salt: it.salt,
        });
        let played = play_seated(game, players, observer)?;
        for (seated, of) in seats.iter_mut().zip(bots).rev() {
            self.put_back(of, seated.take().expect("every seat was taken").bot);
        }
        Ok(played)
    }
}

/// Plays a game with these players, by seat.
#[inline]
pub(crate) fn play_seated<'a, 'p>(
    game: &ScheduledGame<'a>,
    players: impl IntoIterator<Item = Player<'p>>,
    observer: &mut impl Observer,
) -> Result<Played<'a>, Box<BotFailure>> {
    catch_panic(|| game.table.play(players, observer))
        .map_err(|cause| game.failure_of("a bot".to_owned(), cause))?
        .map_err(|failure| game.failure(failure))
}

/// Turns a panic in another crate's bot into a failure, so that the run keeps what it has.
#[inline]
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, BotError> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| BotError::new("it panicked"))
}
