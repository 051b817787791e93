//! Each figure over the nights, and where it moved by more than noise.

use std::collections::HashMap;

use capone_reports::cell::CellName;
use capone_reports::measure::{Unit, metrics};
use capone_reports::stats::ALPHA;
use capone_reports::stats::changepoint::{self, Measurement, Movement, Shape};
use capone_reports::words;

use super::figures::Reading;
use super::nights::{Night, NightlyJob, SETUP};

/// With fewer deals behind a figure, their spread says too little about its noise.
const FEWEST_DEALS: f64 = 20.0;

/// One figure of one job, over the nights on which it had the same scale.
pub(super) struct Series<'a> {
    pub(super) points: Vec<Point<'a>>,
    /// Here a shape names nights, by their index.
    pub(super) movements: Vec<Movement>,
    /// How many of the points were new evidence.
    pub(super) tested: usize,
    /// The name of its first night, if other nights have this figure on another scale.
    scale_of: Option<&'a str>,
}

/// A figure on one night.
pub(super) struct Point<'a> {
    /// The index of the night.
    pub(super) night: usize,
    pub(super) job: &'a NightlyJob,
    pub(super) reading: &'a Reading,
    /// The parts of the job's set-up that differ from the last night that had this figure.
    pub(super) changed: Vec<&'static str>,
    /// Whether the figure's own bot differs from that night.
    pub(super) bot_changed: bool,
}

/// Every figure of these nights, in the order of first appearance.
pub(super) fn all(nights: &[Night]) -> Vec<Series<'_>> {
    let points = nights.iter().enumerate().flat_map(|(night, it)| {
        it.jobs.iter().flat_map(move |job| {
            job.readings.iter().map(move |reading| Point {
                night,
                job,
                reading,
                changed: Vec::new(),
                bot_changed: false,
            })
        })
    });
    let figures = words::groups(points, |it| (&it.job.name, &it.reading.cell, &it.reading.figure));
    let mut groups = Vec::new();
    for (_, mut points) in figures {
        // This tells the first point on a new scale what has changed.
        mark_changes(&mut points);
        let scales = words::groups(points, |it| &it.reading.scale);
        let has_several = scales.len() > 1;
        for (_, points) in scales {
            groups.push((has_several.then_some(nights[points[0].night].name.as_str()), points));
        }
    }
    // All figures share the 5%, so that the whole history has no more false alarms than that.
    let alpha = ALPHA / groups.len() as f64;
    groups.into_iter().map(|(scale_of, points)| Series::new(points, scale_of, alpha)).collect()
}

/// Notes in each point but the first what differs from the point before it.
fn mark_changes(points: &mut [Point<'_>]) {
    for index in 1..points.len() {
        let (earlier, point) = (points[index - 1].job, &mut points[index]);
        point.changed = changes(earlier, point.job);
        let differs = |bot: &String| {
            earlier.bots.get(bot) != point.job.bots.get(bot)
                || point.job.bots_unlike(earlier).contains(&bot)
        };
        point.bot_changed = point.reading.bot.as_ref().is_some_and(differs);
    }
}

/// The parts of the set-up in which two jobs differ.
pub(super) fn changes(earlier: &NightlyJob, later: &NightlyJob) -> Vec<&'static str> {
    let Some((before, after)) = earlier.setup.as_ref().zip(later.setup.as_ref()) else {
        return Vec::new();
    };
    // A player count that only one of them plays is no change of the rules.
    let differs = |(players, rules)| later.rules.get(players).is_some_and(|later| later != rules);
    let rules = earlier.rules.iter().any(differs).then_some("rules");
    let others = (0..SETUP.len()).filter(|&part| before[part] != after[part]);
    let unseen = (!later.bots_unlike(earlier).is_empty()).then_some("bots");
    rules.into_iter().chain(others.map(|part| SETUP[part])).chain(unseen).collect()
}

impl<'a> Series<'a> {
    fn new(mut points: Vec<Point<'a>>, scale_of: Option<&'a str>, alpha: f64) -> Self {
        mark_changes(&mut points);
        let evidence = new_evidence(&points);
        let measure = |point: &&Point<'_>| {
            let Reading { estimate, variance, deals, .. } = *point.reading;
            Measurement { time: point.night as f64, value: estimate.value, variance, deals }
        };
        let mut movements =
            changepoint::movements(&Vec::from_iter(evidence.iter().map(measure)), alpha);
        for movement in &mut movements {
            movement.shape = match &movement.shape {
                Shape::Shift(at) => Shape::Shift(evidence[*at].night),
                Shape::Drift(over) => {
                    Shape::Drift(evidence[over.start].night..evidence[over.end - 1].night + 1)
                }
            };
        }
        Self { tested: evidence.len(), points, movements, scale_of }
    }

    pub(super) fn job(&self) -> &'a str {
        &self.points[0].job.name
    }

    /// The figure in words, as "The win rate of greedy with 4 players (greedy + random)".
    pub(super) fn title(&self) -> String {
        let Reading { cell: CellName { variant, players, lineup }, figure, .. } =
            self.points[0].reading;
        let figure = match figure.as_str() {
            name if name == metrics::YEARS.name => "length in years".to_owned(),
            name if name == metrics::UNFINISHED.name => "share of unfinished games".to_owned(),
            other => other.replacen("win_rate", "win rate", 1),
        };
        let variant =
            if variant == CellName::BASE { String::new() } else { format!("{variant}, ") };
        let scale = self.scale_of.map_or(String::new(), |night| format!(" as on {night}"));
        format!("the {figure} with {players} players ({variant}{lineup}{scale})")
    }

    /// A value of this figure, for a person to read.
    pub(super) fn in_words(&self, value: f64) -> String {
        match self.points[0].reading.unit {
            Unit::Rate => words::percent(value),
            _ if value.abs() >= 100.0 => format!("{value:.0}"),
            _ => format!("{value:.2}"),
        }
    }

    /// What the `changed` column says of a point: the set-up's changes, then `shift` or `drift`.
    pub(super) fn events(&self, point: &Point<'_>) -> Vec<&'static str> {
        let moved = self.movements.iter().filter_map(|movement| match &movement.shape {
            Shape::Shift(night) => (*night == point.night).then_some("shift"),
            Shape::Drift(nights) => (nights.end - 1 == point.night).then_some("drift"),
        });
        point.changed.iter().copied().chain(moved).collect()
    }
}

/// The points that have enough deals, without those that repeat an earlier night's games. Thirty
/// nights with one seed and one set-up are one measurement, and not thirty.
fn new_evidence<'p, 'a>(points: &'p [Point<'a>]) -> Vec<&'p Point<'a>> {
    let (mut setups, mut values) = (HashMap::new(), HashMap::new());
    let is_new = |point: &&Point<'a>| {
        let (job, Reading { estimate, .. }) = (point.job, point.reading);
        // More games only lengthen a night. If as many give another value, a bot plays otherwise.
        let earlier_games = setups.insert((job.seed, &job.rules, &job.setup), job.games);
        let is_extension = earlier_games.is_some_and(|games| games != job.games);
        // A change of the set-up need not touch this figure's games. One that is undone must show.
        let is_new_value = values.insert(job.seed, estimate.value) != Some(estimate.value);
        is_new_value && (!is_extension || !point.changed.is_empty())
    };
    points.iter().filter(|point| point.reading.deals >= FEWEST_DEALS).filter(is_new).collect()
}
