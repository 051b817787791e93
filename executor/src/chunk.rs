//! Cuts a range of steps into chunks of work. Where the cuts fall never changes a result.

use std::ops::Range;

use crate::plan::Plan;

/// Long enough to amortise its scheduling, short enough to balance the load to the end.
const CHUNK_NANOS: u64 = 20_000_000;

/// A rehearsal needs some thousands of games, to keep its batches full for most of its time.
const REHEARSED_CHUNK_NANOS: u64 = 1_500_000_000;

/// Bounds the tallies and deals that a chunk holds while it waits to be committed.
const MOST_CELLS: usize = 200;

/// One task for a worker thread: several steps of all cells or, if a single step is already much
/// work, some cells of one step.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub(crate) steps: Range<u64>,
    pub(crate) cells: Range<usize>,
}

/// The chunks of `steps`, in order. The first `begun` cells have already played the first step.
pub(crate) fn chunks(
    plan: &Plan<'_>,
    active: &[bool],
    steps: Range<u64>,
    begun: usize,
    threads: usize,
) -> impl Iterator<Item = Chunk> {
    let first = steps.start..steps.start + u64::from(begun > 0);
    let rest_of_first = if first.is_empty() { Vec::new() } else { slices(plan, begun) };
    let later = whole_steps(plan, active, first.end..steps.end, threads);
    rest_of_first.into_iter().map(move |cells| Chunk { steps: first.clone(), cells }).chain(later)
}

fn whole_steps(
    plan: &Plan<'_>,
    active: &[bool],
    steps: Range<u64>,
    threads: usize,
) -> impl Iterator<Item = Chunk> {
    let cells = plan.cells();
    let playing =
        || cells.iter().zip(active).filter(|(_, active)| **active).map(|(planned, _)| planned);
    let step_nanos: u64 = playing().map(|planned| planned.game_nanos).sum();
    let each_thread = (steps.end - steps.start) / threads as u64;
    let (chunk_nanos, fair_share) = match is_rehearsed(plan) {
        // The policy's calls take turns, so large batches count for more than an even load.
        true => (REHEARSED_CHUNK_NANOS, (each_thread + 1).max(least_steps(plan) / 2)),
        // Each chunk makes and merges a tally for every cell, so many cells call for longer chunks.
        false => (CHUNK_NANOS * (cells.len() as u64 / 5).clamp(1, 4), each_thread / 4),
    };
    // A bot can be dismissed only between chunks, so with forfeits they must not depend on the threads.
    let is_stepwise = cells.len() > MOST_CELLS || cells.iter().any(|planned| planned.cell.forfeits);
    let longest = if is_stepwise { 1 } else { chunk_nanos / step_nanos.max(1) };
    let length = longest.min(fair_share).max(1);
    let mut deal_lengths: Vec<u64> = playing().map(|planned| planned.cell.steps_a_deal()).collect();
    deal_lengths.sort_unstable();
    deal_lengths.dedup();
    let slices =
        if length > 1 { std::iter::once(0..cells.len()).collect() } else { slices(plan, 0) };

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

/// The fewest steps that are worth playing in one go. Only a rehearsal needs more than one.
pub fn least_steps(plan: &Plan<'_>) -> u64 {
    /// A policy may be far slower than the table of costs assumes.
    const ENOUGH_GAMES: u64 = 2_048;
    let step_nanos: u64 = plan.cells().iter().map(|planned| planned.game_nanos).sum();
    let rehearsed = plan.cells().iter().filter(|planned| planned.is_rehearsed).count() as u64;
    let enough = ENOUGH_GAMES.checked_div(rehearsed).unwrap_or(0);
    enough.min(REHEARSED_CHUNK_NANOS / step_nanos.max(1)).max(1)
}

fn is_rehearsed(plan: &Plan<'_>) -> bool {
    plan.cells().iter().any(|planned| planned.is_rehearsed)
}

/// Splits the cells from `first` on into ranges that each cost about one chunk.
fn slices(plan: &Plan<'_>, first: usize) -> Vec<Range<usize>> {
    let chunk_nanos = if is_rehearsed(plan) { REHEARSED_CHUNK_NANOS } else { CHUNK_NANOS };
    let mut slices = Vec::new();
    let (mut start, mut nanos) = (first, 0);
    for (planned, end) in plan.cells().iter().zip(1..).skip(first) {
        nanos += planned.game_nanos * planned.cell.steps_a_deal();
        if end == plan.cells().len() || end - start == MOST_CELLS || nanos >= chunk_nanos {
            slices.push(start..end);
            (start, nanos) = (end, 0);
        }
    }
    slices
}
