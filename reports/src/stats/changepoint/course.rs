//! The course of a figure that has moved: flat stretches, joined by steps and straight ramps.
//!
//! It is the continuous piecewise-linear fit by penalised least squares, with a penalty for each
//! step and ramp. Dynamic programming finds it: for each measurement it keeps the best fits that
//! have a knot there, each with its cost as a quadratic in the level at that knot. Fitting all
//! segments jointly is what keeps a drift from hiding a step, or from passing for one.

use std::ops::RangeInclusive;

/// A shorter ramp is told as steps, so that a noisy neighbour does not blur a step.
const SHORTEST_RAMP: usize = 3;

/// A measurement, as the fit sees it.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) time: f64,
    pub(super) value: f64,
    /// Its precision: the inverse variance.
    pub(super) weight: f64,
}

/// A step or a ramp.
#[derive(Clone, Copy)]
pub(super) struct Change {
    /// The last sample at the old level.
    pub(super) start: usize,
    /// The first sample at the new level.
    pub(super) end: usize,
    pub(super) from: f64,
    pub(super) to: f64,
}

impl Change {
    pub(super) fn is_step(&self) -> bool {
        self.end == self.start + 1
    }
}

/// A fit to the samples up to a knot. With the level `x` at that knot, it costs
/// `cost + weight * (x - level)²`.
#[derive(Clone, Copy)]
struct Fit {
    cost: f64,
    level: f64,
    weight: f64,
    /// The latest step or ramp, unless the fit is flat throughout.
    latest: Option<Segment>,
}

/// A step or a ramp within a [`Fit`].
#[derive(Clone, Copy)]
struct Segment {
    start: usize,
    end: usize,
    /// Which of the fits with a knot at `start` it continues.
    continues: usize,
    /// If it ends at the level `x`, it best starts at `intercept + slope * x`.
    intercept: f64,
    slope: f64,
}

/// The steps and ramps of at least two samples, in order. Each must lower the weighted sum of
/// squared errors by `penalty`.
pub(super) fn changes(samples: &[Sample], penalty: f64) -> Vec<Change> {
    let last = samples.len() - 1;
    // The Bayesian information criterion's penalty for one more free parameter.
    let free_knot = libm::log(samples.len() as f64);
    // A step has one knot to choose, a ramp two, and a ramp through all samples none.
    let penalty_of = |start: usize, end: usize| match end - start {
        1 => Some(penalty),
        length if length == last => Some(penalty - free_knot / 2.0),
        length => (length >= SHORTEST_RAMP).then_some(penalty + free_knot),
    };
    let Sample { value, weight, .. } = samples[0];
    let mut fits = vec![vec![Fit { cost: 0.0, level: value, weight, latest: None }]];
    for end in 1..=last {
        let mut candidates = Vec::from_iter(fits[end - 1].iter().map(|it| it.flat(samples[end])));
        let mut sums = Sums::default();
        for start in (0..end).rev() {
            sums.add(samples[start + 1], samples[end]);
            let Some(penalty) = penalty_of(start, end) else { continue };
            for (continues, fit) in fits[start].iter().enumerate() {
                let sloped = fit.sloped(&sums, samples, start..=end, continues);
                candidates.push(Fit { cost: sloped.cost + penalty, ..sloped });
            }
        }
        fits.push(pruned(candidates, penalty));
    }

    let (mut found, mut fit) = (Vec::new(), fits[last][0]);
    let mut to = fit.level;
    while let Some(Segment { start, end, continues, intercept, slope }) = fit.latest {
        let from = intercept + slope * to;
        found.push(Change { start, end, from, to });
        (fit, to) = (fits[start][continues], from);
    }
    found.reverse();
    found
}

/// Prunes the dominated fits, which no later samples can make the best. The cheapest comes first.
fn pruned(mut fits: Vec<Fit>, penalty: f64) -> Vec<Fit> {
    // With one more step, the cheapest could go on from any level.
    let limit = fits.iter().map(|it| it.cost).fold(f64::INFINITY, f64::min) + penalty;
    fits.retain(|it| it.cost <= limit);
    fits.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut kept: Vec<Fit> = Vec::new();
    for fit in fits {
        if kept.iter().all(|other| other.cost_at(fit.level) > fit.cost) {
            kept.push(fit);
        }
    }
    kept
}

impl Fit {
    fn cost_at(&self, level: f64) -> f64 {
        self.cost + self.weight * (level - self.level) * (level - self.level)
    }

    /// This fit, continued at the same level over the next sample.
    fn flat(&self, next: Sample) -> Self {
        let weight = self.weight + next.weight;
        let level = self.level + (next.value - self.level) * next.weight / weight;
        let cost = self.cost_at(level) + next.weight * (next.value - level) * (next.value - level);
        Self { cost, level, weight, latest: self.latest }
    }

    /// This fit, continued by a straight line `over` some samples. `sums` has all but their first.
    fn sloped(
        &self,
        sums: &Sums,
        samples: &[Sample],
        over: RangeInclusive<usize>,
        continues: usize,
    ) -> Self {
        let (start, end) = over.into_inner();
        let (length, origin) = (samples[end].time - samples[start].time, samples[end].value);
        // With the levels `a` at the start and `b` at the end, both counted from `origin`, the cost
        // is `aa a² + 2 ab a b + bb b² - 2 ay a - 2 by b + yy`.
        let (u, uu, uy) = (sums.t / length, sums.tt / (length * length), sums.ty / length);
        let level = self.level - origin;
        let (aa, ab, bb) = (self.weight + uu, u - uu, sums.weight - 2.0 * u + uu);
        let (ay, by) = (self.weight * level + uy, sums.y - uy);
        let yy = self.cost_at(origin) + sums.yy;
        // Minimising over `a` leaves a quadratic in `b`.
        let (slope, weight) = (-ab / aa, bb - ab * ab / aa);
        let best = (by + slope * ay) / weight;
        let intercept = origin + ay / aa - slope * origin;
        Self {
            cost: yy - ay * ay / aa - weight * best * best,
            level: origin + best,
            weight,
            latest: Some(Segment { start, end, continues, intercept, slope }),
        }
    }
}

/// Weighted sums over the samples of a ramp. `t` is the time before its end, and `y` the value less
/// that at its end, which keeps rounding errors small.
#[derive(Default)]
struct Sums {
    weight: f64,
    t: f64,
    y: f64,
    tt: f64,
    ty: f64,
    yy: f64,
}

impl Sums {
    fn add(&mut self, sample: Sample, end: Sample) {
        let (weight, t, y) = (sample.weight, end.time - sample.time, sample.value - end.value);
        self.weight += weight;
        self.t += weight * t;
        self.y += weight * y;
        self.tt += weight * t * t;
        self.ty += weight * t * y;
        self.yy += weight * y * y;
    }
}
