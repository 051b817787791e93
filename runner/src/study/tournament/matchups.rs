//! Matchups: each bot plays alone against a table filled with each other bot. They give a ranking,
//! and reveal cycles (A beats B beats C beats A) that a single rating hides.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use capone_engine::PlayerCount;
use capone_reports::analysis::CellResult;
use capone_reports::measure::Measure;
use capone_reports::stats::{ALPHA, Difference, holm};

/// Who beats whom at one player count. A beats B if A alone among Bs wins significantly more often
/// than B alone among As, with Holm's correction over all pairs and player counts.
pub(super) struct Matchups {
    pub(super) players: PlayerCount,
    /// For each bot, the bots that it beats.
    victims: BTreeMap<String, Vec<String>>,
}

impl Matchups {
    /// From cells in which side 0 is alone.
    pub(super) fn all<'a>(cells: &[CellResult<'a>]) -> Vec<Self> {
        let key = |it: &CellResult<'a>| {
            (it.players(), it.cell.sides[0].as_str(), it.cell.sides[1].as_str())
        };
        let tallies: BTreeMap<_, _> = cells.iter().map(|it| (key(it), it.tally)).collect();
        let mut victims: BTreeMap<PlayerCount, BTreeMap<String, Vec<String>>> = BTreeMap::new();
        let (mut wins, mut p_values) = (Vec::new(), Vec::new());
        for (&(players, hero, field), tally) in &tallies {
            victims.entry(players).or_default().entry(hero.to_owned()).or_default();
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
                let beaten = victims.entry(players).or_default().entry(winner.to_owned());
                beaten.or_default().push(loser.to_owned());
            }
        }
        victims.into_iter().map(|(players, victims)| Self { players, victims }).collect()
    }

    /// Each winner with a bot that it beats.
    pub(super) fn wins(&self) -> impl Iterator<Item = (&str, &str)> {
        self.victims
            .iter()
            .flat_map(|(winner, all)| all.iter().map(move |loser| (&**winner, &**loser)))
    }

    /// The bots in tiers, each of whose members beats every bot of the later tiers.
    pub(super) fn tiers(&self) -> Vec<BTreeSet<&str>> {
        let mut bots: Vec<&String> = self.victims.keys().collect();
        bots.sort_by_key(|&bot| Reverse(self.victims[bot].len()));
        let (mut tiers, mut start) = (Vec::new(), 0);
        for cut in 1..=bots.len() {
            let (above, below) = (&bots[start..cut], &bots[cut..]);
            if above.iter().all(|&bot| below.iter().all(|other| self.victims[bot].contains(other)))
            {
                tiers.push(above.iter().map(|bot| bot.as_str()).collect());
                start = cut;
            }
        }
        tiers
    }

    /// For each bot that lies on a cycle not yet found, the shortest one, by breadth-first search.
    pub(super) fn cycles(&self) -> Vec<Vec<&str>> {
        let mut cycles: Vec<Vec<&str>> = Vec::new();
        for start in self.victims.keys().map(String::as_str) {
            let (mut paths, mut seen) = (VecDeque::from([vec![start]]), vec![start]);
            while let Some(path) =
                paths.pop_front().filter(|_| !cycles.iter().any(|cycle| cycle.contains(&start)))
            {
                for next in self.victims[path[path.len() - 1]].iter().map(String::as_str) {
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
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use capone_engine::Stream;
    use capone_reports::cell::Cell;
    use capone_reports::measure::{Score, WIN};
    use capone_reports::planted::results;
    use capone_reports::tally::Tally;

    use super::*;

    /// The matchups of three bots of which each wins `rates[hero][field]` alone.
    fn matchups_of(rates: [[f64; 3]; 3], deals: u64, seed: u64) -> (Vec<Cell>, Vec<Tally>) {
        let (labels, stream) = (["rock", "paper", "scissors"], &mut Stream::new(seed));
        let names: Arc<[String]> = [Measure::SideWins(0).to_string()].into();
        let pairs = (0..9).map(|pair| (pair / 3, pair % 3)).filter(|(hero, field)| hero != field);
        pairs
            .map(|(hero, field)| {
                let mut tally = Tally::default();
                for _ in 0..deals {
                    let wins = (0..4).filter(|_| stream.unit() < rates[hero][field]).count() as i64;
                    tally.add(&names, &[Score { x: wins * WIN, y: 4 * WIN }], &[]);
                }
                (Cell::alone(PlayerCount::FOUR, labels[hero], labels[field]), tally)
            })
            .unzip()
    }

    fn judged(rates: [[f64; 3]; 3], deals: u64, seed: u64) -> Matchups {
        let (cells, tallies) = matchups_of(rates, deals, seed);
        Matchups::all(&results(&cells, &tallies)).remove(0)
    }

    const CYCLE: [[f64; 3]; 3] = [[0.0, 0.15, 0.35], [0.35, 0.0, 0.15], [0.15, 0.35, 0.0]];
    const LADDER: [[f64; 3]; 3] = [[0.0, 0.35, 0.45], [0.15, 0.0, 0.35], [0.1, 0.15, 0.0]];

    #[test]
    fn a_cycle_is_named_only_if_each_link_is_beyond_noise() {
        assert_eq!(judged(CYCLE, 1000, 1).cycles(), [["paper", "rock", "scissors"]]);
        let weak_link = [[0.0, 0.15, 0.255], [0.35, 0.0, 0.15], [0.245, 0.35, 0.0]];
        assert_eq!([weak_link, LADDER].map(|rates| judged(rates, 1000, 1).cycles().len()), [0, 0]);
    }

    #[test]
    fn the_matchups_rank_as_far_as_they_can() {
        let tiers = |rates| format!("{:?}", judged(rates, 200, 1).tiers()).replace('"', "");
        assert_eq!(tiers(LADDER), "[{rock}, {paper}, {scissors}]");
        let twins = [[0.0, 0.25, 0.1], [0.25, 0.0, 0.1], [0.45, 0.45, 0.0]];
        assert_eq!(tiers(twins), "[{scissors}, {paper, rock}]");
        assert_eq!(tiers(CYCLE), "[{paper, rock, scissors}]");
    }

    #[test]
    fn equal_bots_are_ranked_apart_in_at_most_five_percent_of_runs() {
        let twins = [[0.0, 0.25, 0.05], [0.25, 0.0, 0.05], [0.7, 0.7, 0.0]];
        let alarms = (0..1000).filter(|&seed| judged(twins, 50, seed).tiers().len() == 3).count();
        assert!((1..=50).contains(&alarms), "{alarms} in 1000");
    }
}
