//! Cells made ready to play: their rules compiled, their bots looked up, their cost known.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use capone_bots::{BotError, BotSpec, Factory, Prepared};
use capone_engine::{Deal, Members, Rules, Stage};
use capone_reports::cell::{Cell, Detail, Seating};
use capone_reports::export::csv::Dialect;
use capone_reports::export::games_csv::GameRows;
use capone_reports::measure::{FamilyName, Measure, NamedCard};
use serde_json::Value as Json;

use crate::error::ExecutorError;
use crate::oddsmakers::Oddsmakers;
use crate::seating;

/// Cells, the bots that their labels stand for, and the stage whose deals they play.
#[derive(Clone, Copy)]
pub struct Lineups<'a> {
    /// Every bot that a cell names.
    pub bots: &'a [BotSpec],
    /// The cells, in the order of their tallies.
    pub cells: &'a [Cell],
    /// Different stages play different deals.
    pub stage: Stage,
}

/// What a bot's factory prepared for one rule set. The first game that needs it initialises it.
pub(crate) type Preparation = Arc<OnceLock<Result<Prepared, BotError>>>;

/// Everything that the worker threads need to play some cells. It is shared and immutable.
pub struct Plan<'a> {
    pub(crate) seed: u64,
    /// The stage whose deals are played.
    pub stage: Stage,
    pub(crate) bots: Vec<(BotSpec, &'a dyn Factory)>,
    cells: Vec<PlannedCell<'a>>,
}

/// One cell of a plan.
pub struct PlannedCell<'a> {
    /// The cell as the run stores it.
    pub cell: &'a Cell,
    /// Its rules, compiled.
    pub rules: Arc<Rules>,
    /// Roughly what one step costs, which is one game unless the cell has a stride.
    pub game_nanos: u64,
    /// For each side, the index of its bot in the plan, and what that bot prepared for these rules.
    pub(crate) sides: Vec<(usize, Preparation)>,
    /// The side in each place, for each table that the deals take in turn.
    pub(crate) tables: Vec<Vec<u8>>,
    pub(crate) measures: Vec<Measure>,
    pub(crate) names: Arc<[String]>,
    /// It has them if it follows the chances.
    pub(crate) oddsmakers: Option<Box<Oddsmakers>>,
    pub(crate) rows: Option<GameRows>,
    pub(crate) recorded: bool,
    /// Whether an outside bot plays. If it fails, that game may never come out the same again.
    pub has_outside_bot: bool,
}

impl PlannedCell<'_> {
    /// Roughly what some steps cost.
    pub fn nanos_for(&self, steps: &Range<u64>) -> f64 {
        (self.cell.games_in(steps) * self.cell.steps_a_game()) as f64 * self.game_nanos as f64
    }
}

/// The shuffles and the seating of one deal in one cell.
#[derive(Clone, Copy)]
pub(crate) struct Placement<'a> {
    pub(crate) deal: Deal,
    /// The index of its table in the cell's schedule.
    pub(crate) table: usize,
    sides: &'a [u8],
    order: [u8; 6],
}

impl Placement<'_> {
    /// For each seat in one rotation: its place in the line-up, and the side that has this place.
    #[inline]
    pub(crate) fn rotated(&self, rotation: u64) -> ([u8; 6], [u8; 6]) {
        let (mut places, seats) = (self.order, self.sides.len());
        for (place, at) in places[..seats].iter_mut().zip(rotation as usize..) {
            *place = self.order[if at < seats { at } else { at - seats }];
        }
        (
            places,
            places.map(|place| self.sides.get(usize::from(place)).copied().unwrap_or_default()),
        )
    }
}

