//! The network's weights, and the forward and backward passes over them.
//!
//! Each pass chooses its instructions once, and has the layers compiled into it.

use capone_engine::{Phase, Stream};
use fearless_simd::Level;

use super::critic::CriticPass;
use super::layer::Matrices;
use super::layout::LAYERS;
use super::policy::TrunkDelta;
use super::reading::{Reading, Weighing};
use super::softmax::softmax;
use crate::learned::features::{Appraisal, Observation, Secrets, summary};
use crate::learned::options::Topic;
use crate::vectors::{vectorised, widely_vectorised};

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
            for weight in &mut weights.of_mut(shape)[..shape.inputs * shape.outputs] {
                *weight = bound * (2.0 * stream.unit() as f32 - 1.0);
            }
        }
        Self::new(weights)
    }

    /// Observes what the mover knows, and takes that through the trunk.
    pub(crate) fn read(&self, known: &Appraisal<'_>, reading: &mut Reading) {
        reading.is_whole = known.position.phase() == Phase::Play;
        reading.has_query = [false; _];
        if reading.is_whole {
            vectorised!(self.level, _simd => reading.seen.observe(known));
            let Reading { trunk, seen, .. } = reading;
            widely_vectorised!(self.level, simd => trunk.read(simd, &self.weights, seen));
        } else {
            vectorised!(self.level, _simd => reading.trunk.bypass(&summary(known)));
        }
    }

    /// Gives the options that were listed last their scores and their chances.
    pub(crate) fn weigh(
        &self,
        reading: &mut Reading,
        topic: Topic,
        temperature: f32,
        weighing: &mut Weighing,
    ) {
        let Weighing { options, hidden, scores, chances } = weighing;
        let (first, query) = (scores.len(), &mut reading.queries[topic as usize]);
        widely_vectorised!(self.level, simd => {
            if !std::mem::replace(&mut reading.has_query[topic as usize], true) {
                *query = reading.trunk.query(simd, &self.weights, topic);
            }
            reading.trunk.score(simd, &self.weights, (topic, query), &options[first..], #[inline(always)] |units, score| {
                hidden.push(units);
                scores.push(score);
            });
            softmax(simd, (scores, first), 1.0 / temperature.max(1e-6), chances);
        });
    }

    pub(crate) fn judge(&self, seen: &Observation, secrets: &Secrets) -> CriticPass {
        widely_vectorised!(self.level, simd => CriticPass::new(simd, &self.weights, seen, secrets))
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
    pub(crate) fn stage(
        &self,
        (reading, topic): (&Reading, Topic),
        (weighing, score_deltas): (&Weighing, impl Iterator<Item = (usize, f32)>),
        delta: &mut TrunkDelta,
        gradient: &mut Matrices,
    ) {
        let query = (topic, &reading.queries[topic as usize]);
        let options =
            score_deltas.map(|(at, delta)| (&weighing.options[at], &weighing.hidden[at], delta));
        widely_vectorised!(self.level, simd => {
            reading.trunk.learn_stage(simd, &self.transposed, query, options, delta, gradient)
        });
    }

    /// Goes on from there through the trunk.
    pub(crate) fn trunk(&self, reading: &Reading, delta: &TrunkDelta, gradient: &mut Matrices) {
        let (Some(seen), trunk) = (reading.seen(), &reading.trunk) else { return };
        widely_vectorised!(self.level, simd => trunk.learn(simd, &self.transposed, seen, delta, gradient));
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
        widely_vectorised!(self.level, simd => pass.learn(simd, weights, state, target, gradient));
    }
}
