//! How a game ends.

use crate::Seats;
use crate::names::named_enum;

named_enum! {
    /// How a game was decided: by level alone (`outright`), by the tie-break `cash`, by any other
    /// tie-break (`family`), as a win that several share, or not at all.
    ///
    /// ```
    /// use capone_engine::Outcome;
    ///
    /// assert_eq!("shared".parse(), Ok(Outcome::Shared));
    /// ```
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
    ///
    /// ```
    /// use capone_engine::{PlayerCount, Rules, TieBreak};
    ///
    /// let rules = Rules::standard(PlayerCount::FOUR);
    /// assert_eq!(rules.tie_breaks(), [TieBreak::Cash, TieBreak::Family]);
    /// ```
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
///
/// ```
/// use capone_engine::{Deal, Game, Outcome, PlayerCount, Rules};
///
/// let rules = Rules::with(PlayerCount::THREE, &[("end.after_years", "1")])?;
/// let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// while game.ending().is_none() {
///     // The first move keeps the hand, discards a card or buys nothing.
///     game.play(game.view().legal_moves()[0])?;
/// }
/// let ending = game.ending().expect("the game is over");
/// assert_eq!((ending.outcome, ending.winners.len()), (Outcome::Shared, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
