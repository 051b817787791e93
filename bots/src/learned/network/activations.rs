//! The activations of the policy's forward pass, which the backward pass reads.

use super::layout::HIDDEN;
use super::policy::{Query, Trunk};
use crate::learned::features::Observation;
use crate::learned::options::{Head, Options};

/// The activations of the trunk and the heads for one view. All stages of a move share it.
#[derive(Clone)]
pub struct PolicyPass {
    /// Whether the whole view was observed. Outside a year's turns it is only summarised.
    pub(super) is_observed: bool,
    pub(super) observation: Observation,
    pub trunk: Trunk,
    /// By head. Each is computed lazily.
    pub queries: [Query; Head::COUNT],
    pub(super) has_query: [bool; Head::COUNT],
}

impl PolicyPass {
    /// All zeros.
    pub(crate) const BLANK: Self = Self {
        is_observed: false,
        observation: Observation::BLANK,
        trunk: Trunk::BLANK,
        queries: [Query::BLANK; _],
        has_query: [false; _],
    };

    /// The observation, if one was made.
    #[inline]
    pub fn observation(&self) -> Option<&Observation> {
        self.is_observed.then_some(&self.observation)
    }
}

/// Options with their activations, in parallel arrays. The last may be listed and not yet scored.
pub struct ScoredOptions {
    pub options: Options,
    pub hidden: Vec<[f32; HIDDEN]>,
    pub logits: Vec<f32>,
    /// The softmax of the logits within each stage.
    pub probabilities: Vec<f32>,
}

impl ScoredOptions {
    /// Preallocates room for so many options.
    pub(crate) fn with_capacity(options: usize) -> Self {
        // The softmax works on whole vectors.
        let padded = options + 8;
        Self {
            options: Options::with_capacity(options),
            hidden: Vec::with_capacity(options),
            logits: Vec::with_capacity(padded),
            probabilities: Vec::with_capacity(padded),
        }
    }

    /// Keeps only the first so many options.
    #[inline]
    pub(crate) fn truncate(&mut self, options: usize) {
        self.options.truncate(options);
        self.hidden.truncate(options);
        self.logits.truncate(options);
        self.probabilities.truncate(options);
    }
}
