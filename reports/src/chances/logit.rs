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
        let (mut logits, mut highest) = ([0.0; MOST_ALTERNATIVES], f32::MIN);
        for (logit, features) in logits.iter_mut().zip(alternatives) {
            *logit = dot(features, &self.0);
            highest = if *logit > highest { *logit } else { highest };
        }
        let mut odds = exponentials(logits.map(|logit| logit - highest));
        odds.iter_mut()
            .enumerate()
            .for_each(|(at, odds)| *odds *= f32::from(at < alternatives.len()));
        let per_total = 1.0 / odds.iter().sum::<f32>();
        odds.map(|odds| odds * per_total)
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

    /// This logit with all coefficients scaled by the one factor that fits best. Few observations
    /// already show whether a table's games are harder to foresee than it supposes.
    #[must_use]
    pub(super) fn scaled_to(&self, observations: &[Observed<N>], ridge: f64) -> Self {
        let by_logit = observations.iter().map(|it| Observed {
            features: it.features.map(|features| [dot(&features, &self.0)]),
            alternatives: it.alternatives,
            shares: it.shares,
        });
        let Logit([factor]) = Logit([1.0]).fitted_to(&Vec::from_iter(by_logit), ridge);
        Self(self.0.map(|coefficient| factor * coefficient))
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

/// The dot product, in four partial sums that the processor adds side by side.
#[inline]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 4];
    (0..N).for_each(|at| sums[at % 4] += a[at] * b[at]);
    (sums[0] + sums[1]) + (sums[2] + sums[3])
}

/// The exponentials of numbers up to 0, as (e^(x/256))^256. It is within 0.1% wherever the result is over
/// 0.001, and several times as quick as `libm`. A floor keeps it above 0, and so every log loss finite.
#[inline]
fn exponentials<const N: usize>(exponents: [f32; N]) -> [f32; N] {
    let mut powers = exponents.map(|exponent| {
        let small = exponent.clamp(-20.0, 0.0) / 256.0;
        1.0 + small + small * small / 2.0
    });
    for _ in 0..8 {
        powers = powers.map(|power| power * power);
    }
    powers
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
    fn the_quick_exponentials_are_near_the_exact_ones() {
        let exponents = [0.0, -0.01, -1.0, -3.0, -6.9];
        for (quick, exponent) in exponentials(exponents).into_iter().zip(exponents) {
            assert!((quick / libm::expf(exponent) - 1.0).abs() < 1e-3, "{exponent}");
        }
    }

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
