//! Matchups: each bot plays alone against a table filled with each other bot. They give a ranking,
//! and reveal cycles (A beats B beats C beats A) that a single rating hides.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use capone_engine::PlayerCount;

use super::result::{CellResult, interval};
use crate::column::tables;
use crate::measure::{Measure, Unit};
use crate::report::Report;
use crate::stats::{ALPHA, Difference, holm};
use crate::table::ResultTable;
use crate::words;

/// Adds `matchups` from cells in which side 0 is alone, and names any cycle.
pub fn add(report: &mut Report, cells: &[CellResult<'_>]) {
    let mut table = ResultTable::new(
        tables::MATCHUPS,
        "How often the bot `hero` wins alone against a table filled with the bot `field`. Each rate \
         is 95% sure to lie between `ci_low` and `ci_high`.",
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

/// For each bot, the bots that it beats.
type Victims<'a> = BTreeMap<&'a str, Vec<&'a str>>;

/// Who beats whom, by player count. A beats B if A alone among Bs wins significantly more often
/// than B alone among As, with Holm's correction over all pairs.
fn victims<'a>(cells: &[CellResult<'a>]) -> BTreeMap<PlayerCount, Victims<'a>> {
    let key =
        |it: &CellResult<'a>| (it.players(), it.cell.sides[0].as_str(), it.cell.sides[1].as_str());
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

/// One sentence for each ranking that the matchups give, naming the player counts that share it.
pub fn rankings(cells: &[CellResult<'_>]) -> Vec<String> {
    let sentence =
        |(players, victims)| Some((players, format!("the matchups rank {}.", order(&victims)?)));
    words::by_players(victims(cells).into_iter().filter_map(sentence))
}

/// The ranking as `a > b and c > d`: every bot beats every bot to the right of the next `>`. `None`
/// if the bots cannot be split into such tiers.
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

/// For each bot that lies on a cycle not yet found, the shortest one, by breadth-first search.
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
