//! Shifts and drifts in sentences. When one bot gets worse, its opponents' figures and the games'
//! length move too, so the figures that moved together are told as one event.

use std::cmp::Reverse;
use std::ops::Range;

use capone_reports::stats::changepoint::{Movement, Shape};
use capone_reports::words;

use super::figures::Reading;
use super::nights::Night;
use super::series::{Point, Series};

/// One shift or drift of one figure.
struct Moved<'a> {
    series: &'a Series<'a>,
    movement: &'a Movement,
}

/// How much a figure says about the cause of an event, the most first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Relevance {
    BotThatChanged,
    BotThatFell,
    BotThatRose,
    TableAsAWhole,
}

/// The findings of a history, the latest first.
pub(super) fn in_words(all: &[Series<'_>], nights: &[Night]) -> Vec<String> {
    let mut moved: Vec<_> = all
        .iter()
        .flat_map(|series| series.movements.iter().map(move |movement| Moved { series, movement }))
        .collect();
    moved.sort_by_key(|it| Reverse(it.night()));
    let mut events: Vec<Vec<Moved<'_>>> = Vec::new();
    for one in moved {
        match events.iter_mut().find(|event| event[0].coincides_with(&one)) {
            Some(event) => event.push(one),
            None => events.push(vec![one]),
        }
    }
    for event in &mut events {
        event.sort_by_key(|it| (it.relevance(), !it.reading().is_rating()));
    }
    events.sort_by_key(|event| (Reverse(event[0].night()), event[0].relevance()));
    events.iter().flat_map(|together| event(together, nights)).collect()
}

/// Tells the most relevant figures, which come first, and counts the rest. A bot gets one sentence,
/// or two if it both gained and lost.
fn event(together: &[Moved<'_>], nights: &[Night]) -> Vec<String> {
    let leading = together.iter().filter(|it| it.relevance() == together[0].relevance());
    let subjects = words::groups(leading, |it| {
        (it.reading().bot.as_ref().unwrap_or(&it.reading().figure), it.fell())
    });
    let mut sentences: Vec<_> = subjects.iter().map(|(_, all)| all[0].sentence(nights)).collect();
    if let (others @ 1.., Some(last)) = (together.len() - subjects.len(), sentences.last_mut()) {
        let others = words::counted(others as u64, "other figure");
        *last += &format!(" The charts show {others} of this job that moved with it.");
    }
    sentences
}

impl<'a> Moved<'a> {
    /// The nights on which the figure differs from the night before.
    fn nights(&self) -> Range<usize> {
        match &self.movement.shape {
            Shape::Shift(night) => *night..night + 1,
            Shape::Drift(nights) => nights.start + 1..nights.end,
        }
    }

    /// The first night of a new level, or the last of a drift.
    fn night(&self) -> usize {
        self.nights().end - 1
    }

    /// Whether both are of one job, and share most of their nights. Noise blurs the ends of a drift,
    /// and differently in each figure.
    fn coincides_with(&self, other: &Self) -> bool {
        let (own, its) = (self.nights(), other.nights());
        let shared = own.start.max(its.start)..own.end.min(its.end);
        self.series.job() == other.series.job() && 2 * shared.len() > own.len().max(its.len())
    }

    fn fell(&self) -> bool {
        self.movement.to < self.movement.from
    }

    fn reading(&self) -> &'a Reading {
        self.series.points[0].reading
    }

    fn points(&self) -> impl Iterator<Item = &'a Point<'a>> {
        let nights = self.nights();
        self.series.points.iter().filter(move |point| nights.contains(&point.night))
    }

    /// The figure on the night before a shift and on its night, if their intervals alone show it.
    fn overnight(&self) -> Option<(f64, f64)> {
        let two = self.series.points.windows(2).find(|two| two[1].night == self.night())?;
        let (before, after) = (two[0].reading.estimate, two[1].reading.estimate);
        let shows = if self.fell() { after.high < before.low } else { after.low > before.high };
        shows.then_some((before.value, after.value))
    }

    fn relevance(&self) -> Relevance {
        match self.reading().bot {
            None => Relevance::TableAsAWhole,
            _ if self.points().any(|point| point.bot_changed) => Relevance::BotThatChanged,
            _ if self.fell() => Relevance::BotThatFell,
            _ => Relevance::BotThatRose,
        }
    }

    fn sentence(&self, nights: &[Night]) -> String {
        let (series, Movement { shape, from, to }) = (self.series, self.movement);
        let (job, title, night) = (series.job(), series.title(), &nights[self.night()].name);
        let levels =
            |(from, to)| format!("from {} to {}", series.in_words(from), series.in_words(to));
        let (fitted, verb) = (levels((*from, *to)), if self.fell() { "fell" } else { "rose" });
        match shape {
            Shape::Shift(_) => {
                let cause = match self.points().next().map_or(&[][..], |point| &point.changed) {
                    [] => "Its rules, bots and version were as before.".to_owned(),
                    changed => format!("Its {} changed that night.", words::list(changed)),
                };
                match self.overnight().map(levels) {
                    Some(levels) => {
                        format!("On {night}, in job `{job}`, {title} {verb} {levels}. {cause}")
                    }
                    None => format!(
                        "Around {night}, in job `{job}`, {title} {verb} {fitted}. {cause} These \
                         levels rest on several nights: single nights are too noisy to show \
                         exactly when it {verb}, or how fast."
                    ),
                }
            }
            Shape::Drift(over) => {
                let first = &nights[over.start].name;
                format!(
                    "Between {first} and {night}, in job `{job}`, {title} drifted: it slowly {verb} {fitted}."
                )
            }
        }
    }
}
