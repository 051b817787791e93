//! One edition on the fresh deals, and the decision on it.

use capone_engine::PlayerCount;
use capone_reports::analysis::CellResult;
use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::fairness::{self, Fairness, Judgement};
use capone_reports::analysis::proposal::{Flaw, Proposal, Terms};
use capone_reports::analysis::setbacks::Setback;
use capone_reports::cell::{Cell, CellName};
use capone_reports::role::Role;
use capone_reports::words;

use super::pairs::{self, BeforeAfter};
use crate::error::Result;
use crate::study::Played;
use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::design::RebalanceDesign;
use crate::study::rebalance::evidence::{
    Assessment, Breach, Burden, Digest, Part, Standing, Witness,
};
use crate::study::rebalance::limits::Limit;
use crate::study::rebalance::shortlist::{Kind, Listed};

pub(crate) struct Offer<'a> {
    pub(crate) candidate: Candidate,
    pub(crate) kinds: Vec<Kind>,
    /// All its tables, and the mean of its learners'.
    pub(crate) pairs: Vec<BeforeAfter<'a>>,
    /// Those of the styles for which the rules were not made fair. They only show how far it carries.
    pub(crate) unsearched: Vec<BeforeAfter<'a>>,
    /// What it keeps of the user's game, and the limits that it breaks.
    pub(crate) assessment: Assessment,
    pub(crate) breaches: Vec<Breach>,
    /// The limits that the user's own rules break, and that thus ask for a change.
    pub(crate) wishes: Vec<Limit>,
    pub(crate) proposal: Proposal<'a>,
}

impl<'a> Offer<'a> {
    /// `listed` is what the search knew of it, unless that is still under way.
    pub(super) fn new(
        variant: &str,
        listed: Option<&Listed>,
        tables: &[Judgement<'a>],
        design: &RebalanceDesign,
        played: &'a Played<'a>,
    ) -> Result<Self> {
        let all = BeforeAfter::all(tables, variant);
        let part = |pair: &BeforeAfter<'_>| part_of(&pair.after.played, design, played);
        let judged = all.iter().filter(|it| matches!(part(it), Some(Part::Judge | Part::Learner)));
        let (before, after) = pairs::sides(&pairs::competent(judged.cloned().collect()));
        let (before, after) = (played.edition(before)?, played.edition(after)?);
        let is_unsearched =
            |it: &&BeforeAfter<'_>| part(it).is_none() && !it.has_an_opinion(design);
        let unsearched = Vec::from_iter(all.iter().filter(is_unsearched).cloned());

        let assess = |variant| assessment(variant, tables, design, played);
        let (assessment, own) = (assess(variant), assess(CellName::BASE));
        // An edition that broke a limit in the finals gets no benefit of the doubt.
        let is_flawed = listed.is_some_and(|it| it.is_flawed);
        let burden = if is_flawed { Burden::Search } else { Burden::Confirmation };
        let breaches = assessment.breaches(&design.limits, burden);
        let unmet = own.breaches(&design.limits, Burden::Search);
        let wishes =
            design.limits.iter().filter(|limit| unmet.iter().any(|it| it.limit == **limit));
        let wishes = Vec::from_iter(wishes.copied());
        let is_change_required = !wishes.is_empty();

        let broken = words::groups(&breaches, |it| it.limit.to_string());
        let broken = broken.iter().map(|(_, all)| Flaw::BrokenLimit(all[0].to_string()));
        let less_fair = after.counts().filter(|&it| is_less_fair(&before, &after, it));
        let flaws = broken.chain(less_fair.map(Flaw::LessFair)).collect();
        let terms =
            Terms { is_change_required, ..played.terms(design.tolerance, design.wanted_length()) };
        let mut proposal = Proposal::new(before, after, flaws, terms);
        let (old, new) = pairs::sides(&unsearched);
        proposal.setbacks.extend(Setback::by_lineup(&old, &new, design.tolerance));
        Ok(Self {
            candidate: listed.map(|it| it.candidate.clone()).unwrap_or_default(),
            kinds: listed.map(|it| it.kinds.clone()).unwrap_or_default(),
            pairs: all,
            unsearched,
            assessment,
            breaches,
            wishes,
            proposal,
        })
    }
}

/// What a cell has a say in, if in anything.
fn part_of(table: &CellResult<'_>, design: &RebalanceDesign, played: &Played<'_>) -> Option<Part> {
    let lineup = &table.name().lineup;
    if table.role == Role::Skill {
        Some(Part::Skill)
    } else if !design.searched.contains(lineup) {
        (lineup == Cell::ADAPTED).then_some(Part::Learner)
    } else if design.is_unpractised(lineup, played.run.experiment()) {
        Some(Part::Unpractised)
    } else {
        Some(Part::Judge)
    }
}

/// A variant's games in the terms of the search.
fn assessment(
    variant: &str,
    tables: &[Judgement<'_>],
    design: &RebalanceDesign,
    played: &Played<'_>,
) -> Assessment {
    let tests = played.cells.iter().filter(|it| it.role == Role::Skill);
    let (cells, watched) =
        (Vec::from_iter(tables.iter().map(|it| &it.played).chain(tests)), design.watched());
    let witness = |after: &CellResult<'_>| {
        Some(Witness {
            lineup: after.name().lineup.clone(),
            part: part_of(after, design, played)?,
            after: Digest::of(after, &watched),
            before: Digest::of(cells.iter().find(|it| pairs::is_base_of(it, after))?, &watched),
        })
    };
    let counts =
        words::groups(cells.iter().filter(|it| it.name().variant == variant), |it| it.players());
    let standings = counts.into_iter().map(|(players, cells)| {
        let witnesses = cells.iter().filter_map(|it| witness(it)).collect();
        Standing::new(players, cells[0].cell.changes.is_empty(), witnesses, watched.clone())
    });
    Assessment { counts: standings.collect() }
}

/// Whether a player count is surely unfair, and surely less fair than it was.
fn is_less_fair(before: &Edition<'_>, after: &Edition<'_>, players: PlayerCount) -> bool {
    let gaps = fairness::worst(before.at(players)).zip(fairness::worst(after.at(players)));
    gaps.is_some_and(|(before, after)| after.low > before.high)
        && after.at(players).any(|it| it.verdict == Fairness::Unfair)
}
