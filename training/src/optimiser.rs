//! The Muon optimiser: momentum, with each layer's update orthogonalised.
//!
//! An orthogonal update moves a layer equally far in every direction that the gradient points to.
//! Rare and faint features then learn as fast as the common ones that dominate the raw gradient.

use capone_bots::learned::network::ops::axpy;
use capone_bots::learned::network::{LAYERS, Matrices, Shape};
use capone_bots::vectors::widely_vectorised;
use fearless_simd::{Level, Simd};
use rayon::prelude::*;

/// The decay of the momentum.
const MOMENTUM: f32 = 0.9;
/// Decoupled weight decay. Without it, the noise in the updates makes the weights grow until the policy
/// collapses onto one move.
const WEIGHT_DECAY: f32 = 0.1;

/// The coefficients of the quintic Newton-Schulz iteration, which drives the singular values of a
/// normalised matrix towards 1.
const NEWTON_SCHULZ: [f32; 3] = [3.4445, -4.7750, 2.0315];
const ITERATIONS: usize = 5;

/// The optimiser's state.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Optimiser {
    pub(crate) momentum: Matrices,
}

impl Optimiser {
    pub(crate) fn new() -> Self {
        Self { momentum: Matrices::zeros() }
    }

    /// Takes one descent step on the sum of `gradients`, which are added in their order. A weight moves
    /// by about a fifth of the learning rate. The layers are shared among the threads.
    pub(crate) fn update(&mut self, weights: &mut Matrices, gradients: &[&Matrices], rate: f32) {
        let moving_average = |momentum: f32, new: f32| MOMENTUM * momentum + (1.0 - MOMENTUM) * new;
        let layers = weights.by_layer(LAYERS).into_par_iter().zip(self.momentum.by_layer(LAYERS));
        layers.zip(LAYERS).with_max_len(1).for_each(|((weights, momentum), &shape)| {
            let mut step = vec![0.0; weights.len()];
            for gradient in gradients {
                step.iter_mut().zip(gradient.of(shape)).for_each(|(sum, term)| *sum += term);
            }
            for (new, momentum) in step.iter_mut().zip(momentum) {
                *momentum = moving_average(*momentum, *new);
                // Nesterov momentum.
                *new = moving_average(*momentum, *new);
            }
            orthogonalise(&mut step, shape);
            let size = 0.2 * libm::sqrtf(shape.rows().max(shape.outputs) as f32);
            for (weight, step) in weights.iter_mut().zip(step) {
                *weight -= rate * (size * step + WEIGHT_DECAY * *weight);
            }
        });
    }
}

/// Approximates the orthogonal factor UVᵀ of a layer's matrix UΣVᵀ.
fn orthogonalise(matrix: &mut [f32], shape: Shape) {
    let norm = libm::sqrtf(matrix.iter().map(|entry| entry * entry).sum());
    matrix.iter_mut().for_each(|entry| *entry /= norm + 1e-12);
    widely_vectorised!(Level::new(), simd => match shape.outputs {
        32 => newton_schulz::<32>(simd, matrix.as_chunks_mut().0),
        64 => newton_schulz::<64>(simd, matrix.as_chunks_mut().0),
        other => unreachable!("no layer has {other} outputs"),
    });
}

/// In each iteration X becomes X (a + b G + c G²), where G is the Gram matrix XᵀX.
#[inline(always)]
fn newton_schulz<const N: usize>(simd: impl Simd, rows: &mut [[f32; N]]) {
    let [a, b, c] = NEWTON_SCHULZ;
    let (mut gram, mut polynomial) = ([[0.0; N]; N], [[0.0; N]; N]);
    for _ in 0..ITERATIONS {
        for (at, product) in gram.iter_mut().enumerate() {
            *product = weighted_sum(simd, rows.iter().map(|row| (row[at], row)));
        }
        for (at, row) in polynomial.iter_mut().enumerate() {
            let square = weighted_sum(simd, gram[at].iter().copied().zip(&gram));
            *row = weighted_sum(simd, [(b, &gram[at]), (c, &square)]);
            row[at] += a;
        }
        for row in &mut *rows {
            *row = weighted_sum(simd, row.iter().copied().zip(&polynomial));
        }
    }
}

/// A linear combination of rows, summed in their order.
#[inline(always)]
fn weighted_sum<'a, const N: usize>(
    simd: impl Simd,
    rows: impl IntoIterator<Item = (f32, &'a [f32; N])>,
) -> [f32; N] {
    let mut sum = [0.0; N];
    for (factor, row) in rows {
        axpy(simd, &mut sum, row, factor);
    }
    sum
}
