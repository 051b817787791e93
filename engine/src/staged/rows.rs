//! Many decisions in the flat form that a network takes.

use super::action::{ACTIONS, Mask};
use super::features::FEATURES;

/// An observation and a mask for each of some decisions, one after the other.
#[derive(Clone, Debug)]
pub struct Rows {
    /// [`FEATURES`] numbers for each decision.
    pub observations: Vec<f32>,
    /// [`ACTIONS`] flags for each decision.
    pub masks: Vec<bool>,
}

impl Rows {
    /// No rows yet, with room for so many.
    pub fn with_capacity(rows: usize) -> Self {
        Self {
            observations: Vec::with_capacity(rows * FEATURES),
            masks: Vec::with_capacity(rows * ACTIONS),
        }
    }

    /// Adds a row. `observe` appends its observation.
    #[inline]
    pub fn push(&mut self, mask: &Mask, observe: impl FnOnce(&mut Vec<f32>)) {
        observe(&mut self.observations);
        self.masks.extend_from_slice(&mask.0);
    }
}
