//! Solving a small system of linear equations, for the fits of the bots and of the ratings.

/// Solves `matrix · x = values` by Gauss-Jordan elimination, and leaves `x` in `values`.
///
/// The matrix must be positive definite, so that no pivoting is needed; it is overwritten. How
/// `mcts` plays depends on the last bit of the result, so the order of the operations must stay.
pub fn solve<Row: AsMut<[f64]> + Clone>(matrix: &mut [Row], values: &mut [f64]) {
    for pivot in 0..matrix.len() {
        let mut pivot_row = matrix[pivot].clone();
        let pivot_row = pivot_row.as_mut();
        for (index, row) in matrix.iter_mut().enumerate().filter(|(index, _)| *index != pivot) {
            let factor = row.as_mut()[pivot] / pivot_row[pivot];
            row.as_mut().iter_mut().zip(&*pivot_row).for_each(|(cell, by)| *cell -= factor * by);
            values[index] -= factor * values[pivot];
        }
    }
    for (index, row) in matrix.iter_mut().enumerate() {
        values[index] /= row.as_mut()[index];
    }
}
