//! The exact distribution of a total over independent games, such as a seat's wins or the years
//! played. It needs no normal approximation, so it holds for a dozen games as for thousands.

/// Less likely totals are dropped, so that the work grows with the games and not with their square.
const NEGLIGIBLE: f64 = 1e-14;

/// The chance of each value of a whole number.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// The value that the first chance belongs to.
    least: u64,
    chances: Vec<f64>,
}

impl Distribution {
    /// The number that is 0, 1, 2, … with these chances, which must add up to 1.
    pub fn new(chances: Vec<f64>) -> Self {
        let is_possible = |chance: &f64| *chance > NEGLIGIBLE;
        let first = chances.iter().position(is_possible).unwrap_or_default();
        let last = chances.iter().rposition(is_possible).unwrap_or_default();
        Self { least: first as u64, chances: chances[first..=last].to_vec() }
    }

    /// The number that is 1 with this chance, and otherwise 0.
    pub fn bernoulli(chance: f64) -> Self {
        Self::new(vec![1.0 - chance, chance])
    }

    /// The mean.
    pub fn mean(&self) -> f64 {
        (self.least..).zip(&self.chances).map(|(value, chance)| value as f64 * chance).sum()
    }

    /// The chance of a greater value than this.
    pub fn chance_above(&self, value: u64) -> f64 {
        self.chances.iter().skip((value + 1).saturating_sub(self.least) as usize).sum()
    }

    /// The total of `games` independent draws, by repeated doubling.
    #[must_use]
    pub fn total_of(&self, games: u64) -> Self {
        if games == 0 {
            return Self::new(vec![1.0]);
        }
        let half = self.total_of(games / 2);
        let even = half.plus(&half);
        if games % 2 == 1 { even.plus(self) } else { even }
    }

    /// The sum of one draw from each: their convolution.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (offset, ours) in self.chances.iter().enumerate() {
            for (sum, theirs) in chances[offset..].iter_mut().zip(&other.chances) {
                *sum += ours * theirs;
            }
        }
        let sum = Self::new(chances);
        Self { least: sum.least + self.least + other.least, ..sum }
    }

    /// The least and the greatest of the usual values. Those below have a chance of at most
    /// `alpha / 2` together, and so have those above.
    pub fn central_range(&self, alpha: f64) -> (u64, u64) {
        let in_tail = |chances: &mut dyn Iterator<Item = &f64>| {
            let mut tail = 0.0;
            let unusual = chances.take_while(|&chance| {
                tail += chance;
                tail <= alpha / 2.0
            });
            unusual.count() as u64
        };
        let greatest = self.least + self.chances.len() as u64 - 1;
        let (below, above) =
            (in_tail(&mut self.chances.iter()), in_tail(&mut self.chances.iter().rev()));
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
