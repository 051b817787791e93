//! A confidence sequence: an anytime-valid interval, which allows optional stopping.

use super::estimate::Estimate;

/// The number of bet sizes in the mixture. The first is 0.8 of the capital, and each next is half
/// that.
const BETS: i32 = 16;

/// A confidence sequence for the mean of values from -1 to 1, given their count, sum and sum of
/// squares. The probability that it ever misses the true mean is at most `alpha`, at any sample size.
///
/// It is a betting martingale. A candidate mean is rejected once betting against it on every value
/// would have multiplied the capital by `2 / alpha`; by Ville's inequality, that happens to the
/// true mean with probability at most `alpha / 2` on each side. The capital has a lower bound that
/// needs only the two sums, since `ln(1 + b·x) ≥ b·x + (ln(1 - b) + b)·x²` for `x ≥ -1`.
pub fn confidence_sequence(count: u64, sum: f64, squares: f64, alpha: f64) -> Estimate {
    let count = count as f64;
    let lower = |sum: f64| {
        let (mut rejected, mut accepted) = (-1.0, sum / count);
        for _ in 0..50 {
            let mean = (rejected + accepted) / 2.0;
            let scale = 1.0 + mean;
            let gain = (sum - count * mean) / scale;
            let spread =
                (squares - 2.0 * mean * sum + count * mean * mean).max(0.0) / (scale * scale);
            if capital(gain, spread) >= 2.0 / alpha { rejected = mean } else { accepted = mean }
        }
        rejected
    };
    Estimate { value: sum / count, low: lower(sum), high: -lower(-sum) }
}

/// The capital of the mixture of bets. Large bets get more weight, since they detect a wide gap in
/// few deals.
fn capital(gain: f64, spread: f64) -> f64 {
    let share = |halvings: i32| 1.0 / f64::from(halvings + 2);
    let grown = |halvings: i32| {
        let bet = 0.8 / f64::from(1 << halvings);
        share(halvings) * libm::exp(bet * gain + (libm::log1p(-bet) + bet) * spread)
    };
    (0..BETS).map(grown).sum::<f64>() / (0..BETS).map(share).sum::<f64>()
}
