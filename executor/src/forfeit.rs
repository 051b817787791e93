//! Games that go on after a fault: the bot forfeits, and a stand-in plays its seat to the end.

use std::time::{Duration, Instant};

use capone_bots::table::{Played, Player};
use capone_bots::{Bot, BotError, Cancel, Context, FaultKind};
use capone_engine::{Move, Observer, Position, Rules, Seat, Seats, Stream, View};
use capone_reports::cell::CellName;
use serde::{Deserialize, Serialize};

use crate::error::BotFailure;
use crate::instances::{Instances, Seated, catch_panic, play_seated};
use crate::scheduled::ScheduledGame;

/// How one bot behaved in one seat of one game.
#[derive(Clone, Debug)]
pub struct Appearance {
    /// The bot's label.
    pub bot: String,
    /// Why it forfeited, if it did.
    pub fault: Option<Fault>,
    /// The time that it took.
    pub thinking: Thinking,
}

/// What a bot did wrong in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// The game's cell.
    pub cell: CellName,
    /// The game's number in that cell.
    pub game: u64,
    /// The kind of fault.
    pub kind: FaultKind,
    /// The seat, the year and what happened. It may have many lines.
    pub message: String,
}

/// The time that a bot took over the moves that it made.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Thinking {
    moves: u64,
    total: Duration,
    /// That of its slowest move.
    pub longest: Duration,
}

impl Thinking {
    /// The mean time of a move, if it made any.
    pub fn mean(&self) -> Option<Duration> {
        (self.moves > 0).then(|| self.total.div_f64(self.moves as f64))
    }

    /// Adds other moves of the same bot.
    pub fn add(&mut self, more: Self) {
        self.moves += more.moves;
        self.total += more.total;
        self.longest = self.longest.max(more.longest);
    }
}

/// Plays a game to its end, whatever its bots do, and says which seats they forfeited. It adds an
/// appearance for each bot that is not dismissed.
pub(crate) fn play<'a>(
    game: &ScheduledGame<'a>,
    instances: &mut Instances,
    observer: &mut impl Observer,
    appearances: &mut Vec<Appearance>,
) -> Result<(Played<'a>, Seats), Box<BotFailure>> {
    let seats = || game.table.rules.players().seats();
    let contestant = |seat| {
        Contestant::new(game, seat, instances).map_err(|why| game.failure_to_seat(seat, why))
    };
    let mut contestants = seats().map(contestant).collect::<Result<Vec<_>, _>>()?;
    let players = contestants.iter_mut().map(|contestant| {
        let Seated { prepared, salt, .. } =
            *contestant.own.as_ref().unwrap_or(&contestant.stand_in);
        Player { bot: contestant, prepared, salt }
    });
    let played = play_seated(game, players, observer)?;

    let mut forfeited = Seats::NONE;
    for (Contestant { own, stand_in, fault, thinking, .. }, seat) in
        contestants.into_iter().zip(seats())
    {
        instances.put_back(game.planned.stand_in(), stand_in.bot);
        if own.is_some() || fault.is_some() {
            let fault = fault.map(|(kind, what)| Fault {
                cell: game.planned.cell.name.clone(),
                game: game.number,
                kind,
                message: format!("seat {seat}, {what}"),
            });
            appearances.push(Appearance { bot: game.label(seat).clone(), fault, thinking });
        }
        match own {
            Some(own) => instances.put_back(game.planned.side(game.sides()[seat.index()]), own.bot),
            None => forfeited |= Seats::only(seat),
        }
    }
    Ok((played, forfeited))
}

/// A bot in its seat, with a stand-in at hand.
struct Contestant<'a> {
    /// The bot itself, until it forfeits.
    own: Option<Seated<'a>>,
    stand_in: Seated<'a>,
    stand_in_stream: Stream,
    cancel: &'a Cancel,
    fault: Option<(FaultKind, String)>,
    thinking: Thinking,
}

impl<'a> Contestant<'a> {
    fn new(
        game: &ScheduledGame<'a>,
        seat: Seat,
        instances: &mut Instances,
    ) -> Result<Self, BotError> {
        let stand_in = instances.take(game, game.planned.stand_in())?;
        let mut contestant = Self {
            own: None,
            stand_in_stream: game.table.deal.seat(seat, stand_in.salt),
            stand_in,
            cancel: game.table.cancel,
            fault: None,
            thinking: Thinking::default(),
        };
        if !game.plan.dismissed.contains(game.label(seat)) {
            match instances.take(game, game.planned.side(game.sides()[seat.index()])) {
                Ok(own) => contestant.own = Some(own),
                Err(why) => contestant.forfeit(1, why)?,
            }
        }
        Ok(contestant)
    }

    /// Gives up the seat, unless the bot is not to blame. Then the game fails.
    fn forfeit(&mut self, year: u8, why: BotError) -> Result<(), BotError> {
        let Some(kind) = why.fault() else { return Err(why) };
        (self.own, self.fault) = (None, Some((kind, format!("year {year}: {why}"))));
        Ok(())
    }

    /// The bot's own answer; none if it has forfeited, now or before.
    fn ask<T>(
        &mut self,
        year: u8,
        question: impl FnOnce(&mut dyn Bot) -> Result<T, BotError>,
    ) -> Result<Option<T>, BotError> {
        let Some(own) = &mut self.own else { return Ok(None) };
        match catch_panic(|| question(own.bot.as_mut())).flatten() {
            Ok(answer) => Ok(Some(answer)),
            Err(why) => self.forfeit(year, why).map(|()| None),
        }
    }

    fn ask_stand_in<T>(&mut self, question: impl FnOnce(&mut dyn Bot, &mut Context<'_>) -> T) -> T {
        let mut context =
            Context::new(self.stand_in_stream.clone(), self.stand_in.prepared, self.cancel);
        let answer = question(self.stand_in.bot.as_mut(), &mut context);
        self.stand_in_stream = context.stream().clone();
        answer
    }
}

impl Bot for Contestant<'_> {
    fn start_game(
        &mut self,
        rules: &Rules,
        seat: Seat,
        context: &mut Context<'_>,
    ) -> Result<(), BotError> {
        self.ask(1, |bot| bot.start_game(rules, seat, context))?;
        self.ask_stand_in(|bot, context| bot.start_game(rules, seat, context))
    }

    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let began = Instant::now();
        let own = self.ask(view.position().year(), |bot| {
            let mv = bot.choose(view, context)?;
            view.check(mv).map_err(|why| BotError::illegal(mv, why))?;
            Ok((mv, began.elapsed().saturating_sub(bot.startup_time())))
        })?;
        let Some((mv, time)) = own else {
            return self.ask_stand_in(|bot, context| bot.choose(view, context));
        };
        self.thinking.add(Thinking { moves: 1, total: time, longest: time });
        Ok(mv)
    }

    fn end_game(&mut self, end: &Position<'_>, context: &mut Context<'_>) -> Result<(), BotError> {
        self.ask(end.year(), |bot| bot.end_game(end, context)).map(drop)
    }
}
