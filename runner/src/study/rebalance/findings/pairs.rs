//! The tables of the fresh deals, each under the user's rules and under an edition.

use capone_reports::analysis::CellResult;
use capone_reports::analysis::fairness::Judgement;
use capone_reports::cell::{Cell, CellName};
use capone_reports::tally::Tally;
use capone_reports::words;

use crate::study::Played;
use crate::study::rebalance::design::RebalanceDesign;

#[derive(Clone)]
pub(crate) struct BeforeAfter<'a> {
    pub(crate) before: Judgement<'a>,
    pub(crate) after: Judgement<'a>,
}

impl<'a> BeforeAfter<'a> {
    /// Each table of a variant, with that of the same players under the user's rules.
    pub(super) fn all(tables: &[Judgement<'a>], variant: &str) -> Vec<Self> {
        let pair = |after: &Judgement<'a>| {
            let before = tables.iter().find(|it| is_base_of(&it.played, &after.played))?;
            Some(Self { before: before.clone(), after: after.clone() })
        };
        tables.iter().filter(|it| it.played.name().variant == variant).filter_map(pair).collect()
    }

    pub(crate) fn lineup(&self) -> &'a String {
        &self.after.played.name().lineup
    }

    /// Whether its bot can play both sets of rules.
    pub(super) fn is_competent(&self) -> bool {
        !self.before.played.is_outplayed && !self.after.played.is_outplayed
    }

    /// Whether it is a judge's table, or one learner's.
    pub(super) fn has_an_opinion(&self, design: &RebalanceDesign) -> bool {
        design.searched.contains(self.lineup()) || design.learners().contains(self.lineup())
    }
}

/// Whether `base` is the same table as `other`, under the user's rules.
pub(super) fn is_base_of(base: &CellResult<'_>, other: &CellResult<'_>) -> bool {
    base.is_base()
        && (base.players(), &base.name().lineup) == (other.players(), &other.name().lineup)
}

/// Leaves out a bot that cannot play one of the two sets of rules, unless its player count has no other.
pub(super) fn competent(pairs: Vec<BeforeAfter<'_>>) -> Vec<BeforeAfter<'_>> {
    let mut counts = words::groups(pairs, |pair| pair.after.played.players());
    for (_, pairs) in
        counts.iter_mut().filter(|(_, pairs)| pairs.iter().any(BeforeAfter::is_competent))
    {
        pairs.retain(BeforeAfter::is_competent);
    }
    counts.into_iter().flat_map(|(_, pairs)| pairs).collect()
}

/// The tables before, and those after.
pub(super) fn sides<'p, 'a: 'p>(
    pairs: impl IntoIterator<Item = &'p BeforeAfter<'a>>,
) -> (Vec<Judgement<'a>>, Vec<Judgement<'a>>) {
    pairs.into_iter().cloned().map(|pair| (pair.before, pair.after)).unzip()
}

/// For each variant and player count, one table that is the mean of its learners'. One learner is one
/// opinion, and the worst of several would mostly show the luck of a training.
pub(super) fn means_of_learners<'a>(
    tables: &[Judgement<'a>],
    design: &RebalanceDesign,
    played: &'a Played<'a>,
) -> Vec<Judgement<'a>> {
    let learners = tables.iter().filter(|it| design.learners().contains(&it.played.name().lineup));
    let groups = words::groups(learners, |it| (&it.played.name().variant, it.played.players()));
    let pool = |(_, group): &(_, Vec<&Judgement<'a>>)| {
        let (first, mut tally) = (group[0].played.cell, Tally::default());
        group.iter().for_each(|it| tally.merge(it.played.tally));
        let name = CellName { lineup: Cell::ADAPTED.to_owned(), ..first.name.clone() };
        (Cell { name, ..first.clone() }, tally)
    };
    let pooled = played.pooled_tables.get_or_init(|| groups.iter().map(pool).collect());
    let mean = |((_, group), (cell, tally)): (&(_, Vec<&Judgement<'a>>), &'a (Cell, Tally))| {
        Judgement::mean(group, CellResult { cell, tally, ..group[0].played }, design.tolerance)
    };
    groups.iter().zip(pooled).map(mean).collect()
}
