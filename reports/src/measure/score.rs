//! The integers in which games are measured.

use crate::words;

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

    /// A value as it stands in a sentence.
    pub fn in_words(self, value: f64) -> String {
        match self {
            Self::Rate => words::percent(value),
            Self::Plain => format!("{value:.2}"),
            Self::Dollars => {
                let sign = if value <= -50.0 { "-" } else { "" };
                format!("{sign}${}", words::count((value.abs() / 100.0).round() as u64 * 100))
            }
        }
    }
}
