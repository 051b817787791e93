//! The critic's forward pass: each seat's chance of winning, given everybody's hand.
//!
//! It is the baseline in training, and evaluates the leaves of a guided search. It never sees the real
//! hands of a game that is played for its result. The same weights score every seat, so that no
//! seat is misjudged for its number.

use fearless_simd::Simd;

use super::layout::*;
use super::linear::Matrices;
use super::ops::{axpy, dot, relu};
use crate::learned::features::{Observation, Privileged};

/// The critic's activations for one state. Seats are by their place from the mover.
#[derive(Clone, Copy)]
pub struct CriticPass {
    pub embeddings: [[f32; CRITIC]; 6],
    pub mean_family: [f32; CRITIC],
    pub context: [f32; CRITIC],
    /// The output weights, which turn a seat's hidden units into its logit.
    pub readout: [f32; CRITIC],
    pub hidden: [[f32; CRITIC]; 6],
    /// The chances of winning. What they lack of 1 is the chance that the game stays unfinished.
    pub chances: [f32; 6],
}

impl CriticPass {
    #[inline(always)]
    pub(super) fn new(
        simd: impl Simd,
        weights: &Matrices,
        observation: &Observation,
        privileged: &Privileged,
    ) -> Self {
        let players = observation.families().len();
        let (mut embeddings, mut mean_family) = ([[0.0; CRITIC]; 6], [0.0; CRITIC]);
        for (place, embedding) in embeddings[..players].iter_mut().enumerate() {
            CRITIC_FAMILY.forward_add(simd, weights, &observation.families()[place], embedding);
            CRITIC_PRIVILEGED.forward_add(simd, weights, privileged.at_distance(place), embedding);
            relu(simd, embedding);
            axpy(simd, &mut mean_family, embedding, 1.0 / players as f32);
        }
        let mut context = CRITIC_MEAN_FAMILY.forward(simd, weights, &mean_family);
        CRITIC_TABLE.forward_add(simd, weights, observation.table(), &mut context);
        CRITIC_RULES.forward_add(simd, weights, observation.rules(), &mut context);
        relu(simd, &mut context);
        let readout = CRITIC_OUTPUT.forward(simd, weights, &context);
        let mut hidden = [CRITIC_BIAS.forward(simd, weights, &context); 6];

        // A softmax over the seats and "nobody", whose logit is 0.
        let (mut chances, mut total) = ([0.0; 6], 1.0);
        for place in 0..players {
            CRITIC_SEAT.forward_add(simd, weights, &embeddings[place], &mut hidden[place]);
            relu(simd, &mut hidden[place]);
            chances[place] = libm::expf(dot(simd, &hidden[place], &readout).clamp(-60.0, 60.0));
            total += chances[place];
        }
        let chances = chances.map(|odds| odds / total);
        Self { embeddings, mean_family, context, readout, hidden, chances }
    }
}
