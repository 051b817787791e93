//! The tables of a sweep, for people and as CSV.

use std::collections::HashMap;

use capone_reports::analysis::CellResult;
use capone_reports::analysis::character::Trait;
use capone_reports::analysis::fairness::{self, Fairness, Judgement};
use capone_reports::measure::{Measure, metrics};
use capone_reports::report::Overview;
use capone_reports::table::{Field, ResultTable};
use capone_reports::words;

use super::findings::{MOST_TOLD, SweepFindings};
use super::ranking::Ranked;
use super::shifts::Reading;

pub(super) fn sweep(readings: &[Reading<'_>]) -> ResultTable {
    let about = "Each figure of each variant, and its `difference` from the base game on the same \
                 deals. `significant` marks the differences that chance cannot explain, allowing \
                 for how many were looked at.";
    let is_rate = |it: &&Reading<'_>| it.statistic.is_rate();
    ResultTable::of("sweep", about, readings)
        .cell(|it| it.played.name())
        .column("metric", |it| it.statistic.name())
        .estimate(["value", "ci_low", "ci_high"], is_rate, |it| it.statistic.estimate(&it.played))
        .estimate(["difference", "diff_low", "diff_high"], is_rate, |it| Some(it.shift?.difference))
        .column("p_adjusted", |it| it.shift.map(|shift| Field::PValue(shift.p_value)))
        .column("significant", |it| it.shift.map(|shift| shift.is_significant()))
        .table()
}

pub(super) fn ranking(ranking: &[Ranked<'_>]) -> ResultTable {
    let about = "The variants, the fairest first, each at the table that has its worst seat. \
                 `worst_deviation` is that seat's distance from an even share. A variant has no \
                 rank if many of its games are unfinished, or most of the table shares their \
                 wins. The last columns are its character, as means over all its tables.";
    let mean = |one: Trait| {
        move |(it, _): &(&Ranked<'_>, u64)| Some(it.character.overall(one.statistic())?.value)
    };
    ResultTable::of("ranking", about, ranking.iter().zip(1u64..))
        .cell(|(it, _)| it.worst_table().played.name())
        .column("rank", |&(it, rank)| it.gap.and(Some(rank)))
        .column("worst_seat", |(it, _)| it.gap.and(it.worst_table().worst()).map(|(seat, _)| seat))
        .rate_with_interval("worst_deviation", |(it, _)| it.gap)
        .rate(metrics::OUTRIGHT.name, mean(Trait::Race))
        .number(metrics::KILLINGS.name, mean(Trait::Violence))
        .rate(metrics::DISCARDS.name, mean(Trait::Waiting))
        .rate(metrics::HOPELESS.name, mean(Trait::Hopeless))
        .rate("skill_gain", mean(Trait::Skill))
        .table()
}

/// The same for people, if any variant has a rank.
pub(super) fn ranking_overview(ranking: &[Ranked<'_>]) -> Option<Overview> {
    ranking.first()?.gap?;
    let value =
        |variant: &Ranked<'_>, one: Trait| Some(variant.character.overall(one.statistic())?.value);
    let traits =
        Trait::ALL.into_iter().filter(|&one| ranking.iter().any(|it| value(it, one).is_some()));
    let traits = Vec::from_iter(traits);
    let mut overview = Overview::new(
        "The variants ranked by their worst seat at any table, in points from an even share. The \
         rest is their character over all tables: games won outright, killings in a game, turns that \
         are discards or hopeless, and the points that skill gains among beginners",
        ["rank", "variant", "worst seat", "players", "among"]
            .into_iter()
            .chain(traits.iter().map(|it| it.heading())),
    );
    for (variant, rank) in ranking.iter().zip(1u64..) {
        let worst = variant.worst_table();
        let character =
            traits.iter().map(|&one| value(variant, one).map_or("-".into(), |it| one.in_short(it)));
        let fairness = [
            variant.gap.map_or(String::new(), |_| rank.to_string()),
            a_setting_a_line(variant.name),
            worst.played.marked(worst.worst_in_words()),
            worst.played.players().to_string(),
            words::kind(&worst.played.name().lineup),
        ];
        overview.rows.push(fairness.into_iter().chain(character).collect());
    }
    Some(Overview { fold_after: Some(MOST_TOLD + 1), ..overview })
}

/// A variant's name for a narrow column. Nothing that tells two apart is cut.
pub(super) fn a_setting_a_line(variant: &str) -> String {
    let name = words::compact(variant);
    if name.contains('=') { name.replace(' ', "\n") } else { name }
}

/// The variants side by side, each over all its line-ups. If they are many, the fairest come
/// first.
pub(super) fn side_by_side(findings: &SweepFindings<'_>) -> Vec<Overview> {
    let (judgements, mut overviews) = (&findings.competent, Vec::new());
    type Show = fn(&[&Judgement<'_>]) -> String;
    let figures: [(&str, Show); 2] = [
        ("How many points the worst seat is from an even share", worst_in_words),
        ("Years in a game", years_in_words),
    ];
    let mut variants = words::groups(judgements, |it| it.played.name().variant.as_str());
    let is_long = variants.len() > MOST_TOLD + 1;
    if is_long {
        let ranks: HashMap<&str, usize> =
            findings.ranking.iter().map(|it| it.name).zip(0..).collect();
        variants[1..].sort_by_key(|(name, _)| ranks.get(name).copied().unwrap_or(usize::MAX));
    }
    let lineups = words::groups(judgements, |it| it.played.name().lineup.as_str());
    let among = words::kinds_of_player(lineups.iter().map(|(lineup, _)| *lineup));
    let labels = Labels::new(&Vec::from_iter(variants.iter().map(|(name, _)| *name)));
    let counts = words::groups(judgements, |it| it.played.players());
    let counts = counts.iter().map(|(players, _)| format!("{players} players"));
    for (title, show) in figures.into_iter().filter(|_| !judgements.is_empty()) {
        let order = if is_long { ", the fairest variants first" } else { "" };
        let title = format!("{title}, among {among}{order}");
        let mut overview =
            Overview::new(title, labels.header.iter().cloned().chain(counts.clone()));
        for (label, (_, tables)) in labels.rows.iter().zip(&variants) {
            let by_count = words::groups(tables.iter().copied(), |it| it.played.players());
            let figures = by_count.iter().map(|(_, tables)| show(tables));
            overview.rows.push(label.iter().cloned().chain(figures).collect());
        }
        overviews.push(Overview { fold_after: Some(MOST_TOLD + 1), ..overview });
    }
    overviews
}

/// The worst seat at some tables, with their verdict: `4.2 (unfair)`.
fn worst_in_words(tables: &[&Judgement<'_>]) -> String {
    let gap = fairness::largest(tables.iter().filter_map(|it| it.distance()));
    let figure = gap.map_or("-".into(), |gap| format!("{:.1}", gap.value * 100.0));
    let with = |verdict| tables.iter().find(|it| it.verdict == verdict);
    let deciding = with(Fairness::Unfair).or(with(Fairness::Undecided)).unwrap_or(&tables[0]);
    match tables.iter().find(|it| it.played.no_contest().is_some()) {
        Some(table) => table.played.marked(figure),
        None if gap.is_none() => figure,
        None => format!("{figure} ({})", deciding.verdict_in_words()),
    }
}

/// The mean lengths at some tables: `3.10 to 3.85`.
fn years_in_words(tables: &[&Judgement<'_>]) -> String {
    let years = tables.iter().filter_map(|it| it.played.value(Measure::Metric(&metrics::YEARS)));
    let years = Some(words::range(years, |it| format!("{it:.2}"))).filter(|it| !it.is_empty());
    CellResult::marked_by_any(tables.iter().map(|it| &it.played), years.unwrap_or("-".into()))
}

/// The first columns of an overview, which name the variants. Nothing that tells two apart is cut.
struct Labels {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Labels {
    /// If all variants but the base game set the same keys, as in a grid, each key gets a column.
    /// Otherwise there is one column, with a line for each setting.
    fn new(variants: &[&str]) -> Self {
        let settings: Vec<Option<(Vec<&str>, Vec<&str>)>> = (variants.iter().skip(1))
            .map(|name| name.split(' ').map(|setting| setting.split_once('=')).collect())
            .collect();
        let keys = settings.first().and_then(|first| Some(&first.as_ref()?.0));
        let is_shared = |keys: &&Vec<&str>| {
            settings.iter().all(|it| it.as_ref().is_some_and(|it| it.0 == **keys))
        };
        let Some(keys) = keys.filter(|keys| keys.len() > 1).filter(is_shared) else {
            let rows = variants.iter().map(|name| vec![a_setting_a_line(name)]);
            return Self { header: vec!["variant".to_owned()], rows: rows.collect() };
        };
        let values = settings
            .iter()
            .flatten()
            .map(|(_, values)| values.iter().map(|it| words::compact_value(it)).collect());
        // A key is broken after its dots, so that its column stays narrow.
        let header = keys.iter().map(|key| key.replace('.', ".\n")).collect();
        Self {
            header,
            rows: [vec![format!("({})", variants[0]); keys.len()]]
                .into_iter()
                .chain(values)
                .collect(),
        }
    }
}
