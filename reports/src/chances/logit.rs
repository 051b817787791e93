//! The conditional logit: among some alternatives, each one's odds are the exponential of its
//! weighted features.

use capone_engine::linear::solve;

/// The most alternatives of one choice.
const MOST_ALTERNATIVES: usize = 6;
/// The most iterations of Newton's method, and the most times that its line search halves a step.
const MOST_STEPS: usize = 20;
const MOST_HALVINGS: u8 = 10;
/// The fit has converged once a step lowers the loss by less than this.
const TOLERANCE: f64 = 0.5;

/// A conditional logit with `N` features, by its coefficients.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Logit<const N: usize>(pub(super) [f32; N]);

/// One choice that was observed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Observed<const N: usize> {
    /// The features of each alternative. Those from `alternatives` on do not count.
    pub(super) features: [[f32; N]; MOST_ALTERNATIVES],
    /// How many alternatives there were.
    pub(super) alternatives: usize,
    /// By alternative, its share of the outcome. The shares add up to 1.
    pub(super) shares: [f32; MOST_ALTERNATIVES],
}

impl<const N: usize> Logit<N> {
    /// The probability of each of at most six alternatives: the softmax of their logits.
    #[inline]
    pub(super) fn probabilities(&self, alternatives: &[[f32; N]]) -> [f32; MOST_ALTERNATIVES] {
        let mut all = [0.0; MOST_ALTERNATIVES];
        let used = &mut all[..alternatives.len()];
        for (logit, features) in used.iter_mut().zip(alternatives) {
            *logit = features.iter().zip(&self.0).map(|(feature, weight)| feature * weight).sum();
        }
        let highest = used.iter().copied().fold(f32::MIN, f32::max);
        // The floor keeps every probability above 0, and so every log loss finite.
        used.iter_mut().for_each(|logit| *logit = libm::expf((*logit - highest).max(-20.0)));
        let total: f32 = used.iter().sum();
        all.map(|odds| odds / total)
    }

    /// The maximum-likelihood fit by Newton's method, with a ridge penalty that pulls each coefficient
    /// towards this logit's where the observations say little.
    #[must_use]
    pub(super) fn fitted_to(&self, observations: &[Observed<N>], ridge: f64) -> Self {
        let loss = |logit: &Self| {
            let departures = logit.0.iter().zip(self.0).map(|(now, prior)| f64::from(now - prior));
            let penalty: f64 = departures.map(|departure| departure * departure).sum();
            logit.log_loss(observations) + ridge / 2.0 * penalty
        };
        let (mut fitted, mut least_loss) = (*self, loss(self));
        for _ in 0..MOST_STEPS {
            let step = fitted.newton_step(self, observations, ridge);
            let shortened = (0..MOST_HALVINGS).map(|halvings| {
                let length = 1.0 / f32::from(1u16 << halvings);
                Self(std::array::from_fn(|at| fitted.0[at] + length * step[at] as f32))
            });
            let better = shortened.map(|it| (it, loss(&it))).find(|it| it.1 <= least_loss);
            let Some((next, next_loss)) = better else { break };
            let gain = least_loss - next_loss;
            (fitted, least_loss) = (next, next_loss);
            if gain < TOLERANCE {
                break;
            }
        }
        fitted
    }

    /// The negative log-likelihood.
    fn log_loss(&self, observations: &[Observed<N>]) -> f64 {
        let of_one = |it: &Observed<N>| {
            let chosen = it.shares.into_iter().zip(self.probabilities(it.compared()));
            let logs = chosen.filter(|it| it.0 > 0.0).map(|it| it.0 * libm::logf(it.1));
            -f64::from(logs.sum::<f32>())
        };
        observations.iter().map(of_one).sum()
    }

    /// The inverse Hessian of the penalised loss, times its negative gradient.
    fn newton_step(&self, prior: &Self, observations: &[Observed<N>], ridge: f64) -> [f64; N] {
        // Single precision halves the time. It bends only the step, which the line search checks.
        let (mut gradient, mut hessian) = ([0.0f32; N], [[0.0f32; N]; N]);
        for observed in observations {
            let probabilities = self.probabilities(observed.compared());
            let mut mean = [0.0; N];
            for (features, probability) in observed.compared().iter().zip(probabilities) {
                add_scaled(&mut mean, features, probability);
            }
            for (at, mut centred) in observed.compared().iter().copied().enumerate() {
                add_scaled(&mut centred, &mean, -1.0);
                add_scaled(&mut gradient, &centred, observed.shares[at]);
                for (row, feature) in hessian.iter_mut().zip(centred) {
                    add_scaled(row, &centred, probabilities[at] * feature);
                }
            }
        }
        let (mut step, mut hessian) =
            (gradient.map(f64::from), hessian.map(|it| it.map(f64::from)));
        for at in 0..N {
            step[at] += ridge * f64::from(prior.0[at] - self.0[at]);
            hessian[at][at] += ridge;
        }
        solve(&mut hessian, &mut step);
        step
    }
}

impl<const N: usize> Observed<N> {
    fn compared(&self) -> &[[f32; N]] {
        &self.features[..self.alternatives]
    }
}

#[inline]
fn add_scaled<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], factor: f32) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

#[cfg(test)]
mod tests {
    use capone_engine::Stream;

    use super::*;

    #[test]
    fn it_recovers_planted_coefficients_and_keeps_the_prior_of_a_feature_that_never_varies() {
        let (truth, stream) = (Logit([2.0, -1.0, 0.0]), &mut Stream::new(1));
        let observe = |_| {
            let features = [(); 6].map(|()| [stream.unit() as f32, stream.unit() as f32, 1.0]);
            let (mut left, mut shares) = (stream.unit() as f32, [0.0; 6]);
            let chosen = truth.probabilities(&features[..4]).into_iter().position(|probability| {
                left -= probability;
                left < 0.0
            });
            shares[chosen.unwrap_or(3)] = 1.0;
            Observed { features, alternatives: 4, shares }
        };
        let Logit(fitted) =
            Logit([0.0, 5.0, 7.0]).fitted_to(&Vec::from_iter((0..40_000).map(observe)), 1.0);
        for (fitted, expected) in fitted.into_iter().zip([2.0, -1.0, 7.0]) {
            assert!((fitted - expected).abs() < 0.07, "{fitted} for {expected}");
        }
    }
}
