//! What a brief is about: the rules as they stand, and perhaps a change to them.

use capone_engine::{PlayerCount, Settings};

use crate::analysis::character::Character;
use crate::analysis::edition::Edition;
use crate::analysis::families::FamilyJudgement;
use crate::analysis::proposal::{Proposal, Terms};
use crate::length::{Pace, WantedLength};
use crate::rulebook;

/// How the changed rules were picked, which decides how far their figures can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A search found them, and they were then measured on fresh deals.
    Searched,
    /// They were the fairest of so many variants, on the very deals that the figures come from.
    FairestOf(usize),
}

/// What a study has found. A brief words it, and decides nothing again.
#[derive(Clone, Debug)]
pub enum Subject<'a> {
    /// One set of rules.
    Rules(Edition<'a>),
    /// A change to the printed game, or to the designer's draft.
    Change(Proposal<'a>, Choice),
}

/// All that the page for a publisher shows.
#[derive(Clone, Debug)]
pub struct Brief<'a> {
    /// The user's own title.
    pub title: Option<&'a str>,
    /// The printed game's rules at each player count, with the designer's word for each value that
    /// the simulator only assumes.
    pub printed: Vec<Settings>,
    /// The finding.
    pub subject: Subject<'a>,
    /// The verdicts on the named families, under the changed rules if there are any.
    pub families: Vec<FamilyJudgement<'a>>,
    /// The character of each of the subject's editions.
    pub characters: Vec<Character<'a>>,
    /// What it was judged by.
    pub terms: Terms,
    /// How each kind of bot at the tables plays.
    pub manners: Vec<&'static str>,
    /// The seconds a turn behind all minutes.
    pub pace: Pace,
}

impl<'a> Subject<'a> {
    /// The rules as they stand.
    pub fn before(&self) -> &Edition<'a> {
        match self {
            Self::Rules(edition) => edition,
            Self::Change(proposal, _) => &proposal.before,
        }
    }

    /// The rules as they stand, and then the changed ones if there are any.
    pub fn editions(&self) -> Vec<&Edition<'a>> {
        match self {
            Self::Rules(edition) => vec![edition],
            Self::Change(proposal, _) => vec![&proposal.before, &proposal.after],
        }
    }

    /// The changed rules or, without a change, those that stand.
    pub fn last(&self) -> &Edition<'a> {
        match self {
            Self::Rules(edition) => edition,
            Self::Change(proposal, _) => &proposal.after,
        }
    }
}

impl<'a> Brief<'a> {
    pub(super) fn before(&self) -> &Edition<'a> {
        self.subject.before()
    }

    pub(super) fn proposal(&self) -> Option<&Proposal<'a>> {
        if let Subject::Change(proposal, _) = &self.subject { Some(proposal) } else { None }
    }

    /// The change, if the games speak for it.
    pub(super) fn recommended(&self) -> Option<&Proposal<'a>> {
        self.proposal().filter(|proposal| proposal.is_recommended())
    }

    /// The rules as they stand and then the changed ones, each with its name in a chart or a table.
    pub(super) fn editions(&self) -> Vec<(&'static str, &Edition<'a>)> {
        let names: &[_] = if self.proposal().is_some() { &["before", "after"] } else { &[""] };
        names.iter().copied().zip(self.subject.editions()).collect()
    }

    pub(super) fn last_edition(&self) -> &Edition<'a> {
        self.subject.last()
    }

    pub(super) fn counts(&self) -> impl Iterator<Item = PlayerCount> + Clone {
        self.before().counts()
    }

    /// Whether a player count has several tables.
    pub(super) fn has_several_kinds(&self) -> bool {
        self.before().tables.len() > self.counts().count()
    }

    /// How the rules before the change differ from the printed game.
    pub(super) fn draft(&self) -> Vec<String> {
        rulebook::sentences(&self.printed, &self.before().rules)
    }

    /// Minutes are taken at the brief's pace, which may have been measured after the search.
    pub(super) fn wanted_length(&self) -> Option<WantedLength> {
        let wanted = self.terms.wanted_length?;
        Some(WantedLength { pace: wanted.pace.map(|_| self.pace), ..wanted })
    }
}
