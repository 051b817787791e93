//! What the games under one edition have shown, as sums to which further rounds can be added.

use std::collections::BTreeMap;

use capone_engine::PlayerCount;
use capone_reports::analysis::edition::AverageGame;
use capone_reports::analysis::{CellResult, MOST_UNFINISHED, NoContest, fairness};
use capone_reports::cell::{Cell, CellName};
use capone_reports::measure::{Measure, metrics};
use capone_reports::stats::{ALPHA, Estimate, normal_quantile};
use serde::{Deserialize, Serialize};

use crate::study::rebalance::levers::Changes;

/// Sums over the games of one table. They are what a checkpoint keeps of a round.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Sums {
    games: u64,
    finished: u64,
    /// Each seat's wins beyond an even share. In the test of skill: the good player's.
    surplus: Vec<f64>,
    /// The variance of a seat's surplus, taken from the seat where it is largest.
    variance: f64,
    years: u64,
    turns: u64,
    tiebreaks: u64,
    /// The games of those rounds in which most of the table shared the wins.
    #[serde(default)]
    tied: u64,
}

impl Sums {
    pub(super) fn of(played: &CellResult<'_>) -> Self {
        let (finished, fair) = (played.finished() as f64, 1.0 / played.players().get() as f64);
        let winners: Vec<Measure> = match played.cell.auxiliary {
            true => vec![Measure::HERO],
            false => played.players().seats().map(Measure::SeatShare).collect(),
        };
        // The games of a mixed table share deals, and so vary more than independent ones would.
        let measured = winners.iter().filter_map(|&it| played.tally.of(it).variance());
        let measured = measured.fold(0.0, f64::max) * finished * finished;
        let sum = |metric| played.tally.of(Measure::Metric(metric)).x() as u64;
        Self {
            games: played.games(),
            finished: played.finished(),
            surplus: winners.iter().map(|&it| played.wins(it).0 - fair * finished).collect(),
            variance: measured.max(fair * (1.0 - fair) * finished),
            years: sum(&metrics::YEARS),
            turns: sum(&metrics::TURNS),
            tiebreaks: sum(&metrics::TIEBREAKS),
            tied: match played.no_contest() {
                Some(NoContest::SharedWins(_)) => played.games(),
                _ => 0,
            },
        }
    }

    fn add(&mut self, more: &Self) {
        self.surplus.resize(more.surplus.len(), 0.0);
        self.surplus.iter_mut().zip(&more.surplus).for_each(|(sum, more)| *sum += more);
        self.games += more.games;
        self.finished += more.finished;
        self.variance += more.variance;
        self.years += more.years;
        self.turns += more.turns;
        self.tiebreaks += more.tiebreaks;
        self.tied += more.tied;
    }

    fn per_game(&self, sum: f64) -> f64 {
        sum / self.finished.max(1) as f64
    }

    /// Each surplus as a share of the games, with an interval of so many standard errors.
    fn deviations(&self, errors: f64) -> impl Iterator<Item = Estimate> {
        let margin = errors * self.per_game(self.variance.sqrt());
        self.surplus.iter().map(move |&surplus| Estimate::around(self.per_game(surplus), margin))
    }

    /// The worst seat's distance from fair, shrunk by the share of the seats' spread that chance
    /// alone would give. Otherwise the table with the fewest games would always look the worst.
    fn worst_beyond_chance(&self) -> f64 {
        let squares: f64 = self.surplus.iter().map(|it| it * it).sum();
        let by_chance = self.variance * self.surplus.len() as f64;
        let worst = self.deviations(0.0).map(|it| it.value.abs()).fold(0.0, f64::max);
        // Half is left in, so that the tables at which chance explains it all still differ.
        worst * (1.0 - 0.5 * by_chance / squares.max(by_chance).max(f64::MIN_POSITIVE)).sqrt()
    }
}

/// The seat that is furthest from an even share, over all the tables of an edition.
pub(super) struct WorstSeat<'a> {
    pub(super) table: &'a CellName,
    /// How far it is from an even share. The interval holds whichever seat is truly the worst.
    pub(super) distance: Estimate,
}

/// An edition, with its games so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Evidence {
    /// The same at every player count. An empty map stands for the user's own rules.
    pub(super) changes: Changes,
    tables: Vec<(CellName, Sums)>,
    /// By the label of a good player, its games alone among beginners.
    #[serde(default)]
    skills: BTreeMap<String, Sums>,
}

impl Evidence {
    pub(super) fn new(changes: Changes) -> Self {
        Self { changes, tables: Vec::new(), skills: BTreeMap::new() }
    }

