//! Lengths that are so far from the sheet's others that they are more likely slips than games.

use std::ops::RangeInclusive;

use capone_reports::words;

use super::columns::Column;
use super::entry::Entry;
use super::layout::Layout;

/// An outlier differs from the median by more than this factor.
const MEDIAN_FACTOR: f64 = 4.0;

/// It also lies beyond a gap of this factor. A long sheet has some very long games, but no gap.
const GAP_FACTOR: f64 = 2.5;

/// Of two values, either may be the odd one.
const MIN_SAMPLE: usize = 3;

/// What is said of the outliers. One that is written with its unit is meant, and so it counts.
#[derive(Default)]
pub(super) struct Outliers {
    pub(super) faults: Vec<String>,
    pub(super) warnings: Vec<String>,
}

impl Outliers {
    pub(super) fn among(layout: &Layout, entries: &[Entry<'_>]) -> Self {
        let mut outliers = Self::default();
        let years = |entry: &Entry<'_>| entry.game.years.map(f64::from);
        let mut timed = Vec::new();
        // Other rules may well make for other lengths.
        for (_, entries) in words::groups(entries, |entry| entry.rules) {
            let usual = Inliers::of(entries.iter().filter_map(|entry| years(entry)));
            for entry in entries {
                match usual.as_ref().zip(years(entry)) {
                    Some((usual, years)) if years > *usual.range.end() => {
                        outliers.add(
                            layout,
                            entry,
                            Column::Years,
                            "longer",
                            format!("{years} years"),
                        );
                    }
                    _ => timed.extend(entry.game.seconds.map(|it| (entry, f64::from(it)))),
                }
            }
        }
        // More years and more players take more time.
        let usual_years = Inliers::of(entries.iter().filter_map(years)).map_or(4.0, |it| it.median);
        let pace = |&(entry, seconds): &(&Entry<'_>, f64)| {
            seconds / years(entry).unwrap_or(usual_years) / entry.game.players.get() as f64
        };
        let Some(usual) = Inliers::of(timed.iter().map(pace)) else { return outliers };
        for game in timed.iter().filter(|game| !usual.range.contains(&pace(game))) {
            let how = if pace(game) > usual.median { "slower" } else { "faster" };
            outliers.add(layout, game.0, Column::Minutes, how, format!("{:.0} min", game.1 / 60.0));
        }
        outliers
    }

    fn add(
        &mut self,
        layout: &Layout,
        entry: &Entry<'_>,
        column: Column,
        how: &str,
        meant: String,
    ) {
        let remark = format!("this game is far {how} than the sheet's others");
        if layout.typed(entry.row, column).trim_end_matches('.').ends_with(char::is_alphabetic) {
            self.warnings.push(layout.about(entry.row, column, format!("{remark}, but counts")));
        } else {
            let advice = format!("{remark}; correct it, or write `{meant}` if it is right");
            self.faults.push(layout.about(entry.row, column, advice));
        }
    }
}

/// The inliers of some positive values.
struct Inliers {
    median: f64,
    /// All but the outliers.
    range: RangeInclusive<f64>,
}

impl Inliers {
    fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        let median = *values.get(values.len() / 2).filter(|_| values.len() >= MIN_SAMPLE)?;
        let gaps = values.windows(2).filter(|pair| pair[1] > pair[0] * GAP_FACTOR);
        let low =
            gaps.clone().rfind(|pair| pair[0] < median / MEDIAN_FACTOR).map_or(0.0, |pair| pair[1]);
        let high = gaps.clone().find(|pair| pair[1] > median * MEDIAN_FACTOR).map(|pair| pair[0]);
        Some(Self { median, range: low..=high.unwrap_or(f64::INFINITY) })
    }
}
