//! Before and after, as measured on fresh deals.

use capone_engine::{Change, PlayerCount};
use capone_reports::analysis::fairness::{self, Fairness, Judgement};
use capone_reports::analysis::{CellResult, games};
use capone_reports::measure::{Measure, metrics};
use capone_reports::report::{Overview, Report};
use capone_reports::words;

use super::design::RebalanceDesign;
use super::levers::Changes;

/// One bot's table under the user's rules, and under those that were found.
type Pair<'a> = &'a [Judgement<'a>; 2];

pub(super) fn describe(design: &RebalanceDesign, cells: &[CellResult<'_>], report: &mut Report) {
    let judgements = fairness::judge(cells, design.tolerance);
    fairness::add_table(report, &judgements, design.tolerance);
    games::add_tables(report, cells);
    let pairs = judgements.as_chunks::<2>().0;
    let is_searched = |pair: &Pair<'_>| design.searched.contains(&pair[0].played.name().lineup);
    let header = ["players", "bot", "", "before", "", "years", "after", "", "years"];
    let mut overview = Overview::new("The worst seat before and after, on fresh deals", header);
    for pair in pairs {
        let name = pair[0].played.name();
        let searched = if is_searched(&pair) { "searched" } else { "" };
        let mut row = vec![name.players.to_string(), name.lineup.clone(), searched.to_owned()];
        for it in pair {
            row.extend([
                it.verdict.name().to_owned(),
                it.worst_in_words(),
                years(it).map_or("-".into(), |it| format!("{it:.2}")),
            ]);
        }
        overview.rows.push(row);
    }
    report.overviews.push(overview);

    let mut missed: Vec<PlayerCount> = Vec::new();
    let mut all_fair = true;
    for (players, pairs) in words::groups(pairs, |pair| pair[0].played.players()) {
        let (searched, others): (Vec<Pair<'_>>, Vec<_>) = pairs.into_iter().partition(is_searched);
        let shortfalls: Vec<String> =
            searched.iter().flat_map(|pair| shortfalls(design, &pair[1])).collect();
        all_fair &= searched.iter().all(|pair| pair[1].verdict == Fairness::Fair);
        missed.extend((!shortfalls.is_empty()).then_some(players));
        report.findings.push(format!(
            "With {players} players {}",
            sentences(design, &searched, &others, &shortfalls)
        ));
    }
    let target = match design.years {
        Some((least, most)) => format!(" and {least} to {most} years"),
        None => String::new(),
    };
    let target =
        format!("every seat within {} of fair{target}", words::tolerance(design.tolerance));
    report.headline = match &missed[..] {
        _ if cells.is_empty() => "The search is not finished.".to_owned(),
        [] if !all_fair => {
            format!(
                "These games are too few to confirm that rules.toml reaches the target, {target}."
            )
        }
        [] => format!(
            "rules.toml reaches the target, {target}, among {}.",
            words::list(&design.searched)
        ),
        _ => format!(
            "The target, {target}, was not reached with {} players. rules.toml has the best that was found; \
             other `--vary` levers may do better.",
            words::list(&missed)
        ),
    };
    report.findings.insert(0, report.headline.clone());
    report.check = design.require_fair.then_some(all_fair && missed.is_empty());
}

fn years(judgement: &Judgement<'_>) -> Option<f64> {
    judgement.played.value(Measure::Metric(&metrics::YEARS))
}

fn worst<'a>(judgements: impl Iterator<Item = &'a Judgement<'a>>) -> f64 {
    judgements.filter_map(Judgement::worst).map(|(_, it)| it.value.abs()).fold(0.0, f64::max)
}

/// What a cell lacks of the target.
fn shortfalls(design: &RebalanceDesign, after: &Judgement<'_>) -> Vec<String> {
    // With few games a seat can seem far off by chance alone.
    let off = after.worst().filter(|(_, it)| it.value.abs() > design.tolerance.max(it.margin()));
    let length = design
        .years
        .zip(years(after))
        .filter(|((least, most), years)| years < least || years > most);
    let played = after.played;
    let unfinished = (played.games() - played.finished()) as f64
        > fairness::MOST_UNFINISHED * played.games() as f64;
    [
        off.map(|(seat, it)| format!("seat {seat} is at {} points", words::points(it.value))),
        length.map(|(_, years)| format!("games last {years:.2} years")),
        after.reason.clone().filter(|_| unfinished || played.games() == 0),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn sentences(
    design: &RebalanceDesign,
    searched: &[Pair<'_>],
    others: &[Pair<'_>],
    shortfalls: &[String],
) -> String {
    let [before, after] =
        [0, 1].map(|which| 100.0 * worst(searched.iter().map(|pair| &pair[which])));
    let mut text = match in_words(&searched[0][1].played.cell.changes) {
        changes if changes.is_empty() => {
            format!("change nothing: the worst seat is {after:.1} points from fair.")
        }
        changes => format!(
            "set {changes}: the worst seat goes from {before:.1} to {after:.1} points from fair."
        ),
    };
    if !shortfalls.is_empty() {
        text += &format!(" That misses the target, since {}.", words::some(shortfalls, 3));
    } else if searched.iter().any(|pair| pair[1].verdict != Fairness::Fair) {
        text += " Its interval still reaches past the tolerance; more `--games` would settle it.";
    }
    let unfair = others.iter().map(|pair| &pair[1]).filter(|it| it.verdict == Fairness::Unfair);
    if unfair.clone().next().is_some() {
        text += &format!(
            " It is unfair, by up to {:.1} points, among {}, which the search did not use.",
            100.0 * worst(unfair.clone()),
            words::list(unfair.map(|it| words::style(&it.played.name().lineup)))
        );
    } else if !others.is_empty() && worst(others.iter().map(|pair| &pair[1])) <= design.tolerance {
        text += " It holds under the other styles too.";
    }
    text
}

fn in_words(changes: &Changes) -> String {
    let changes = changes.iter().filter_map(|(key, value)| Change::read(key, value, "").ok());
    words::list(changes.map(|change| format!("`{} = {}`", change.key, change.value.to_toml())))
}
