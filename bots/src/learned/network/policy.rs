//! The policy's forward pass: from an observation and the options of a stage to their logits.
//!
//! One small layer embeds every family. The trunk's inputs are the mover's embedding, the mean- and
//! max-pooled rivals, the table and the rules, and it runs once for a move. Each stage's head then
//! gives a query: one half biases the options' hidden units, and the other is their output weights. For
//! the exchange and at the year's end, a short summary bypasses the trunk.

use fearless_simd::Simd;

use super::layout::*;
use super::linear::{Linear, Matrices};
use super::ops::{axpy, dot, maximum, relu};
use crate::learned::features::{Observation, SUMMARY_FEATURES};
use crate::learned::options::{Head, OPTION_FEATURES, StageOption};

/// The trunk's activations for one observation.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Trunk {
    /// By place from the mover.
    pub embeddings: [[f32; EMBEDDING]; 6],
    pub mean_rival: [f32; EMBEDDING],
    pub max_rival: [f32; EMBEDDING],
    pub first: [f32; TRUNK],
    pub second: [f32; TRUNK],
    /// By place, what a rival adds to the hidden units of an option that harms it. Most rivals are
    /// nobody's victim, so each is computed lazily.
    victims: [[f32; HIDDEN]; 6],
    has_victim: [bool; 6],
}

/// The trunk's output for one head.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Query([f32; QUERY]);

/// A head's query layer and option layer.
#[inline(always)]
pub fn layers_of(head: Head) -> (Linear<TRUNK, QUERY>, Linear<OPTION_FEATURES, HIDDEN>) {
    match head {
        Head::Exchange => (EXCHANGE_QUERY, EXCHANGE_OPTION),
        Head::Card => (CARD_QUERY, CARD_OPTION),
        Head::Stake => (STAKE_QUERY, STAKE_OPTION),
        Head::YearEnd => (YEAR_END_QUERY, YEAR_END_OPTION),
        Head::Guess => (GUESS_QUERY, GUESS_OPTION),
    }
}

impl Query {
    /// All zeros.
    pub(super) const BLANK: Self = Self([0.0; _]);

    /// The bias of the options' hidden units, and their output weights.
    #[inline(always)]
    pub fn halves(&self) -> (&[f32; HIDDEN], &[f32; HIDDEN]) {
        let halves = self.0.as_chunks().0;
        (&halves[0], &halves[1])
    }
}

impl Trunk {
    /// All zeros.
    pub(super) const BLANK: Self = Self {
        embeddings: [[0.0; _]; 6],
        mean_rival: [0.0; _],
        max_rival: [0.0; _],
        first: [0.0; _],
        second: [0.0; _],
        victims: [[0.0; _]; 6],
        has_victim: [false; 6],
    };

    /// The forward pass. It works in place, since the activations are too large to copy.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        simd: impl Simd,
        weights: &Matrices,
        observation: &Observation,
    ) {
        let families = observation.families();
        self.has_victim = [false; 6];
        let (pairs, odd_one_out) = families.as_chunks();
        for (embeddings, [first, second]) in self.embeddings.as_chunks_mut().0.iter_mut().zip(pairs)
        {
            let mut sums = [[0.0; _]; 2];
            FAMILY.forward_add_pair(simd, weights, [first, second], &mut sums);
            relu(simd, &mut sums[0]);
            relu(simd, &mut sums[1]);
            *embeddings = sums;
        }
        if let [family] = odd_one_out {
            let mut sum = FAMILY.forward(simd, weights, family);
            relu(simd, &mut sum);
            self.embeddings[families.len() - 1] = sum;
        }
        let (mut mean_rival, mut max_rival) = ([0.0; EMBEDDING], [0.0; EMBEDDING]);
        let per_rival = 1.0 / (families.len() - 1) as f32;
        for rival in &self.embeddings[1..families.len()] {
            axpy(simd, &mut mean_rival, rival, per_rival);
            maximum(simd, &mut max_rival, rival);
        }
        (self.mean_rival, self.max_rival) = (mean_rival, max_rival);
        self.first = TABLE.forward(simd, weights, observation.table());
        RULES.forward_add(simd, weights, observation.rules(), &mut self.first);
        OWN_FAMILY.forward_add(simd, weights, &self.embeddings[0], &mut self.first);
        MEAN_RIVAL.forward_add(simd, weights, &self.mean_rival, &mut self.first);
        MAX_RIVAL.forward_add(simd, weights, &self.max_rival, &mut self.first);
        relu(simd, &mut self.first);
        self.second = SECOND.forward(simd, weights, &self.first);
        relu(simd, &mut self.second);
    }

    /// Skips the trunk, and takes a summary as its output.
    #[inline(always)]
    pub(super) fn bypass(&mut self, summary: &[f32; SUMMARY_FEATURES]) {
        self.second = [0.0; _];
        self.second[..SUMMARY_FEATURES].copy_from_slice(summary);
    }

    /// Runs a head's query layer.
    #[inline(always)]
    pub(super) fn query(&self, simd: impl Simd, weights: &Matrices, head: Head) -> Query {
        Query(layers_of(head).0.forward(simd, weights, &self.second))
    }

    /// Hands `visit` the hidden units and the logit of each of `options`.
    #[inline(always)]
    pub(super) fn score(
        &mut self,
        simd: impl Simd,
        weights: &Matrices,
        (head, query): (Head, &Query),
        options: &[StageOption],
        mut visit: impl FnMut(([f32; HIDDEN], f32)),
    ) {
        let (layer, (bias, readout)) = (layers_of(head).1, query.halves());
        let (pairs, odd_one_out) = options.as_chunks();
        for [first, second] in pairs {
            let mut hidden = [
                self.with_victim(simd, weights, bias, first),
                self.with_victim(simd, weights, bias, second),
            ];
            layer.forward_add_pair(simd, weights, [&first.features, &second.features], &mut hidden);
            visit(read_out(simd, first, hidden[0], readout));
            visit(read_out(simd, second, hidden[1], readout));
        }
        if let [option] = odd_one_out {
            let mut hidden = self.with_victim(simd, weights, bias, option);
            layer.forward_add(simd, weights, &option.features, &mut hidden);
            visit(read_out(simd, option, hidden, readout));
        }
    }

    /// `bias`, plus what the rival whom `option` harms adds to its hidden units.
    #[inline(always)]
    fn with_victim(
        &mut self,
        simd: impl Simd,
        weights: &Matrices,
        bias: &[f32; HIDDEN],
        option: &StageOption,
    ) -> [f32; HIDDEN] {
        let mut hidden = *bias;
        if let Some(place) = option.victim {
            if !std::mem::replace(&mut self.has_victim[place], true) {
                self.victims[place] = VICTIM.forward(simd, weights, &self.embeddings[place]);
            }
            axpy(simd, &mut hidden, &self.victims[place], 1.0);
        }
        hidden
    }
}

/// An option's hidden units after the ReLU, and its logit.
#[inline(always)]
fn read_out(
    simd: impl Simd,
    option: &StageOption,
    mut hidden: [f32; HIDDEN],
    readout: &[f32; HIDDEN],
) -> ([f32; HIDDEN], f32) {
    relu(simd, &mut hidden);
    (hidden, option.prior + dot(simd, &hidden, readout))
}
