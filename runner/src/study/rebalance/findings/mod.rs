//! What `rebalance` finds: the editions of its search, and what fresh deals show about them.

mod offer;
mod pairs;
mod target;

use capone_engine::PlayerCount;
use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::fairness::{self, Judgement};
use capone_reports::analysis::proposal::{Proposal, Terms};
use capone_reports::analysis::setbacks::Setback;
use serde::Deserialize;

pub(super) use self::offer::Offer;
pub(super) use self::pairs::BeforeAfter;
pub(super) use self::target::{AtCount, Attainment};
use super::design::{Changes, RebalanceDesign};
use super::migration;
use super::shortlist::{FIRST_VARIANT, Kind, Listed, Shortlist};
use crate::error::Result;
use crate::study::Played;
use crate::study::common::adaptation::Opinions;
use crate::study::common::printed;

pub(super) struct RebalanceFindings<'a> {
    pub(super) design: &'a RebalanceDesign,
    pub(super) played: &'a Played<'a>,
    pub(super) terms: Terms,
    /// The changes at each player count or, if the search was stopped, the best so far.
    pub(super) found: Option<Vec<(PlayerCount, Changes)>>,
    /// There is none while the run is searching.
    pub(super) shortlist: Option<Shortlist>,
    /// The verdict on every table.
    pub(super) tables: Vec<Judgement<'a>>,
    /// The edition in `rules.toml`. It has no tables while the run is searching.
    pub(super) first: Offer<'a>,
    /// The other editions to choose from.
    pub(super) others: Vec<Offer<'a>>,
    /// How far the first reaches the target at each player count.
    pub(super) counts: Vec<AtCount>,
    /// The printed game, if the user's rules are others.
    pub(super) printed: Option<Edition<'a>>,
    pub(super) learners: Opinions<'a>,
}

impl<'a> RebalanceFindings<'a> {
    pub(super) fn new(design: &'a RebalanceDesign, played: &'a Played<'a>) -> Result<Self> {
        let (run, tolerance) = (played.run, design.tolerance);
        let stored = || {
            let shortlist = Shortlist::deserialize(&run.checkpoint.search_findings).ok();
            shortlist.or_else(|| migration::shortlist(run, design))
        };
        let shortlist = if run.is_searching() { None } else { stored() };
        let tables = fairness::judge(&played.main, tolerance);
        let with_means =
            [tables.clone(), pairs::means_of_learners(&tables, design, played)].concat();
        let offer = |variant, listed: Option<&Listed>| {
            Offer::new(variant, listed, &with_means, design, played)
        };
        let first = offer(FIRST_VARIANT, shortlist.as_ref().map(|it| &it.listed[0]))?;
        let others = shortlist.iter().flat_map(|it| it.offered().skip(1));
        let others =
            others.map(|(variant, listed)| offer(variant, Some(listed))).collect::<Result<_>>()?;

        let opinions =
            first.pairs.iter().filter(|it| it.is_competent() && it.has_an_opinion(design));
        let (before, after) = pairs::sides(opinions);
        let of_printed = with_means.iter().filter(|it| {
            it.played.name().variant == printed::VARIANT
                && !design.learners().contains(&it.played.name().lineup)
        });
        let printed = played.edition(of_printed.cloned().collect())?;
        Ok(Self {
            found: match &shortlist {
                Some(shortlist) => Some(shortlist.listed[0].candidate.by_count()),
                None => Vec::deserialize(&run.checkpoint.best_so_far).ok(),
            },
            counts: AtCount::all(&first.proposal.after, design.wanted_length()),
            printed: Some(printed).filter(|it| !it.tables.is_empty()),
            learners: Opinions::new(
                design.adaptation.as_ref(),
                &[before, after].concat(),
                tolerance,
            ),
            terms: played.terms(tolerance, design.wanted_length()),
            design,
            played,
            shortlist,
            tables,
            first,
            others,
        })
    }

    /// Whether the search ended on other rules than the user's.
    pub(super) fn has_changes(&self) -> bool {
        self.found.iter().flatten().any(|(_, changes)| !changes.is_empty())
    }

    pub(super) fn is_recommended(&self) -> bool {
        self.has_changes() && self.first.proposal.is_recommended()
    }

    pub(super) fn has_wanted_length(&self) -> bool {
        let after = &self.first.proposal.after;
        self.terms.wanted_length.is_none_or(|wanted| after.missed_lengths(wanted).is_empty())
    }

    /// The worst that any player count has reached.
    pub(super) fn attainment(&self) -> Option<Attainment> {
        self.counts.iter().map(|count| count.target).max()
    }

    pub(super) fn offers(&self) -> impl Iterator<Item = &Offer<'a>> {
        [&self.first].into_iter().chain(&self.others)
    }

    /// Each kind of edition that the search has found, with that edition.
    pub(super) fn kinds(&self) -> impl Iterator<Item = (Kind, &Offer<'a>)> {
        Kind::ALL
            .into_iter()
            .filter_map(|kind| Some((kind, self.offers().find(|it| it.kinds.contains(&kind))?)))
    }

    /// What a publisher is shown of an edition. From a draft, that is the rules which the run advises to
    /// print, against the printed game.
    pub(super) fn for_publisher(&self, offer: &Offer<'a>) -> Option<Proposal<'a>> {
        let Some(printed) = self.printed.clone() else {
            return self.has_changes().then(|| offer.proposal.clone());
        };
        let (old, new) = pairs::sides(&offer.unsearched);
        let (advised, unsearched) = match offer.proposal.is_recommended() {
            true => (&offer.proposal.after, new),
            false => (&offer.proposal.before, old),
        };
        if advised.rules == printed.rules {
            return None;
        }
        let setbacks = Setback::by_lineup(&printed.tables, &unsearched, self.terms.tolerance);
        let mut proposal = Proposal::new(printed, advised.clone(), Vec::new(), self.terms);
        proposal.setbacks.extend(setbacks);
        Some(proposal)
    }
}
