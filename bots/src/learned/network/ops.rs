//! Element-wise SIMD operations on a layer's activations.
//!
//! The vectors are spelled out, because the compiler splits plain loops of these sizes badly.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// The lanes of one SIMD vector. Every layer's inputs and outputs are a multiple of it.
pub const LANES: usize = 16;
/// The vectors of the widest layer.
pub(super) const MOST_VECTORS: usize = 4;

/// Loads the units into vectors, padded with zeros.
#[inline(always)]
pub fn load<S: Simd, const N: usize>(simd: S, units: &[f32; N]) -> [f32x16<S>; MOST_VECTORS] {
    let mut vectors = [f32x16::splat(simd, 0.0); MOST_VECTORS];
    for (vector, units) in vectors.iter_mut().zip(units.as_chunks::<LANES>().0) {
        *vector = f32x16::load_array_ref(simd, units);
    }
    vectors
}

#[inline(always)]
pub(super) fn store<S: Simd, const N: usize>(
    vectors: [f32x16<S>; MOST_VECTORS],
    units: &mut [f32; N],
) {
    for (units, vector) in units.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors) {
        vector.store_array(units);
    }
}

/// Applies a binary operation element-wise, in place.
#[inline(always)]
pub fn combine<S: Simd, const N: usize>(
    simd: S,
    units: &mut [f32; N],
    others: &[f32; N],
    combine: impl Fn(f32x16<S>, f32x16<S>) -> f32x16<S>,
) {
    let (mut vectors, others) = (load(simd, units), load(simd, others));
    for at in 0..N / LANES {
        vectors[at] = combine(vectors[at], others[at]);
    }
    store(vectors, units);
}

/// A bit mask of the non-zero units.
#[inline(always)]
pub fn non_zero<const N: usize>(simd: impl Simd, units: &[f32; N]) -> u64 {
    let mut zeros = [[u8::MAX; 2]; MOST_VECTORS];
    for (bits, vector) in zeros[..N / LANES].iter_mut().zip(load(simd, units)) {
        *bits = (vector.simd_eq(0.0).to_bitmask() as u16).to_le_bytes();
    }
    !u64::from_le_bytes(zeros.as_flattened().try_into().expect("there are eight bytes"))
}

/// Element-wise maximum, in place.
#[inline(always)]
pub(super) fn maximum<const N: usize>(simd: impl Simd, units: &mut [f32; N], others: &[f32; N]) {
    combine(
        simd,
        units,
        others,
        #[inline(always)]
        |own, other| own.simd_gt(other).select(own, other),
    );
}

/// ReLU, in place.
#[inline(always)]
pub(super) fn relu<const N: usize>(simd: impl Simd, units: &mut [f32; N]) {
    maximum(simd, units, &[0.0; N]);
}

/// `sum += factor * terms`, element-wise.
#[inline(always)]
pub fn axpy<const N: usize>(simd: impl Simd, sum: &mut [f32; N], terms: &[f32; N], factor: f32) {
    combine(
        simd,
        sum,
        terms,
        #[inline(always)]
        |sum, term| sum + term * factor,
    );
}

/// The dot product, summed in one fixed order whatever the vector width.
#[inline(always)]
pub(super) fn dot<S: Simd, const N: usize>(simd: S, a: &[f32; N], b: &[f32; N]) -> f32 {
    let (a, b) = (load(simd, a), load(simd, b));
    let mut sum = a[0] * b[0];
    for at in 1..N / LANES {
        sum += a[at] * b[at];
    }
    let (low, high) = sum.split();
    let (low, high) = (low + high).split();
    let [a, b, c, d] = (low + high).to_array();
    (a + c) + (b + d)
}
