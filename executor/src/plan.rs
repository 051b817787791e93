//! Cells made ready to play: their rules compiled, their bots looked up, their cost known.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use capone_bots::batched::BatchedPolicy;
use capone_bots::{BotError, BotSpec, Factory, Prepared, Registry};
use capone_engine::{Members, Rules, Stage};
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

/// One of a plan's bots under one rule set.
pub(crate) struct PlannedBot {
    /// Its index among the plan's bots.
    pub(crate) index: usize,
    /// What its factory prepared for these rules. The first game that needs it initialises it.
    pub(crate) prepared: Preparation,
}

type Preparation = Arc<OnceLock<Result<Prepared, BotError>>>;

/// The bot that takes over a forfeited seat. It needs no memory of the game, and is no easy prey. A
/// stronger one would win many games, each of which would rate nobody.
pub fn stand_in() -> BotSpec {
    Registry::default().resolve("greedy", &[], "the stand-in").expect("it is built in")
}

/// Everything that the worker threads need to play some cells. They share it.
pub struct Plan<'a> {
    pub(crate) seed: u64,
    /// The stage whose deals are played.
    pub stage: Stage,
    pub(crate) bots: Vec<(BotSpec, &'a dyn Factory)>,
    /// The labels of the bots that are not started in a cell with forfeits.
    pub dismissed: Vec<String>,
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
    /// The bot of each side.
    sides: Vec<PlannedBot>,
    /// It has one if it has forfeits.
    stand_in: Option<PlannedBot>,
    /// The side in each place, for each table that the deals take in turn.
    pub(crate) tables: Vec<Vec<u8>>,
    pub(crate) measures: Vec<Measure>,
    pub(crate) names: Arc<[String]>,
    /// It has them if it follows the chances.
    pub(crate) oddsmakers: Option<Box<Oddsmakers>>,
    pub(crate) rows: Option<GameRows>,
    /// Whether its games go into `records.jsonl`.
    pub recorded: bool,
    /// Whether an outside bot plays. If it fails, that game may never come out the same again.
    pub has_outside_bot: bool,
    /// Whether its games are first played side by side, for the sake of a batched policy.
    pub is_rehearsed: bool,
}

impl PlannedCell<'_> {
    #[inline]
    pub(crate) fn side(&self, side: u8) -> &PlannedBot {
        &self.sides[usize::from(side)]
    }

    pub(crate) fn stand_in(&self) -> &PlannedBot {
        self.stand_in.as_ref().expect("a cell with forfeits has one")
    }

    /// The index of the table at which the deal with this number is played.
    pub(crate) fn table_of(&self, deal: u64) -> usize {
        (deal % self.tables.len() as u64) as usize
    }

    /// The number of the deal that it begins at this step, if it begins one.
    #[inline]
    pub(crate) fn deal_at(&self, step: u64) -> Option<u64> {
        match self.cell.steps_a_deal() {
            1 => Some(step),
            each => step.is_multiple_of(each).then(|| step / each),
        }
    }

    /// Roughly what some steps cost.
    pub fn nanos_for(&self, steps: &Range<u64>) -> f64 {
        (self.cell.games_in(steps) * self.cell.steps_a_game()) as f64 * self.game_nanos as f64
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
        let stand_in = lineups.cells.iter().any(|cell| cell.forfeits).then(stand_in);
        let bots =
            lineups.bots.iter().chain(&stand_in).map(bot_of).collect::<Result<Vec<_>, E>>()?;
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
            let mut planned_bot = |index| PlannedBot {
                index,
                prepared: Arc::clone(preparations.entry(index).or_default()),
            };
            let side = |label: &String| {
                let index = lineups.bots.iter().position(|bot| bot.label == *label);
                index
                    .map(&mut planned_bot)
                    .ok_or_else(|| ExecutorError::UnknownLabel(label.clone()))
            };
            let sides = cell.sides.iter().map(side).collect::<Result<Vec<_>, _>>()?;
            let stand_in = cell.forfeits.then(|| planned_bot(lineups.bots.len()));
            let outside_bots =
                sides.iter().map(|it| &bots[it.index]).filter(|it| it.1.is_outside());
            let are_batched =
                Vec::from_iter(outside_bots.map(|(bot, it)| it.batched(&bot.params).is_some()));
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
            let seats = tables.iter().flatten().map(|&side| &bots[sides[usize::from(side)].index]);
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
                has_outside_bot: !are_batched.is_empty(),
                // A program would need a process for each of the games.
                is_rehearsed: !cell.forfeits && are_batched.iter().min() == Some(&true),
                sides,
                stand_in,
                tables,
                measures,
                names: Arc::clone(names),
                oddsmakers: cell.follows_chances.then(Box::default),
                rows: None,
                recorded: false,
            });
        }
        Ok(Self { seed, stage: lineups.stage, bots, dismissed: Vec::new(), cells })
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

    /// The policy of the bot with this index, if it is a batched one.
    pub(crate) fn batched(&self, index: usize) -> Option<&dyn BatchedPolicy> {
        let (bot, factory) = &self.bots[index];
        factory.batched(&bot.params)
    }

    /// Whether the bot with this label has a seat in a game of the first cell.
    pub fn seats(&self, game: u64, label: &str) -> bool {
        let planned = &self.cells[0];
        let table = &planned.tables[planned.table_of(game / planned.cell.games_a_deal())];
        table.iter().any(|&side| planned.cell.sides[usize::from(side)] == label)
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
