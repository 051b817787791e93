//! The tables of the measurement on fresh deals, each before and after the changes that were found.

use capone_reports::analysis::fairness::Judgement;
use capone_reports::words;

/// One bot's table under the user's rules, and under those that were found.
#[derive(Clone)]
pub(super) struct BeforeAfter<'a> {
    pub(super) before: Judgement<'a>,
    pub(super) after: Judgement<'a>,
}

/// The main cells of a run alternate: a table under the user's rules, then under the new ones.
/// Those of the printed game may follow.
pub(super) fn all<'a>(judgements: &[Judgement<'a>]) -> Vec<BeforeAfter<'a>> {
    let pairs = judgements
        .as_chunks()
        .0
        .iter()
        .cloned()
        .map(|[before, after]| BeforeAfter { before, after });
    pairs.filter(|pair| pair.after.played.cell.baseline.is_some()).collect()
}

/// Leaves out a bot that cannot play one of the two sets of rules, unless its player count has no
/// other.
pub(super) fn competent(pairs: Vec<BeforeAfter<'_>>) -> Vec<BeforeAfter<'_>> {
    let can_play =
        |it: &BeforeAfter<'_>| !it.before.played.is_outplayed && !it.after.played.is_outplayed;
    let mut counts = words::groups(pairs, |pair| pair.after.played.players());
    for (_, pairs) in counts.iter_mut().filter(|(_, pairs)| pairs.iter().any(can_play)) {
        pairs.retain(can_play);
    }
    counts.into_iter().flat_map(|(_, pairs)| pairs).collect()
}

/// The tables before, and those after.
pub(super) fn sides<'a>(pairs: &[BeforeAfter<'a>]) -> (Vec<Judgement<'a>>, Vec<Judgement<'a>>) {
    pairs.iter().cloned().map(|pair| (pair.before, pair.after)).unzip()
}
