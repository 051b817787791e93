//! How a game ends.

use crate::Seats;
use crate::names::named_enum;

named_enum! {
    /// How a game was decided: by level alone (`outright`), by the tie-break `cash`, by any other
    /// tie-break (`family`), as a win that several share, or not at all.
    Outcome, "outcome", 5:
    Outright = "outright",
    Cash = "cash",
    Family = "family",
    Shared = "shared",
    Unfinished = "unfinished",
}

named_enum! {
    /// What can decide between families that end at the same level: the most cash, the highest value
    /// of living members (`family`), the most living members, the most employed bodyguards, the
    /// highest income from sites in that year, or coming first or last in that year's order.
    #[non_exhaustive]
    TieBreak, "tie-break", 7:
    Cash = "cash",
    Family = "family",
    Members = "members",
    Bodyguards = "bodyguards",
    Income = "income",
    First = "first",
    Last = "last",
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// How it was decided.
    pub outcome: Outcome,
    /// Who won; nobody, if the game is unfinished.
    pub winners: Seats,
    /// The tie-break that left one winner, if one was needed and did.
    pub decided_by: Option<TieBreak>,
}
