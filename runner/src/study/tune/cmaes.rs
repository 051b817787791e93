//! Separable CMA-ES (Ros and Hansen, 2008) on the unit cube.
//!
//! It learns a step size for each weight but no correlations, which a few dozen noisy generations
//! could not estimate. The `cmaes` crate does not fit: it cannot hand out a whole generation to be
//! played as one round, and it uses the platform's `exp`, so a resume elsewhere could take another way.

use capone_engine::Stream;

/// The share of the selected step that the mean takes. Less than all of it averages out the luck
/// of the games.
const MEAN_RATE: f64 = 0.6;

/// A normal distribution that moves towards higher fitness.
pub(super) struct CmaEs {
    pub(super) mean: Vec<f64>,
    pub(super) step: f64,
    variances: Vec<f64>,
    step_path: Vec<f64>,
    variance_path: Vec<f64>,
    /// By rank, for the better half of a generation.
    weights: Vec<f64>,
    /// The steps to the points last asked for, in standard deviations.
    draws: Vec<Vec<f64>>,
    stream: Stream,
}

impl CmaEs {
    /// `candidates`, the size of a generation, is 2 or more.
    pub(super) fn new(mean: Vec<f64>, step: f64, candidates: usize, stream: Stream) -> Self {
        let middle = libm::log((candidates / 2) as f64 + 0.5);
        let raw = (1..=candidates / 2).map(|rank| middle - libm::log(rank as f64));
        let total: f64 = raw.clone().sum();
        Self {
            step,
            variances: vec![1.0; mean.len()],
            step_path: vec![0.0; mean.len()],
            variance_path: vec![0.0; mean.len()],
            weights: raw.map(|weight| weight / total).collect(),
            draws: vec![vec![0.0; mean.len()]; candidates],
            mean,
            stream,
        }
    }

    /// The next generation. A point outside the cube is moved to its surface.
    pub(super) fn ask(&mut self) -> Vec<Vec<f64>> {
        let mut draw_at = |(axis, draw): (usize, &mut f64)| {
            let radius = (-2.0 * libm::log(1.0 - self.stream.unit())).sqrt();
            let normal = radius * libm::cos(std::f64::consts::TAU * self.stream.unit());
            let (mean, scale) = (self.mean[axis], self.step * self.variances[axis].sqrt());
            let at = (mean + scale * normal).clamp(0.0, 1.0);
            // It learns from the step that was really tried. Steps beyond the surface all score alike,
            // and would pin a weight to its bound.
            *draw = (at - mean) / scale.max(f64::MIN_POSITIVE);
            at
        };
        self.draws
            .iter_mut()
            .map(|draws| draws.iter_mut().enumerate().map(&mut draw_at).collect())
            .collect()
    }

    /// Learns from the fitness of each point last asked for; more is better.
    pub(super) fn tell(&mut self, fitness: &[f64]) {
        let mut ranked: Vec<_> = fitness.iter().zip(&self.draws).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(a.0));

        let axes = self.mean.len() as f64;
        let effective_parents =
            1.0 / self.weights.iter().map(|weight| weight * weight).sum::<f64>();
        let step_rate = (effective_parents + 2.0) / (axes + effective_parents + 5.0);
        let damping = 1.0
            + step_rate
            + 2.0 * (((effective_parents - 1.0) / (axes + 1.0)).sqrt() - 1.0).max(0.0);
        let path_rate = 4.0 / (axes + 4.0);
        // A diagonal has fewer entries to learn than a full matrix, and may learn so much faster.
        let speedup = (axes + 2.0) / 3.0;
        let rank_one_rate = speedup * 2.0 / ((axes + 1.3) * (axes + 1.3) + effective_parents);
        let rank_mu_rate = speedup * 2.0 * (effective_parents - 2.0 + 1.0 / effective_parents)
            / ((axes + 2.0) * (axes + 2.0) + effective_parents);
        let rank_mu_rate = rank_mu_rate.min(1.0 - rank_one_rate);
        let follow = |path: &mut f64, rate: f64, towards: f64| {
            *path =
                (1.0 - rate) * *path + (rate * (2.0 - rate) * effective_parents).sqrt() * towards;
        };

        for axis in 0..self.mean.len() {
            let selected = || self.weights.iter().zip(&ranked).map(|(&w, (_, it))| (w, it[axis]));
            let shift: f64 = selected().map(|(weight, draw)| weight * draw).sum();
            let spread: f64 = selected().map(|(weight, draw)| weight * draw * draw).sum();
            let variance = self.variances[axis];
            let moved = self.mean[axis] + MEAN_RATE * self.step * variance.sqrt() * shift;
            self.mean[axis] = moved.clamp(0.0, 1.0);
            follow(&mut self.step_path[axis], step_rate, shift);
            follow(&mut self.variance_path[axis], path_rate, variance.sqrt() * shift);
            let path = self.variance_path[axis];
            let learned = (1.0 - rank_one_rate - rank_mu_rate + rank_mu_rate * spread) * variance
                + rank_one_rate * path * path;
            // Selection that keeps pushing against a face of the cube must not blow an axis up.
            self.variances[axis] = learned.min(9.0);
        }
        let length = self.step_path.iter().map(|part| part * part).sum::<f64>().sqrt();
        let expected_length = axes.sqrt() * (1.0 - 1.0 / (4.0 * axes) + 1.0 / (21.0 * axes * axes));
        let factor = libm::exp(step_rate / damping * (length / expected_length - 1.0));
        self.step = (self.step * factor).min(0.25);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The largest distance from `peak` along any axis, after a search with noisy fitness.
    fn miss(peak: &[f64], generations: usize, noise: f64) -> f64 {
        let mut strategy = CmaEs::new(vec![0.5; peak.len()], 0.1, 24, Stream::new(1));
        let mut luck = Stream::new(2);
        for _ in 0..generations {
            let fitness = |point: &Vec<f64>| {
                let gaps = point.iter().zip(peak).map(|(at, peak)| (at - peak) * (at - peak));
                let scaled = gaps.zip(1..).map(|(gap, axis)| gap * f64::from(axis * axis));
                noise * luck.unit() - scaled.sum::<f64>()
            };
            let fitness: Vec<f64> = strategy.ask().iter().map(fitness).collect();
            strategy.tell(&fitness);
        }
        strategy.mean.iter().zip(peak).map(|(at, peak)| (at - peak).abs()).fold(0.0, f64::max)
    }

    #[test]
    fn it_finds_the_peak_of_a_badly_scaled_hill() {
        assert!(miss(&[0.9, 0.1, 0.3, 0.7, 0.2, 0.8, 0.5, 0.6, 0.05, 0.4], 150, 0.0) < 1e-3);
        assert!(miss(&[0.8], 60, 0.0) < 1e-3);
    }

    #[test]
    fn it_copes_with_noise_and_a_peak_on_the_surface() {
        assert!(miss(&[1.0, 0.0, 0.3, 0.8], 60, 0.05) < 0.05);
    }
}
