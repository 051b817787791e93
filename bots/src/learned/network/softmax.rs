//! From the scores of a stage's options to their chances, eight at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

/// An option this far below the best, after the temperature, gets no chance at all.
const HOPELESS: f32 = -12.0;

/// Appends the chance of each score from `first` on. `sharpness` is one over the temperature.
#[inline(always)]
pub(super) fn softmax<S: Simd>(
    simd: S,
    (scores, first): (&mut Vec<f32>, usize),
    sharpness: f32,
    chances: &mut Vec<f32>,
) {
    let end = scores.len();
    scores.extend([f32::MIN; 7]);
    let eights = scores[first..].as_chunks::<8>().0;
    let mut best = f32x8::splat(simd, f32::MIN);
    for eight in eights {
        let eight = f32x8::load_array_ref(simd, eight);
        best = eight.simd_gt(best).select(eight, best);
    }
    let (best, mut totals) = (best.reduce_max(), f32x8::splat(simd, 0.0));
    for eight in eights {
        let odds = odds((f32x8::load_array_ref(simd, eight) - best) * sharpness);
        totals += odds;
        chances.extend(odds.to_array());
    }
    let [a, b, c, d, e, f, g, h] = totals.to_array();
    let total = ((a + e) + (c + g)) + ((b + f) + (d + h));
    for eight in chances[first..].as_chunks_mut::<8>().0 {
        *eight = (f32x8::load_array_ref(simd, eight) / total).to_array();
    }
    scores.truncate(end);
    chances.truncate(end);
}

/// The exponential of distances below the best score, to within about one part in a million. It is 0
/// for a hopeless one, and for what is not a number, which only a ruined network gives.
#[inline(always)]
fn odds<S: Simd>(distances: f32x8<S>) -> f32x8<S> {
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDING: f32 = (3 << 22) as f32;
    let zero = f32x8::splat(distances.simd, 0.0);
    let has_hope = distances.simd_gt(HOPELESS);
    let distances = has_hope.select(distances, zero);
    // The result is a power of two, times the exponential of a small rest.
    let rounded = distances * std::f32::consts::LOG2_E + ROUNDING;
    let rest = distances - (rounded - ROUNDING) * std::f32::consts::LN_2;
    // Taylor's series in pairs of terms, which the processor works out side by side.
    let square = rest * rest;
    let low = (rest + 1.0) + square * (rest * (1.0 / 6.0) + 0.5);
    let high = (rest * (1.0 / 120.0) + 1.0 / 24.0) + square * (1.0 / 720.0);
    let series = low + (square * square) * high;
    let exponent: u32x8<S> = rounded.to_bits() << 23;
    has_hope.select(f32x8::from_bits(series.to_bits() + exponent), zero)
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::vectors::widely_vectorised;

    #[test]
    fn the_chances_follow_the_exponential_of_any_number_of_scores() {
        for count in 1..40 {
            let mut scores: Vec<f32> =
                (0..=count).map(|at| 3.0 - (at * 7 % 31) as f32 / 3.0).collect();
            let mut chances = vec![9.0];
            widely_vectorised!(Level::new(), simd => softmax(simd, (&mut scores, 1), 1.1, &mut chances));
            assert_eq!((scores.len(), chances.len(), chances[0]), (count + 1, count + 1, 9.0));
            let odds = scores[1..].iter().map(|&score| (1.1 * f64::from(score)).exp());
            let total: f64 = odds.clone().sum();
            for (odds, &chance) in odds.zip(&chances[1..]) {
                assert!(
                    (f64::from(chance) * total / odds - 1.0).abs() < 5e-6,
                    "{count}: {chances:?}"
                );
            }
        }
    }
}
