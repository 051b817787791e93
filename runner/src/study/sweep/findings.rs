//! What a sweep finds: each variant's figures and impact, their order, and the one to propose.

use std::collections::{HashMap, HashSet};

use capone_reports::analysis::fairness::{self, Judgement};
use capone_reports::analysis::proposal::Proposal;
use capone_reports::rulebook;
use capone_reports::words;
use serde::Serialize;

use super::assumptions::Robustness;
use super::by_family::{self, FamilyRank};
use super::design::SweepDesign;
use super::movements;
use super::ranking::{self, Ranked};
use super::shifts::{self, Absence, Reading, Shift};
use crate::error::Result;
use crate::study::Played;
use crate::study::common::adaptation::Opinions;

/// Up to so many variants each get a sentence. Of more, only the fairest few do.
pub(super) const MOST_TOLD: usize = 16;
const TOLD_OF_MANY: usize = 5;

pub(super) struct SweepFindings<'a> {
    pub(super) design: &'a SweepDesign,
    pub(super) played: &'a Played<'a>,
    pub(super) readings: Vec<Reading<'a>>,
    /// The verdict on every table.
    pub(super) tables: Vec<Judgement<'a>>,
    /// Those whose bots can play the rules. Sentences rest on these alone.
    pub(super) competent: Vec<Judgement<'a>>,
    /// The base game and the designer's variants. Another reading of an uncertain value is no change
    /// that anybody proposes, and is not among them.
    pub(super) ranking: Vec<Ranked<'a>>,
    /// Those of them that have named families, by how fair these are.
    pub(super) by_family: Vec<FamilyRank<'a>>,
    /// What each of the designer's variants does, the fairest first.
    pub(super) impacts: Vec<(&'a str, Impact)>,
    /// The first of those, which get a sentence.
    pub(super) told: Vec<Told<'a>>,
    /// The fairest variant that changes anything, against the base game.
    pub(super) proposal: Option<(&'a str, Proposal<'a>)>,
    /// What `--assumptions` shows.
    pub(super) robustness: Option<Robustness<'a>>,
    pub(super) learners: Opinions<'a>,
}

/// What a variant does to the game.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Impact {
    /// Nothing, since it only sets values that the base game has at every player count.
    SameRules,
    /// It surely changes some figure, in the same direction among every kind of player.
    Clear,
    /// It surely changes some figure, but only among some kinds of player.
    ForSome,
    /// No change was seen.
    #[serde(untagged)]
    Unseen(Absence),
}

/// What a sentence about one variant needs.
pub(super) struct Told<'a> {
    /// Its changes, as a rulebook would word them.
    pub(super) rules: Vec<String>,
    pub(super) shifts: Vec<Shift<'a>>,
}

impl<'a> SweepFindings<'a> {
    pub(super) fn new(design: &'a SweepDesign, played: &'a Played<'a>) -> Result<Self> {
        let tolerance = design.tolerance;
        let (readings, tables) =
            (shifts::readings(&played.cells), fairness::judge(&played.main, tolerance));
        let competent = fairness::competent(&tables);
        let shifts =
            readings.iter().filter_map(|it| it.shift.as_ref()).filter(|it| it.is_competent());
        let by_variant: HashMap<&str, Vec<&Shift<'a>>> =
            words::groups(shifts, |it| it.played.name().variant.as_str()).into_iter().collect();

        let offered =
            competent.iter().filter(|it| design.topic_of(&it.played.name().variant).is_none());
        let ranking = ranking::by_fairness(offered.cloned(), &played.cells);
        let base = ranking.iter().find(|it| it.is_base());
        let base = played.edition(base.map(|it| it.tables.clone()).unwrap_or_default())?;
        let measured = ranking.iter().filter_map(|it| Some((it, by_variant.get(it.name)?)));
        let impacts =
            measured.clone().map(|(it, shifts)| (it.name, Impact::of(it, shifts, tolerance)));
        let impacts = Vec::from_iter(impacts);
        let most = if impacts.len() > MOST_TOLD { TOLD_OF_MANY } else { MOST_TOLD };
        let told = measured.take(most).map(|(variant, shifts)| {
            let rules =
                rulebook::sentences(&base.rules, &played.edition(variant.tables.clone())?.rules);
            Ok(Told { rules, shifts: shifts.iter().map(|&&shift| shift).collect() })
        });
        let told = told.collect::<Result<_>>()?;

        let rule_of = |shift: &Shift<'a>| {
            let settings =
                |changes| played.run.experiment().settings(shift.played.players(), changes).ok();
            let none = Default::default();
            let rules =
                rulebook::sentences(&[settings(&none)?], &[settings(&shift.played.cell.changes)?]);
            // A reading of many values at once has no short wording.
            <[String; 1]>::try_from(rules).ok().map(|[rule]| rule.trim_end_matches('.').to_owned())
        };
        let changed = ranking.iter().filter(|it| it.is_changed());
        let fairest = changed.min_by(|a, b| a.unfairness().total_cmp(&b.unfairness()));
        let proposal = fairest.map(|fairest| -> Result<_> {
            let after = played.edition(fairest.tables.clone())?;
            let terms = played.terms(tolerance, None);
            Ok((fairest.name, Proposal::new(base, after, Vec::new(), terms)))
        });
        let mut by_family = by_family::ranking(&played.main, tolerance);
        let distinct = ranking.iter().filter(|it| it.is_base() || it.is_changed());
        let distinct: HashSet<&str> = distinct.map(|it| it.name).collect();
        by_family.retain(|it| distinct.contains(it.name));
        Ok(Self {
            by_family,
            proposal: proposal.transpose()?,
            robustness: Robustness::of(design, &competent, &by_variant, rule_of),
            learners: Opinions::new(design.adaptation.as_ref(), &competent, tolerance),
            design,
            played,
            readings,
            tables,
            competent,
            ranking,
            impacts,
            told,
        })
    }

    /// Whether it varies a named family, or anything that moves one's win rate.
    pub(super) fn is_about_families(&self) -> bool {
        let is_moved = |it: &Shift<'_>| it.statistic.is_of_a_family() && it.is_significant();
        let mut changed = self.played.main.iter().flat_map(|played| played.cell.changes.keys());
        changed.any(|key| key.starts_with("families."))
            || self.readings.iter().filter_map(|it| it.shift.as_ref()).any(is_moved)
    }

    /// Whether it tries anything but other readings of the uncertain values.
    pub(super) fn has_own_variants(&self) -> bool {
        self.ranking.len() > 1 || self.robustness.is_none()
    }

    /// The ranked variants that the games do not tell from the first. A copy of the base game is no
    /// rival to it.
    pub(super) fn rivals_of_the_fairest(&self) -> Option<(&Ranked<'a>, Vec<&Ranked<'a>>)> {
        let mut distinct = self.ranking.iter().filter(|it| it.is_base() || it.is_changed());
        let (fairest, best) = distinct.next().and_then(|it| Some((it, it.gap?)))?;
        Some((
            fairest,
            distinct.filter(|it| it.gap.is_some_and(|gap| gap.low <= best.high)).collect(),
        ))
    }
}

impl Impact {
    fn of(variant: &Ranked<'_>, shifts: &[&Shift<'_>], tolerance: f64) -> Self {
        if !variant.is_changed() {
            Self::SameRules
        } else if movements::is_any_agreed(shifts) {
            Self::Clear
        } else if shifts.iter().any(|shift| shift.is_significant()) {
            Self::ForSome
        } else {
            Self::Unseen(Absence::of(shifts, tolerance))
        }
    }
}
