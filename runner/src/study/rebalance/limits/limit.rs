//! One limit: a metric, a relation and a bound.

use std::fmt;

use capone_engine::PlayerCount;
use capone_reports::analysis::statistic::Statistic;
use capone_reports::measure::{Measure, metrics};
use serde::{Deserialize, Serialize};

pub(crate) static RACE: Statistic = Statistic::of(&metrics::OUTRIGHT);
pub(crate) static VIOLENCE: Statistic = Statistic::of(&metrics::KILLINGS);
pub(crate) static YEARS: Statistic = Statistic::of(&metrics::YEARS);
pub(crate) static TURNS: Statistic = Statistic::of(&metrics::TURNS);

/// A bound on one metric. It holds at each player count, for the mean over the judges.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limit {
    pub(crate) metric: Statistic,
    pub(crate) relation: Relation,
    pub(crate) bound: Bound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Relation {
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bound {
    /// In the metric's own unit.
    Value(f64),
    /// A multiple of what the user's own rules have.
    Times(f64),
}

impl Limit {
    /// A limit on a seat says nothing of the tables that are too small to have that seat.
    pub(crate) fn applies_at(&self, players: PlayerCount) -> bool {
        match self.metric.measure() {
            Measure::SeatWins(seat) | Measure::Opened(seat) => seat.index() < players.get(),
            _ => true,
        }
    }
}

impl Relation {
    /// By how much `value` is on the wrong side of `bound`; below 0 if it is on the right one.
    pub(crate) fn excess(self, value: f64, bound: f64) -> f64 {
        if self == Self::AtLeast { bound - value } else { value - bound }
    }

    pub(crate) fn in_words(self) -> &'static str {
        if self == Self::AtLeast { "at least" } else { "at most" }
    }
}

/// As `--keep` takes it: `killings>=0.7x`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.relation == Relation::AtLeast { ">=" } else { "<=" };
        let (number, unit) = match self.bound {
            Bound::Times(factor) => (factor, "x"),
            Bound::Value(rate) if self.metric.is_rate() => (rate * 100.0, "%"),
            Bound::Value(value) => (value, ""),
        };
        write!(f, "{}{sign}{}{unit}", self.metric, (number * 1e4).round() / 1e4)
    }
}
