//! A proposed change of the rules, and the one decision on whether it can be recommended.

use std::fmt;

use capone_engine::PlayerCount;
use serde::Serialize;

use super::edition::Edition;
use super::fairness::Judgement;
use super::no_contest::NoContest;
use super::setbacks::Setback;
use crate::length::WantedLength;
use crate::{rulebook, words};

/// What the games show about a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The least fair seat is surely nearer to an even share.
    Fairer,
    /// That is not shown, but every seat is now shown to be within the tolerance.
    NowFair,
    /// The games were no contest before, and are one now.
    NowAContest,
    /// It comes nearer to the wanted length, at no cost in fairness.
    MendsLength,
    /// It meets a limit that the present rules break, and no player count is surely less fair.
    MeetsLimits,
    /// Every seat is within the tolerance, as before.
    StillFair,
    /// The least fair seat is surely further from an even share.
    LessFair,
    /// Many games no longer reach an end.
    Endless,
    /// Most of the table now shares the win.
    Tied,
    /// It has a [`Flaw`].
    Flawed,
    /// At some player count no bot can play one of the two sets of rules.
    Unjudged,
    /// The run is not finished.
    Partial,
    /// None of these is shown.
    Unproven,
}

/// A reason to reject a change, however fair it makes the game as a whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// It breaks a limit, as this clause says.
    BrokenLimit(String),
    /// What was found for so many players is surely less fair than the present rules.
    LessFair(PlayerCount),
}

/// A clause that can follow "since".
impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BrokenLimit(clause) => f.write_str(clause),
            Self::LessFair(players) => write!(f, "with {players} players it is less fair"),
        }
    }
}

/// What a change is judged by.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The gap within which a seat counts as fair.
    pub tolerance: f64,
    /// The length that the change was to reach.
    pub wanted_length: Option<WantedLength>,
    /// Whether the run stopped before all its games were played.
    pub is_partial: bool,
    /// Whether the present rules break a limit, so that a change need not be fairer to be worth it.
    pub is_change_required: bool,
}

/// Two sets of rules on the same deals. A summary and a brief both read its `outcome`.
#[derive(Clone, Debug)]
pub struct Proposal<'a> {
    /// The rules that the change is measured against.
    pub before: Edition<'a>,
    /// The changed rules.
    pub after: Edition<'a>,
    /// The decision.
    pub outcome: Outcome,
    /// What the study holds against the change.
    pub flaws: Vec<Flaw>,
    /// Where it makes the least fair seat less fair.
    pub setbacks: Vec<Setback<'a>>,
}

impl<'a> Proposal<'a> {
    /// Decides on a change.
    pub fn new(
        mut before: Edition<'a>,
        after: Edition<'a>,
        flaws: Vec<Flaw>,
        terms: Terms,
    ) -> Self {
        // A bot that cannot play the changed rules must not count on one side alone.
        let table = |it: &Judgement<'a>| (it.played.players(), &it.played.name().lineup);
        before.tables.retain(|old| after.tables.iter().any(|new| table(new) == table(old)));
        let outcome = outcome(&before, &after, !flaws.is_empty(), terms);
        let setbacks = Setback::all(&before.tables, &after.tables, terms.tolerance);
        Self { before, after, outcome, flaws, setbacks }
    }

    /// Whether the games speak for the change.
    pub fn is_recommended(&self) -> bool {
        use Outcome::{Fairer, MeetsLimits, MendsLength, NowAContest, NowFair};
        matches!(self.outcome, Fairer | NowFair | NowAContest | MendsLength | MeetsLimits)
    }

    /// The change as a rulebook would word it, a sentence for each rule.
    pub fn changes(&self) -> Vec<String> {
        rulebook::sentences(&self.before.rules, &self.after.rules)
    }

    /// `the worst seat goes from 9.3 to 6.7 points from an even share`, if both are a contest.
    pub fn gaps_in_words(&self) -> Option<String> {
        let [before, after] = [self.before.contested_gap()?, self.after.contested_gap()?];
        let change = words::goes(words::gap(before.value), words::gap(after.value));
        Some(format!("the worst seat {change} points from an even share"))
    }

    /// Whether the worst seat is now further off than it can have been before, even if that is no proof.
    pub fn looks_less_fair(&self) -> bool {
        let gaps = self.before.contested_gap().zip(self.after.contested_gap());
        gaps.is_some_and(|(before, after)| after.value > before.high)
    }
}

fn outcome(before: &Edition<'_>, after: &Edition<'_>, is_flawed: bool, terms: Terms) -> Outcome {
    if terms.is_partial {
        return Outcome::Partial;
    } else if before.is_unjudged() || after.is_unjudged() {
        return Outcome::Unjudged;
    } else if after.no_contests().any(|it| matches!(it, NoContest::Unfinished(_))) {
        return Outcome::Endless;
    } else if after.no_contests().next().is_some() {
        return Outcome::Tied;
    } else if is_flawed {
        return Outcome::Flawed;
    } else if before.no_contests().next().is_some() {
        return Outcome::NowAContest;
    }
    let Some((old, new)) = before.gap().zip(after.gap()) else { return Outcome::Unproven };
    let mends_length = terms.wanted_length.is_some_and(|wanted| {
        let missed = |edition: &Edition<'_>| {
            let misses = edition.missed_lengths(wanted).into_iter();
            misses.map(|(_, length)| wanted.years_outside(length)).fold(0.0, f64::max)
        };
        missed(after) < missed(before)
    });
    if new.high < old.low {
        Outcome::Fairer
    } else if terms.is_change_required {
        Outcome::MeetsLimits
    } else if mends_length && new.value <= old.value.max(terms.tolerance) {
        Outcome::MendsLength
    } else if after.is_fair() {
        if before.is_fair() { Outcome::StillFair } else { Outcome::NowFair }
    } else if new.low > old.high {
        Outcome::LessFair
    } else {
        Outcome::Unproven
    }
}
