//! The search for an edition: a best-first search whose candidates race each other.
//!
//! Each round takes the best editions so far, and tries everything that is one change away from
//! them. Those candidates play short heats on the same deals, and after each heat most drop out. The
//! first heats are at the quick tables. The last are at the slow ones, such as `learned`, so those
//! have a say in where the next round starts. At the end the best meet in a final on new deals.

use capone_engine::{PlayerCount, Rules, Stage};
use capone_executor::Lineups;
use capone_reports::cell::Cell;
use serde_json::Value as Json;

use super::evidence::{Evidence, Sums};
use super::guards;
use super::shortlist::{self, PRICE_OF_A_CHANGE, Shortlist};
use crate::driver::Driver;
use crate::halt::Halt;
use crate::study::rebalance::design::{Printable, RebalanceDesign};
use crate::study::rebalance::length::YEARS_PER_TOLERANCE;
use crate::study::rebalance::levers::Changes;

/// The editions from which a round starts.
const STARTS: usize = 4;
/// The candidates of a round that reach its last heat.
const SURVIVORS: usize = 6;
const FINALISTS: usize = 7;

/// For each heat at the quick tables: the most candidates that it is meant for, and the part of
/// `--search-games` that each of them plays. A larger field shares the same number of games.
const HEATS: [(usize, u64); 3] = [(160, 32), (48, 10), (14, 4)];
/// The same for the heats at the slow tables, which follow.
const SLOW_HEATS: [(usize, u64); 2] = [(14, 16), (SURVIVORS, 6)];
/// The part of `--search-games` that a slow table plays in the final.
const SLOW_FINAL: u64 = 2;

/// While an edition has room for another change, a missed length counts only this much. The way to
/// a fair edition can lead through a short game, which a higher goal then lengthens again.
const LENGTH_PENALTY_WEIGHT: f64 = 0.125;

/// Roughly what a search costs for each of its `--search-games`, if one game at all the quick and
/// at all the slow tables costs this much.
pub(super) fn nanos_per_search_game(quick: u64, slow: u64) -> u64 {
    const FULL_ROUNDS: u64 = 4;
    let cost = |heats: &[(usize, u64)], nanos: u64| -> u64 {
        heats.iter().map(|&(field, part)| field as u64 * nanos / part).sum()
    };
    let round = cost(&HEATS, quick) + cost(&SLOW_HEATS, slow);
    FULL_ROUNDS * round + (FINALISTS as u64 + 1) * (quick + slow / SLOW_FINAL)
}

/// Searches, stores the shortlist with the run, and returns the changes of its best edition.
pub(in crate::study::rebalance) fn search(
    design: &RebalanceDesign,
    options: &Printable,
    driver: &mut Driver<'_>,
) -> Result<Changes, Halt> {
    let counts = driver.experiment.player_counts();
    // One player count is enough to see whether skill still matters.
    let skill = options.skill_cells(counts[counts.len() / 2]);
    let tables = design.tables(&counts, &design.searched).chain(skill);
    let (slow, quick) = tables.partition(|cell| options.is_slow(Evidence::judge_of(cell)));
    let own = Evidence::new(Changes::new());
    let mut race = Race { driver, design, options, quick, slow, own, stages: 0 };

    let contenders = race.rounds()?;
    let shortlist = race.play_final(&contenders)?;
    driver.keep_search_findings(&shortlist);
    Ok(shortlist.editions[0].changes.clone())
}

struct Race<'a, 'd> {
    driver: &'a mut Driver<'d>,
    design: &'a RebalanceDesign,
    options: &'a Printable,
    quick: Vec<Cell>,
    slow: Vec<Cell>,
    /// The user's rules, against which the guards measure.
    own: Evidence,
    /// How many sets of deals have been played.
    stages: u32,
}

