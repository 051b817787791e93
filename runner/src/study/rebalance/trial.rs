//! Trying candidate rules at one player count.

use capone_engine::{PlayerCount, Rules, Settings, Stage};
use capone_reports::analysis::CellResult;
use capone_reports::analysis::MOST_UNFINISHED;
use capone_reports::cell::Cell;
use capone_reports::measure::{Measure, metrics};
use capone_reports::stats::ALPHA;
use serde::{Deserialize, Serialize};

use super::design::RebalanceDesign;
use super::levers::{self, Changes};
use crate::driver::Driver;
use crate::executor::{Halt, Lineups};

/// The share of the tolerance that the search aims for. The rest is room for the noise of the
/// trial, and for the interval on fresh deals.
const AIM: f64 = 0.5;

/// Missing the wanted length by this many years counts as much as missing fairness by the tolerance.
const YEARS_PER_TOLERANCE: f64 = 0.25;

/// A candidate, and what some games under it showed.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub(super) changes: Changes,
    pub(super) size: f64,
    /// The games of each bot.
    pub(super) games: u64,
    /// Each seat's advantage over the fair share. With several bots, it is midway between the
    /// largest and the smallest.
    pub(super) advantage: Vec<f64>,
    /// The largest deviation of any seat under any bot.
    pub(super) worst: f64,
    /// How far the games miss the wanted length, in years, plus a penalty for unfinished games.
    /// Zero is on target.
    pub(super) miss: f64,
    pub(super) many_unfinished: bool,
}

/// What a checkpoint keeps of one cell of a round.
#[derive(Serialize, Deserialize)]
struct CellDigest {
    shares: Vec<Option<f64>>,
    /// The mean length, and half its interval.
    years: Option<(f64, f64)>,
    unfinished: f64,
}

/// Plays the rounds of the search at one player count.
pub(super) struct Bench<'a, 'd> {
    pub(super) driver: &'a mut Driver<'d>,
    pub(super) design: &'a RebalanceDesign,
    pub(super) base: Settings,
    pub(super) rounds: u32,
    /// The results at the player counts that are already searched.
    pub(super) settled: &'a [(PlayerCount, Changes)],
    /// The best trial so far. It has no part in the search, and serves only a run that is stopped.
    pub(super) best: Option<Trial>,
}

impl Bench<'_, '_> {
    pub(super) fn players(&self) -> PlayerCount {
        self.base.players()
    }

    /// Two standard errors of a seat's share.
    pub(super) fn noise(&self, trial: &Trial) -> f64 {
        let fair = 1.0 / self.players().get() as f64;
        2.0 * (fair * (1.0 - fair) / trial.games as f64).sqrt()
    }

    /// Whether a full trial has every seat well inside the tolerance.
    pub(super) fn is_fair(&self, trial: &Trial) -> bool {
        // Rules that are within the tolerance as they stand need no change to get further inside it.
        let aim = if trial.changes.is_empty() { 0.7 } else { AIM };
        trial.games >= self.design.search_games && trial.worst <= aim * self.design.tolerance
    }

    /// Ranks candidates to go on from: the length first, then fairness and size alike.
    pub(super) fn cost(&self, trial: &Trial) -> f64 {
        trial.miss * 1000.0 + trial.worst / self.design.tolerance + trial.size
    }

    /// Plays these candidates on the same fresh deals, skipping repeats and those that are no valid
    /// rules.
    pub(super) fn try_all(
        &mut self,
        candidates: impl IntoIterator<Item = Changes>,
        games: u64,
    ) -> Result<Vec<Trial>, Halt> {
        let (experiment, players, games) = (self.driver.experiment, self.players(), games.max(1));
        let mut valid: Vec<Changes> = Vec::new();
        for candidate in candidates {
            let rules = Rules::new(experiment.settings(players, &candidate)?);
            let changes = rules.map(|rules| rules.settings().differences(&self.base));
            valid.extend(changes.ok().filter(|changes| !valid.contains(changes)));
        }
        let tables = self.design.searched.iter().map(|label| Cell::lineup(players, &[label]));
        let cells = valid
            .iter()
            .flat_map(|it| tables.clone().map(|table| table.varied("search", it.clone())));
        let cells: Vec<Cell> = cells.collect();
        if cells.is_empty() {
            return Ok(Vec::new());
        }
        self.rounds += 1;
        let lineups =
            Lineups { bots: &experiment.bots, cells: &cells, stage: Stage::Search(self.rounds) };
        let digests: Vec<CellDigest> =
            self.driver.round(lineups, games, |cells| cells.iter().map(digest).collect())?;
        let by_candidate = valid.into_iter().zip(digests.chunks(self.design.searched.len()));
        let trials = by_candidate.map(|(changes, digests)| self.trial(changes, games, digests));
        let trials: Vec<Trial> = trials.collect();
        self.keep_best(&trials);
        Ok(trials)
    }

    fn keep_best(&mut self, trials: &[Trial]) {
        // The noise counts against a trial, so that a short, lucky one does not beat a long one.
        let shortfall = |it: &Trial| self.shortfall(it, self.noise(it));
        let all = self.best.iter().chain(trials);
        self.best = all.min_by(|a, b| shortfall(a).total_cmp(&shortfall(b))).cloned();
        let here = self.best.as_ref().map(|best| (self.players(), best.changes.clone()));
        self.driver.keep_best(Vec::from_iter(self.settled.iter().cloned().chain(here)));
    }

    /// How far a trial is from the targets, with a small price on the size of its change.
    pub(super) fn shortfall(&self, trial: &Trial, noise: f64) -> f64 {
        (trial.worst + noise) / self.design.tolerance
            + trial.miss / YEARS_PER_TOLERANCE
            + trial.size / 20.0
    }

    fn trial(&self, changes: Changes, games: u64, digests: &[CellDigest]) -> Trial {
        let fair = 1.0 / self.players().get() as f64;
        let extremes = |seat: usize| {
            let deviations =
                digests.iter().map(|it| it.shares[seat].map_or(0.0, |share| share - fair));
            deviations.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)))
        };
        let seats: Vec<(f64, f64)> = (0..self.players().get()).map(extremes).collect();
        let miss = |it: &CellDigest| {
            let length =
                self.design.years.zip(it.years).map_or(0.0, |((least, most), (years, noise))| {
                    // Aiming inside the range keeps the result there on fresh deals too.
                    let margin = (noise + 0.02).min((most - least) / 2.0);
                    (least + margin - years).max(years - most + margin).max(0.0)
                });
            length + 100.0 * (it.unfinished - MOST_UNFINISHED).max(0.0)
        };
        Trial {
            size: levers::size(&changes, &self.base),
            changes,
            games,
            many_unfinished: digests.iter().any(|it| it.unfinished > MOST_UNFINISHED),
            advantage: seats.iter().map(|(low, high)| (low + high) / 2.0).collect(),
            worst: seats.iter().map(|(low, high)| high.max(-low)).fold(0.0, f64::max),
            miss: digests.iter().map(miss).fold(0.0, f64::max),
        }
    }
}

fn digest(played: &CellResult<'_>) -> CellDigest {
    CellDigest {
        shares: played
            .players()
            .seats()
            .map(|seat| played.value(Measure::SeatShare(seat)))
            .collect(),
        years: played
            .estimate(Measure::Metric(&metrics::YEARS), ALPHA)
            .map(|it| (it.value, it.margin())),
        unfinished: played.value(Measure::Metric(&metrics::UNFINISHED)).unwrap_or_default(),
    }
}
