//! Cuts a range of steps into chunks of work. Where the cuts fall never changes a result.

use std::ops::Range;

use capone_reports::tally::Tally;

use super::plan::Plan;

/// Long enough to make handing it over cheap, short enough to keep all threads busy to the end.
const CHUNK_NANOS: u64 = 20_000_000;

/// One task for a worker thread: several steps of all cells or, if a single step is already much
/// work, some cells of one step.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub(super) steps: Range<u64>,
    pub(super) cells: Range<usize>,
}

/// The results of one chunk, or of several that together make up whole steps.
#[derive(Debug, Default)]
pub(crate) struct ChunkResult {
    /// The first step that it does not cover.
    pub(crate) end: u64,
    pub(crate) games: u64,
    /// Each with the index of its cell in the plan.
    pub(crate) tallies: Vec<(usize, Tally)>,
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
        self.tallies.extend(more.tallies);
        self.rows.extend(more.rows);
        self.records.extend(more.records);
    }
}

/// The chunks of `steps`, in order.
pub(super) fn chunks(
    plan: &Plan<'_>,
    active: &[bool],
    steps: Range<u64>,
    threads: usize,
) -> impl Iterator<Item = Chunk> {
    let cells = plan.cells();
    let playing =
        || cells.iter().zip(active).filter(|(_, active)| **active).map(|(planned, _)| planned);
    let step_nanos: u64 = playing().map(|planned| planned.game_nanos).sum();
    let fair_share = (steps.end - steps.start) / (4 * threads as u64);
    let length = (CHUNK_NANOS / step_nanos.max(1)).min(fair_share).max(1);
    let mut deal_lengths: Vec<u64> = playing().map(|planned| planned.cell.games_a_deal()).collect();
    deal_lengths.sort_unstable();
    deal_lengths.dedup();
    let slices = if length > 1 { std::iter::once(0..cells.len()).collect() } else { slices(plan) };

    let (mut start, last) = (steps.start, steps.end);
    let stretches = std::iter::from_fn(move || {
        // Steps at which no cell begins a deal go with those before them.
        let end = deal_lengths.iter().map(|&games| (start + length).next_multiple_of(games)).min();
        let stretch = start..end.unwrap_or(last).min(last);
        start = stretch.end;
        (!stretch.is_empty()).then_some(stretch)
    });
    stretches.flat_map(move |steps| {
        slices.clone().into_iter().map(move |cells| Chunk { steps: steps.clone(), cells })
    })
}

/// Splits the cells into ranges that each cost about one chunk. A cell is never parted from its
/// baseline, because their scores are paired deal by deal.
fn slices(plan: &Plan<'_>) -> Vec<Range<usize>> {
    let cells = plan.cells();
    let mut slices = Vec::new();
    let (mut end, mut nanos, mut reach) = (cells.len(), 0, usize::MAX);
    for (place, planned) in cells.iter().enumerate().rev() {
        nanos += planned.game_nanos * planned.cell.games_a_deal();
        reach = reach.min(planned.cell.baseline.unwrap_or(place));
        if place == 0 || nanos >= CHUNK_NANOS && reach >= place {
            slices.push(place..end);
            (end, nanos) = (place, 0);
        }
    }
    slices.reverse();
    slices
}
