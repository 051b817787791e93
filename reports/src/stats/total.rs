//! The exact distribution of a total over independent games, such as a seat's wins or the years
//! played. It needs no normal approximation, so it holds for a dozen games as for thousands.

/// Less likely totals are dropped, so that the work grows with the games and not with their square.
const NEGLIGIBLE: f64 = 1e-14;

/// A probability mass function on the non-negative integers.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// The lowest value of its support.
    least: u64,
    masses: Vec<f64>,
}

impl Distribution {
    /// The distribution on 0, 1, 2, … with these probabilities, which must sum to 1.
    pub fn new(masses: Vec<f64>) -> Self {
        let is_in_support = |chance: &f64| *chance > NEGLIGIBLE;
        let first = masses.iter().position(is_in_support).unwrap_or_default();
        let last = masses.iter().rposition(is_in_support).unwrap_or_default();
        Self { least: first as u64, masses: masses[first..=last].to_vec() }
    }

    /// The Bernoulli distribution.
    pub fn bernoulli(chance: f64) -> Self {
        Self::new(vec![1.0 - chance, chance])
    }

    /// The mean.
    pub fn mean(&self) -> f64 {
        (self.least..).zip(&self.masses).map(|(value, chance)| value as f64 * chance).sum()
    }

    /// The survival function, P(X > `value`).
    pub fn chance_above(&self, value: u64) -> f64 {
        self.masses.iter().skip((value + 1).saturating_sub(self.least) as usize).sum()
    }

    /// The distribution of the sum of `games` independent draws, by repeated squaring of the
    /// convolution.
    #[must_use]
    pub fn total_of(&self, games: u64) -> Self {
        if games == 0 {
            return Self::new(vec![1.0]);
        }
        let half = self.total_of(games / 2);
        let even = half.plus(&half);
        if games % 2 == 1 { even.plus(self) } else { even }
    }

    /// The convolution: the distribution of the sum of one independent draw from each.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        let mut masses = vec![0.0; self.masses.len() + other.masses.len() - 1];
        for (offset, ours) in self.masses.iter().enumerate() {
            for (sum, theirs) in masses[offset..].iter_mut().zip(&other.masses) {
                *sum += ours * theirs;
            }
        }
        let sum = Self::new(masses);
        Self { least: sum.least + self.least + other.least, ..sum }
    }

    /// The equal-tailed interval: each tail outside it has probability at most `alpha / 2`.
    pub fn central_range(&self, alpha: f64) -> (u64, u64) {
        let in_tail = |masses: &mut dyn Iterator<Item = &f64>| {
            let mut tail = 0.0;
            let unusual = masses.take_while(|&chance| {
                tail += chance;
                tail <= alpha / 2.0
            });
            unusual.count() as u64
        };
        let greatest = self.least + self.masses.len() as u64 - 1;
        let (below, above) =
            (in_tail(&mut self.masses.iter()), in_tail(&mut self.masses.iter().rev()));
        (self.least + below, greatest - above)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_critical_values_of_the_sign_test() {
        let coin = Distribution::bernoulli(0.5);
        for (tosses, range) in [(5, (0, 5)), (6, (1, 5)), (12, (3, 9)), (100, (40, 60))] {
            assert_eq!(coin.total_of(tosses).central_range(0.05), range, "{tosses} tosses");
        }
        assert_eq!(coin.total_of(10_000).central_range(0.05), (4902, 5098));
    }

    #[test]
    fn adds_up_two_dice() {
        let die = Distribution::new([0.0].into_iter().chain([1.0 / 6.0; 6]).collect());
        // A 2 and a 12 each come once in 36 throws, a 3 and an 11 twice.
        assert_eq!(die.total_of(2).central_range(0.05), (2, 12));
        assert_eq!(die.total_of(2).central_range(0.06), (3, 11));
        assert_eq!(die.total_of(2).central_range(0.17), (4, 10));
        assert!((die.total_of(2).mean() - 7.0).abs() < 1e-12);
        assert!((die.total_of(2).chance_above(10) - 3.0 / 36.0).abs() < 1e-12);
    }
}
