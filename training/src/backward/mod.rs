//! The network's backward pass. It mirrors the forward pass in `capone_bots::learned::network`.
//!
//! Each entry point dispatches on the instruction set once, and has the layers inlined into it.

mod critic;
mod linear;
mod policy;

use capone_bots::learned::Head;
use capone_bots::learned::features::{Observation, Privileged};
use capone_bots::learned::network::{
    CriticPass, LAYERS, Matrices, Network, PolicyPass, ScoredOptions,
};
use capone_bots::vectors::widely_vectorised;
use fearless_simd::Level;
use rayon::prelude::*;

pub(crate) use self::policy::TrunkDelta;

/// A network's transposed weights, which backpropagation reads.
pub(crate) struct Backward {
    transposed: Matrices,
    level: Level,
}

impl Backward {
    pub(crate) fn new(network: &Network) -> Self {
        let mut transposed = Matrices::zeros();
        for &shape in LAYERS {
            linear::transpose(shape, network.weights.of(shape), transposed.of_mut(shape));
        }
        Self { transposed, level: network.level }
    }

    /// Takes over new weights, on the threads of the current rayon pool.
    pub(crate) fn follow(&mut self, weights: &Matrices) {
        let layers = self.transposed.by_layer(LAYERS).into_par_iter().zip(LAYERS);
        layers.for_each(|(transposed, &shape)| {
            linear::transpose(shape, weights.of(shape), transposed)
        });
    }

    /// Backpropagates the gradient of one stage's logits through its head, and into `delta`.
    pub(crate) fn head(
        &self,
        (pass, head): (&PolicyPass, Head),
        (scored, logit_deltas): (&ScoredOptions, impl Iterator<Item = (usize, f32)>),
        delta: &mut TrunkDelta,
        gradient: &mut Matrices,
    ) {
        let query = (head, &pass.queries[head as usize]);
        let options =
            logit_deltas.map(|(at, delta)| (&scored.options[at], &scored.hidden[at], delta));
        widely_vectorised!(self.level, simd => {
            policy::head_backward(simd, &pass.trunk, &self.transposed, query, options, delta, gradient)
        });
    }

    /// Backpropagates `delta` through the trunk, unless a summary bypassed it.
    pub(crate) fn trunk(&self, pass: &PolicyPass, delta: &TrunkDelta, gradient: &mut Matrices) {
        let Some(observation) = pass.observation() else { return };
        widely_vectorised!(self.level, simd => {
            policy::trunk_backward(simd, &pass.trunk, &self.transposed, observation, delta, gradient)
        });
    }

    /// Accumulates the gradient of the cross-entropy between `target` and the critic's chances.
    pub(crate) fn critic(
        &self,
        pass: &CriticPass,
        state: (&Observation, &Privileged),
        target: &[f32; 6],
        gradient: &mut Matrices,
    ) {
        widely_vectorised!(self.level, simd => {
            critic::backward(simd, pass, &self.transposed, state, target, gradient)
        });
    }
}