impl Race<'_, '_> {
    /// Returns the survivors of all rounds and the user's own rules, the best first.
    fn rounds(&mut self) -> Result<Vec<Evidence>, Halt> {
        self.driver.meter.name_stage("measuring your rules");
        let mut contenders = self.heats(vec![Changes::new()])?;
        self.own = contenders[0].clone();
        let (mut tried, mut started_from) = (vec![Changes::new()], Vec::new());
        // One round for each change, and one more to adjust them.
        let rounds = self.options.max_changes + 1;
        for round in 1..=rounds {
            self.keep_best(&contenders[0]);
            if self.needs_no_more(&contenders[0]) {
                break;
            }
            let open =
                contenders.iter().map(|it| &it.changes).filter(|it| !started_from.contains(*it));
            let starts: Vec<Changes> = open.take(STARTS).cloned().collect();
            let known = tried.len();
            for candidate in starts.iter().flat_map(|start| self.neighbours(start)) {
                if !tried.contains(&candidate) && self.is_playable(&candidate) {
                    tried.push(candidate);
                }
            }
            started_from.extend(starts);
            self.driver.meter.name_stage(format!("searching, round {round} of {rounds}"));
            contenders.extend(self.heats(tried[known..].to_vec())?);
            self.sort(&mut contenders, &self.own, LENGTH_PENALTY_WEIGHT);
        }
        self.sort(&mut contenders, &self.own, 1.0);
        self.keep_best(&contenders[0]);
        Ok(contenders)
    }

    /// Races some candidates, and returns the survivors.
    fn heats(&mut self, candidates: Vec<Changes>) -> Result<Vec<Evidence>, Halt> {
        let full = self.design.search_games;
        let mut field: Vec<Evidence> = candidates.into_iter().map(Evidence::new).collect();
        // For each heat: how many play it, and how many games.
        let mut entrants = field.len();
        let schedule = HEATS.map(|(most, part)| {
            let is_first = most == HEATS[0].0;
            entrants = if is_first { entrants } else { (entrants / 3).clamp(SURVIVORS, most) };
            (entrants, full / part * most as u64 / entrants.max(most) as u64)
        });
        let games = |tables: &[Cell], (entrants, games): (usize, u64)| {
            (tables.len() * entrants.min(field.len())) as u64 * games
        };
        let quick_games: u64 = schedule.iter().map(|&heat| games(&self.quick, heat)).sum();
        let slow_schedule = SLOW_HEATS.map(|(most, part)| (most.min(entrants), full / part));
        let slow_games: u64 = slow_schedule.iter().map(|&heat| games(&self.slow, heat)).sum();
        self.driver.meter.expect(quick_games + slow_games);

        let own = self.own.only(|judge| !self.options.is_slow(judge));
        for (entrants, games) in schedule {
            field.truncate(entrants);
            self.play(&mut field, &self.quick.clone(), games)?;
            self.sort(&mut field, &own, LENGTH_PENALTY_WEIGHT);
        }
        for (entrants, games) in slow_schedule {
            field.truncate(entrants);
            self.play(&mut field, &self.slow.clone(), games)?;
            self.sort(&mut field, &self.own, LENGTH_PENALTY_WEIGHT);
        }
        Ok(field)
    }

    /// The best of many noisy trials is partly luck, so the best contenders start again from nothing.
    fn play_final(&mut self, contenders: &[Evidence]) -> Result<Shortlist, Halt> {
        let wanted = self.design.wanted_length();
        let is_sound = |it: &&Evidence| guards::breaches(it, &self.own, wanted).is_empty();
        let editions = contenders.iter().filter(|it| !it.changes.is_empty()).filter(is_sound);
        let editions: Vec<&Changes> = editions.map(|it| &it.changes).collect();
        let (best, rest) = editions.split_at(editions.len().min(FINALISTS - 1));
        // The last place goes to a smaller edition, which shows whether the last change is needed.
        let smaller = rest.iter().find(|it| it.len() < best[0].len()).or(rest.first());
        let finalists = [&self.own.changes].into_iter().chain(best.iter().chain(smaller).copied());
        let mut field: Vec<Evidence> = finalists.cloned().map(Evidence::new).collect();

        let full = self.design.search_games;
        let games_each =
            self.quick.len() as u64 * full + self.slow.len() as u64 * full / SLOW_FINAL;
        self.driver.meter.name_stage("comparing the best editions");
        self.driver.meter.expect(field.len() as u64 * games_each);
        self.play(&mut field, &self.quick.clone(), full)?;
        self.play(&mut field, &self.slow.clone(), full / SLOW_FINAL)?;
        let own = field.remove(0);
        Ok(shortlist::rank(own, field, self.design))
    }

