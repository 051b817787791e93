//! Finding where a series of measurements stepped to another level, or drifted.
//!
//! At every point it compares the mean of the 1, 2, 4, … measurements before with that of as many
//! after, and it fits a line through all of them. Bonferroni's correction covers all these tests.
//! The clearest step splits the series, and both parts are searched again (binary segmentation).

use std::ops::Range;

use super::quantiles::quantile;

/// The least variance of a deal. With it, a figure without any noise has tests that can still be
/// ranked, and rounding errors do not count as movements.
const LEAST_VARIANCE: f64 = 1e-12;

/// One independent measurement of a figure.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// When it was taken, in any unit. A series is in rising order of it.
    pub time: f64,
    /// The figure.
    pub value: f64,
    /// The square of its standard error.
    pub variance: f64,
    /// The deals on which it rests, which are its weight.
    pub deals: f64,
}

/// A change that is larger than noise.
#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    /// How the figure moved.
    pub shape: Shape,
    /// Its level before.
    pub from: f64,
    /// Its level afterwards.
    pub to: f64,
}

/// How a figure moved. Measurements are named by their index.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// All at once: this is the first measurement at the new level.
    Shift(usize),
    /// Little by little, over these measurements.
    Drift(Range<usize>),
}

/// The movements of a series, in order. In pure noise it finds any with a chance of at most `alpha`.
pub fn movements(series: &[Measurement], alpha: f64) -> Vec<Movement> {
    let mut sums = vec![Sums::default()];
    for it in series {
        let Sums { deals, values, variances } = sums[sums.len() - 1];
        sums.push(Sums {
            deals: deals + it.deals,
            values: values + it.deals * it.value,
            variances: variances + it.deals * LEAST_VARIANCE.max(it.deals * it.variance),
        });
    }
    let tests = 1 + series.len() * widths(series.len()).count();
    let fewest_deals = series.iter().map(|it| it.deals as u64).min().unwrap_or_default();
    let search = Search { series, sums, threshold: quantile(alpha / tests as f64, fewest_deals) };
    let (mut found, mut open) = (Vec::new(), Vec::from_iter(Some(0..series.len())));
    while let Some(range) = open.pop() {
        let movement = search.clearest(range.clone());
        if let Some(Movement { shape: Shape::Shift(at), .. }) = movement {
            open.extend([range.start..at, at..range.end]);
        }
        found.extend(movement);
    }
    found.sort_by_key(|it| match &it.shape {
        Shape::Shift(at) => (*at, 0),
        Shape::Drift(range) => (range.start, 1),
    });
    found
}

/// The numbers of measurements that are compared on each side of a point. The last takes in all.
fn widths(length: usize) -> impl Iterator<Item = usize> {
    (0..=length.next_power_of_two().ilog2()).map(|exponent| 1 << exponent)
}

/// Sums over some measurements: of their deals, of deals × value, and of deals² × variance.
#[derive(Clone, Copy, Default)]
struct Sums {
    deals: f64,
    values: f64,
    variances: f64,
}

struct Search<'a> {
    series: &'a [Measurement],
    /// Over the first 0, 1, 2, … measurements.
    sums: Vec<Sums>,
    /// How many standard errors a movement must have.
    threshold: f64,
}

