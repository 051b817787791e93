//! A branchless argmax with random tie-breaking.

use std::hint::select_unpredictable;

/// The best option so far. Ties are broken at random and never by order, so no seat is favoured for its number.
#[derive(Clone, Copy)]
pub(crate) struct Best<T> {
    /// The score in the high half, and a random tie-breaker in the low half.
    key: u64,
    random_bits: u64,
    option: T,
}

impl<T: Copy> Best<T> {
    /// Starts with `fallback`, which any offer beats. `random_bits` seed the tie-breakers.
    #[inline(always)]
    pub(crate) fn new(fallback: T, random_bits: u64) -> Self {
        Self { key: 0, random_bits: random_bits | 1, option: fallback }
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, score: f32, option: T) {
        // Flipping these bits makes floats compare as integers do.
        let bits = score.to_bits();
        let rank = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
        self.pass_over();
        let key = u64::from(rank) << 32 | self.random_bits >> 32;
        self.option = select_unpredictable(key > self.key, option, self.option);
        self.key = self.key.max(key);
    }

    /// Stands for an offer that is known to lose, so that later ties fall as they would after it.
    #[inline(always)]
    pub(crate) fn pass_over(&mut self) {
        self.random_bits = self.random_bits.wrapping_mul(0xd134_2543_de82_ef95);
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> T {
        self.option
    }
}

#[cfg(test)]
mod tests {
    use capone_engine::Stream;

    use super::Best;

    #[test]
    fn the_highest_scores_win_equally_often() {
        let scores = [-3.0, 2.5, -0.5, 2.5, 2.5, 0.0, 2.5, 2.5, 2.4];
        let (mut stream, mut wins) = (Stream::new(1), [0u32; 9]);
        for _ in 0..50_000 {
            let mut best = Best::new(0, stream.bits());
            scores.iter().enumerate().for_each(|(place, &score)| best.offer(score, place));
            wins[best.get()] += 1;
        }
        for (score, wins) in scores.into_iter().zip(wins) {
            let expected = if score == 2.5 { 9_700..10_300 } else { 0..1 };
            assert!(expected.contains(&wins), "{score} won {wins} times");
        }
    }
}
