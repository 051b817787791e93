//! The network's weights, and the forward and backward passes over them.
//!
//! Each pass chooses its instructions once, and has the layers compiled into it.

use capone_engine::Stream;
use capone_engine::observation::{Observation, Secrets};
use fearless_simd::Level;

use super::critic::CriticPass;
use super::layer::Matrices;
use super::layout::LAYERS;
use super::policy::{Query, Scored, Trunk, TrunkDelta};
use crate::learned::options::{StageOption, Topic};
use crate::vectors::vectorised;

/// A policy and its critic.
#[derive(Clone, Debug)]
pub struct Network {
    pub(crate) weights: Matrices,
    /// The instructions that it computes with. All give the same bits.
    pub(crate) level: Level,
}

impl Network {
    pub(crate) fn new(weights: Matrices) -> Self {
        Self { weights, level: Level::new() }
    }

    /// An untrained network, whose choices are about uniform.
    pub fn random(seed: u64) -> Self {
        let (mut weights, mut stream) = (Matrices::zeros(), Stream::new(seed));
        for &shape in LAYERS {
            // A score is a product of two layers' outputs, so one of them starts small.
            let weighs_scores = shape.name.ends_with("query") || shape.name.ends_with("output");
            let gain = if weighs_scores { 0.2 } else { 2.0 };
            let bound = gain / libm::sqrtf(shape.inputs as f32);
            for weight in weights.of_mut(shape).take(shape.inputs * shape.outputs) {
                *weight = bound * (2.0 * stream.unit() as f32 - 1.0);
            }
        }
        Self::new(weights)
    }

    pub(crate) fn trunk(&self, seen: &Observation) -> Trunk {
        vectorised!(self.level, simd => Trunk::new(simd, &self.weights, seen))
    }

    pub(crate) fn query(&self, trunk: &Trunk, topic: Topic) -> Query {
        vectorised!(self.level, simd => trunk.query(simd, &self.weights, topic))
    }

    /// Appends the score of each of `options` to `scored`.
    pub(crate) fn score(
        &self,
        trunk: &Trunk,
        query: (Topic, &Query),
        options: &[StageOption],
        scored: &mut Vec<Scored>,
    ) {
        vectorised!(self.level, simd => trunk.score(simd, &self.weights, query, options, scored));
    }

    pub(crate) fn judge(&self, seen: &Observation, secrets: &Secrets) -> CriticPass {
        vectorised!(self.level, simd => CriticPass::new(simd, &self.weights, seen, secrets))
    }
}

/// A network made ready for backward passes, which read its weights by output.
pub(crate) struct Backward {
    transposed: Matrices,
    level: Level,
}

impl Backward {
    pub(crate) fn new(network: &Network) -> Self {
        let mut transposed = Matrices::zeros();
        LAYERS.iter().for_each(|&shape| network.weights.transpose_into(shape, &mut transposed));
        Self { transposed, level: network.level }
    }

    /// Adds to `gradient` what the gradient of each option's score implies, as far as the trunk.
    pub(crate) fn stage<'a>(
        &self,
        trunk: &Trunk,
        query: (Topic, &Query),
        options: impl Iterator<Item = (&'a StageOption, &'a Scored, f32)>,
        delta: &mut TrunkDelta,
        gradient: &mut Matrices,
    ) {
        let weights = &self.transposed;
        vectorised!(self.level, simd => {
            trunk.learn_stage(simd, weights, query, options, delta, gradient)
        });
    }

    /// Goes on from there through the trunk.
    pub(crate) fn trunk(
        &self,
        trunk: &Trunk,
        seen: &Observation,
        delta: &TrunkDelta,
        gradient: &mut Matrices,
    ) {
        vectorised!(self.level, simd => trunk.learn(simd, &self.transposed, seen, delta, gradient));
    }

    /// Adds the gradient of the cross-entropy between `target` and the critic's chances.
    pub(crate) fn critic(
        &self,
        pass: &CriticPass,
        state: (&Observation, &Secrets),
        target: &[f32; 6],
        gradient: &mut Matrices,
    ) {
        let weights = &self.transposed;
        vectorised!(self.level, simd => pass.learn(simd, weights, state, target, gradient));
    }
}
