//! A drift that speeds up or slows down is fitted as several pieces, some of them steps. This joins
//! them again, so that a bend is not told as a sudden change.

use super::course::{Change, Sample};

/// A ramp that is more than so many times as steep as its neighbour is a movement of its own.
const STEEPER_RAMP: f64 = 4.0;
/// A step beside a drift must be more than so many times as steep as it.
const STEEPER_STEP: f64 = 2.0;
/// It must also outrun the drift by so many standard errors, within one of these numbers of samples
/// on each side.
const STANDARD_ERRORS: f64 = 3.0;
const WIDTHS: [usize; 3] = [1, 2, 4];

/// The changes, with all pieces of one drift as one.
pub(super) fn joined(changes: Vec<Change>, samples: &[Sample]) -> Vec<Change> {
    let belong = |pair: &[Change]| belong_together(&pair[0], &pair[1], samples);
    let mut whole: Vec<Change> = Vec::from_iter(changes.first().copied());
    for pair in changes.windows(2) {
        match whole.last_mut() {
            Some(drift) if belong(pair) => (drift.end, drift.to) = (pair[1].end, pair[1].to),
            _ => whole.push(pair[1]),
        }
    }
    whole
}

fn belong_together(earlier: &Change, later: &Change, samples: &[Sample]) -> bool {
    let length = |it: &Change| it.end - it.start;
    let slope = |it: &Change| (it.to - it.from) / (samples[it.end].time - samples[it.start].time);
    let (drift, other) =
        if length(earlier) < length(later) { (later, earlier) } else { (earlier, later) };
    let steepness = slope(other) / slope(drift);
    // A step stands for the middle of a bend, so it lies further from the drift than a ramp does.
    let widest_gap = length(drift) / if other.is_step() { 2 } else { 4 };
    if drift.is_step() || steepness <= 0.0 || later.start - earlier.end > widest_gap {
        false
    } else if other.is_step() {
        steepness <= STEEPER_STEP || !outruns(samples, other.end, slope(drift))
    } else {
        steepness.max(steepness.recip()) <= STEEPER_RAMP
    }
}

/// Whether the samples around `at` clearly move faster than `slope`, in its direction.
fn outruns(samples: &[Sample], at: usize, slope: f64) -> bool {
    let mean_and_variance = |side: &[Sample]| {
        let weight: f64 = side.iter().map(|it| it.weight).sum();
        let sum: f64 = side.iter().map(|it| it.weight * (it.value - slope * it.time)).sum();
        (sum / weight, weight.recip())
    };
    WIDTHS.into_iter().any(|width| {
        let before = mean_and_variance(&samples[at.saturating_sub(width)..at]);
        let after = mean_and_variance(&samples[at..samples.len().min(at + width)]);
        (after.0 - before.0) * slope.signum() > STANDARD_ERRORS * (before.1 + after.1).sqrt()
    })
}
