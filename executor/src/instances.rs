//! The bot instances of one worker thread, and the playing of one game with them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use capone_bots::table::{Played, Player, Table};
use capone_bots::{Alternative, Bot, BotError, BotSpec, Cancel};
use capone_engine::record::Record;
use capone_engine::{Deal, Observer, Seat};

use crate::error::BotFailure;
use crate::plan::{Plan, PlannedCell};

/// One game of a plan.
#[derive(Clone, Copy)]
pub(crate) struct ScheduledGame<'a> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) planned: &'a PlannedCell<'a>,
    pub(crate) game: u64,
    pub(crate) deal: Deal,
    /// The side in each seat.
    pub(crate) sides: &'a [u8],
    pub(crate) cancel: &'a Cancel,
    pub(crate) explanations: Option<&'a dyn Fn(Alternative)>,
}

impl ScheduledGame<'_> {
    fn label(&self, side: u8) -> &String {
        &self.planned.cell.sides[usize::from(side)]
    }

    /// The game's record before anything is dealt.
    pub(crate) fn blank_record(&self) -> Record {
        let cell = self.planned.cell;
        let bots = self.sides.iter().map(|&side| self.label(side).clone()).collect();
        Record {
            variant: cell.name.variant.clone(),
            game: self.game,
            deal: self.game / cell.games_a_deal(),
            ..Record::blank(&self.planned.rules, self.plan.seed, cell.name.lineup.clone(), bots)
        }
    }

    #[cold]
    fn failure(&self, culprit: String, cause: BotError) -> Box<BotFailure> {
        Box::new(BotFailure {
            cell: self.planned.cell.name.clone(),
            game: self.game,
            culprit,
            cause,
            record: None,
        })
    }
}

/// The bots of one worker thread: an instance for each seat that a bot holds at once. They are
/// reused across cells and rounds, since an outside bot is slow to start.
#[derive(Default)]
pub(crate) struct Instances {
    /// The instances that are in no game, in the order of the plan's bots.
    idle: Vec<(BotSpec, Vec<Box<dyn Bot>>)>,
    seated: Vec<Box<dyn Bot>>,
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

    pub(crate) fn play<'a>(
        &mut self,
        scheduled: ScheduledGame<'a>,
        observer: &mut impl Observer,
    ) -> Result<Played<'a>, Box<BotFailure>> {
        let ScheduledGame { plan, planned, sides, deal, cancel, explanations, .. } = scheduled;
        let mut seats = [None; 6];
        // Instances of a game that failed are not used again.
        self.seated.clear();
        for (seat, &side) in seats.iter_mut().zip(sides) {
            let (place, preparation) = &planned.sides[usize::from(side)];
            let (spec, factory) = &plan.bots[*place];
            let fail = |cause| scheduled.failure(format!("the bot `{}`", spec.label), cause);
            let prepare =
                || catch_panic(|| factory.prepare(&spec.params, &planned.rules, cancel)).flatten();
            let prepared =
                preparation.get_or_init(prepare).as_ref().map_err(|cause| fail(cause.clone()))?;
            let create = || catch_panic(|| factory.create(&spec.params)).flatten();
            self.seated.push(self.idle[*place].1.pop().map_or_else(create, Ok).map_err(fail)?);
            *seat = Some((prepared, spec.seed));
        }
        let players = (self.seated.iter_mut().zip(seats.into_iter().flatten()))
            .map(|(bot, (prepared, salt))| Player { bot: bot.as_mut(), prepared, salt });
        let table = Table { rules: &planned.rules, deal, cancel, explanations };
        let played = catch_panic(|| table.play(players, observer))
            .map_err(|cause| scheduled.failure("a bot".to_owned(), cause))?
            .map_err(|failure| {
                let (seat, year): (Seat, u8) = (failure.seat, failure.year);
                let label = scheduled.label(sides[seat.index()]);
                scheduled
                    .failure(format!("the bot `{label}` (seat {seat}, year {year})"), failure.cause)
            })?;
        for (bot, &side) in self.seated.drain(..).zip(sides).rev() {
            self.idle[planned.sides[usize::from(side)].0].1.push(bot);
        }
        Ok(played)
    }
}

/// Turns a panic in another crate's bot into a failure, so that the run keeps what it has.
#[inline]
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, BotError> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| BotError::new("it panicked"))
}

/// Plays single games again, outside any run. It keeps its bots from one game to the next.
#[derive(Default)]
pub struct Replayer {
    instances: Instances,
    cancel: Cancel,
}

impl Replayer {
    /// A replayer whose games `cancel` can stop.
    pub fn stopped_by(cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..Self::default() }
    }

    /// Plays a game of the plan's first cell. The record holds what was played even if a bot fails.
    pub fn play(
        &mut self,
        plan: &Plan<'_>,
        game: u64,
        explanations: Option<&dyn Fn(Alternative)>,
        observer: &mut impl Observer,
    ) -> (Record, Result<(), Box<BotFailure>>) {
        let (planned, cancel) = (&plan.cells()[0], &self.cancel);
        let each = planned.cell.games_a_deal();
        let placement = plan.placement(planned, game / each);
        let sides = &placement.rotated(game % each).1[..planned.rules.players().get()];
        let scheduled = ScheduledGame {
            plan,
            planned,
            game,
            deal: placement.deal,
            sides,
            cancel,
            explanations,
        };
        self.instances.adopt(plan);
        let mut recorder = capone_engine::record::Recorder(scheduled.blank_record());
        let played = self.instances.play(scheduled, &mut (&mut recorder, observer)).map(drop);
        (recorder.0, played)
    }
}
