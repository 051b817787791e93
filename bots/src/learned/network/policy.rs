//! The policy: from an observation and the options of a stage to the chance of each, and back.
//!
//! One small layer embeds every family. The trunk reads the mover's embedding, the rivals' mean and
//! maximum, the table and the rules, once for a move. For each stage it then gives a query, and an
//! option's score is its hidden units, biased by one half of the query and weighted by the other. For
//! the exchange and at the year's end, a short summary takes the trunk's place.

use fearless_simd::Simd;

use super::layer::{Layer, Matrices};
use super::layout::*;
use super::units::{add_times, dot, gate, raise_to, rectify};
use crate::learned::features::{Observation, SUMMARY_FEATURES};
use crate::learned::options::{OPTION_FEATURES, StageOption, Topic};

/// The trunk's activations for one observation.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Trunk {
    /// By place from the mover.
    embeddings: [[f32; EMBEDDING]; 6],
    mean_rival: [f32; EMBEDDING],
    max_rival: [f32; EMBEDDING],
    first: [f32; TRUNK],
    second: [f32; TRUNK],
    /// By place, what a rival adds to the hidden units of an option that harms it. Most rivals are
    /// nobody's victim, so each is worked out when it is first needed.
    victims: [[f32; HIDDEN]; 6],
    has_victim: [bool; 6],
}

/// What the trunk says to the options of one topic.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Query([f32; QUERY]);

/// The gradient on its way from a move's stages to the trunk that they share.
pub(crate) struct TrunkDelta {
    activity_cost: f32,
    second: [f32; TRUNK],
    /// By place from the mover, that of what a victim adds to an option's hidden units.
    victims: [[f32; HIDDEN]; 6],
}

impl TrunkDelta {
    /// That of a loss of `activity_cost` times the sum of the trunk's units. Such a cost silences the
    /// units that matter little, and the kernels skip silent ones.
    pub(crate) fn new(activity_cost: f32) -> Self {
        Self { activity_cost, second: [activity_cost; _], victims: [[0.0; _]; 6] }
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
    /// Room for a query.
    pub(super) const BLANK: Self = Self([0.0; _]);

    /// The bias of the options' hidden units, and the weight of each in the score.
    #[inline(always)]
    fn halves(&self) -> (&[f32; HIDDEN], &[f32; HIDDEN]) {
        let halves = self.0.as_chunks().0;
        (&halves[0], &halves[1])
    }
}

impl Trunk {
    /// Room for the activations.
    pub(super) const BLANK: Self = Self {
        embeddings: [[0.0; _]; 6],
        mean_rival: [0.0; _],
        max_rival: [0.0; _],
        first: [0.0; _],
        second: [0.0; _],
        victims: [[0.0; _]; 6],
        has_victim: [false; 6],
    };

    /// Works out the activations for `seen`, in place, since they are too large to copy.
    #[inline(always)]
    pub(super) fn read(&mut self, simd: impl Simd, weights: &Matrices, seen: &Observation) {
        let families = seen.families();
        self.has_victim = [false; 6];
        for (pair, families) in self.embeddings.as_chunks_mut().0.iter_mut().zip(families.chunks(2))
        {
            // An odd one out is paired with itself.
            FAMILY.apply_to_both(
                simd,
                weights,
                [&families[0], &families[families.len() - 1]],
                pair,
            );
            rectify(simd, &mut pair[0]);
            rectify(simd, &mut pair[1]);
        }
        let (mut mean_rival, mut max_rival) = ([0.0; EMBEDDING], [0.0; EMBEDDING]);
        let per_rival = 1.0 / (families.len() - 1) as f32;
        for rival in &self.embeddings[1..families.len()] {
            add_times(simd, &mut mean_rival, rival, per_rival);
            raise_to(simd, &mut max_rival, rival);
        }
        (self.mean_rival, self.max_rival) = (mean_rival, max_rival);
        self.first = TABLE.apply(simd, weights, seen.table());
        RULES.add(simd, weights, seen.rules(), &mut self.first);
        OWN_FAMILY.add(simd, weights, &self.embeddings[0], &mut self.first);
        MEAN_RIVAL.add(simd, weights, &self.mean_rival, &mut self.first);
        MAX_RIVAL.add(simd, weights, &self.max_rival, &mut self.first);
        rectify(simd, &mut self.first);
        self.second = SECOND.apply(simd, weights, &self.first);
        rectify(simd, &mut self.second);
    }

