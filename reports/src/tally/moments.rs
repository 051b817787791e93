//! The sums that give a ratio, its variance, and its covariance with a baseline.

use serde::{Deserialize, Serialize};

use crate::measure::Score;

/// The raw first and second moments of a ratio estimator, summed over deals. They are integers, so
/// the order of addition cannot change a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<i128>", try_from = "Vec<i128>")]
pub struct Moments {
    /// Σx, Σy, Σx², Σxy and Σy².
    own: [i128; 5],
    /// Σxx', Σxy', Σyx' and Σyy', where x' and y' are the baseline's score on the same deal.
    with_baseline: [i128; 4],
}

#[inline]
fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

#[inline]
pub(super) fn add<const N: usize>(sums: &mut [i128; N], more: [i128; N]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

impl Moments {
    /// Adds one deal.
    pub fn add(&mut self, Score { x, y }: Score) {
        add(&mut self.own, [x.into(), y.into(), product(x, x), product(x, y), product(y, y)]);
    }

    /// Adds one deal's cross-products with the baseline's score on it.
    pub fn pair(&mut self, score: Score, base: Score) {
        self.pair_all([(score, base)]);
    }

    /// Adds several deals, at most 30,000.
    #[inline]
    pub(super) fn add_all(&mut self, scores: impl Iterator<Item = Score> + Clone) {
        // Scores are nearly always below 2^24. Then even the sums of their products fit in 64 bits,
        // which is quicker.
        let (mut sums, mut bits) = ([0i64; 5], 0);
        for Score { x, y } in scores.clone() {
            let terms = [x, y, x.wrapping_mul(x), x.wrapping_mul(y), y.wrapping_mul(y)];
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = sum.wrapping_add(term));
            bits |= x | y;
        }
        if (0..1 << 24).contains(&bits) {
            return add(&mut self.own, sums.map(i128::from));
        }
        scores.for_each(|score| self.add(score));
    }

    #[inline]
    pub(super) fn pair_all(&mut self, scores: impl IntoIterator<Item = (Score, Score)>) {
        let mut sums = [0; 4];
        for (Score { x, y }, base) in scores {
            let products = [(x, base.x), (x, base.y), (y, base.x), (y, base.y)];
            add(&mut sums, products.map(|(a, b)| product(a, b)));
        }
        add(&mut self.with_baseline, sums);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        add(&mut self.own, other.own);
        add(&mut self.with_baseline, other.with_baseline);
    }

    /// The sum of the numerators.
    pub fn x(&self) -> i128 {
        self.own[0]
    }

    /// The sum of the denominators.
    pub fn y(&self) -> i128 {
        self.own[1]
    }

    /// The sum of the squared numerators.
    pub fn xx(&self) -> i128 {
        self.own[2]
    }

    /// Kish's effective sample size. It is below the number of deals if some count for less, as a
    /// deal without a finished game does in the mean length.
    pub fn effective_deals(&self) -> f64 {
        let [_, y, _, _, yy] = self.own.map(|sum| sum as f64);
        y * y / yy.max(1.0)
    }

    /// The sum of each numerator times the baseline's.
    pub fn x_with_baseline(&self) -> i128 {
        self.with_baseline[0]
    }

    /// The ratio, unless nothing was counted.
    pub fn ratio(&self) -> Option<f64> {
        (self.y() > 0).then(|| self.x() as f64 / self.y() as f64)
    }

    /// The variance of the ratio, by the delta method.
    pub fn variance(&self) -> Option<f64> {
        let ([_, y, xx, xy, yy], ratio) = (self.own.map(|sum| sum as f64), self.ratio()?);
        let residual_squares = xx - 2.0 * ratio * xy + ratio * ratio * yy;
        // Catastrophic cancellation leaves a rounding error, which is not variance.
        Some(if residual_squares > xx * 1e-13 { residual_squares / (y * y) } else { 0.0 })
    }

    /// The covariance of this ratio with that of the baseline with which it was paired.
    pub fn covariance(&self, base: &Self) -> Option<f64> {
        let [xx, xy, yx, yy] = self.with_baseline.map(|sum| sum as f64);
        let (ours, theirs) = (self.ratio()?, base.ratio()?);
        Some(
            (xx - theirs * xy - ours * yx + ours * theirs * yy)
                / (self.y() as f64 * base.y() as f64),
        )
    }
}

impl From<Moments> for Vec<i128> {
    fn from(moments: Moments) -> Self {
        let paired = moments.with_baseline != [0; 4];
        moments
            .own
            .into_iter()
            .chain(moments.with_baseline.into_iter().filter(|_| paired))
            .collect()
    }
}

impl TryFrom<Vec<i128>> for Moments {
    type Error = &'static str;
    fn try_from(sums: Vec<i128>) -> Result<Self, Self::Error> {
        match sums.split_first_chunk() {
            Some((&own, [])) => Ok(Self { own, with_baseline: [0; 4] }),
            Some((&own, &[a, b, c, d])) => Ok(Self { own, with_baseline: [a, b, c, d] }),
            _ => Err("a measure has five or nine sums"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deals_added_together_give_exact_sums_at_any_size_and_sign() {
        for x in [0, 7, (1 << 24) - 1, 1 << 24, 1 << 40, -1, -(1 << 40)] {
            let mut moments = Moments::default();
            moments.add_all([Score { x, y: 3 }, Score { x: 2, y: x }].into_iter());
            let x = i128::from(x);
            assert_eq!(moments.own, [x + 2, x + 3, x * x + 4, 5 * x, x * x + 9]);
        }
    }
}
