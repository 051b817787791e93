//! The policy's loss for one decision, and its gradient.

use capone_bots::learned::network::{Matrices, Network, ScoredOptions};
use capone_bots::learned::{Decision, Head, SampledStage, Sampler, SecondOpinion};

use crate::backward::{Backward, TrunkDelta};

/// Options whose logit has a smaller gradient than this are left out of the backward pass. Most
/// options of a trained policy have a probability near 0, and would cost time for nothing.
const NEGLIGIBLE: f32 = 3e-4;

/// The coefficients of the loss's terms.
#[derive(Clone, Copy)]
pub(crate) struct Loss<'a> {
    /// Of the policy-gradient term, the negative log-probability of the move.
    pub(crate) advantage: f32,
    /// Of the negative entropy, summed over the move's stages.
    pub(crate) entropy_bonus: f32,
    /// Of the auxiliary task's cross-entropy, the guess at a rival's card.
    pub(crate) guess_weight: f32,
    /// Of the L1 norm of the trunk's activations.
    pub(crate) l1_penalty: f32,
    /// A teacher, with the coefficient of the cross-entropy from its policy, summed over the move's stages.
    pub(crate) imitation: Option<(&'a Network, f32)>,
}

impl Loss<'_> {
    /// Accumulates the gradient for a decision that was sampled at temperature 1.
    pub(crate) fn backpropagate(
        self,
        backward: &Backward,
        (sampler, decision): (&Sampler, &Decision),
        gradient: &mut Matrices,
    ) {
        let Self { advantage, entropy_bonus, guess_weight, l1_penalty, imitation } = self;
        let Some(pass) = sampler.pass(decision) else { return };
        let scored @ ScoredOptions { logits, probabilities, .. } = sampler.scored();
        let mut delta = TrunkDelta::new(l1_penalty);
        let moving = sampler.stages(decision).iter().map(|stage| (stage, advantage, entropy_bonus));
        let guessing = sampler.guess(decision).map(|stage| (stage, guess_weight, 0.0));
        let mut teacher =
            imitation.map(|(teacher, weight)| (SecondOpinion::new(teacher, pass), weight));
        for (stage, advantage, entropy_bonus) in moving.chain(guessing) {
            let SampledStage { head, ref options, chosen } = *stage;
            // A log-probability differs from its logit by a constant, which cancels in the gradient.
            let mean_logit: f32 = options.clone().map(|at| logits[at] * probabilities[at]).sum();
            let taught =
                teacher.as_mut().filter(|_| head != Head::Guess).map(|(opinion, weight)| {
                    (opinion.probabilities(head, &scored.options[options.clone()]), *weight)
                });
            let logit_delta = |at: usize| {
                let residual = f32::from(at == chosen) - probabilities[at];
                let imitating = taught.map_or(0.0, |(taught, weight)| {
                    weight * (probabilities[at] - taught[at - options.start])
                });
                imitating
                    - advantage * residual
                    - entropy_bonus * probabilities[at] * (mean_logit - logits[at])
            };
            // The gradients of a softmax add up to 0, and must go on doing so without the negligible
            // ones, or all logits would drift together. So the likeliest option makes up the balance.
            let likeliest =
                options.clone().max_by(|&a, &b| probabilities[a].total_cmp(&probabilities[b]));
            let likeliest = likeliest.expect("a stage has options");
            let others = options.clone().filter(|&at| at != likeliest);
            let others =
                others.map(|at| (at, logit_delta(at))).filter(|it| it.1.abs() >= NEGLIGIBLE);
            let balance: f32 = others.clone().map(|(_, delta)| -delta).sum();
            let deltas = others.chain([(likeliest, balance)]);
            backward.head((pass, head), (scored, deltas), &mut delta, gradient);
        }
        backward.trunk(pass, &delta, gradient);
    }
}
