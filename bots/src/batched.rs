//! Policies that choose the actions of many decisions in one call, as a network in Python does.

use capone_engine::staged::{Mask, Rows, StagedAction};

use crate::{BotError, FaultKind};

/// A function from observations and masks to actions. It remembers nothing, so one call can mix
/// the decisions of any games.
pub trait BatchedPolicy: Send + Sync {
    /// The index of an action for each row. It must give exactly as many as there are rows.
    fn act(&self, rows: Rows) -> Result<Vec<i64>, BotError>;
}

/// The action that a policy chose, if the mask allows it.
#[inline]
pub fn allowed(mask: &Mask, index: i64) -> Result<StagedAction, BotError> {
    mask.check(index).map_err(|why| BotError::of_kind(FaultKind::IllegalMove, why))
}