impl Search<'_> {
    fn over(&self, range: Range<usize>) -> Sums {
        let (start, end) = (self.sums[range.start], self.sums[range.end]);
        Sums {
            deals: end.deals - start.deals,
            values: end.values - start.values,
            variances: (end.variances - start.variances).max(0.0),
        }
    }

    /// The step or the drift that explains these measurements best, if it is more than noise.
    fn clearest(&self, range: Range<usize>) -> Option<Movement> {
        let Range { start, end } = range;
        let shifts = (start + 1..end).flat_map(|at| {
            let sides = move |width: usize| {
                (at.saturating_sub(width).max(start)..at, at..end.min(at + width))
            };
            widths(end - start).map(sides).map(|(before, after)| self.shift(before, after))
        });
        let drift = (range.len() > 2).then(|| self.drift(range));
        let candidates = shifts.chain(drift).filter(|(z, _)| *z > self.threshold);
        candidates.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, movement)| movement)
    }

    /// The step between two neighbouring ranges, after its size in standard errors.
    fn shift(&self, before: Range<usize>, after: Range<usize>) -> (f64, Movement) {
        let (shape, one, other) = (Shape::Shift(after.start), self.over(before), self.over(after));
        let (from, to) = (one.values / one.deals, other.values / other.deals);
        // A short range may have seen a rare event too seldom, or too often, to know its spread.
        // So the larger of two variances counts: that by each side's own spread, and the pooled one.
        let own =
            one.variances / (one.deals * one.deals) + other.variances / (other.deals * other.deals);
        let pooled = (one.variances + other.variances) / (one.deals * other.deals);
        ((to - from).abs() / own.max(pooled).sqrt(), Movement { shape, from, to })
    }

    /// The weighted least-squares line through a range, after its slope in standard errors.
    fn drift(&self, range: Range<usize>) -> (f64, Movement) {
        let (series, all) = (&self.series[range.clone()], self.over(range.clone()));
        let sum = |term: &dyn Fn(&Measurement) -> f64| series.iter().map(term).sum::<f64>();
        let (middle, mean) = (sum(&|it| it.deals * it.time) / all.deals, all.values / all.deals);
        let leverage = |it: &Measurement| it.deals * (it.time - middle);
        let spread = sum(&|it| leverage(it) * (it.time - middle));
        let covariance = sum(&|it| leverage(it) * (it.value - mean));
        let own = sum(&|it| leverage(it) * leverage(it) * it.variance);
        let pooled = all.variances / all.deals * spread;
        let line = |it: &Measurement| mean + covariance / spread * (it.time - middle);
        let (from, to) = (line(&series[0]), line(&series[series.len() - 1]));
        (
            covariance.abs() / own.max(pooled).sqrt(),
            Movement { shape: Shape::Drift(range), from, to },
        )
    }
}

#[cfg(test)]
mod tests {
    use capone_engine::Stream;

    use super::*;

    /// Sixty nights of a win rate, with the true rate and the deals of each night.
    fn nights(seed: u64, truth: impl Fn(usize) -> (f64, u32)) -> Vec<Measurement> {
        let mut stream = Stream::new(seed);
        let night = |night: usize| {
            let (rate, deals) = truth(night);
            let value =
                (0..deals).filter(|_| stream.unit() < rate).count() as f64 / f64::from(deals);
            let variance = value * (1.0 - value) / f64::from(deals);
            Measurement { time: night as f64, value, variance, deals: deals.into() }
        };
        (0..60).map(night).collect()
    }

    fn shapes(series: &[Measurement]) -> Vec<Shape> {
        movements(series, 0.05).into_iter().map(|it| it.shape).collect()
    }

    #[test]
    fn sixty_nights_of_noise_raise_an_alarm_in_at_most_one_trial_of_twenty() {
        // A usual rate, a rare event, and nights of very different lengths.
        let truths: [fn(usize) -> (f64, u32); 3] = [
            |_| (0.25, 200),
            |_| (0.002, 200),
            |night| (0.1, if night % 7 == 0 { 20 } else { 300 }),
        ];
        for truth in truths {
            let alarms = (0..400).filter(|&seed| !shapes(&nights(seed, truth)).is_empty()).count();
            assert!(alarms <= 20, "{alarms} alarms in 400 trials at {:?}", truth(0));
        }
    }

    #[test]
    fn a_shift_and_a_single_bad_night_are_named() {
        let shift = nights(1, |night| (if night < 41 { 0.30 } else { 0.22 }, 2000));
        let [Movement { shape, from, to }] = &movements(&shift, 0.05)[..] else {
            panic!("{:?}", shapes(&shift))
        };
        assert!(
            *shape == Shape::Shift(41) && (from - 0.30).abs() < 0.01 && (to - 0.22).abs() < 0.01
        );
        let dip = nights(2, |night| (if night == 20 { 0.20 } else { 0.30 }, 2000));
        assert_eq!(shapes(&dip), [Shape::Shift(20), Shape::Shift(21)]);
    }

    #[test]
    fn a_drift_that_no_two_neighbours_show_is_found() {
        let found = (0..20).filter(|&seed| {
            let series = nights(seed, |night| (0.30 - 0.001 * night as f64, 2000));
            series.windows(2).all(|two| movements(two, 0.05 / 60.0).is_empty())
                && shapes(&series) == [Shape::Drift(0..60)]
        });
        assert!(found.count() >= 17);
    }

    #[test]
    fn a_figure_without_noise_moves_only_if_it_changes() {
        assert_eq!(shapes(&nights(1, |_| (1.0, 30))), []);
        assert_eq!(shapes(&nights(1, |night| (f64::from(night >= 9), 30))), [Shape::Shift(9)]);
        assert_eq!(shapes(&[]), []);
    }
}
