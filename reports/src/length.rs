//! The pace of a table, which turns a game's turns into minutes, and the length that a designer wants.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The seconds that a table takes for a turn (one card played or discarded). They include that
/// turn's share of everything else, such as dealing and counting money.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pace(f64);

impl Default for Pace {
    fn default() -> Self {
        Self(45.0)
    }
}

impl Pace {
    /// The seconds that a user may assume.
    pub const SECONDS: RangeInclusive<f64> = 1.0..=600.0;

    /// A pace of so many seconds a turn.
    pub fn from_seconds(seconds: f64) -> Self {
        Self(seconds)
    }

    /// Its seconds a turn.
    pub fn seconds(self) -> f64 {
        self.0
    }

    /// Whether it is the default, which a stored design leaves out.
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// The minutes that so many turns take.
    pub fn minutes(self, turns: f64) -> f64 {
        turns * self.0 / 60.0
    }

    /// `45 seconds a turn`.
    pub fn in_words(self) -> String {
        format!("{} second{} a turn", self.0, if self.0 == 1.0 { "" } else { "s" })
    }
}

/// Four players with five cards each.
const TURNS_OF_A_USUAL_YEAR: f64 = 20.0;

/// The least and the most that the mean length may be.
#[derive(Clone, Copy, Debug)]
pub struct WantedLength {
    /// The lower end.
    pub least: f64,
    /// The upper end.
    pub most: f64,
    /// With a pace the two are minutes, and without one years.
    pub pace: Option<Pace>,
}

impl WantedLength {
    /// The two ends in years, under rules whose years have so many turns.
    pub fn in_years(self, turns_a_year: f64) -> (f64, f64) {
        let year = self.of_game(1.0, turns_a_year);
        (self.least / year, self.most / year)
    }

    /// A game's length in the unit of the two ends.
    pub fn of_game(self, years: f64, turns: f64) -> f64 {
        self.pace.map_or(years, |pace| pace.minutes(turns))
    }

    /// How far such a length is outside the two ends, in years; 0 if it is between them. Minutes are
    /// counted in usual years, or rules with longer years would seem to miss by less.
    pub fn years_outside(self, length: f64) -> f64 {
        let outside = (self.least - length).max(length - self.most).max(0.0);
        outside / self.of_game(1.0, TURNS_OF_A_USUAL_YEAR)
    }

    /// A length in the unit of the two ends: `4.25 years` or `68 minutes`.
    pub fn amount(self, length: f64) -> String {
        match self.pace {
            Some(_) => format!("{length:.0} minutes"),
            None => format!("{length:.2} years"),
        }
    }
}

/// `45 to 75 minutes`.
impl fmt::Display for WantedLength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.pace.is_some() { "minutes" } else { "years" };
        write!(f, "{} to {} {unit}", self.least, self.most)
    }
}
