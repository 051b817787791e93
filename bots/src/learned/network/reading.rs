//! What the policy has made of one view, and of the options that it has weighed.

use super::layout::HIDDEN;
use super::policy::{Query, Trunk};
use crate::learned::features::Observation;
use crate::learned::options::{Options, Topic};

/// What the policy has made of one view. All stages of a move share it.
#[derive(Clone)]
pub(crate) struct Reading {
    /// Whether the whole view was observed. Outside a year's turns it is only summarised.
    pub(super) is_whole: bool,
    pub(super) seen: Observation,
    pub(super) trunk: Trunk,
    /// By topic. Each is worked out when a stage first needs it.
    pub(super) queries: [Query; Topic::COUNT],
    pub(super) has_query: [bool; Topic::COUNT],
}

impl Reading {
    /// Room for a reading.
    pub(crate) const BLANK: Self = Self {
        is_whole: false,
        seen: Observation::BLANK,
        trunk: Trunk::BLANK,
        queries: [Query::BLANK; _],
        has_query: [false; _],
    };

    /// The observation, if one was made.
    pub(crate) fn seen(&self) -> Option<&Observation> {
        self.is_whole.then_some(&self.seen)
    }

    /// The sum of the trunk's units.
    #[cfg(test)]
    pub(crate) fn activity(&self) -> f32 {
        self.seen().map_or(0.0, |seen| self.trunk.activity(seen.families().len()))
    }
}

/// Options, and by option what the policy made of them. The last may be listed and not yet weighed.
pub(crate) struct Weighing {
    pub(crate) options: Options,
    pub(super) hidden: Vec<[f32; HIDDEN]>,
    pub(crate) scores: Vec<f32>,
    /// The chance of being taken at its stage.
    pub(crate) chances: Vec<f32>,
}

impl Weighing {
    /// It takes so many options without allocating.
    pub(crate) fn with_capacity(options: usize) -> Self {
        // The softmax works on whole vectors.
        let padded = options + 8;
        Self {
            options: Options::with_capacity(options),
            hidden: Vec::with_capacity(options),
            scores: Vec::with_capacity(padded),
            chances: Vec::with_capacity(padded),
        }
    }

    /// Keeps only the first so many options.
    #[inline]
    pub(crate) fn truncate(&mut self, options: usize) {
        self.options.truncate(options);
        self.hidden.truncate(options);
        self.scores.truncate(options);
        self.chances.truncate(options);
    }
}
