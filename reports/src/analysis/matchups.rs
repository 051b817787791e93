//! Each bot alone against a table of each other: the order that this shows, and the cycles that a
//! single rating hides.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use capone_engine::PlayerCount;

use super::{Played, interval};
use crate::measure::{Measure, Unit};
use crate::report::Report;
use crate::stats::{ALPHA, Difference, holm};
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
    for (players, victims) in victims(cells) {
        for cycle in cycles(&victims) {
            report.findings.push(format!(
                "With {players} players there is a cycle, which no rating can show: {} beats {}.",
                cycle.join(" beats "),
                cycle[0]
            ));
        }
    }
}

/// Whom each bot beats.
type Victims<'a> = BTreeMap<&'a str, Vec<&'a str>>;

/// By player count. A bot beats another if alone among them it wins more than they do alone among
/// it, by more than noise after Holm's correction over all pairs.
fn victims<'a>(cells: &[Played<'a>]) -> BTreeMap<PlayerCount, Victims<'a>> {
    let key =
        |it: &Played<'a>| (it.players(), it.cell.sides[0].as_str(), it.cell.sides[1].as_str());
    let tallies: BTreeMap<_, _> = cells.iter().map(|it| (key(it), it.tally)).collect();
    let mut victims: BTreeMap<PlayerCount, Victims<'a>> = BTreeMap::new();
    let (mut wins, mut p_values) = (Vec::new(), Vec::new());
    for (&(players, hero, field), tally) in &tallies {
        victims.entry(players).or_default().entry(hero).or_default();
        let gap =
            tallies.get(&(players, field, hero)).filter(|_| hero < field).and_then(|reverse| {
                Difference::unpaired(
                    &tally.of(Measure::HERO),
                    &reverse.of(Measure::HERO),
                    tally.deals,
                )
            });
        if let Some(gap) = gap {
            wins.push(if gap.value > 0.0 {
                (players, hero, field)
            } else {
                (players, field, hero)
            });
            p_values.push(gap.p_value());
        }
    }
    for ((players, winner, loser), p_value) in wins.into_iter().zip(holm(&p_values)) {
        if p_value < ALPHA {
            victims.entry(players).or_default().entry(winner).or_default().push(loser);
        }
    }
    victims
}

/// A sentence for each order that the matchups show, with the player counts that share it.
pub fn rankings(cells: &[Played<'_>]) -> Vec<String> {
    let sentence =
        |(players, victims)| Some((players, format!("the matchups rank {}.", order(&victims)?)));
    words::by_players(victims(cells).into_iter().filter_map(sentence))
}

/// `a > b and c > d`, where each bot beats all beyond the next `>`; none without any such cut.
fn order(victims: &Victims<'_>) -> Option<String> {
    let mut bots: Vec<&str> = victims.keys().copied().collect();
    bots.sort_by_key(|bot| Reverse(victims[bot].len()));
    let (mut tiers, mut start) = (Vec::new(), 0);
    for cut in 1..=bots.len() {
        let (above, below) = (&bots[start..cut], &bots[cut..]);
        if above.iter().all(|bot| below.iter().all(|other| victims[bot].contains(other))) {
            tiers.push(words::list(BTreeSet::from_iter(above)));
            start = cut;
        }
    }
    (tiers.len() > 1).then(|| tiers.join(" > "))
}

/// A shortest cycle through each bot that is in one and in none named before.
fn cycles<'a>(victims: &Victims<'a>) -> Vec<Vec<&'a str>> {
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
