//! One game of a plan: its deal, and who sits where.

use capone_bots::table::{Failure, Table};
use capone_bots::{Alternative, BotError, Cancel};
use capone_engine::record::Record;
use capone_engine::{Deal, Seat, Seats};
use capone_reports::cell::{Cell, Seating};

use crate::error::BotFailure;
use crate::plan::{Plan, PlannedCell};
use crate::seating;

/// The shuffles and the seating of one deal in one cell.
#[derive(Clone, Copy)]
pub(crate) struct ScheduledDeal<'a> {
    plan: &'a Plan<'a>,
    planned: &'a PlannedCell<'a>,
    number: u64,
    deal: Deal,
    /// The index of its table in the cell's schedule.
    pub(crate) table: usize,
    order: [u8; 6],
}

impl<'a> ScheduledDeal<'a> {
    #[inline]
    pub(crate) fn new(plan: &'a Plan<'a>, planned: &'a PlannedCell<'a>, number: u64) -> Self {
        let players = planned.rules.players();
        let deal = Deal::staged(plan.seed, plan.stage, players, number);
        let (table, order) = match planned.cell.seating {
            Seating::Alike => (0, [0; 6]),
            _ => (planned.table_of(number), seating::order(deal, players)),
        };
        Self { plan, planned, number, deal, table, order }
    }

    /// The side in each place.
    fn sides(&self) -> &'a [u8] {
        &self.planned.tables[self.table]
    }

    /// Its games: one, or one for each rotation of the seats.
    #[inline]
    pub(crate) fn games(self, cancel: &'a Cancel) -> impl Iterator<Item = ScheduledGame<'a>> {
        (0..self.planned.cell.games_a_deal()).map(move |rotation| self.game(rotation, cancel))
    }

    #[inline]
    pub(crate) fn game(&self, rotation: u64, cancel: &'a Cancel) -> ScheduledGame<'a> {
        let Self { plan, planned, number, deal, order, .. } = *self;
        let (mut places, table) = (order, self.sides());
        for (place, at) in places[..table.len()].iter_mut().zip(rotation as usize..) {
            *place = order[if at < table.len() { at } else { at - table.len() }];
        }
        ScheduledGame {
            plan,
            planned,
            number: number * planned.cell.games_a_deal() + rotation,
            table: Table { rules: &planned.rules, deal, cancel, explanations: None },
            places,
            sides: places.map(|place| table.get(usize::from(place)).copied().unwrap_or_default()),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ScheduledGame<'a> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) planned: &'a PlannedCell<'a>,
    /// Its number in its cell.
    pub(crate) number: u64,
    pub(crate) table: Table<'a, 'a>,
    /// By seat, its place in the line-up.
    pub(crate) places: [u8; 6],
    sides: [u8; 6],
}

impl<'a> ScheduledGame<'a> {
    /// The same game, with `sink` taking what its bots explain.
    pub(crate) fn explained_to(self, sink: Option<&'a dyn Fn(Alternative)>) -> Self {
        Self { table: Table { explanations: sink, ..self.table }, ..self }
    }

    /// The side in each seat.
    #[inline]
    pub(crate) fn sides(&self) -> &[u8] {
        &self.sides[..self.planned.rules.players().get()]
    }

    pub(crate) fn label(&self, seat: Seat) -> &'a String {
        &self.planned.cell.sides[usize::from(self.sides[seat.index()])]
    }

    /// The game's record before anything is dealt.
    pub(crate) fn blank_record(&self) -> Record {
        let PlannedCell { cell, rules, .. } = self.planned;
        let bots = rules.players().seats().map(|seat| self.label(seat).clone()).collect();
        Record {
            variant: cell.name.variant.clone(),
            game: self.number,
            deal: self.number / cell.games_a_deal(),
            ..Record::blank(rules, self.plan.seed, cell.name.lineup.clone(), bots)
        }
    }

    /// Says in the game's record that stand-ins played these seats.
    pub(crate) fn mark_stand_ins(&self, forfeited: Seats, record: &mut Record) {
        for seat in forfeited.iter() {
            record.bots[seat.index()] = Cell::stand_in_for(self.label(seat));
        }
    }

    /// The failure of a bot that could not take its seat.
    pub(crate) fn failure_to_seat(&self, seat: Seat, cause: BotError) -> Box<BotFailure> {
        self.failure_of(format!("the bot `{}`", self.label(seat)), cause)
    }

    pub(crate) fn failure(&self, Failure { seat, year, cause }: Failure) -> Box<BotFailure> {
        self.failure_of(format!("the bot `{}` (seat {seat}, year {year})", self.label(seat)), cause)
    }

    #[cold]
    pub(crate) fn failure_of(&self, culprit: String, cause: BotError) -> Box<BotFailure> {
        let cell = self.planned.cell.name.clone();
        Box::new(BotFailure { cell, game: self.number, culprit, cause, record: None })
    }
}
