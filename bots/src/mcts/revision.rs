//! The revisions of `mcts`. A stored run goes on with the revision that began it, so an old one
//! never changes.

use capone_engine::PlayerCount;

use crate::{Parameter, Params};

/// One way in which the search with the heuristic as its guide has played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Revision {
    /// The play of release 0.1.0.
    First,
    Second,
}

impl Revision {
    pub(super) fn parameter() -> Parameter {
        let help = "1 plays as release 0.1.0 did, which hardly ever rehires a bodyguard.";
        Parameter::whole("revision", 2, 1..=2, help)
    }

    pub(super) fn of(params: &Params) -> Self {
        if params.whole("revision") == 1 { Self::First } else { Self::Second }
    }

    /// Whether a tree chooses the seat's later turns in a rollout. It costs time, and no match has
    /// shown a gain from it: the same information set hardly ever comes up twice.
    pub(super) fn has_tree(self) -> bool {
        self == Self::First
    }

    /// Whether the valuation sees what the year's end can buy besides levels: bodyguards, and the
    /// cash to play a card that has a cost.
    pub(super) fn values_reserves(self) -> bool {
        self != Self::First
    }

    /// The weight of the heuristic's scores, which are in a family's yearly earnings, against the
    /// chances of winning that the rollouts give.
    pub(super) fn prior_weight(self, players: PlayerCount) -> f32 {
        match self {
            Self::First => 3.0,
            // The fewer the rivals, the more a rollout's result is the move's own doing.
            Self::Second => 0.6 * (players.get() - 1) as f32,
        }
    }

    /// A hash of some of its games. A golden test holds it to them.
    pub(super) fn signature(self) -> &'static str {
        match self {
            Self::First => "d582d358ea568037",
            Self::Second => "a62e8a579821fdeb",
        }
    }
}
