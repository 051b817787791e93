//! Trying candidate rules at one player count.

use capone_engine::{PlayerCount, Settings, Stage};
use capone_executor::Lineups;
use capone_reports::analysis::MOST_UNFINISHED;
use capone_reports::cell::Cell;

use super::design::RebalanceDesign;
use super::digest::CellDigest;
use super::length::YEARS_PER_TOLERANCE;
use super::levers::{self, Changes};
use crate::driver::Driver;
use crate::halt::Halt;

/// The share of the tolerance that the search aims for. The rest is room for the noise of the
/// trial, and for the interval on fresh deals.
pub(super) const AIM: f64 = 0.5;

/// The default fresh deals can confirm that a seat is fair if it is within this share of the tolerance.
pub(super) const CONFIRMABLE: f64 = 0.7;

/// A trial in stages looks at its results after these parts of its games.
const EARLY_STAGES: [u64; 4] = [16, 8, 4, 2];
/// Fewer games than this cost too little to be worth a look.
const SHORTEST_STAGE: u64 = 3000;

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
        let aim = if trial.changes.is_empty() { CONFIRMABLE } else { AIM };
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
        self.try_in_stages(candidates, &[games.max(1)], |_, _| false)
    }

    /// Like [`Self::try_all`], but in stages, after each of which the candidates whose worst seat is
    /// beyond `hopeless(noise)` stop. Their trials then have fewer games.
    pub(super) fn try_unless_hopeless(
        &mut self,
        candidates: impl IntoIterator<Item = Changes>,
        games: u64,
        hopeless: impl Fn(f64) -> f64,
    ) -> Result<Vec<Trial>, Halt> {
        let early = EARLY_STAGES.map(|part| games / part).into_iter();
        let early = early.filter(|&games| games >= SHORTEST_STAGE);
        let stages: Vec<u64> = early.chain([games.max(1)]).collect();
        self.try_in_stages(candidates, &stages, |bench, it| it.worst > hopeless(bench.noise(it)))
    }

    /// `stages` are the games that a candidate has played in all by the end of each.
    fn try_in_stages(
        &mut self,
        candidates: impl IntoIterator<Item = Changes>,
        stages: &[u64],
        stops: impl Fn(&Self, &Trial) -> bool,
    ) -> Result<Vec<Trial>, Halt> {
        let valid = self.valid(candidates);
        let mut trials: Vec<Option<Trial>> = vec![None; valid.len()];
        let mut digests: Vec<Vec<CellDigest>> = vec![Vec::new(); valid.len()];
        let (mut playing, mut played) = (Vec::from_iter(0..valid.len()), 0);
        for &games in stages {
            let round = self.round(playing.iter().map(|&at| &valid[at]), games - played)?;
            for (&at, more) in playing.iter().zip(round.chunks(self.design.searched.len())) {
                let share = (games - played) as f64 / games as f64;
                let pooled = digests[at].iter().zip(more).map(|(old, new)| old.pooled(new, share));
                digests[at] = if played == 0 { more.to_vec() } else { pooled.collect() };
                trials[at] = Some(self.trial(valid[at].clone(), games, &digests[at]));
            }
            playing.retain(|&at| trials[at].as_ref().is_some_and(|trial| !stops(self, trial)));
            played = games;
        }
        let trials: Vec<Trial> = trials.into_iter().flatten().collect();
        self.keep_best(&trials);
        Ok(trials)
    }

    /// The distinct candidates that are valid rules, each as its differences from the user's.
    fn valid(&self, candidates: impl IntoIterator<Item = Changes>) -> Vec<Changes> {
        let mut valid: Vec<Changes> = Vec::new();
        for candidate in candidates {
            let rules = self.driver.experiment.rules(self.players(), &candidate);
            let changes = rules.map(|rules| rules.settings().differences(&self.base));
            valid.extend(changes.ok().filter(|changes| !valid.contains(changes)));
        }
        valid
    }

    /// Plays one round, and returns a digest for each candidate and searched line-up.
    fn round<'c>(
        &mut self,
        candidates: impl Iterator<Item = &'c Changes>,
        games: u64,
    ) -> Result<Vec<CellDigest>, Halt> {
        let tables: Vec<Cell> =
            self.design.tables(&[self.players()], &self.design.searched).collect();
        let cells =
            candidates.flat_map(|it| tables.iter().map(|table| table.varied("search", it.clone())));
        let cells: Vec<Cell> = cells.collect();
        if cells.is_empty() {
            return Ok(Vec::new());
        }
        self.rounds += 1;
        let bots = &self.driver.experiment.bots;
        let lineups = Lineups { bots, cells: &cells, stage: Stage::Search(self.rounds) };
        self.driver.round(lineups, games, |cells| cells.iter().map(CellDigest::of).collect())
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
            let length = self.design.wanted_length().zip(it.years).map_or(
                0.0,
                |(wanted, (years, noise))| {
                    let (least, most) = wanted.in_years(it.turns_a_year);
                    // Aiming inside the range keeps the result there on fresh deals too.
                    let margin = (noise + 0.02).min((most - least) / 2.0);
                    (least + margin - years).max(years - most + margin).max(0.0)
                },
            );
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
