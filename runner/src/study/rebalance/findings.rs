//! What `rebalance` finds: the changes, and what fresh deals show about them.

use capone_engine::PlayerCount;
use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::fairness::{self, Judgement};
use capone_reports::analysis::proposal::{Proposal, Terms};
use capone_reports::analysis::setbacks::Setback;
use serde::Deserialize;

use super::design::RebalanceDesign;
use super::each_count::AtCount;
use super::levers::Changes;
use super::pairs::{self, BeforeAfter};
use super::printable::Confirmation;
use crate::error::Result;
use crate::store::Run;
use crate::study::Played;
use crate::study::common::adaptation::Opinions;
use crate::study::common::printed;

pub(super) struct RebalanceFindings<'a> {
    pub(super) design: &'a RebalanceDesign,
    pub(super) played: &'a Played<'a>,
    pub(super) terms: Terms,
    /// The changes at each player count or, if the search was stopped, the best so far.
    pub(super) found: Option<Vec<(PlayerCount, Changes)>>,
    /// The verdict on every table, and the same in pairs.
    pub(super) tables: Vec<Judgement<'a>>,
    pub(super) pairs: Vec<BeforeAfter<'a>>,
    /// What was found, against the user's rules. It has no tables while the run is searching.
    pub(super) proposal: Proposal<'a>,
    /// The tables of the styles for which the rules were not made fair.
    unsearched: Vec<BeforeAfter<'a>>,
    /// The printed game, if the user's rules are others.
    pub(super) printed: Option<Edition<'a>>,
    pub(super) detail: Detail<'a>,
    pub(super) learners: Opinions<'a>,
}

/// What only one of the two searches has.
pub(super) enum Detail<'a> {
    EachCount(Vec<AtCount<'a>>),
    Printable(Box<Confirmation>),
}

impl<'a> RebalanceFindings<'a> {
    pub(super) fn new(design: &'a RebalanceDesign, played: &'a Played<'a>) -> Result<Self> {
        let terms = played.terms(design.tolerance, design.wanted_length());
        let tables = fairness::judge(&played.main, design.tolerance);
        let pairs = pairs::all(&tables);
        let competent = pairs::competent(pairs.clone());
        // The other styles only show how far the result carries, so the decision leaves them out.
        let (judged, unsearched): (Vec<_>, Vec<_>) = competent
            .iter()
            .cloned()
            .partition(|it| design.is_judged_by(&it.after.played.name().lineup));
        let (before, after) = pairs::sides(&judged);
        let learners = Opinions::new(
            design.adaptation.as_ref(),
            &[&before[..], &after].concat(),
            design.tolerance,
        );
        let (before, after) = (played.edition(before)?, played.edition(after)?);
        let (flaws, detail) = if design.printable.is_some() {
            let confirmation = Confirmation::new(played, &before, &after);
            (confirmation.flaws(terms.wanted_length), Detail::Printable(Box::new(confirmation)))
        } else {
            let counts = AtCount::all(design, competent);
            (counts.iter().filter_map(AtCount::flaw).collect(), Detail::EachCount(counts))
        };
        let of_printed = tables.iter().filter(|it| it.played.name().variant == printed::VARIANT);
        let printed = played.edition(of_printed.cloned().collect())?;
        let mut proposal = Proposal::new(before, after, flaws, terms);
        let (old, new) = pairs::sides(&unsearched);
        proposal.setbacks.extend(Setback::by_lineup(&old, &new, design.tolerance));
        Ok(Self {
            found: found(design, played.run),
            proposal,
            unsearched,
            printed: Some(printed).filter(|it| !it.tables.is_empty()),
            design,
            played,
            terms,
            tables,
            pairs,
            detail,
            learners,
        })
    }

    /// Whether the search ended on other rules than the user's.
    pub(super) fn has_changes(&self) -> bool {
        self.found.iter().flatten().any(|(_, changes)| !changes.is_empty())
    }

    pub(super) fn has_wanted_length(&self) -> bool {
        self.terms
            .wanted_length
            .is_none_or(|wanted| self.proposal.after.missed_lengths(wanted).is_empty())
    }

    /// What a publisher is shown. From a draft, that is the rules which the run advises to print,
    /// against the printed game.
    pub(super) fn for_publisher(&self) -> Option<Proposal<'a>> {
        let Some(printed) = self.printed.clone() else {
            return self.has_changes().then(|| self.proposal.clone());
        };
        let (old, new) = pairs::sides(&self.unsearched);
        let (advised, unsearched) = match self.proposal.is_recommended() {
            true => (&self.proposal.after, new),
            false => (&self.proposal.before, old),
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

fn found(design: &RebalanceDesign, run: &Run) -> Option<Vec<(PlayerCount, Changes)>> {
    if run.is_searching() {
        return Vec::deserialize(&run.checkpoint.best_so_far).ok();
    }
    let mut changed = run.lineups().cells.iter().filter(|cell| cell.baseline.is_some());
    if design.printable.is_some() {
        // An edition also holds at the player counts that were not played.
        let edition = &changed.next()?.changes;
        return Some(PlayerCount::ALL.map(|players| (players, edition.clone())).into());
    }
    Some(changed.map(|cell| (cell.name.players, cell.changes.clone())).collect())
}
