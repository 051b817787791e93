//! The variants of a sweep, ranked by their named families.

use capone_reports::analysis::fairness::{self, Fairness};
use capone_reports::analysis::families::{self, FamilyJudgement};
use capone_reports::analysis::{CellResult, Contender};
use capone_reports::cell::CellName;
use capone_reports::report::Overview;
use capone_reports::stats::Estimate;
use capone_reports::words;

/// A variant whose families were judged in games that are a contest.
pub(super) struct FamilyRank<'a> {
    pub(super) name: &'a str,
    tables: Vec<FamilyJudgement<'a>>,
    /// How far the worst family of any table is from an even share.
    gap: Estimate,
    verdict: Fairness,
}

/// The variants that have named families, the fairest first.
pub(super) fn ranking<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<FamilyRank<'a>> {
    let judged = fairness::competent(&families::judge(cells, tolerance));
    let rank = |(name, tables): (&'a str, Vec<FamilyJudgement<'a>>)| {
        let (gap, verdict) = (fairness::worst(&tables)?, families::verdict(&tables));
        Some(FamilyRank { name, tables, gap, verdict })
    };
    let variants = words::groups(judged, |it| it.played.name().variant.as_str());
    let mut ranking = Vec::from_iter(variants.into_iter().filter_map(rank));
    ranking.sort_by(|a, b| a.gap.value.total_cmp(&b.gap.value));
    ranking
}

/// Says which variant has the fairest families, and whether that is any gain.
pub(super) fn in_words(ranking: &[FamilyRank<'_>], by_name: fn(&str) -> String) -> Option<String> {
    let (bases, variants): (Vec<_>, Vec<_>) =
        ranking.iter().partition(|it| it.name == CellName::BASE);
    let best = variants.first()?;
    let (name, gap) = (by_name(best.name), words::gap(best.gap.value));
    let Some(base) = bases.first() else {
        let verdict = best.verdict.in_words();
        return Some(format!(
            "Under {name} the worst family is {gap} points from an even share ({verdict})."
        ));
    };
    let claim = if best.gap.high < base.gap.low {
        if best.verdict == Fairness::Fair { "fair" } else { "fairer" }
    } else if best.gap.low > base.gap.high {
        "less fair"
    } else {
        "not shown to be fairer"
    };
    Some(format!(
        "The families are {claim} under {name}{}: the worst {} points from an even share.",
        if variants.len() > 1 { ", their best variant" } else { "" },
        words::goes(words::gap(base.gap.value), gap)
    ))
}

pub(super) fn overview(
    ranking: &[FamilyRank<'_>],
    label: fn(&str) -> String,
    shown: usize,
) -> Option<Overview> {
    let all = families::all_among(ranking.iter().flat_map(|it| &it.tables).map(|it| &it.played));
    let header = ["rank", "variant", "worst"].map(String::from).into_iter();
    let mut overview = Overview::new(
        "Points from an even share: the worst family at any table, and each family's mean",
        header.chain(all.iter().map(|family| family.label())),
    );
    for (variant, rank) in ranking.iter().zip(1u64..) {
        let mean = |&family| {
            let all =
                Vec::from_iter(variant.tables.iter().filter_map(|it| it.deviation_of(family)));
            let mean = (!all.is_empty()).then(|| all.iter().sum::<f64>() / all.len() as f64);
            mean.map_or(String::new(), words::points)
        };
        let worst = format!("{} ({})", words::gap(variant.gap.value), variant.verdict.in_words());
        let opening = [rank.to_string(), label(variant.name), worst];
        overview.rows.push(opening.into_iter().chain(all.iter().map(mean)).collect());
    }
    (!ranking.is_empty()).then_some(Overview { fold_after: Some(shown), ..overview })
}