    /// Puts a summary in the place of the activations that queries are made from.
    #[inline(always)]
    pub(super) fn bypass(&mut self, summary: &[f32; SUMMARY_FEATURES]) {
        self.second = [0.0; _];
        self.second[..SUMMARY_FEATURES].copy_from_slice(summary);
    }

    /// The sum of the units whose activity has a cost.
    #[cfg(test)]
    pub(super) fn activity(&self, players: usize) -> f32 {
        self.embeddings[..players]
            .as_flattened()
            .iter()
            .chain(&self.first)
            .chain(&self.second)
            .sum()
    }

    #[inline(always)]
    pub(super) fn query(&self, simd: impl Simd, weights: &Matrices, topic: Topic) -> Query {
        Query(layers_of(topic).0.apply(simd, weights, &self.second))
    }

    /// Hands `visit` the hidden units and the score of each of `options`.
    #[inline(always)]
    pub(super) fn score(
        &mut self,
        simd: impl Simd,
        weights: &Matrices,
        (topic, query): (Topic, &Query),
        options: &[StageOption],
        mut visit: impl FnMut([f32; HIDDEN], f32),
    ) {
        let (layer, (bias, worth)) = (layers_of(topic).1, query.halves());
        for option in options {
            let mut hidden = *bias;
            if let Some(place) = option.victim {
                if !std::mem::replace(&mut self.has_victim[place], true) {
                    self.victims[place] = VICTIM.apply(simd, weights, &self.embeddings[place]);
                }
                add_times(simd, &mut hidden, &self.victims[place], 1.0);
            }
            layer.add(simd, weights, &option.features, &mut hidden);
            rectify(simd, &mut hidden);
            visit(hidden, option.prior + dot(simd, &hidden, worth));
        }
    }

    /// The backward pass of [`Self::query`] and [`Self::score`]. `options` come with their hidden
    /// units and the gradient of their score.
    #[inline(always)]
    pub(super) fn learn_stage<'a>(
        &self,
        simd: impl Simd,
        transposed: &Matrices,
        (topic, query): (Topic, &Query),
        options: impl Iterator<Item = (&'a StageOption, &'a [f32; HIDDEN], f32)>,
        trunk_delta: &mut TrunkDelta,
        gradient: &mut Matrices,
    ) {
        let (query_layer, option_layer) = layers_of(topic);
        let (mut bias_delta, mut worth_delta) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for (option, hidden, score_delta) in options {
            add_times(simd, &mut worth_delta, hidden, score_delta);
            let mut hidden_delta = [0.0; HIDDEN];
            add_times(simd, &mut hidden_delta, query.halves().1, score_delta);
            gate(simd, &mut hidden_delta, hidden);
            add_times(simd, &mut bias_delta, &hidden_delta, 1.0);
            if let Some(place) = option.victim {
                add_times(simd, &mut trunk_delta.victims[place], &hidden_delta, 1.0);
            }
            option_layer.learn(simd, gradient, &option.features, &hidden_delta);
        }
        let mut query_delta = [0.0; QUERY];
        query_delta[..HIDDEN].copy_from_slice(&bias_delta);
        query_delta[HIDDEN..].copy_from_slice(&worth_delta);
        query_layer.learn(simd, gradient, &self.second, &query_delta);
        query_layer.propagate(simd, transposed, &query_delta, &mut trunk_delta.second);
    }

    /// The backward pass of [`Self::read`].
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
        gate(simd, &mut second, &self.second);
        SECOND.learn(simd, gradient, &self.first, &second);
        let mut first = [delta.activity_cost; TRUNK];
        SECOND.propagate(simd, transposed, &second, &mut first);
        gate(simd, &mut first, &self.first);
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
            let mut embedding_delta = [delta.activity_cost; EMBEDDING];
            if place == 0 {
                add_times(simd, &mut embedding_delta, &own, 1.0);
            } else {
                add_times(simd, &mut embedding_delta, &mean_rival, per_rival);
                // Each unit's maximum passes its gradient to the first rival that attains it.
                for unit in 0..EMBEDDING {
                    let attains = embedding[unit] == self.max_rival[unit];
                    embedding_delta[unit] += if attains { max_rival[unit] } else { 0.0 };
                    max_rival[unit] = if attains { 0.0 } else { max_rival[unit] };
                }
                VICTIM.learn(simd, gradient, embedding, &delta.victims[place]);
                VICTIM.propagate(simd, transposed, &delta.victims[place], &mut embedding_delta);
            }
            gate(simd, &mut embedding_delta, embedding);
            FAMILY.learn(simd, gradient, family, &embedding_delta);
        }
    }
}
