//! The parts of a year.

use crate::names::named_enum;

named_enum! {
    /// The part of the year that a position is in. Income needs no decision, so it is no phase.
    ///
    /// ```
    /// # use capone_engine::{Deal, Game, PlayerCount, Rules};
    /// use capone_engine::{Move, Phase, Picks};
    ///
    /// # let rules = Rules::standard(PlayerCount::FOUR);
    /// let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
    /// while game.position().phase() == Phase::Exchange {
    ///     game.play(Move::Exchange(Picks::NONE))?;
    /// }
    /// assert_eq!(game.position().phase(), Phase::Play);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Phase, "phase", 7:
    Deal = "deal",
    Exchange = "exchange",
    Play = "play",
    Bail = "bail",
    Rehire = "rehire",
    Invest = "invest",
    Over = "over",
}
