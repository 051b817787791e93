//! An axis: its range, and its labelled ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use crate::measure::Unit;

/// How values are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// As they are.
    Plain,
    /// A fraction as a percentage.
    Percent,
    /// A difference of two rates.
    Points,
    /// The absolute value of such a difference.
    Gap,
    /// Money.
    Dollars,
}

impl From<Unit> for Scale {
    fn from(unit: Unit) -> Self {
        match unit {
            Unit::Plain => Self::Plain,
            Unit::Rate => Self::Percent,
            Unit::Dollars => Self::Dollars,
        }
    }
}

impl Scale {
    /// The scale of a difference of two such values.
    pub fn of_differences(self) -> Self {
        if self == Self::Percent { Self::Points } else { self }
    }

    /// Formats `value` with enough decimals to tell it from a value that is `step` away.
    pub fn show(self, value: f64, step: f64) -> String {
        let (factor, before, after) = match self {
            Self::Plain if step >= 1000.0 => (1e-3, "", "k"),
            Self::Plain => (1.0, "", ""),
            Self::Percent => (100.0, "", "%"),
            Self::Points | Self::Gap => (100.0, "", ""),
            Self::Dollars if step >= 1e5 && value.abs() >= 1e6 => (1e-6, "$", "M"),
            Self::Dollars if step >= 100.0 => (1e-3, "$", "k"),
            Self::Dollars => (1.0, "$", ""),
        };
        let decimals = (-libm::log10(step * factor * 1.001).floor()).clamp(0.0, 4.0) as usize;
        let digits = format!("{:.decimals$}", (value * factor).abs());
        if digits.trim_matches(['0', '.']).is_empty() {
            return format!("{before}0{}", if self == Self::Percent { "%" } else { "" });
        }
        let plus = if self == Self::Points { "+" } else { "" };
        format!("{}{before}{digits}{after}", if value < 0.0 { "−" } else { plus })
    }
}

/// The range and ticks of one axis.
#[derive(Clone, Debug)]
pub struct ChartAxis {
    range: Range<f64>,
    ticks: Vec<(f64, String)>,
}

impl ChartAxis {
    /// An axis with round ticks that covers `values` with a margin. If the least value is 0, it
    /// starts there.
    pub fn over(values: impl IntoIterator<Item = f64>, scale: Scale) -> Self {
        let (low, high) = bounds(values);
        let margin = if high > low { (high - low) * 0.07 } else { low.abs().max(0.1) * 0.1 };
        let range = if low == 0.0 { 0.0 } else { low - margin }..high + margin;
        let ticks = RangedCoordf64::from(range.clone()).key_points(6usize);
        let step = ticks.get(1).map_or(margin, |second| second - ticks[0]);
        Self { range, ticks: ticks.into_iter().map(|at| (at, scale.show(at, step))).collect() }
    }

    /// For whole numbers, such as seats and years.
    pub fn whole(values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = bounds(values);
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|n| (n * 10u64.pow(power)) as f64));
        let step = steps.find(|step| (high - low) / step < 9.0).unwrap_or(f64::MAX);
        let ticks = (0..10).map(|count| ((low / step).ceil() + f64::from(count)) * step);
        let ticks = ticks.filter(|&at| at <= high).map(|at| (at, at.to_string()));
        Self { range: low - 0.5..high + 0.5, ticks: ticks.collect() }
    }

    /// This axis, with ticks dropped until their labels fit side by side in `pixels`.
    pub(super) fn within(&self, pixels: i32) -> Self {
        let needed =
            self.ticks.iter().map(|tick| tick.1.chars().count() * 8 + 8).max().unwrap_or(0);
        let [first, second, ..] = &self.ticks[..] else { return self.clone() };
        let room = f64::from(pixels) * (second.0 - first.0) / (self.range.end - self.range.start);
        let every = (needed as f64 / room).ceil().max(1.0) as usize;
        let zero = self.ticks.iter().position(|tick| tick.0.abs() < 1e-12).unwrap_or(0);
        let ticks = self.ticks.iter().skip(zero % every).step_by(every);
        Self { range: self.range(), ticks: ticks.cloned().collect() }
    }

    /// An axis without ticks.
    pub(super) fn bare(range: Range<f64>) -> Self {
        Self { range, ticks: Vec::new() }
    }
}

/// The least and the greatest value.
pub(super) fn bounds(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let each = values.into_iter().map(|value| (value, value));
    each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

impl Ranged for ChartAxis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(value, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let ticks = if hint.weight().allow_light_points() { &[][..] } else { &self.ticks };
        ticks.iter().map(|tick| tick.0).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for ChartAxis {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|tick| tick.0 == *value);
        tick.map(|tick| tick.1.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::{ChartAxis, Scale};

    fn labels(axis: ChartAxis) -> String {
        axis.ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_have_the_decimals_that_they_need() {
        assert_eq!(
            labels(ChartAxis::over([0.24, 0.26], Scale::Percent)),
            "24.0% 24.5% 25.0% 25.5% 26.0%"
        );
        assert_eq!(labels(ChartAxis::over([-0.02, 0.02], Scale::Points)), "−2 −1 0 +1 +2");
        assert_eq!(labels(ChartAxis::over([0.0, 1.5e6], Scale::Dollars)), "$0 $500k $1.0M $1.5M");
        assert_eq!(labels(ChartAxis::whole([3.0, 50.0])), "10 20 30 40 50");
    }
}
