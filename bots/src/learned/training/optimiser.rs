//! The Muon optimiser: momentum, with each layer's update made orthogonal.
//!
//! An orthogonal update moves a layer equally far in every direction that the gradient points to.
//! Rare and faint features then learn as fast as the common ones that dominate the raw gradient.

use fearless_simd::Level;

use crate::learned::network::{LAYERS, Matrices, Shape};
use crate::vectors::vectorised;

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

    /// Makes one update against `gradient`. A weight moves by about a fifth of the learning rate.
    pub(super) fn update(&mut self, weights: &mut Matrices, mut gradient: Matrices, rate: f32) {
        let follow = |momentum: f32, new: f32| MOMENTUM * momentum + (1.0 - MOMENTUM) * new;
        self.momentum.blend(&gradient, follow);
        // Nesterov's variant looks one step further along the momentum.
        gradient.blend(&self.momentum, |new, momentum| follow(momentum, new));
        for &shape in LAYERS {
            let update = orthogonal(Matrix::of(&gradient, shape));
            let size = 0.2 * libm::sqrtf(shape.rows().max(shape.outputs) as f32);
            for (weight, update) in weights.of_mut(shape).zip(update.numbers) {
                *weight -= rate * (size * update + WEIGHT_DECAY * *weight);
            }
        }
    }
}

/// A matrix, row by row. Its rows are as long as a layer has outputs.
struct Matrix {
    columns: usize,
    numbers: Vec<f32>,
}

impl Matrix {
    fn of(matrices: &Matrices, shape: Shape) -> Self {
        Self { columns: shape.outputs, numbers: matrices.of(shape).collect() }
    }

    fn rows(&self) -> usize {
        self.numbers.len() / self.columns
    }

    fn transposed(&self) -> Self {
        let column = |column| self.numbers[column..].iter().step_by(self.columns).copied();
        Self { columns: self.rows(), numbers: (0..self.columns).flat_map(column).collect() }
    }

    fn times(&self, right: &Self) -> Self {
        let mut numbers = vec![0.0; self.rows() * right.columns];
        let rows =
            numbers.chunks_exact_mut(right.columns).zip(self.numbers.chunks_exact(self.columns));
        vectorised!(Level::new(), _simd => {
            for (product, factors) in rows {
                for (at, sixteen) in product.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                    let mut sums = [0.0; 16];
                    for (factor, row) in factors.iter().zip(right.numbers.chunks_exact(right.columns)) {
                        let terms = &row.as_chunks::<16>().0[at];
                        sums = std::array::from_fn(|lane| sums[lane] + factor * terms[lane]);
                    }
                    *sixteen = sums;
                }
            }
        });
        Self { columns: right.columns, numbers }
    }
}

/// A matrix with the same singular vectors, and singular values of about 1.
fn orthogonal(mut matrix: Matrix) -> Matrix {
    let norm = libm::sqrtf(matrix.numbers.iter().map(|number| number * number).sum());
    matrix.numbers.iter_mut().for_each(|number| *number /= norm + 1e-12);
    let [a, b, c] = NEWTON_SCHULZ;
    for _ in 0..ROUNDS {
        let gram = matrix.transposed().times(&matrix);
        let mut polynomial = gram.times(&gram);
        for (square, linear) in polynomial.numbers.iter_mut().zip(&gram.numbers) {
            *square = b * linear + c * *square;
        }
        polynomial.numbers.iter_mut().step_by(gram.columns + 1).for_each(|diagonal| *diagonal += a);
        matrix = matrix.times(&polynomial);
    }
    matrix
}
