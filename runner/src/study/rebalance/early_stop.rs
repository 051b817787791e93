//! In the measurement on fresh deals, a table stops playing once its verdict is beyond doubt.
//!
//! Most are far from the tolerance, and to play them to the end would take longer than the search.

use capone_reports::analysis::fairness::{self, Judgement};
use capone_reports::analysis::{CellResult, main_cells};
use capone_reports::stats::Estimate;

/// The games after which the tables are first looked at. Each later look is at twice as many.
const FIRST_LOOK: u64 = 30_000;

/// Every look is another chance of a wrong verdict, so a table stops only if its verdict would
/// stand with intervals so many times as wide. That makes an error at one look at least ten times
/// as rare.
const CAUTION: f64 = 1.25;

pub(super) fn next_look(cursor: u64) -> Option<u64> {
    std::iter::successors(Some(FIRST_LOOK), |look| look.checked_mul(2)).find(|&look| look > cursor)
}

/// For each cell, whether it plays on.
pub(super) fn still_open(cells: &[CellResult<'_>], tolerance: f64) -> Vec<bool> {
    let judgements = fairness::judge(&main_cells(cells), tolerance);
    let mut open = judgements.iter().map(|it| !is_settled(it, tolerance));
    // An audition has played enough by the first look.
    cells.iter().map(|it| it.role.is_main() && open.next() == Some(true)).collect()
}

fn is_settled(table: &Judgement<'_>, tolerance: f64) -> bool {
    let widened = |(_, it): &(_, Estimate)| Estimate::around(it.value, CAUTION * it.margin());
    let seats = || table.deviations.iter().map(widened);
    let is_unfair = seats().any(|it| it.abs().low > tolerance);
    table.played.no_contest().is_none() && (is_unfair || seats().all(|it| it.is_within(tolerance)))
}

/// Explains why some tables have fewer games than `--games`, if any stopped early.
pub(super) fn note(cells: &[CellResult<'_>]) -> Option<String> {
    cells.iter().any(|it| it.games() < it.planned).then(|| {
        "A table stopped playing once its verdict was beyond doubt, and more `--games` do not restart \
         it. For closer figures, give the rules that were found to `capone balance`."
            .to_owned()
    })
}
