//! What a brief is about: the rules as they stand, and perhaps a change to them.

use capone_engine::{PlayerCount, Seat, Settings};

use crate::analysis::NoContest;
use crate::analysis::fairness::{self, Fairness, Judgement};
use crate::analysis::setbacks::Setback;
use crate::length::{Pace, WantedLength};
use crate::rulebook;
use crate::stats::Estimate;

/// One set of rules, with the games that were played under it.
#[derive(Clone, Debug)]
pub struct Edition<'a> {
    /// The rules at each player count.
    pub rules: Vec<Settings>,
    /// The verdict on each player count and line-up.
    pub tables: Vec<Judgement<'a>>,
}

impl<'a> Edition<'a> {
    pub(super) fn at(&self, players: PlayerCount) -> impl Iterator<Item = &Judgement<'a>> + Clone {
        self.tables.iter().filter(move |table| table.played.players() == players)
    }

    /// How far the least fair seat of any table is from an even share.
    pub fn gap(&self) -> Option<Estimate> {
        fairness::largest(self.tables.iter().filter_map(Judgement::distance))
    }

    /// The lowest and the highest deviation of a seat over the line-ups.
    pub(super) fn span(&self, players: PlayerCount, seat: Seat) -> Option<(f64, f64)> {
        let deviations = self.at(players).filter_map(|table| table.deviations.get(seat.index()));
        ends(deviations.map(|(_, deviation)| deviation.value))
    }

    pub(super) fn is_fair(&self) -> bool {
        self.tables.iter().all(|table| table.verdict == Fairness::Fair)
    }

    /// The same, unless some table is no contest or has no bot that can play it.
    pub fn contested_gap(&self) -> Option<Estimate> {
        fairness::worst(&self.tables).filter(|_| !self.is_unjudged())
    }

    /// Whether some player count has only bots that cannot play these rules.
    pub(super) fn is_unjudged(&self) -> bool {
        self.tables.iter().any(|table| table.played.is_outplayed)
    }

    /// Why some of its tables are no contest.
    pub(super) fn no_contests(&self) -> impl Iterator<Item = NoContest> {
        self.tables.iter().filter_map(|table| table.played.no_contest())
    }
}

/// The least and the greatest of some numbers.
pub(super) fn ends(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// How the changed rules were picked, which decides how far their figures can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A search found them, and they were then measured on fresh deals.
    Searched,
    /// They were the fairest of so many variants, on the very deals that the figures come from.
    FairestOf(usize),
}

/// All that the page for a publisher shows.
#[derive(Clone, Debug)]
pub struct Brief<'a> {
    /// The user's own title.
    pub title: Option<&'a str>,
    /// The printed game's rules at each player count, with the designer's word for each value that
    /// the simulator only assumes.
    pub printed: Vec<Settings>,
    /// The rules that the change is measured against: the printed game, or the designer's draft.
    pub before: Edition<'a>,
    /// The changed rules, which must differ from those.
    pub after: Option<(Edition<'a>, Choice)>,
    /// How each kind of bot at the tables plays.
    pub manners: Vec<&'static str>,
    /// The seconds a turn behind all minutes.
    pub pace: Pace,
    /// The length that a search was to reach.
    pub wanted_length: Option<WantedLength>,
    /// The gap within which a seat counts as fair.
    pub tolerance: f64,
    /// Whether the run stopped before all its games were played.
    pub partial: bool,
}

/// What the games show about the change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The least fair seat is surely nearer to an even share.
    Fairer,
    /// That is not shown, but every seat is within the tolerance.
    Fair,
    /// It is surely further away.
    LessFair,
    /// Many games no longer reach an end.
    Endless,
    /// Most of the table now shares the win.
    Tied,
    /// None of these is shown.
    Unproven,
}

impl<'a> Brief<'a> {
    pub(super) fn changed(&self) -> Option<&Edition<'a>> {
        self.after.as_ref().map(|(edition, _)| edition)
    }

    /// The rules as they stand and then the changed ones, each with its name in a chart or a table.
    pub(super) fn editions(&self) -> Vec<(&'static str, &Edition<'a>)> {
        match self.changed() {
            Some(after) => vec![("before", &self.before), ("after", after)],
            None => vec![("", &self.before)],
        }
    }

    pub(super) fn counts(&self) -> impl Iterator<Item = PlayerCount> + Clone {
        self.before.rules.iter().map(Settings::players)
    }

    /// Whether a player count has several tables, so that its figures are ranges.
    pub(super) fn has_ranges(&self) -> bool {
        self.before.tables.len() > self.counts().count()
    }

    /// The change as a rulebook would word it.
    pub(super) fn changes(&self) -> Vec<String> {
        let sentences = |after: &Edition<'_>| rulebook::sentences(&self.before.rules, &after.rules);
        self.changed().map(sentences).unwrap_or_default()
    }

    /// How the rules before the change differ from the printed game.
    pub(super) fn draft(&self) -> Vec<String> {
        rulebook::sentences(&self.printed, &self.before.rules)
    }

    /// Where the change makes the least fair seat less fair.
    pub(super) fn setbacks(&self) -> Vec<Setback<'a>> {
        let all =
            |after: &Edition<'a>| Setback::all(&self.before.tables, &after.tables, self.tolerance);
        self.changed().map(all).unwrap_or_default()
    }

    /// The effect of the change, if there is one. An unfinished run proves nothing.
    pub(super) fn effect(&self) -> Option<Effect> {
        let after = self.changed()?;
        let is_unfinished = |it| matches!(it, NoContest::Unfinished(_));
        Some(match self.before.gap().zip(after.gap()) {
            _ if self.partial || after.is_unjudged() => Effect::Unproven,
            _ if after.no_contests().any(is_unfinished) => Effect::Endless,
            _ if after.no_contests().next().is_some() => Effect::Tied,
            Some((before, after)) if after.high < before.low => Effect::Fairer,
            _ if after.is_fair() => Effect::Fair,
            Some((before, after)) if after.low > before.high => Effect::LessFair,
            _ => Effect::Unproven,
        })
    }

    /// Says where the final rules miss the wanted length. Minutes are taken at the brief's pace,
    /// which may have been measured after the search.
    pub(super) fn missed_length(&self) -> Option<String> {
        let wanted = self.wanted_length?;
        let wanted = WantedLength { pace: wanted.pace.map(|_| self.pace), ..wanted };
        wanted.missed_in_words(
            self.changed().unwrap_or(&self.before).tables.iter().map(|it| &it.played),
        )
    }

    /// Whether the games speak for the change.
    pub(super) fn recommends(&self) -> bool {
        matches!(self.effect(), Some(Effect::Fairer | Effect::Fair))
    }
}
