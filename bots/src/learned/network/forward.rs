//! The network's weights, and the entry points of its forward pass.
//!
//! Each entry point dispatches on the instruction set once, and has the layers inlined into it.

use capone_engine::{Phase, Stream};
use fearless_simd::Level;

use super::activations::{PolicyPass, ScoredOptions};
use super::critic::CriticPass;
use super::layout::LAYERS;
use super::linear::Matrices;
use super::softmax::softmax;
use crate::learned::features::{Appraisal, Observation, Privileged, summary};
use crate::learned::options::Head;
use crate::vectors::{vectorised, widely_vectorised};

/// A policy and its critic.
#[derive(Clone, Debug)]
pub struct Network {
    pub weights: Matrices,
    /// The instruction set that it computes with. All give the same bits.
    pub level: Level,
}

impl Network {
    /// A network with these weights.
    pub fn new(weights: Matrices) -> Self {
        Self { weights, level: Level::new() }
    }

    /// An untrained network, whose choices are about uniform.
    pub fn random(seed: u64) -> Self {
        let (mut weights, mut stream) = (Matrices::zeros(), Stream::new(seed));
        for &shape in LAYERS {
            // A logit is a product of two layers' outputs, so one of them starts small.
            let is_readout = shape.name.ends_with("query") || shape.name.ends_with("output");
            let gain = if is_readout { 0.2 } else { 2.0 };
            let bound = gain / libm::sqrtf(shape.inputs as f32);
            for weight in &mut weights.of_mut(shape)[..shape.inputs * shape.outputs] {
                *weight = bound * (2.0 * stream.unit() as f32 - 1.0);
            }
        }
        Self::new(weights)
    }

    /// Encodes what the mover knows, and runs the trunk's forward pass.
    pub(crate) fn run_trunk(&self, known: &Appraisal<'_>, pass: &mut PolicyPass) {
        pass.is_observed = known.position.phase() == Phase::Play;
        pass.has_query = [false; _];
        if pass.is_observed {
            vectorised!(self.level, _simd => pass.observation.observe(known));
            self.run_observed_trunk(pass);
        } else {
            vectorised!(self.level, _simd => pass.trunk.bypass(&summary(known)));
        }
    }

    fn run_observed_trunk(&self, PolicyPass { trunk, observation, .. }: &mut PolicyPass) {
        widely_vectorised!(self.level, simd => trunk.forward(simd, &self.weights, observation));
    }

    /// Makes another network's pass this one's, for the same view. A summary is the same for all.
    pub(crate) fn rerun_trunk(&self, pass: &mut PolicyPass) {
        pass.has_query = [false; _];
        if pass.is_observed {
            self.run_observed_trunk(pass);
        }
    }

    /// Runs a head on the options that were listed last, and appends their logits and probabilities.
    pub(crate) fn run_head(
        &self,
        pass: &mut PolicyPass,
        head: Head,
        temperature: f32,
        scored: &mut ScoredOptions,
    ) {
        let ScoredOptions { options, hidden, logits, probabilities } = scored;
        let (first, query) = (logits.len(), &mut pass.queries[head as usize]);
        widely_vectorised!(self.level, simd => {
            if !std::mem::replace(&mut pass.has_query[head as usize], true) {
                *query = pass.trunk.query(simd, &self.weights, head);
            }
            pass.trunk.score(simd, &self.weights, (head, query), &options[first..], #[inline(always)] |(units, logit)| {
                hidden.push(units);
                logits.push(logit);
            });
            softmax(simd, (logits, first), 1.0 / temperature.max(1e-6), probabilities);
        });
    }

    /// Runs the critic's forward pass.
    pub fn critic(&self, observation: &Observation, privileged: &Privileged) -> CriticPass {
        widely_vectorised!(self.level, simd => CriticPass::new(simd, &self.weights, observation, privileged))
    }
}
