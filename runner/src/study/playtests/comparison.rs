//! The real games of one set of rules against every way of playing, and what those agree on.

use super::check::{Check, Subject, Verdict};
use super::fit::Fit;
use crate::input::sheet::Playtest;
use capone_reports::analysis::CellResult;
use capone_reports::cell::CellName;
use capone_reports::length::Pace;
use capone_reports::words;

/// The real games that were played by one set of rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct RuleSet<'a> {
    /// The variant that simulates those rules.
    pub(super) variant: &'a str,
    /// The games.
    pub(super) games: &'a [Playtest],
}

impl RuleSet<'_> {
    /// The rules, to follow the word "under".
    pub(super) fn in_words(&self) -> String {
        match self.variant {
            CellName::BASE => "this command's rules".to_owned(),
            variant => format!("`{}`", words::printable(variant)),
        }
    }
}

/// What all ways of playing together say of some games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Agreement {
    /// The games have no winners and no years.
    NothingNoted,
    /// No way of playing has a verdict.
    Undecided,
    /// They fit every way of playing.
    Fits,
    /// One figure is too high for every way of playing, or too low for every one.
    Differs,
    /// The answer depends on how the game is played.
    Split,
}

/// A [`RuleSet`] against the bots that played it.
pub(super) struct Comparison<'a> {
    pub(super) variant: &'a str,
    pub(super) games: &'a [Playtest],
    /// Ranked, and not empty.
    pub(super) fits: Vec<Fit<'a>>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(set: RuleSet<'a>, cells: &[CellResult<'a>], assumed: Pace) -> Option<Self> {
        let RuleSet { variant, games } = set;
        let own = Vec::from_iter(cells.iter().copied().filter(|it| it.name().variant == variant));
        let fits = Fit::ranked(games, &own, assumed);
        (!fits.is_empty()).then_some(Self { variant, games, fits })
    }

    /// Its rules, to follow the word "under".
    pub(super) fn rules(&self) -> String {
        RuleSet { variant: self.variant, games: self.games }.in_words()
    }

    /// Whether the games are records, and no rows of a sheet.
    pub(super) fn is_recorded(&self) -> bool {
        self.games.iter().any(|game| game.choices.is_some())
    }

    pub(super) fn checks(&self) -> impl Iterator<Item = &Check<'a>> + Clone {
        self.fits.iter().flat_map(|fit| &fit.checks)
    }

    /// The ways of playing that have this verdict on some subjects.
    pub(super) fn with(&self, verdict: Verdict, is_wanted: fn(Subject) -> bool) -> Vec<&Fit<'a>> {
        self.fits.iter().filter(|fit| fit.verdict_on(is_wanted) == Some(verdict)).collect()
    }

    /// Each bot's check of the first figure that differs from them all in the same direction. A
    /// figure that lies between two of them says how the table plays, and nothing about the game.
    pub(super) fn shared_gap(&self, is_wanted: fn(Subject) -> bool) -> Option<Vec<&Check<'a>>> {
        let gaps =
            self.checks().filter(|it| is_wanted(it.subject) && it.verdict() == Verdict::Differs);
        let alike = words::groups(gaps, |check| {
            (check.played.players(), check.subject, Some(check.observed) > check.simulated)
        });
        alike.into_iter().map(|(_, checks)| checks).find(|checks| {
            let tables = self.fits.iter().flat_map(|fit| &fit.tables);
            let players = checks[0].played.players();
            checks.len() == tables.filter(|it| it.players() == players && !it.is_outplayed).count()
        })
    }

    /// Whether the games have noted any of some subjects.
    pub(super) fn has_noted(&self, is_wanted: fn(Subject) -> bool) -> bool {
        self.checks().any(|check| is_wanted(check.subject))
    }

    /// The ways of playing that have a say on some subjects.
    pub(super) fn judges(&self, is_wanted: fn(Subject) -> bool) -> Vec<&Fit<'a>> {
        self.fits.iter().filter(|fit| fit.verdict_on(is_wanted).is_some()).collect()
    }

    pub(super) fn agreement(&self) -> Agreement {
        let judges = self.judges(Subject::is_of_play);
        let is_shared = |verdict| judges.iter().all(|fit| fit.verdict() == Some(verdict));
        if !self.has_noted(Subject::is_of_play) {
            Agreement::NothingNoted
        } else if is_shared(Verdict::Undecided) {
            Agreement::Undecided
        } else if is_shared(Verdict::Fits) {
            Agreement::Fits
        } else if self.shared_gap(Subject::is_of_play).is_some() {
            Agreement::Differs
        } else {
            Agreement::Split
        }
    }
}
