//! The policy's backward pass: through each stage's head, and then through the trunk.

use capone_bots::learned::features::Observation;
use capone_bots::learned::network::layout::*;
use capone_bots::learned::network::ops::axpy;
use capone_bots::learned::network::{Matrices, Query, Trunk, layers_of};
use capone_bots::learned::{Head, StageOption};
use fearless_simd::Simd;

use super::linear::{LinearBackward, relu_backward};

/// The gradient of the trunk's outputs, accumulated over the stages of a move.
pub(crate) struct TrunkDelta {
    l1_penalty: f32,
    second: [f32; TRUNK],
    /// By place from the mover, that of what a victim adds to an option's hidden units.
    victims: [[f32; HIDDEN]; 6],
}

impl TrunkDelta {
    /// Starts with the gradient of an L1 penalty on the trunk's activations. It makes them sparse, and
    /// the kernels skip zeros.
    pub(crate) fn new(l1_penalty: f32) -> Self {
        Self { l1_penalty, second: [l1_penalty; _], victims: [[0.0; _]; 6] }
    }
}

/// The backward pass of one head. `options` come with their hidden units and the gradient of their
/// logit.
#[inline(always)]
pub(super) fn head_backward<'a>(
    simd: impl Simd,
    trunk: &Trunk,
    transposed: &Matrices,
    (head, query): (Head, &Query),
    options: impl Iterator<Item = (&'a StageOption, &'a [f32; HIDDEN], f32)>,
    trunk_delta: &mut TrunkDelta,
    gradient: &mut Matrices,
) {
    let (query_layer, option_layer) = layers_of(head);
    let (mut bias_delta, mut readout_delta) = ([0.0; HIDDEN], [0.0; HIDDEN]);
    for (option, hidden, logit_delta) in options {
        axpy(simd, &mut readout_delta, hidden, logit_delta);
        let mut hidden_delta = [0.0; HIDDEN];
        axpy(simd, &mut hidden_delta, query.halves().1, logit_delta);
        relu_backward(simd, &mut hidden_delta, hidden);
        axpy(simd, &mut bias_delta, &hidden_delta, 1.0);
        if let Some(place) = option.victim {
            axpy(simd, &mut trunk_delta.victims[place], &hidden_delta, 1.0);
        }
        option_layer.accumulate_gradient(simd, gradient, &option.features, &hidden_delta);
    }
    let mut query_delta = [0.0; QUERY];
    query_delta[..HIDDEN].copy_from_slice(&bias_delta);
    query_delta[HIDDEN..].copy_from_slice(&readout_delta);
    query_layer.accumulate_gradient(simd, gradient, &trunk.second, &query_delta);
    query_layer.backpropagate(simd, transposed, &query_delta, &mut trunk_delta.second);
}

/// The backward pass of the trunk.
#[inline(always)]
pub(super) fn trunk_backward(
    simd: impl Simd,
    trunk: &Trunk,
    transposed: &Matrices,
    observation: &Observation,
    delta: &TrunkDelta,
    gradient: &mut Matrices,
) {
    let mut second = delta.second;
    relu_backward(simd, &mut second, &trunk.second);
    SECOND.accumulate_gradient(simd, gradient, &trunk.first, &second);
    let mut first = [delta.l1_penalty; TRUNK];
    SECOND.backpropagate(simd, transposed, &second, &mut first);
    relu_backward(simd, &mut first, &trunk.first);
    TABLE.accumulate_gradient(simd, gradient, observation.table(), &first);
    RULES.accumulate_gradient(simd, gradient, observation.rules(), &first);
    OWN_FAMILY.accumulate_gradient(simd, gradient, &trunk.embeddings[0], &first);
    MEAN_RIVAL.accumulate_gradient(simd, gradient, &trunk.mean_rival, &first);
    MAX_RIVAL.accumulate_gradient(simd, gradient, &trunk.max_rival, &first);

    let [mut own, mut mean_rival, mut max_rival] = [[0.0; EMBEDDING]; 3];
    OWN_FAMILY.backpropagate(simd, transposed, &first, &mut own);
    MEAN_RIVAL.backpropagate(simd, transposed, &first, &mut mean_rival);
    MAX_RIVAL.backpropagate(simd, transposed, &first, &mut max_rival);
    let per_rival = 1.0 / (observation.families().len() - 1) as f32;
    for (place, family) in observation.families().iter().enumerate() {
        let embedding = &trunk.embeddings[place];
        let mut embedding_delta = [delta.l1_penalty; EMBEDDING];
        if place == 0 {
            axpy(simd, &mut embedding_delta, &own, 1.0);
        } else {
            axpy(simd, &mut embedding_delta, &mean_rival, per_rival);
            // Max pooling routes each unit's gradient to the first rival that attains the maximum.
            for unit in 0..EMBEDDING {
                let attains = embedding[unit] == trunk.max_rival[unit];
                embedding_delta[unit] += if attains { max_rival[unit] } else { 0.0 };
                max_rival[unit] = if attains { 0.0 } else { max_rival[unit] };
            }
            VICTIM.accumulate_gradient(simd, gradient, embedding, &delta.victims[place]);
            VICTIM.backpropagate(simd, transposed, &delta.victims[place], &mut embedding_delta);
        }
        relu_backward(simd, &mut embedding_delta, embedding);
        FAMILY.accumulate_gradient(simd, gradient, family, &embedding_delta);
    }
}