impl<'a> Plan<'a> {
    /// Plans the cells of `lineups` for the run with this seed.
    ///
    /// `bot_of` gives a stored bot as it is to be played, with its factory. `rules_of` compiles a
    /// cell's rules, and is called once for each distinct rule set.
    pub fn new<E: From<ExecutorError>>(
        seed: u64,
        lineups: Lineups<'a>,
        bot_of: impl Fn(&BotSpec) -> Result<(BotSpec, &'a dyn Factory), E>,
        rules_of: impl Fn(&Cell) -> Result<Rules, E>,
    ) -> Result<Self, E> {
        let bots = lineups.bots.iter().map(bot_of).collect::<Result<Vec<_>, E>>()?;
        // Cells with the same rules share the tables and what bots have prepared for them.
        let mut shared: HashMap<_, (Arc<Rules>, HashMap<usize, Preparation>)> = HashMap::new();
        let mut layouts = HashMap::new();
        let mut cells = Vec::new();
        for cell in lineups.cells {
            let players = cell.name.players;
            let key = (players, Json::from(cell.changes.clone()).to_string());
            if !shared.contains_key(&key) {
                shared.insert(key.clone(), (Arc::new(rules_of(cell)?), HashMap::new()));
            }
            let (rules, preparations) = shared.get_mut(&key).expect("it was just put there");
            let side = |label: &String| {
                let place = bots.iter().position(|(bot, _)| bot.label == *label);
                let place = place.ok_or_else(|| ExecutorError::UnknownLabel(label.clone()))?;
                Ok((place, Arc::clone(preparations.entry(place).or_default())))
            };
            let sides = cell.sides.iter().map(side).collect::<Result<Vec<_>, ExecutorError>>()?;
            let tables = match &cell.seating {
                Seating::Alike => vec![vec![0; players.get()]],
                Seating::Rotated(sides) => vec![sides.clone()],
                Seating::Pool | Seating::Mixed => {
                    let is_new = |side: &u8| *side >= cell.veterans.unwrap_or(0);
                    let mut tables = seating::schedule(sides.len(), players);
                    tables.retain(|table| table.iter().any(is_new));
                    tables
                }
            };
            let seats = tables.iter().flatten().map(|&side| &bots[sides[usize::from(side)].0]);
            let nanos: u64 =
                seats.map(|(bot, factory)| factory.nanos_per_decision(&bot.params)).sum();
            let measures = Measure::all_with(cell, NamedCard::own(rules), FamilyName::all(rules));
            let items = Vec::from_iter(rules.settings().items());
            let names: &Arc<[String]> = (layouts.entry((
                players,
                cell.sides.len(),
                cell.detail,
                cell.follows_chances,
                items,
            )))
            .or_insert_with(|| measures.iter().map(Measure::to_string).collect());
            cells.push(PlannedCell {
                cell,
                game_nanos: (nanos / tables.len() as u64 * decisions_a_seat(rules)
                    + measuring_nanos(cell.detail))
                    / cell.steps_a_game(),
                rules: Arc::clone(rules),
                has_outside_bot: sides.iter().any(|&(place, _)| bots[place].1.is_outside()),
                sides,
                tables,
                measures,
                names: Arc::clone(names),
                oddsmakers: cell.follows_chances.then(Box::default),
                rows: None,
                recorded: false,
            });
        }
        Ok(Self { seed, stage: lineups.stage, bots, cells })
    }

    /// Makes the main cells write rows for `games.csv` in the given dialect, and records if asked.
    pub fn streaming(mut self, rows: Option<Dialect>, records: bool) -> Self {
        const RECORD_NANOS: u64 = 100_000;
        for planned in self.cells.iter_mut().filter(|planned| !planned.cell.auxiliary) {
            planned.rows = rows.map(|dialect| GameRows::new(planned.cell, dialect));
            planned.recorded = records;
            // Smaller chunks keep the records that wait for their turn small too.
            planned.game_nanos += RECORD_NANOS * u64::from(records);
        }
        self
    }

    /// The cells, in the order of their tallies.
    pub fn cells(&self) -> &[PlannedCell<'a>] {
        &self.cells
    }

    /// The bot with this label.
    pub fn bot(&self, label: &str) -> Option<&BotSpec> {
        self.bots.iter().map(|(bot, _)| bot).find(|bot| bot.label == label)
    }

    /// Whether the bot with this label has a seat in a game of the first cell.
    pub fn seats(&self, game: u64, label: &str) -> bool {
        let planned = &self.cells[0];
        let placement = self.placement(planned, game / planned.cell.games_a_deal());
        placement.sides.iter().any(|&side| planned.cell.sides[usize::from(side)] == label)
    }

    pub(crate) fn placement<'p>(&self, planned: &'p PlannedCell<'_>, number: u64) -> Placement<'p> {
        let players = planned.rules.players();
        let deal = Deal::staged(self.seed, self.stage, players, number);
        if planned.cell.seating == Seating::Alike {
            return Placement { deal, table: 0, sides: &planned.tables[0], order: [0; 6] };
        }
        let table = (number % planned.tables.len() as u64) as usize;
        Placement {
            deal,
            table,
            sides: &planned.tables[table],
            order: seating::order(deal, players),
        }
    }
}

/// An estimate of one seat's decisions in a game, from how long the goal takes to earn.
fn decisions_a_seat(rules: &Rules) -> u64 {
    let income = rules.earnings(Members::ALL, rules.bodyguards()).dollars() * 4 / 5;
    let years = (rules.invest_price() * rules.goal())
        .dollars()
        .div_ceil(income)
        .max(rules.goal().div_ceil(rules.max_steps()).into())
        .min(rules.last_year().into());
    years * (u64::from(rules.hand_size()) + 2)
}

fn measuring_nanos(detail: Detail) -> u64 {
    match detail {
        Detail::Results => 0,
        Detail::Metrics => 4_000,
        Detail::Everything => 8_000,
        Detail::Course => 16_000,
    }
}
