//! The softmax over a stage's logits, eight lanes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

/// A logit this far below the maximum, after scaling by the temperature, gets probability 0.
const CUTOFF: f32 = -12.0;

/// Appends the softmax of the logits from `first` on.
#[inline(always)]
pub(super) fn softmax<S: Simd>(
    simd: S,
    (logits, first): (&mut Vec<f32>, usize),
    inverse_temperature: f32,
    probabilities: &mut Vec<f32>,
) {
    let end = logits.len();
    logits.extend([f32::MIN; 7]);
    let eights = logits[first..].as_chunks::<8>().0;
    let mut best = f32x8::splat(simd, f32::MIN);
    for eight in eights {
        let eight = f32x8::load_array_ref(simd, eight);
        best = eight.simd_gt(best).select(eight, best);
    }
    let (best, mut totals) = (best.reduce_max(), f32x8::splat(simd, 0.0));
    for eight in eights {
        let weights = exp((f32x8::load_array_ref(simd, eight) - best) * inverse_temperature);
        totals += weights;
        probabilities.extend(weights.to_array());
    }
    let [a, b, c, d, e, f, g, h] = totals.to_array();
    let total = ((a + e) + (c + g)) + ((b + f) + (d + h));
    for eight in probabilities[first..].as_chunks_mut::<8>().0 {
        *eight = (f32x8::load_array_ref(simd, eight) / total).to_array();
    }
    logits.truncate(end);
    probabilities.truncate(end);
}

/// `exp` of non-positive numbers, with a relative error of about 1e-6. It is 0 below [`CUTOFF`], and
/// for NaN, which only a diverged network gives.
#[inline(always)]
fn exp<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDING: f32 = (3 << 22) as f32;
    let zero = f32x8::splat(x.simd, 0.0);
    let in_range = x.simd_gt(CUTOFF);
    let x = in_range.select(x, zero);
    // Range reduction: the result is a power of two, times the exponential of a small remainder.
    let rounded = x * std::f32::consts::LOG2_E + ROUNDING;
    let remainder = x - (rounded - ROUNDING) * std::f32::consts::LN_2;
    // The Taylor series by Estrin's scheme, for instruction-level parallelism.
    let square = remainder * remainder;
    let low = (remainder + 1.0) + square * (remainder * (1.0 / 6.0) + 0.5);
    let high = (remainder * (1.0 / 120.0) + 1.0 / 24.0) + square * (1.0 / 720.0);
    let series = low + (square * square) * high;
    let exponent: u32x8<S> = rounded.to_bits() << 23;
    in_range.select(f32x8::from_bits(series.to_bits() + exponent), zero)
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::vectors::widely_vectorised;

    #[test]
    fn it_matches_the_exact_softmax_for_any_number_of_logits() {
        for count in 1..40 {
            let mut logits: Vec<f32> =
                (0..=count).map(|at| 3.0 - (at * 7 % 31) as f32 / 3.0).collect();
            let mut probabilities = vec![9.0];
            widely_vectorised!(Level::new(), simd => softmax(simd, (&mut logits, 1), 1.1, &mut probabilities));
            assert_eq!(
                (logits.len(), probabilities.len(), probabilities[0]),
                (count + 1, count + 1, 9.0)
            );
            let weights = logits[1..].iter().map(|&logit| (1.1 * f64::from(logit)).exp());
            let total: f64 = weights.clone().sum();
            for (weights, &probability) in weights.zip(&probabilities[1..]) {
                assert!(
                    (f64::from(probability) * total / weights - 1.0).abs() < 5e-6,
                    "{count}: {probabilities:?}"
                );
            }
        }
    }
}
