//! What worker threads hand back, and how it is added to the cells' tallies.

use capone_reports::cell::Seating;
use capone_reports::measure::Score;
use capone_reports::tally::Tally;

use super::plan::Plan;

/// The result of one deal in one cell. It is tallied only once every cell has played the step, so
/// that a failure leaves all cells equally far.
#[derive(Clone, Debug, Default)]
pub(super) struct DealResult {
    /// Whether the cell began a deal at this step at all.
    pub(super) played: bool,
    pub(super) scores: Vec<Score>,
    /// The years of each finished game.
    pub(super) lengths: Vec<u8>,
    /// The index of its table in a pool's schedule.
    pub(super) table: usize,
    /// By place at the table.
    pub(super) wins: [i64; 6],
}

/// The results of one chunk, or of several that together make up whole steps.
#[derive(Debug, Default)]
pub(crate) struct ChunkResult {
    /// The first step that it does not cover.
    pub(crate) end: u64,
    pub(crate) games: u64,
    /// If the chunk had all cells: the tally of each.
    pub(super) tallies: Vec<Tally>,
    /// If it had only some: the deal of each. A deal can be tallied only beside its baseline's,
    /// which may be in another chunk, and it takes a ninth of a tally's memory.
    pub(super) deals: Vec<DealResult>,
    /// The bytes to append to `games.csv`.
    pub(crate) rows: Vec<u8>,
    /// The bytes to append to `records.jsonl`.
    pub(crate) records: Vec<u8>,
}

impl ChunkResult {
    /// Adds the next cells of the same steps.
    pub(super) fn extend(&mut self, more: Self) {
        self.end = more.end;
        self.games += more.games;
        self.deals.extend(more.deals);
        self.rows.extend(more.rows);
        self.records.extend(more.records);
    }

    /// Adds these whole steps to the tallies of the plan's cells.
    pub(crate) fn add_to(&self, tallies: &mut [Tally], plan: &Plan<'_>) {
        tallies.iter_mut().zip(&self.tallies).for_each(|(sum, tally)| sum.merge(tally));
        tally_step(tallies, plan, &self.deals);
    }
}

/// Adds one step, with a result for each of the plan's cells, to their tallies.
pub(super) fn tally_step(tallies: &mut [Tally], plan: &Plan<'_>, deals: &[DealResult]) {
    let cells = tallies.iter_mut().zip(plan.cells()).zip(deals);
    for ((tally, planned), deal) in cells.filter(|(_, deal)| deal.played) {
        let baseline = planned.cell.baseline.map_or(&[][..], |index| &deals[index].scores);
        tally.add(&planned.names, &deal.scores, baseline);
        for &years in &deal.lengths {
            *tally.lengths.entry(years).or_default() += 1;
        }
        if planned.cell.seating == Seating::Pool {
            let table = tally.tables.entry(deal.table as u32).or_default();
            table.sides.clone_from(&planned.tables[deal.table]);
            table.add(deal.wins);
        }
    }
}
