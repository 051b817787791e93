//! Cutting a stretch of the sequence into pieces of work. No cut ever shows in a result.

use std::ops::Range;

use super::plan::Plan;

/// Long enough to make handing it over cheap, short enough to keep all threads busy to the end.
const CHUNK_NANOS: u64 = 20_000_000;

/// Some steps of all cells; or, where one step is already much work, some cells of one step.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub(super) steps: Range<u64>,
    pub(super) cells: Range<usize>,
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
    let mut paces: Vec<u64> = playing().map(|planned| planned.cell.games_a_deal()).collect();
    paces.sort_unstable();
    paces.dedup();
    let slices = if length > 1 { std::iter::once(0..cells.len()).collect() } else { slices(plan) };

    let (mut start, last) = (steps.start, steps.end);
    let stretches = std::iter::from_fn(move || {
        // Steps at which no cell begins a deal go with those before them.
        let end = paces.iter().map(|&pace| (start + length).next_multiple_of(pace)).min();
        let stretch = start..end.unwrap_or(last).min(last);
        start = stretch.end;
        (!stretch.is_empty()).then_some(stretch)
    });
    stretches.flat_map(move |steps| {
        slices.clone().into_iter().map(move |cells| Chunk { steps: steps.clone(), cells })
    })
}

/// Runs of cells that are each worth a chunk. A cell stays with its baseline.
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
