//! The backward passes of a linear layer and of ReLU.
//!
//! Like the forward pass, they add in a fixed order, with no fused multiply-add, and skip zeros.

use capone_bots::learned::network::linear::{Linear, Vector, add_rows};
use capone_bots::learned::network::ops::{LANES, combine, load, non_zero};
use capone_bots::learned::network::{Matrices, Shape};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// The two halves of a linear layer's backward pass. `delta` is the gradient of its output.
pub(super) trait LinearBackward<const IN: usize, const OUT: usize> {
    /// Accumulates the gradient of the weights and the bias: the outer product of `input` and `delta`.
    fn accumulate_gradient(
        self,
        simd: impl Simd,
        gradient: &mut Matrices,
        input: &[f32; IN],
        delta: &[f32; OUT],
    );

    /// Accumulates the gradient of the input. `transposed` comes from [`transpose`].
    fn backpropagate(
        self,
        simd: impl Simd,
        transposed: &Matrices,
        delta: &[f32; OUT],
        input_delta: &mut [f32; IN],
    );
}

impl<const IN: usize, const OUT: usize> LinearBackward<IN, OUT> for Linear<IN, OUT> {
    #[inline(always)]
    fn accumulate_gradient(
        self,
        simd: impl Simd,
        gradient: &mut Matrices,
        input: &[f32; IN],
        delta: &[f32; OUT],
    ) {
        let rows = self.rows_mut(gradient);
        let delta = load(simd, delta);
        let mut inputs = non_zero(simd, input);
        while inputs != 0 {
            let row = inputs.trailing_zeros() as usize;
            inputs &= inputs - 1;
            add_scaled(simd, &mut rows[row * OUT / LANES..][..OUT / LANES], &delta, input[row]);
        }
        add_scaled(simd, &mut rows[IN * OUT / LANES..], &delta, 1.0);
    }

    #[inline(always)]
    fn backpropagate(
        self,
        simd: impl Simd,
        transposed: &Matrices,
        delta: &[f32; OUT],
        input_delta: &mut [f32; IN],
    ) {
        add_rows(simd, &self.rows(transposed)[..OUT * IN / LANES], delta, None, input_delta);
    }
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, row: &mut [Vector], terms: &[f32x16<S>], factor: f32) {
    for (vector, &term) in row.iter_mut().zip(terms) {
        vector.0 = (f32x16::load_array_ref(simd, &vector.0) + term * factor).to_array();
    }
}

/// Writes the transpose of a layer's weights, without the bias.
pub(super) fn transpose(shape: Shape, weights: &[f32], transposed: &mut [f32]) {
    for (output, row) in transposed.chunks_exact_mut(shape.inputs).take(shape.outputs).enumerate() {
        for (weight, from) in row.iter_mut().zip(weights.chunks_exact(shape.outputs)) {
            *weight = from[output];
        }
    }
}

/// ReLU's backward pass, in place. `output` is that of the forward pass.
#[inline(always)]
pub(super) fn relu_backward<const N: usize>(
    simd: impl Simd,
    delta: &mut [f32; N],
    output: &[f32; N],
) {
    let zero = f32x16::splat(simd, 0.0);
    combine(
        simd,
        delta,
        output,
        #[inline(always)]
        |delta, output| output.simd_gt(zero).select(delta, zero),
    );
}
