//! What worker threads hand back, and how it is added to the cells' tallies.

use capone_engine::record::Record;
use capone_reports::cell::Seating;
use capone_reports::measure::{FinishedGame, Measure, Score};
use capone_reports::tally::{Places, TableTally, Tally};
use serde::{Deserialize, Serialize};

use crate::conduct::Slot;
use crate::forfeit::Appearance;
use crate::plan::{Plan, PlannedCell};
use crate::scheduled::ScheduledGame;

/// The result of one deal in one cell. It is tallied only once every cell has played the step, so
/// that a failure leaves all cells equally far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DealResult {
    /// Whether the cell began a deal at this step at all.
    pub(crate) played: bool,
    scores: Vec<Score>,
    /// The years of each finished game.
    lengths: Vec<u8>,
    /// The index of its table in a pool's schedule.
    table: usize,
    /// By place at the table, in the games that nobody forfeited.
    wins: [i64; 6],
    /// For each of the other games: the places that were forfeited, and each place's wins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forfeits: Vec<(Places, [i64; 6])>,
}

impl DealResult {
    /// Empties it for a deal at this table, and keeps its buffers.
    #[inline]
    pub(crate) fn begin(&mut self, planned: &PlannedCell<'_>, table: usize) {
        self.scores.clear();
        self.scores.resize(planned.measures.len(), Score::default());
        self.lengths.clear();
        self.forfeits.clear();
        (self.table, self.wins) = (table, [0; 6]);
    }

    /// Adds one of its games.
    #[inline]
    pub(crate) fn add(&mut self, game: &ScheduledGame<'_>, facts: &FinishedGame<'_>) {
        Measure::add_game(&game.planned.measures, facts, &mut self.scores);
        self.lengths.extend((!facts.winners.is_empty()).then_some(facts.end.year()));
        let mut wins = &mut self.wins;
        if !facts.forfeited.is_empty() {
            let places = facts.forfeited.iter().map(|seat| game.places[seat.index()]);
            self.forfeits.push((places.fold(Places::default(), Places::with), [0; 6]));
            wins = &mut self.forfeits.last_mut().expect("it was just added").1;
        }
        for seat in facts.winners.iter() {
            wins[usize::from(game.places[seat.index()])] += facts.wins(seat);
        }
    }

    /// Adds all but its scores.
    fn add_to(&self, tally: &mut Tally, planned: &PlannedCell<'_>) {
        for &years in &self.lengths {
            *tally.lengths.entry(years).or_default() += 1;
        }
        let sides = &planned.tables[self.table];
        for (forfeited, _) in &self.forfeits {
            for (_, &side) in sides.iter().enumerate().filter(|it| forfeited.contains(it.0)) {
                *tally.forfeits.entry(side).or_default() += 1;
            }
        }
        if planned.cell.seating == Seating::Pool {
            for &(forfeited, wins) in self.forfeits.iter().chain([&(Places::default(), self.wins)])
            {
                let table = tally.tables.entry(TableTally::key(self.table, forfeited)).or_default();
                table.sides.clone_from(sides);
                table.forfeited = forfeited;
                table.add(wins);
            }
        }
    }
}

/// The results of one chunk.
#[derive(Debug, Default)]
pub struct ChunkResult {
    /// The first step that it does not cover.
    pub end: u64,
    /// The games that were played, over all cells.
    pub games: u64,
    /// If the chunk had all cells: the tally of each.
    pub(crate) tallies: Vec<Tally>,
    /// If it had only some: the deal of each. A deal can be tallied only beside its baseline's,
    /// which may be in another chunk, and it takes a ninth of a tally's memory.
    pub(crate) deals: Vec<DealResult>,
    /// The bytes to append to `games.csv`.
    pub rows: Vec<u8>,
    /// The bytes to append to `records.jsonl`.
    pub records: Vec<u8>,
    /// Some games that outside bots played to their end, each with the index of its cell.
    pub outside_games: Vec<(usize, Record)>,
    /// Those of its cells with forfeits, in the order of the games.
    pub appearances: Vec<Appearance>,
    /// Where the deals after its first step begin. With forfeits, no later step of it has a deal.
    pub next: Slot,
}

impl ChunkResult {
    /// Adds these whole steps to the tallies of the plan's cells.
    pub fn add_to(&self, tallies: &mut [Tally]) {
        tallies.iter_mut().zip(&self.tallies).for_each(|(sum, tally)| sum.merge(tally));
    }
}

/// The first cells of a step that is cut into several chunks. One step can take minutes, so a
/// checkpoint keeps them until the step's last cell is played.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BegunStep {
    /// The games that those cells have played at this step.
    pub games: u64,
    deals: Vec<DealResult>,
    rows: String,
    records: String,
}

impl BegunStep {
    /// How many cells have played.
    pub fn cells(&self) -> usize {
        self.deals.len()
    }

    /// Whether the last step was played to its end.
    pub fn is_empty(&self) -> bool {
        self.deals.is_empty()
    }

    /// Whether its scores are those of the plan's measures. An earlier release took other measures.
    pub fn fits(&self, plan: &Plan<'_>) -> bool {
        let mut deals = self.deals.iter().zip(plan.cells());
        deals.all(|(deal, planned)| !deal.played || deal.scores.len() == planned.measures.len())
    }

    /// Takes the next chunk, and gives back the whole steps that it is or completes.
    pub fn complete(&mut self, chunk: ChunkResult, plan: &Plan<'_>) -> Option<ChunkResult> {
        if chunk.deals.is_empty() {
            return Some(chunk);
        }
        self.games += chunk.games;
        self.deals.extend(chunk.deals);
        self.rows += &String::from_utf8_lossy(&chunk.rows);
        self.records += &String::from_utf8_lossy(&chunk.records);
        if self.cells() < plan.cells().len() {
            return None;
        }
        let Self { games, deals, rows, records } = std::mem::take(self);
        let mut tallies = vec![Tally::default(); deals.len()];
        tally_steps(&mut tallies, plan, &[deals]);
        let (rows, records) = (rows.into_bytes(), records.into_bytes());
        Some(ChunkResult { end: chunk.end, games, tallies, rows, records, ..Default::default() })
    }
}

/// Adds some steps, each with a result for each of the plan's cells, to their tallies.
pub(crate) fn tally_steps(tallies: &mut [Tally], plan: &Plan<'_>, steps: &[Vec<DealResult>]) {
    let mut scores = Vec::with_capacity(steps.len());
    for (index, (tally, planned)) in tallies.iter_mut().zip(plan.cells()).enumerate() {
        scores.clear();
        for deals in steps.iter().filter(|deals| deals[index].played) {
            let baseline = planned.cell.baseline.map_or(&[][..], |index| &deals[index].scores);
            scores.push((&deals[index].scores[..], baseline));
            deals[index].add_to(tally, planned);
        }
        tally.add_all(&planned.names, &scores);
    }
}