    /// The evidence of some cells of one variant.
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a CellResult<'a>>) -> Self {
        let mut evidence = Self::new(Changes::new());
        for played in cells {
            evidence.changes.clone_from(&played.cell.changes);
            evidence.add(played.cell, &Sums::of(played));
        }
        evidence
    }

    /// Who is measured in a cell: a table's line-up, or the good player in a test of skill.
    pub(super) fn judge_of(cell: &Cell) -> &str {
        if cell.auxiliary { &cell.sides[0] } else { &cell.name.lineup }
    }

    pub(super) fn add(&mut self, cell: &Cell, sums: &Sums) {
        if cell.auxiliary {
            self.skills.entry(Self::judge_of(cell).to_owned()).or_default().add(sums);
        } else if let Some((_, known)) = self.tables.iter_mut().find(|(it, _)| *it == cell.name) {
            known.add(sums);
        } else {
            self.tables.push((cell.name.clone(), sums.clone()));
        }
    }

    /// The same, with the games of only some [judges](Self::judge_of).
    pub(super) fn only(&self, keep: impl Fn(&str) -> bool) -> Self {
        let mut kept = self.clone();
        kept.tables.retain(|(name, _)| keep(&name.lineup));
        kept.skills.retain(|judge, _| keep(judge));
        kept
    }

    /// The player counts of its tables, each once.
    pub(super) fn player_counts(&self) -> impl Iterator<Item = PlayerCount> {
        let is_played = |players: &_| self.tables.iter().any(|(it, _)| it.players == *players);
        PlayerCount::ALL.into_iter().filter(is_played)
    }

    /// `None` until a game has ended.
    pub(super) fn worst_seat(&self) -> Option<WorstSeat<'_>> {
        let seats: usize = self.tables.iter().map(|(name, _)| name.players.get()).sum();
        // Bonferroni's correction, as in `fairness::judge`.
        let errors = normal_quantile(ALPHA / seats.max(1) as f64);
        let all = || {
            self.ended().flat_map(move |(name, sums)| {
                sums.deviations(errors).map(move |it| (name, it.abs()))
            })
        };
        let (table, _) = all().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        Some(WorstSeat { table, distance: fairness::largest(all().map(|it| it.1))? })
    }

    /// The standard error of a seat's share, at the table where it is largest.
    pub(super) fn standard_error(&self) -> f64 {
        self.ended().map(|(_, sums)| sums.per_game(sums.variance.sqrt())).fold(0.0, f64::max)
    }

    /// A steadier guide for a search than the worst seat: a power mean of every table's worst. It
    /// follows the worst tables, but also credits a change that so far mends only the others.
    pub(super) fn unfairness(&self) -> f64 {
        let square = |it: f64| it * it;
        let powers = self.tables.iter().map(|(_, sums)| square(square(sums.worst_beyond_chance())));
        (powers.sum::<f64>() / self.tables.len().max(1) as f64).sqrt().sqrt()
    }

    /// `None` until a game has ended.
    pub(super) fn average_game(&self) -> Option<AverageGame> {
        self.average_game_of(|_| true)
    }

    pub(super) fn average_game_with(&self, players: PlayerCount) -> Option<AverageGame> {
        self.average_game_of(|name| name.players == players)
    }

    fn average_game_of(&self, counts: impl Fn(&CellName) -> bool) -> Option<AverageGame> {
        let tables: Vec<&Sums> = self.ended().filter(|it| counts(&it.0)).map(|it| &it.1).collect();
        let mean = |sum: fn(&Sums) -> u64| {
            tables.iter().map(|it| it.per_game(sum(it) as f64)).sum::<f64>() / tables.len() as f64
        };
        (!tables.is_empty()).then(|| AverageGame {
            years: mean(|it| it.years),
            turns: mean(|it| it.turns),
            tiebreak_share: mean(|it| it.tiebreaks),
        })
    }

    /// The largest share of unfinished games at any table, if it is more than a verdict allows.
    pub(super) fn many_unfinished(&self) -> Option<f64> {
        let share = |it: &Sums| (it.games - it.finished) as f64 / it.games.max(1) as f64;
        self.tables
            .iter()
            .map(|it| share(&it.1))
            .reduce(f64::max)
            .filter(|&it| it > MOST_UNFINISHED)
    }

    /// Whether most of the table shares the wins, at some table.
    pub(super) fn is_tied(&self) -> bool {
        self.tables.iter().any(|(_, sums)| 2 * sums.tied > sums.games)
    }

    /// How much more than an even share the best player wins among beginners, with its 95% interval.
    pub(super) fn skill_gain(&self) -> Option<Estimate> {
        let tests = self.skills.values().filter(|sums| sums.finished > 0);
        let gains = tests.filter_map(|sums| sums.deviations(normal_quantile(ALPHA)).next());
        gains.max_by(|a, b| a.value.total_cmp(&b.value))
    }

    fn ended(&self) -> impl Iterator<Item = &(CellName, Sums)> {
        self.tables.iter().filter(|(_, sums)| sums.finished > 0)
    }
}
