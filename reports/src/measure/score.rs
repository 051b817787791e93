//! The integers in which games are measured.

/// One whole win. Wins are counted in sixtieths, so that up to six winners can share one exactly.
pub const WIN: i64 = 60;

/// What one game or deal adds to a measure, which is the ratio Σx / Σy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Score {
    /// The numerator.
    pub x: i64,
    /// The denominator.
    pub y: i64,
}

/// The unit of a measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A fraction from 0 to 1.
    Rate,
    /// A count, such as years or takeovers.
    Plain,
    /// Tallied in thousands, shown in dollars.
    Dollars,
}

impl Unit {
    /// The factor from the tallied ratio to the value that is shown.
    pub fn scale(self) -> f64 {
        if self == Self::Dollars { 1000.0 } else { 1.0 }
    }
}
