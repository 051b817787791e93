//! The chart below a sweep's verdict, which must fit the first screen of a phone.

use capone_reports::analysis::fairness;
use capone_reports::chart::{BARS, Figure, Mark, Scale};
use capone_reports::measure::{Measure, metrics};
use capone_reports::stats::ALPHA;
use capone_reports::words;

use super::findings::SweepFindings;
use super::ranking::{self, Ranked};

/// It has room for so many variants beside the base game, and for so many characters of their names.
const MOST_VARIANTS: usize = 5;
const MOST_CHARACTERS: usize = 240;

/// The worst seat of the base game and of the fairest variants. Where none has a rank, it shows the
/// unfinished games instead.
pub(super) fn figure(findings: &SweepFindings<'_>) -> Figure {
    let has_own_variants = findings.has_own_variants();
    let ranking = match has_own_variants {
        true => &findings.ranking,
        false => &ranking::by_fairness(findings.competent.iter().cloned(), &[]),
    };
    let (base, mut variants): (Vec<&Ranked<'_>>, Vec<_>) =
        ranking.iter().partition(|it| it.is_base());
    if let (false, Some(base)) = (has_own_variants, base.first()) {
        // Nobody chooses among the readings, so those that differ most from ours are the news.
        let distance = |it: &Ranked<'_>| (it.unfairness() - base.unfairness()).abs();
        variants.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    }
    let longest = variants.iter().take(MOST_VARIANTS).map(|it| it.name.len()).max();
    let most = (MOST_CHARACTERS / longest.unwrap_or(1).max(1)).clamp(1, MOST_VARIANTS);
    let title = match (variants.len() > most, has_own_variants) {
        (false, _) => "The least fair seat",
        (true, true) => "The fairest variants",
        (true, false) => "The readings that move the worst seat most",
    };
    let shown = Vec::from_iter(base.into_iter().chain(variants.into_iter().take(most)));
    let gaps = shown.iter().filter_map(|it| Some(Mark::new(words::compact(it.name), it.gap?)));
    let gaps = fairness::gap_chart(title, gaps, findings.design.tolerance);
    if gaps.is_empty() { unfinished(&shown) } else { gaps }
}

fn unfinished(variants: &[&Ranked<'_>]) -> Figure {
    let shares = variants.iter().filter_map(|variant| {
        let table = variant.worst_table().played;
        table.many_unfinished()?;
        let share = table.estimate(Measure::Metric(&metrics::UNFINISHED), ALPHA)?;
        Some(Mark::new(words::compact(variant.name), share))
    });
    Figure::new("Games that never ended", "Each variant's share at its worst table.")
        .saying([BARS])
        .forests(shares, Scale::Percent, "of the games")
}
