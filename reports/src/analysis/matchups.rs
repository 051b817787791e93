//! Each bot alone against a table of each other, and the cycles that a single rating hides.

use std::collections::{BTreeMap, VecDeque};

use super::{Played, interval};
use crate::measure::{Measure, Unit};
use crate::report::Report;
use crate::stats::ALPHA;
use crate::table::Table;
use crate::words;

/// Adds `matchups` from cells in which side 0 is alone, and names any cycle.
pub fn add(report: &mut Report, cells: &[Played<'_>]) {
    let mut table = Table::new(
        "matchups",
        "How often the hero wins alone against a table of the field. Each interval is a 95% one on its own.",
        "hero,field,games,win_rate,ci_low,ci_high",
    );
    for played in cells {
        let [hero, field] = [0, 1].map(|side| played.cell.sides[side].as_str().into());
        let rate = interval(played.estimate(Measure::HERO, ALPHA), Unit::Rate);
        table.push(played.name(), [hero, field, played.games().into()].into_iter().chain(rate));
    }
    report.tables.push(table);
    let alpha = ALPHA / cells.len().max(1) as f64;
    for (players, cells) in words::groups(cells, |played| played.players()) {
        for cycle in cycles(&victims(&cells, alpha)) {
            report.findings.push(format!(
                "With {players} players there is a cycle, which no rating can show: {} beats {}.",
                cycle.join(" beats "),
                cycle[0]
            ));
        }
    }
}

/// Whom each bot beats: alone among them it wins more than they do alone among it, beyond noise.
fn victims<'a>(cells: &[&Played<'a>], alpha: f64) -> BTreeMap<&'a str, Vec<&'a str>> {
    let pair = |played: &Played<'a>| (played.cell.sides[0].as_str(), played.cell.sides[1].as_str());
    let rates: BTreeMap<_, _> = cells
        .iter()
        .filter_map(|it| Some((pair(it), it.estimate(Measure::HERO, alpha)?)))
        .collect();
    let mut victims: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (&(hero, field), rate) in &rates {
        if rates.get(&(field, hero)).is_some_and(|reverse| rate.low > reverse.high) {
            victims.entry(hero).or_default().push(field);
        }
    }
    victims
}

/// A shortest cycle through each bot that is in one and in none named before.
fn cycles<'a>(victims: &BTreeMap<&'a str, Vec<&'a str>>) -> Vec<Vec<&'a str>> {
    let mut cycles: Vec<Vec<&str>> = Vec::new();
    for &start in victims.keys() {
        let (mut paths, mut seen) = (VecDeque::from([vec![start]]), vec![start]);
        while let Some(path) =
            paths.pop_front().filter(|_| !cycles.iter().any(|cycle| cycle.contains(&start)))
        {
            for &next in victims.get(path[path.len() - 1]).into_iter().flatten() {
                if next == start {
                    cycles.push(path.clone());
                } else if !seen.contains(&next) {
                    seen.push(next);
                    paths.push_back([&path[..], &[next]].concat());
                }
            }
        }
    }
    cycles
}
