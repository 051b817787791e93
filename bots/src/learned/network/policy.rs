//! The policy: from an observation and the options of a stage to the chance of each, and back.
//!
//! One small layer embeds every family. The trunk reads the mover's embedding, the rivals' mean and
//! maximum, the table and the rules, once for a move. For each stage it then gives a query, and an
//! option's score is its hidden units, biased by one half of the query and weighted by the other.

use capone_engine::observation::Observation;
use fearless_simd::Simd;

use super::layer::{Layer, Matrices, add_times, dot, gate, rectify};
use super::layout::*;
use crate::learned::options::{OPTION_FEATURES, StageOption, Topic};

/// The trunk's activations for one observation.
#[derive(Clone, Copy)]
pub(crate) struct Trunk {
    /// By place from the mover.
    embeddings: [[f32; EMBEDDING]; 6],
    mean_rival: [f32; EMBEDDING],
    max_rival: [f32; EMBEDDING],
    first: [f32; TRUNK],
    second: [f32; TRUNK],
}

/// What the trunk says to the options of one topic.
#[derive(Clone, Copy)]
pub(crate) struct Query([f32; QUERY]);

/// What the policy made of one option.
#[derive(Clone, Copy)]
pub(crate) struct Scored {
    hidden: [f32; HIDDEN],
    pub(crate) score: f32,
}

/// The gradient on its way from a move's stages to the trunk that they share.
pub(crate) struct TrunkDelta {
    second: [f32; TRUNK],
    /// By place from the mover, that of what a victim adds to an option's hidden units.
    victims: [[f32; HIDDEN]; 6],
}

impl Default for TrunkDelta {
    fn default() -> Self {
        Self { second: [0.0; _], victims: [[0.0; _]; 6] }
    }
}

fn layers_of(topic: Topic) -> (Layer<TRUNK, QUERY>, Layer<OPTION_FEATURES, HIDDEN>) {
    match topic {
        Topic::Exchange => (EXCHANGE_QUERY, EXCHANGE_OPTION),
        Topic::Card => (CARD_QUERY, CARD_OPTION),
        Topic::Stake => (STAKE_QUERY, STAKE_OPTION),
        Topic::YearEnd => (YEAR_END_QUERY, YEAR_END_OPTION),
        Topic::Guess => (GUESS_QUERY, GUESS_OPTION),
    }
}

impl Query {
    /// The bias of the options' hidden units, and the weight of each in the score.
    #[inline(always)]
    fn halves(&self) -> (&[f32; HIDDEN], &[f32; HIDDEN]) {
        let halves = self.0.as_chunks().0;
        (&halves[0], &halves[1])
    }
}

impl Trunk {
    #[inline(always)]
    pub(super) fn new(simd: impl Simd, weights: &Matrices, seen: &Observation) -> Self {
        let families = seen.families();
        let mut embeddings = [[0.0; EMBEDDING]; 6];
        for (embedding, family) in embeddings.iter_mut().zip(families) {
            FAMILY.add(simd, weights, family, embedding);
            rectify(embedding);
        }
        let (mut mean_rival, mut max_rival) = ([0.0; EMBEDDING], [0.0; EMBEDDING]);
        let per_rival = 1.0 / (families.len() - 1) as f32;
        for rival in &embeddings[1..families.len()] {
            add_times(&mut mean_rival, rival, per_rival);
            for (most, &unit) in max_rival.iter_mut().zip(rival) {
                *most = if unit > *most { unit } else { *most };
            }
        }
        let mut first = TABLE.apply(simd, weights, seen.table());
        RULES.add(simd, weights, seen.rules(), &mut first);
        OWN_FAMILY.add(simd, weights, &embeddings[0], &mut first);
        MEAN_RIVAL.add(simd, weights, &mean_rival, &mut first);
        MAX_RIVAL.add(simd, weights, &max_rival, &mut first);
        rectify(&mut first);
        let mut second = SECOND.apply(simd, weights, &first);
        rectify(&mut second);
        Self { embeddings, mean_rival, max_rival, first, second }
    }

    #[inline(always)]
    pub(super) fn query(&self, simd: impl Simd, weights: &Matrices, topic: Topic) -> Query {
        Query(layers_of(topic).0.apply(simd, weights, &self.second))
    }