    /// Adds so many games at each of `tables` to the evidence of each edition, all on the same deals.
    fn play(&mut self, field: &mut [Evidence], tables: &[Cell], games: u64) -> Result<(), Halt> {
        let under = |it: &Evidence| {
            Vec::from_iter(tables.iter().map(|table| table.varied("search", it.changes.clone())))
        };
        let cells: Vec<Cell> = field.iter().flat_map(under).collect();
        if cells.is_empty() {
            return Ok(());
        }
        self.stages += 1;
        let bots = &self.driver.experiment.bots;
        let lineups = Lineups { bots, cells: &cells, stage: Stage::Search(self.stages) };
        let sums: Vec<Sums> = self
            .driver
            .round(lineups, games.max(1), |cells| cells.iter().map(Sums::of).collect())?;
        for (evidence, sums) in field.iter_mut().zip(sums.chunks(tables.len())) {
            tables.iter().zip(sums).for_each(|(table, sums)| evidence.add(table, sums));
        }
        Ok(())
    }

    /// Puts the most promising editions first. A flaw costs, but does not yet exclude, since a
    /// further change may mend it. `length_weight` weighs the missed length of an edition that has room
    /// for such a change.
    fn sort(&self, field: &mut Vec<Evidence>, own: &Evidence, length_weight: f64) {
        let (wanted, tolerance) = (self.design.wanted_length(), self.design.tolerance);
        let cost = |it: &Evidence| {
            let flaws: f64 = guards::breaches(it, own, wanted).iter().map(|flaw| flaw.size).sum();
            // Few games measure a length well, so it must not drown in the noise of the seats.
            let missed = shortlist::years_missed(it, wanted) * tolerance.max(it.standard_error());
            let missed = missed
                * if it.changes.len() < self.options.max_changes { length_weight } else { 1.0 };
            it.unfairness()
                + (flaws * tolerance + missed) / YEARS_PER_TOLERANCE
                + PRICE_OF_A_CHANGE * it.changes.len() as f64
        };
        let mut costed: Vec<(f64, Evidence)> = field.drain(..).map(|it| (cost(&it), it)).collect();
        costed.sort_by(|a, b| a.0.total_cmp(&b.0));
        field.extend(costed.into_iter().map(|(_, it)| it));
    }

    /// Whether an edition surely meets every target, so that no further change can be worth it.
    fn needs_no_more(&self, edition: &Evidence) -> bool {
        let wanted = self.design.wanted_length();
        edition.worst_seat().is_some_and(|worst| worst.distance.high <= self.design.tolerance)
            && guards::breaches(edition, &self.own, wanted).is_empty()
            && guards::missed_lengths(edition, wanted).is_empty()
    }

    /// The editions that have one change more than `start`, one less, or another value for one.
    fn neighbours(&self, start: &Changes) -> Vec<Changes> {
        let mut neighbours = Vec::new();
        for lever in &self.design.levers {
            let mut without = start.clone();
            let was_changed = without.shift_remove(&lever.key).is_some();
            if without.len() < self.options.max_changes {
                let values = lever.values.iter().filter(|it| self.is_change(&lever.key, it));
                neighbours.extend(values.map(|value| {
                    without
                        .clone()
                        .into_iter()
                        .chain([(lever.key.clone(), value.clone())])
                        .collect()
                }));
            }
            neighbours.extend(was_changed.then_some(without));
        }
        neighbours
    }

    /// Whether a value differs from the user's at some player count that is played.
    fn is_change(&self, key: &str, value: &Json) -> bool {
        let experiment = self.driver.experiment;
        let change = Changes::from_iter([(key.to_owned(), value.clone())]);
        let settings = |players, changes| experiment.settings(players, changes).ok();
        let unchanged = Changes::new();
        let mut counts = experiment.player_counts().into_iter();
        counts.any(|players| settings(players, &change) != settings(players, &unchanged))
    }

    /// Whether an edition makes valid rules wherever the user's own do. It is printed for every
    /// player count, also for those that this run leaves out.
    fn is_playable(&self, changes: &Changes) -> bool {
        let is_valid = |players, changes: &Changes| {
            self.design.settings(players, changes).is_some_and(|it| Rules::new(it).is_ok())
        };
        let mut counts = PlayerCount::ALL.into_iter();
        counts.all(|players| is_valid(players, changes) || !is_valid(players, &Changes::new()))
    }

    fn keep_best(&mut self, best: &Evidence) {
        self.driver.keep_best(PlayerCount::ALL.map(|players| (players, &best.changes)));
    }
}
