//! Where a change of the rules makes the worst seat worse. A change that helps at the worst table
//! can still hurt at another, and whoever praises it must say so.

use capone_engine::PlayerCount;

use super::fairness::{self, Judgement};
use crate::stats::Estimate;
use crate::words;

/// A rise that shows in a figure with one decimal.
const VISIBLE: f64 = 0.001;

/// A player count, or one kind of player at it, whose worst seat is further from fair than it was.
#[derive(Clone, Copy, Debug)]
pub struct Setback<'a> {
    /// The player count.
    pub players: PlayerCount,
    /// The line-up; `None` for the worst seat over all of them.
    pub lineup: Option<&'a str>,
    before: Estimate,
    after: Estimate,
}

impl<'a> Setback<'a> {
    /// Every setback from one set of rules to another. A seat within the tolerance is none.
    ///
    /// A player count is named for any rise. Single line-ups are many, so one is named only if its
    /// count is not, and if the rise is more than half of what chance may account for.
    pub fn all(before: &[Judgement<'a>], after: &[Judgement<'a>], tolerance: f64) -> Vec<Self> {
        let mut setbacks = Vec::new();
        for (players, tables) in words::groups(Self::pairs(before, after), |it| it.players) {
            let worst = |side: fn(&Self) -> Estimate| fairness::largest(tables.iter().map(side));
            let whole = worst(|it| it.before).zip(worst(|it| it.after));
            let whole = whole.map(|(before, after)| Self { players, lineup: None, before, after });
            match whole.filter(|it| it.rises_by(VISIBLE, tolerance)) {
                Some(whole) => setbacks.push(whole),
                None => setbacks.extend(tables.iter().filter(|it| it.is_notable(tolerance))),
            }
        }
        setbacks
    }

    /// The setbacks of single line-ups alone.
    pub fn by_lineup(
        before: &[Judgement<'a>],
        after: &[Judgement<'a>],
        tolerance: f64,
    ) -> Vec<Self> {
        Self::pairs(before, after).into_iter().filter(|it| it.is_notable(tolerance)).collect()
    }

    /// Every table that is a contest on both sides, whether its worst seat rises or not.
    fn pairs(before: &[Judgement<'a>], after: &[Judgement<'a>]) -> Vec<Self> {
        let pair = |new: &Judgement<'a>| {
            let is_its_table = |old: &&Judgement<'a>| {
                old.played.players() == new.played.players()
                    && old.played.name().lineup == new.played.name().lineup
            };
            Some(Self {
                players: new.played.players(),
                lineup: Some(&new.played.name().lineup),
                before: before.iter().find(is_its_table)?.contested_distance()?,
                after: new.contested_distance()?,
            })
        };
        after.iter().filter_map(pair).collect()
    }

    fn rises_by(&self, least: f64, tolerance: f64) -> bool {
        self.after.value > tolerance && self.after.value - self.before.value >= least
    }

    fn is_notable(&self, tolerance: f64) -> bool {
        self.rises_by(self.after.margin() / 2.0, tolerance)
    }

    /// Whether chance cannot explain the rise.
    pub fn is_sure(&self) -> bool {
        self.after.low > self.before.high
    }

    /// The words that limit a claim of "fairer": `, but not with 3 players`. None without setbacks.
    pub fn exception(all: &[Self]) -> String {
        let counts = all.iter().filter(|it| it.lineup.is_none()).map(|it| it.players);
        match words::list(counts) {
            _ if all.is_empty() => String::new(),
            counts if counts.is_empty() => ", but not among every kind of player".to_owned(),
            counts => format!(", but not with {counts} players"),
        }
    }

    /// A sentence with the figures of the largest setbacks. `name` says who a line-up is.
    pub fn sentence(all: &[Self], name: impl Fn(&str) -> String) -> Option<String> {
        const MOST_NAMED: usize = 4;
        let mut all = all.to_vec();
        let rise = |it: &Self| it.after.value - it.before.value;
        all.sort_by(|a, b| {
            (a.lineup.is_some().cmp(&b.lineup.is_some())).then(rise(b).total_cmp(&rise(a)))
        });
        let places = all.iter().map(|it| {
            format!(
                "from {:.1} to {:.1} with {} players{}{}",
                it.before.value * 100.0,
                it.after.value * 100.0,
                it.players,
                it.lineup.map_or(String::new(), |lineup| format!(" among {}", name(lineup))),
                if it.is_sure() { "" } else { " (which may be chance)" },
            )
        });
        all.first()?;
        Some(format!(
            "The worst seat's gap from an even share, in wins of 100 games, grows {}.",
            words::some(places, MOST_NAMED)
        ))
    }
}