    /// Appends the score of each of `options` to `scored`.
    #[inline(always)]
    pub(super) fn score(
        &self,
        simd: impl Simd,
        weights: &Matrices,
        (topic, query): (Topic, &Query),
        options: &[StageOption],
        scored: &mut Vec<Scored>,
    ) {
        let (layer, (bias, worth)) = (layers_of(topic).1, query.halves());
        // Several options aim at one rival, and most rivals are nobody's victim.
        let mut victims = [None; 6];
        for option in options {
            let mut hidden = *bias;
            if let Some(place) = option.victim {
                if victims[place].is_none() {
                    victims[place] = Some(VICTIM.apply(simd, weights, &self.embeddings[place]));
                }
                if let Some(victim) = &victims[place] {
                    add_times(&mut hidden, victim, 1.0);
                }
            }
            layer.add(simd, weights, &option.features, &mut hidden);
            rectify(&mut hidden);
            scored.push(Scored { hidden, score: option.prior + dot(simd, &hidden, worth) });
        }
    }

    /// The backward pass of [`Self::query`] and [`Self::score`]. `options` come with what was made
    /// of them and the gradient of their score.
    #[inline(always)]
    pub(super) fn learn_stage<'a>(
        &self,
        simd: impl Simd,
        transposed: &Matrices,
        (topic, query): (Topic, &Query),
        options: impl Iterator<Item = (&'a StageOption, &'a Scored, f32)>,
        trunk_delta: &mut TrunkDelta,
        gradient: &mut Matrices,
    ) {
        let (query_layer, option_layer) = layers_of(topic);
        let (mut bias_delta, mut worth_delta) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for (option, scored, score_delta) in options {
            add_times(&mut worth_delta, &scored.hidden, score_delta);
            let mut hidden_delta = [0.0; HIDDEN];
            add_times(&mut hidden_delta, query.halves().1, score_delta);
            gate(&mut hidden_delta, &scored.hidden);
            add_times(&mut bias_delta, &hidden_delta, 1.0);
            if let Some(place) = option.victim {
                add_times(&mut trunk_delta.victims[place], &hidden_delta, 1.0);
            }
            option_layer.learn(simd, gradient, &option.features, &hidden_delta);
        }
        let mut query_delta = [0.0; QUERY];
        query_delta[..HIDDEN].copy_from_slice(&bias_delta);
        query_delta[HIDDEN..].copy_from_slice(&worth_delta);
        query_layer.learn(simd, gradient, &self.second, &query_delta);
        query_layer.propagate(simd, transposed, &query_delta, &mut trunk_delta.second);
    }

    /// The backward pass of [`Self::new`].
    #[inline(always)]
    pub(super) fn learn(
        &self,
        simd: impl Simd,
        transposed: &Matrices,
        seen: &Observation,
        delta: &TrunkDelta,
        gradient: &mut Matrices,
    ) {
        let mut second = delta.second;
        gate(&mut second, &self.second);
        SECOND.learn(simd, gradient, &self.first, &second);
        let mut first = [0.0; TRUNK];
        SECOND.propagate(simd, transposed, &second, &mut first);
        gate(&mut first, &self.first);
        TABLE.learn(simd, gradient, seen.table(), &first);
        RULES.learn(simd, gradient, seen.rules(), &first);
        OWN_FAMILY.learn(simd, gradient, &self.embeddings[0], &first);
        MEAN_RIVAL.learn(simd, gradient, &self.mean_rival, &first);
        MAX_RIVAL.learn(simd, gradient, &self.max_rival, &first);

        let [mut own, mut mean_rival, mut max_rival] = [[0.0; EMBEDDING]; 3];
        OWN_FAMILY.propagate(simd, transposed, &first, &mut own);
        MEAN_RIVAL.propagate(simd, transposed, &first, &mut mean_rival);
        MAX_RIVAL.propagate(simd, transposed, &first, &mut max_rival);
        let per_rival = 1.0 / (seen.families().len() - 1) as f32;
        for (place, family) in seen.families().iter().enumerate() {
            let embedding = &self.embeddings[place];
            let mut embedding_delta = if place == 0 { own } else { [0.0; _] };
            if place > 0 {
                add_times(&mut embedding_delta, &mean_rival, per_rival);
                // Each unit's maximum passes its gradient to the first rival that attains it.
                for unit in 0..EMBEDDING {
                    let attains = embedding[unit] == self.max_rival[unit];
                    embedding_delta[unit] += if attains { max_rival[unit] } else { 0.0 };
                    max_rival[unit] = if attains { 0.0 } else { max_rival[unit] };
                }
                VICTIM.learn(simd, gradient, embedding, &delta.victims[place]);
                VICTIM.propagate(simd, transposed, &delta.victims[place], &mut embedding_delta);
            }
            gate(&mut embedding_delta, embedding);
            FAMILY.learn(simd, gradient, family, &embedding_delta);
        }
    }
}
