//! Holm's step-down correction for multiple comparisons.

/// Holm-adjusted p-values, in the order given. Rejecting those below `alpha` keeps the family-wise
/// error rate at most `alpha`.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![1.0; p_values.len()];
    let mut highest = 0f64;
    for (rank, place) in order.into_iter().enumerate() {
        highest = highest.max(p_values[place] * (p_values.len() - rank) as f64);
        adjusted[place] = highest.min(1.0);
    }
    adjusted
}
