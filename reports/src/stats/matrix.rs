//! The little linear algebra that ratings need. No matrix is larger than a pool.

pub(super) type Matrix = Vec<Vec<f64>>;

pub(super) fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|at| if at == row { value } else { 0.0 }).collect()).collect()
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// The inverse of a positive definite matrix, which needs no pivoting.
pub(super) fn inverse(mut matrix: Matrix) -> Matrix {
    for at in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[at][at], 1.0);
        matrix[at].iter_mut().for_each(|entry| *entry /= pivot);
        let pivot_row = matrix[at].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|(other, _)| *other != at) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, by)| *entry -= factor * by);
        }
    }
    matrix
}
