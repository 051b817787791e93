//! The critic: each seat's chance of winning, given everybody's hand.
//!
//! It judges moves in training, and a guided search asks it about redeals. It never sees the real
//! hands of a game that is played for its result. The same weights score every seat, so that no
//! seat is misjudged for its number.

use fearless_simd::Simd;

use super::layer::Matrices;
use super::layout::*;
use super::units::{add_times, dot, gate, rectify};
use crate::learned::features::{Observation, Secrets};

/// The critic's activations for one state. Seats are by their place from the mover.
#[derive(Clone, Copy)]
pub(crate) struct CriticPass {
    embeddings: [[f32; CRITIC]; 6],
    mean_family: [f32; CRITIC],
    context: [f32; CRITIC],
    /// The weight of each hidden unit in a seat's score.
    worth: [f32; CRITIC],
    hidden: [[f32; CRITIC]; 6],
    /// The chances of winning. What they lack of 1 is the chance that the game stays unfinished.
    pub(crate) chances: [f32; 6],
}

impl CriticPass {
    #[inline(always)]
    pub(super) fn new(
        simd: impl Simd,
        weights: &Matrices,
        seen: &Observation,
        secrets: &Secrets,
    ) -> Self {
        let players = seen.families().len();
        let (mut embeddings, mut mean_family) = ([[0.0; CRITIC]; 6], [0.0; CRITIC]);
        for (place, embedding) in embeddings[..players].iter_mut().enumerate() {
            CRITIC_FAMILY.add(simd, weights, &seen.families()[place], embedding);
            CRITIC_SECRETS.add(simd, weights, secrets.at_distance(place), embedding);
            rectify(simd, embedding);
            add_times(simd, &mut mean_family, embedding, 1.0 / players as f32);
        }
        let mut context = CRITIC_MEAN_FAMILY.apply(simd, weights, &mean_family);
        CRITIC_TABLE.add(simd, weights, seen.table(), &mut context);
        CRITIC_RULES.add(simd, weights, seen.rules(), &mut context);
        rectify(simd, &mut context);
        let worth = CRITIC_OUTPUT.apply(simd, weights, &context);
        let mut hidden = [CRITIC_BIAS.apply(simd, weights, &context); 6];

        // A softmax over the seats and "nobody", whose score is 0.
        let (mut chances, mut total) = ([0.0; 6], 1.0);
        for place in 0..players {
            CRITIC_SEAT.add(simd, weights, &embeddings[place], &mut hidden[place]);
            rectify(simd, &mut hidden[place]);
            chances[place] = libm::expf(dot(simd, &hidden[place], &worth).clamp(-60.0, 60.0));
            total += chances[place];
        }
        let chances = chances.map(|odds| odds / total);
        Self { embeddings, mean_family, context, worth, hidden, chances }
    }

    /// Adds the gradient of the cross-entropy between `target` and its chances.
    #[inline(always)]
    pub(super) fn learn(
        &self,
        simd: impl Simd,
        transposed: &Matrices,
        (seen, secrets): (&Observation, &Secrets),
        target: &[f32; 6],
        gradient: &mut Matrices,
    ) {
        let players = seen.families().len();
        let (mut worth, mut bias) = ([0.0; CRITIC], [0.0; CRITIC]);
        let mut embeddings = [[0.0; CRITIC]; 6];
        for place in 0..players {
            let score_delta = self.chances[place] - target[place];
            add_times(simd, &mut worth, &self.hidden[place], score_delta);
            let mut hidden = [0.0; CRITIC];
            add_times(simd, &mut hidden, &self.worth, score_delta);
            gate(simd, &mut hidden, &self.hidden[place]);
            add_times(simd, &mut bias, &hidden, 1.0);
            CRITIC_SEAT.learn(simd, gradient, &self.embeddings[place], &hidden);
            CRITIC_SEAT.propagate(simd, transposed, &hidden, &mut embeddings[place]);
        }
        let mut context = [0.0; CRITIC];
        for (layer, delta) in [(CRITIC_OUTPUT, &worth), (CRITIC_BIAS, &bias)] {
            layer.learn(simd, gradient, &self.context, delta);
            layer.propagate(simd, transposed, delta, &mut context);
        }
        gate(simd, &mut context, &self.context);
        CRITIC_TABLE.learn(simd, gradient, seen.table(), &context);
        CRITIC_RULES.learn(simd, gradient, seen.rules(), &context);
        CRITIC_MEAN_FAMILY.learn(simd, gradient, &self.mean_family, &context);
        let mut mean_family = [0.0; CRITIC];
        CRITIC_MEAN_FAMILY.propagate(simd, transposed, &context, &mut mean_family);
        for (place, embedding) in embeddings[..players].iter_mut().enumerate() {
            add_times(simd, embedding, &mean_family, 1.0 / players as f32);
            gate(simd, embedding, &self.embeddings[place]);
            CRITIC_FAMILY.learn(simd, gradient, &seen.families()[place], embedding);
            CRITIC_SECRETS.learn(simd, gradient, secrets.at_distance(place), embedding);
        }
    }
}
