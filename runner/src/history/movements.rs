//! Shifts and drifts in sentences. When one bot gets worse, its opponents' figures and the games'
//! length move too, so the figures that moved together are told as one event.

use std::cmp::Reverse;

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
    moved.sort_by_key(|it| (Reverse(it.night()), it.relevance(), !it.reading().is_rating()));
    let events = words::groups(moved, |it| (it.series.job(), it.night(), it.is_shift()));
    events.iter().flat_map(|(_, together)| event(together, nights)).collect()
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
    /// The first night of a new level, or the last of a drift.
    fn night(&self) -> usize {
        match &self.movement.shape {
            Shape::Shift(night) => *night,
            Shape::Drift(nights) => nights.end - 1,
        }
    }

    fn is_shift(&self) -> bool {
        matches!(self.movement.shape, Shape::Shift(_))
    }

    fn fell(&self) -> bool {
        self.movement.to < self.movement.from
    }

    fn reading(&self) -> &'a Reading {
        self.series.points[0].reading
    }

    fn point(&self) -> Option<&'a Point<'a>> {
        self.series.points.iter().find(|point| point.night == self.night())
    }

    fn relevance(&self) -> Relevance {
        match self.reading().bot {
            None => Relevance::TableAsAWhole,
            _ if self.is_shift() && self.point().is_some_and(|point| point.bot_changed) => {
                Relevance::BotThatChanged
            }
            _ if self.fell() => Relevance::BotThatFell,
            _ => Relevance::BotThatRose,
        }
    }

    fn sentence(&self, nights: &[Night]) -> String {
        let (series, Movement { shape, from, to }) = (self.series, self.movement);
        let (job, title, night) = (series.job(), series.title(), &nights[self.night()].name);
        let levels = format!("from {} to {}", series.in_words(*from), series.in_words(*to));
        let verb = if self.fell() { "fell" } else { "rose" };
        match shape {
            Shape::Shift(_) => {
                let cause = match self.point().map_or(&[][..], |point| &point.changed) {
                    [] => "Its rules, bots and version were as before.".to_owned(),
                    changed => format!("Its {} changed that night.", words::list(changed)),
                };
                format!("On {night}, in job `{job}`, {title} {verb} {levels}. {cause}")
            }
            Shape::Drift(over) => {
                let first = &nights[over.start].name;
                format!(
                    "Between {first} and {night}, in job `{job}`, {title} drifted: it slowly {verb} {levels}."
                )
            }
        }
    }
}
