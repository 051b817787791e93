//! The parts of a year.

use crate::names::named_enum;

named_enum! {
    /// The part of the year that a position is in. Income needs no decision, so it is no phase.
    Phase, "phase", 7:
    Deal = "deal",
    Exchange = "exchange",
    Play = "play",
    Bail = "bail",
    Rehire = "rehire",
    Invest = "invest",
    Over = "over",
}
