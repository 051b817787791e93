//! How a game ends.

use crate::Seats;
use crate::names::named_enum;

named_enum! {
    /// How a game was decided: one family at the goal, one of the three tie-breaks, or not at all.
    Outcome, "outcome", 5:
    Outright = "outright",
    Cash = "cash",
    Family = "family",
    Shared = "shared",
    Unfinished = "unfinished",
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// How it was decided.
    pub outcome: Outcome,
    /// Who won; nobody, if the game is unfinished.
    pub winners: Seats,
}
