//! Arithmetic on the units of a layer, a vector at a time.
//!
//! The vectors are spelled out, because the compiler splits plain loops of these sizes badly.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// The numbers in one vector. Every layer's inputs and outputs are a multiple of it.
pub(super) const LANES: usize = 16;
/// The vectors of the widest layer.
pub(super) const MOST_VECTORS: usize = 4;

/// The units as vectors, with zeros behind them.
#[inline(always)]
pub(super) fn load<S: Simd, const N: usize>(
    simd: S,
    units: &[f32; N],
) -> [f32x16<S>; MOST_VECTORS] {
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

/// Sets each unit to `combine` of itself and its counterpart in `others`.
#[inline(always)]
fn combine<S: Simd, const N: usize>(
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

/// One bit for each unit that is not zero.
#[inline(always)]
pub(super) fn non_zero<const N: usize>(simd: impl Simd, units: &[f32; N]) -> u64 {
    let mut zeros = [[u8::MAX; 2]; MOST_VECTORS];
    for (bits, vector) in zeros[..N / LANES].iter_mut().zip(load(simd, units)) {
        *bits = (vector.simd_eq(0.0).to_bitmask() as u16).to_le_bytes();
    }
    !u64::from_le_bytes(zeros.as_flattened().try_into().expect("there are eight bytes"))
}

/// Raises each unit that is below its counterpart in `others` to that.
#[inline(always)]
pub(super) fn raise_to<const N: usize>(simd: impl Simd, units: &mut [f32; N], others: &[f32; N]) {
    combine(
        simd,
        units,
        others,
        #[inline(always)]
        |own, other| own.simd_gt(other).select(own, other),
    );
}

/// The rectifier: sets what is below zero to zero.
#[inline(always)]
pub(super) fn rectify<const N: usize>(simd: impl Simd, units: &mut [f32; N]) {
    raise_to(simd, units, &[0.0; N]);
}

/// Takes a gradient back through [`rectify`], whose result was `output`.
#[inline(always)]
pub(super) fn gate<const N: usize>(simd: impl Simd, delta: &mut [f32; N], output: &[f32; N]) {
    let zero = f32x16::splat(simd, 0.0);
    combine(
        simd,
        delta,
        output,
        #[inline(always)]
        |delta, output| output.simd_gt(zero).select(delta, zero),
    );
}

/// Adds `factor` times `terms` to `sum`.
#[inline(always)]
pub(super) fn add_times<const N: usize>(
    simd: impl Simd,
    sum: &mut [f32; N],
    terms: &[f32; N],
    factor: f32,
) {
    combine(
        simd,
        sum,
        terms,
        #[inline(always)]
        |sum, term| sum + term * factor,
    );
}

/// The sum of some rows, each times its factor, in their order.
#[inline(always)]
pub(crate) fn weighted_sum<'a, const N: usize>(
    simd: impl Simd,
    rows: impl IntoIterator<Item = (f32, &'a [f32; N])>,
) -> [f32; N] {
    let mut sum = [0.0; N];
    for (factor, row) in rows {
        add_times(simd, &mut sum, row, factor);
    }
    sum
}

/// The scalar product, summed in one fixed order whatever the vector width.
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
