//! The critic's backward pass.

use capone_bots::learned::features::{Observation, Privileged};
use capone_bots::learned::network::layout::*;
use capone_bots::learned::network::ops::axpy;
use capone_bots::learned::network::{CriticPass, Matrices};
use fearless_simd::Simd;

use super::linear::{LinearBackward, relu_backward};

/// Accumulates the gradient of the cross-entropy between `target` and the predicted chances.
#[inline(always)]
pub(super) fn backward(
    simd: impl Simd,
    pass: &CriticPass,
    transposed: &Matrices,
    (observation, privileged): (&Observation, &Privileged),
    target: &[f32; 6],
    gradient: &mut Matrices,
) {
    let players = observation.families().len();
    let (mut readout, mut bias) = ([0.0; CRITIC], [0.0; CRITIC]);
    let mut embeddings = [[0.0; CRITIC]; 6];
    for place in 0..players {
        let logit_delta = pass.chances[place] - target[place];
        axpy(simd, &mut readout, &pass.hidden[place], logit_delta);
        let mut hidden = [0.0; CRITIC];
        axpy(simd, &mut hidden, &pass.readout, logit_delta);
        relu_backward(simd, &mut hidden, &pass.hidden[place]);
        axpy(simd, &mut bias, &hidden, 1.0);
        CRITIC_SEAT.accumulate_gradient(simd, gradient, &pass.embeddings[place], &hidden);
        CRITIC_SEAT.backpropagate(simd, transposed, &hidden, &mut embeddings[place]);
    }
    let mut context = [0.0; CRITIC];
    for (layer, delta) in [(CRITIC_OUTPUT, &readout), (CRITIC_BIAS, &bias)] {
        layer.accumulate_gradient(simd, gradient, &pass.context, delta);
        layer.backpropagate(simd, transposed, delta, &mut context);
    }
    relu_backward(simd, &mut context, &pass.context);
    CRITIC_TABLE.accumulate_gradient(simd, gradient, observation.table(), &context);
    CRITIC_RULES.accumulate_gradient(simd, gradient, observation.rules(), &context);
    CRITIC_MEAN_FAMILY.accumulate_gradient(simd, gradient, &pass.mean_family, &context);
    let mut mean_family = [0.0; CRITIC];
    CRITIC_MEAN_FAMILY.backpropagate(simd, transposed, &context, &mut mean_family);
    for (place, embedding) in embeddings[..players].iter_mut().enumerate() {
        axpy(simd, embedding, &mean_family, 1.0 / players as f32);
        relu_backward(simd, embedding, &pass.embeddings[place]);
        CRITIC_FAMILY.accumulate_gradient(
            simd,
            gradient,
            &observation.families()[place],
            embedding,
        );
        CRITIC_PRIVILEGED.accumulate_gradient(
            simd,
            gradient,
            privileged.at_distance(place),
            embedding,
        );
    }
}
