//! The figures that `metrics.csv` and `sweep.csv` list for a cell.

use std::fmt;

use capone_engine::PlayerCount;
use capone_engine::names::{self, UnknownName};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::contender::Contender;
use super::result::CellResult;
use crate::measure::metrics::{self, Metric, Prominence};
use crate::measure::{Measure, Unit};
use crate::role::Role;
use crate::stats::{ALPHA, Difference, Estimate, standard_error};
use crate::words;

/// One row of `metrics.csv`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statistic {
    /// A measure as it was tallied.
    Tallied(Measure),
    /// In a cell where a good bot sits alone among weak ones: its share of the finished games,
    /// minus 1 / players.
    SkillGain,
}

impl Statistic {
    /// The statistics of a cell.
    pub fn all(result: &CellResult<'_>) -> Vec<Self> {
        if result.role == Role::Skill {
            return vec![Self::SkillGain];
        }
        let seats = result.players().seats();
        (metrics::all().map(Measure::Metric))
            .chain(seats.clone().map(Measure::SeatWins))
            .chain(seats.map(Measure::Opened))
            .chain(result.tally.families().map(Measure::FamilyWins))
            .map(Self::Tallied)
            .collect()
    }

    /// The statistic that has this name in tables, in any letter case. A family's is not found.
    pub fn named(typed: &str) -> Result<Self, UnknownName> {
        let seats = PlayerCount::SIX.seats();
        let measures = (metrics::all().map(Measure::Metric))
            .chain(seats.clone().map(Measure::SeatWins))
            .chain(seats.map(Measure::Opened));
        let all = measures.map(Self::Tallied).chain([Self::SkillGain]);
        names::find("metric", typed, Vec::from_iter(all))
    }

    /// The statistic of a metric.
    pub const fn of(metric: &'static Metric) -> Self {
        Self::Tallied(Measure::Metric(metric))
    }

    /// The measure that it is computed from.
    pub fn measure(self) -> Measure {
        match self {
            Self::Tallied(measure) => measure,
            Self::SkillGain => Measure::HERO,
        }
    }

    /// Whether its values are fractions.
    pub fn is_rate(self) -> bool {
        self.measure().unit() == Unit::Rate
    }

    /// Whether it is this metric.
    pub fn is(self, metric: &Metric) -> bool {
        matches!(self, Self::Tallied(Measure::Metric(it)) if it == metric)
    }

    /// Whether it is a seat's win rate.
    pub fn is_of_a_seat(self) -> bool {
        matches!(self, Self::Tallied(Measure::SeatWins(_)))
    }

    /// Whether it is a family's win rate.
    pub fn is_of_a_family(self) -> bool {
        matches!(self, Self::Tallied(Measure::FamilyWins(_)))
    }

    /// Whether it mostly repeats what another says.
    pub fn is_redundant(self) -> bool {
        match self.measure() {
            Measure::Metric(metric) => metric.prominence == Prominence::Redundant,
            other => matches!(other, Measure::Opened(_)),
        }
    }

    /// Its name in tables.
    pub fn name(self) -> String {
        self.to_string()
    }

    /// Its name in a sentence.
    pub fn label(self) -> String {
        match self {
            Self::Tallied(Measure::Metric(metric)) => metric.label.to_owned(),
            Self::Tallied(Measure::SeatWins(seat)) => format!("seat {seat}'s win rate"),
            Self::Tallied(Measure::FamilyWins(family)) => {
                format!("{}'s win rate", family.in_words())
            }
            Self::Tallied(Measure::Opened(seat)) => format!("years that seat {seat} opens"),
            Self::Tallied(other) => other.to_string().replace('_', " "),
            Self::SkillGain => "the best player's edge over beginners".to_owned(),
        }
    }

    /// Its value in a cell, with a 95% interval.
    pub fn estimate(self, result: &CellResult<'_>) -> Option<Estimate> {
        let estimate = result.estimate(self.measure(), ALPHA)?;
        match self {
            Self::Tallied(_) => Some(estimate),
            Self::SkillGain if result.finished() == 0 => None,
            Self::SkillGain => {
                let even_share = 1.0 / result.players().get() as f64;
                Some(estimate.map(|rate| (rate / result.finished_share()).min(1.0) - even_share))
            }
        }
    }

    /// Its value in `variant` minus that in `base`, on the same deals and in the unit of the tally.
    pub fn difference(self, variant: &CellResult<'_>, base: &CellResult<'_>) -> Option<Difference> {
        let measure = self.measure();
        let deals = variant.deals_of(measure).min(base.deals_of(measure));
        let is_paired = match self {
            Self::Tallied(_) => !self.is_of_a_family(),
            // Another player may be the best under the variant, and that one was not paired with `base`.
            Self::SkillGain => {
                let all_finished = [variant, base].iter().all(|it| it.finished() == it.games());
                all_finished && variant.cell.sides == base.cell.sides
            }
        };
        if is_paired {
            let paired = Difference::paired(&variant.sums(measure)?, &base.sums(measure)?, deals)?;
            return Some(Difference::new(paired.value, paired.error * measure.widening(), deals));
        }
        // The covariance is not tallied. Adding the two standard errors gives an upper bound, whatever
        // it is.
        let error = |it: &CellResult<'_>| {
            let counted = if self.is_of_a_family() { 1.0 } else { it.finished_share() };
            Some(standard_error(it.tally.of(measure).variance()?, deals) / counted)
        };
        let value = self.estimate(variant)?.value - self.estimate(base)?.value;
        Some(Difference::new(value, error(variant)? + error(base)?, deals))
    }

    /// One of its values as it stands in a sentence.
    pub fn in_words(self, value: f64) -> String {
        match self {
            Self::SkillGain => format!("{} points", words::points(value)),
            Self::Tallied(measure) => words::figure(measure.unit(), value),
        }
    }
}

/// Its name in tables.
impl fmt::Display for Statistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tallied(measure) => measure.fmt(f),
            Self::SkillGain => f.write_str("skill_gain"),
        }
    }
}

impl Serialize for Statistic {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Statistic {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}
