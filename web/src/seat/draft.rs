//! A move that a person is still putting together.

use capone_engine::Members;
use capone_engine::record::WrittenMove;
use serde::{Deserialize, Serialize};

use crate::room::game::Turn;

/// The choices so far. Each button carries the draft that it leads to, and the browser only hands that
/// back. So a draft may hold anything, and no part of it is trusted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Draft {
    /// The decision that it belongs to. At a shared screen, having a draft for the open one lifts the cover.
    pub(super) turn: Turn,
    /// The cards to exchange, as the bits of their places in the hand.
    pub(super) picks: u8,
    /// The place in the hand of the card to play.
    pub(super) card: Option<usize>,
    /// The place of its target among all that it has.
    pub(super) target: Option<usize>,
    /// Those to stake, or to free from jail.
    pub(super) members: Members,
    /// Those to stake.
    pub(super) bodyguards: u8,
    /// The bodyguards to rehire, or the levels to buy.
    pub(super) count: Option<i8>,
    /// The move that the adviser has named.
    pub(super) hint: Option<WrittenMove>,
}

impl Draft {
    /// A draft with nothing chosen.
    pub(super) fn uncovered(turn: Turn) -> Self {
        Self { turn, ..Self::default() }
    }

    /// The same decision from its start. A hint stays in view.
    pub(super) fn cleared(&self) -> Self {
        Self { hint: self.hint.clone(), ..Self::uncovered(self.turn) }
    }
}
