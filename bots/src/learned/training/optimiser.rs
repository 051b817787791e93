//! The Muon optimiser: momentum, with each layer's update made orthogonal.
//!
//! An orthogonal update moves a layer equally far in every direction that the gradient points to.
//! Rare and faint features then learn as fast as the common ones that dominate the raw gradient.

use fearless_simd::{Level, Simd};
use rayon::prelude::*;

use crate::learned::network::{LAYERS, Matrices, Shape, weighted_sum};
use crate::vectors::widely_vectorised;

/// The share of the momentum that each update keeps.
const MOMENTUM: f32 = 0.9;
/// Without this pull towards 0, the noise in the updates makes the weights grow until the policy
/// collapses onto one move.
const WEIGHT_DECAY: f32 = 0.1;

/// A polynomial that takes every singular value of a matrix of norm 1 near to 1 in a few rounds.
const NEWTON_SCHULZ: [f32; 3] = [3.4445, -4.7750, 2.0315];
const ROUNDS: usize = 5;

/// The optimiser's state.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Optimiser {
    pub(super) momentum: Matrices,
}

impl Optimiser {
    pub(super) fn new() -> Self {
        Self { momentum: Matrices::zeros() }
    }

    /// Makes one update against the sum of `gradients`, which are added in their order. A weight moves
    /// by about a fifth of the learning rate. The layers are shared among the threads.
    pub(super) fn update(&mut self, weights: &mut Matrices, gradients: &[&Matrices], rate: f32) {
        let follow = |momentum: f32, new: f32| MOMENTUM * momentum + (1.0 - MOMENTUM) * new;
        let layers = weights.by_layer(LAYERS).into_par_iter().zip(self.momentum.by_layer(LAYERS));
        layers.zip(LAYERS).with_max_len(1).for_each(|((weights, momentum), &shape)| {
            let mut step = vec![0.0; weights.len()];
            for gradient in gradients {
                step.iter_mut().zip(gradient.of(shape)).for_each(|(sum, term)| *sum += term);
            }
            for (new, momentum) in step.iter_mut().zip(momentum) {
                *momentum = follow(*momentum, *new);
                // Nesterov's variant looks one step further along the momentum.
                *new = follow(*momentum, *new);
            }
            make_orthogonal(&mut step, shape);
            let size = 0.2 * libm::sqrtf(shape.rows().max(shape.outputs) as f32);
            for (weight, step) in weights.iter_mut().zip(step) {
                *weight -= rate * (size * step + WEIGHT_DECAY * *weight);
            }
        });
    }
}

/// Takes the singular values of a layer's matrix to about 1, and keeps its singular vectors.
fn make_orthogonal(numbers: &mut [f32], shape: Shape) {
    let norm = libm::sqrtf(numbers.iter().map(|number| number * number).sum());
    numbers.iter_mut().for_each(|number| *number /= norm + 1e-12);
    widely_vectorised!(Level::new(), simd => match shape.outputs {
        32 => newton_schulz::<32>(simd, numbers.as_chunks_mut().0),
        64 => newton_schulz::<64>(simd, numbers.as_chunks_mut().0),
        other => unreachable!("no layer has {other} outputs"),
    });
}

/// In each round X becomes X (a + b G + c G²), where G is XᵀX.
#[inline(always)]
fn newton_schulz<const N: usize>(simd: impl Simd, rows: &mut [[f32; N]]) {
    let [a, b, c] = NEWTON_SCHULZ;
    let (mut gram, mut polynomial) = ([[0.0; N]; N], [[0.0; N]; N]);
    for _ in 0..ROUNDS {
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
