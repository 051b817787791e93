//! What each variant changes: its paired differences from the baseline, and what they prove.

use capone_reports::analysis::statistic::Statistic;
use capone_reports::analysis::{CellResult, skill};
use capone_reports::measure::{Unit, metrics};
use capone_reports::role::Role;
use capone_reports::stats::{ALPHA, Estimate, games_for_margin, holm, normal_quantile};
use capone_reports::words;

/// A change in the mean length that a designer would notice.
const NOTABLE_YEARS: f64 = 0.25;

/// One statistic of one variant's cell, set against the baseline's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift<'a> {
    /// The variant's cell.
    pub(super) played: CellResult<'a>,
    /// The baseline's cell.
    pub(super) base: CellResult<'a>,
    /// What is compared.
    pub(super) statistic: Statistic,
    /// Its value in the baseline.
    pub(super) before: f64,
    /// The variant's value minus the baseline's. All shifts have simultaneous confidence intervals.
    pub(super) difference: Estimate,
    /// Half that interval without the widening for few deals, from which more games are planned.
    normal_margin: f64,
    /// After Holm's correction.
    pub(super) p_value: f64,
}

impl Shift<'_> {
    /// Whether the difference is more than chance.
    pub(super) fn is_significant(&self) -> bool {
        self.p_value < ALPHA
    }

    /// Its size on a scale that all statistics share, to tell the largest first. A rate counts
    /// against 25 points. Anything else counts against its larger value, but against no less than 1
    /// or $50,000, so that halving a trifle does not come first.
    pub(super) fn relative_size(&self) -> f64 {
        let larger = self.before.abs().max((self.before + self.difference.value).abs());
        let yardstick = match self.statistic.measure().unit() {
            Unit::Rate => 0.25,
            Unit::Plain => larger.max(1.0),
            Unit::Dollars => larger.max(50_000.0),
        };
        self.difference.value.abs() / yardstick
    }

    /// The smallest difference that matters, for a seat's or a family's win rate and for the length.
    pub(super) fn threshold(&self, tolerance: f64) -> Option<f64> {
        let of_length = self.statistic.is(&metrics::YEARS).then_some(NOTABLE_YEARS);
        let is_a_chance = self.statistic.is_of_a_seat() || self.statistic.is_of_a_family();
        is_a_chance.then_some(tolerance).or(of_length)
    }

    /// `takeovers in a game from 1.20 to 2.31 with 4 players`, and if asked `among greedy`.
    pub(super) fn in_words(&self, names_lineup: bool) -> String {
        let among = match names_lineup && self.played.role.is_main() {
            true => format!(" among {}", self.played.kind_of_player()),
            false => String::new(),
        };
        Self::mean_in_words(&[self]) + &among
    }

    /// The same for the mean of one statistic over several line-ups at one player count.
    pub(super) fn mean_in_words(all: &[&Self]) -> String {
        let Self { played, base, statistic, .. } = *all[0];
        let mean =
            |of: fn(&Self) -> f64| all.iter().map(|it| of(it)).sum::<f64>() / all.len() as f64;
        let values =
            [(base, mean(|it| it.before)), (played, mean(|it| it.before + it.difference.value))];
        let [before, after] = values.map(|(cell, value)| {
            let value = statistic.in_words(value);
            if statistic.is(&metrics::UNFINISHED) { value } else { cell.marked(value) }
        });
        let change = match before == after {
            true => format!("by a trifle, from {before},"),
            false => format!("from {before} to {after}"),
        };
        format!("{} {change} with {} players", statistic.label(), played.players())
    }

    /// Whether its bot can play both sets of rules, so that the shift is the rules' doing.
    pub(super) fn is_competent(&self) -> bool {
        !self.played.is_outplayed && !self.base.is_outplayed
    }
}

/// What the games prove about a variant that was not seen to make a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Absence {
    /// The intervals rule out any change that matters, in the seats and in the length.
    Proven,
    /// They do not. This many games would, unless the change is near the threshold.
    TooFewGames(u64),
    /// Too many games are no contest for the others to show it.
    NoContest,
}

impl Absence {
    /// Judges the shifts of one variant, or of several together.
    pub(super) fn of(shifts: &[&Shift<'_>], tolerance: f64) -> Self {
        // Where a variant has the base game's rules, there is no effect to look for.
        let changed = shifts.iter().filter(|shift| !shift.played.cell.changes.is_empty());
        let judged = changed.filter_map(|shift| Some((shift, shift.threshold(tolerance)?)));
        let mut cells = judged.clone().flat_map(|(shift, _)| [shift.played, shift.base]);
        if cells.any(|cell| cell.no_contest().is_some()) {
            return Self::NoContest;
        }
        let open = judged.filter(|(shift, threshold)| !shift.difference.is_within(*threshold));
        let needed = open.map(|(shift, threshold)| {
            let games = shift.played.games();
            games_for_margin(games, shift.normal_margin, threshold / 2.0).max(2 * games)
        });
        needed.max().map_or(Self::Proven, Self::TooFewGames)
    }
}

/// The changes that matter, to follow a verb such as `moves`.
pub(super) fn what_matters(tolerance: f64) -> String {
    let points = words::tolerance(tolerance);
    format!("a seat's chance by {points} or the length by {NOTABLE_YEARS} years")
}

/// One statistic of one cell, which is a row of `sweep.csv`.
pub(super) struct Reading<'a> {
    pub(super) played: CellResult<'a>,
    pub(super) statistic: Statistic,
    /// The base game has none.
    pub(super) shift: Option<Shift<'a>>,
}

/// Every statistic of every cell.
pub(super) fn readings<'a>(cells: &[CellResult<'a>]) -> Vec<Reading<'a>> {
    let listed = skill::with_best_only(cells);
    let base_skill: Vec<_> =
        listed.iter().filter(|it| it.role == Role::Skill && it.cell.baseline.is_none()).collect();
    let against_base = |result: &CellResult<'a>, statistic: Statistic| {
        let base = &cells[result.cell.baseline?];
        let best = base_skill.iter().copied().find(|it| it.players() == result.players());
        let base = best.filter(|_| result.role == Role::Skill).unwrap_or(base);
        Some((statistic.difference(result, base)?, base, statistic.estimate(base)?.value))
    };
    let rows = listed.iter().flat_map(|result| {
        let statistics = Statistic::all(result).into_iter();
        statistics.map(move |statistic| (result, statistic, against_base(result, statistic)))
    });
    let rows: Vec<_> = rows.collect();
    let p_values: Vec<f64> = rows.iter().filter_map(|row| Some(row.2?.0.p_value())).collect();
    let alpha = ALPHA / p_values.len().max(1) as f64;
    let mut adjusted = holm(&p_values).into_iter();
    let mut readings = Vec::with_capacity(rows.len());
    for (&played, statistic, comparison) in rows {
        let scale = statistic.measure().unit().scale();
        let shift = comparison.map(|(difference, &base, before)| Shift {
            played,
            base,
            statistic,
            before,
            difference: difference.estimate(alpha).map(|it| it * scale),
            normal_margin: normal_quantile(alpha) * difference.error * scale,
            p_value: adjusted.next().expect("each comparison has a p-value"),
        });
        readings.push(Reading { played, statistic, shift });
    }
    readings
}
