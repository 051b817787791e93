//! `capone rebalance`: the smallest rule change that makes each player count fair or, with
//! `--printable`, one edition for them all.

mod auditions;
mod design;
mod digest;
mod early_stop;
mod findings;
mod first_search;
mod length;
mod levers;
mod printable;
mod request;
mod rules_file;
mod screen;
mod search;
mod steer;
mod trial;

use capone_engine::{PlayerCount, Settings};
use capone_reports::analysis::{CellResult, audition, fairness, games, main_cells, minutes};
use capone_reports::cell::Cell;
use capone_reports::report::{NextStep, Report};
use serde::Deserialize;

pub(super) use self::request::Rebalance;
use super::{Design, adaptation, next_step};
use crate::driver::Driver;
use crate::error::Result;
use crate::executor::Halt;
use crate::experiment::Experiment;
use crate::printed;
use crate::shell::{command_line, path_word};
use crate::store::{Run, SearchResult};
use design::RebalanceDesign;
use levers::Changes;
use trial::Bench;

const VARIANT: &str = "rebalanced";
const RULES_FILE: &str = "rules.toml";

impl Design for RebalanceDesign {
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        let (experiment, judges) = (driver.experiment, self.with_competent_judges(driver)?);
        let found = match &self.printable {
            Some(options) => {
                let edition = printable::search(&judges, options, driver)?;
                experiment.player_counts().into_iter().map(|it| (it, edition.clone())).collect()
            }
            None => judges.search_each_count(driver)?,
        };
        let cells = self.confirmation(found, experiment)?;
        match &self.adaptation {
            Some(adaptation) => adaptation.train_for(cells, driver),
            None => Ok(SearchResult { bots: experiment.bots.clone(), cells }),
        }
    }

    fn describe(&self, run: &Run, cells: &[CellResult<'_>], report: &mut Report) {
        let main = main_cells(cells);
        let judgements = fairness::judge(&main, self.tolerance);
        fairness::add_table(report, &judgements, self.tolerance);
        games::add_tables(report, &main);
        minutes::add_columns(report, &main, self.seconds_per_turn);
        let pairs = findings::pairs(&judgements);
        report.overviews.extend((!main.is_empty()).then(|| findings::overview(&pairs)));
        let pairs = findings::competent(pairs);
        if self.printable.is_some() {
            printable::describe(self, run, cells, &pairs, report);
        } else {
            minutes::add_overview(report, &main, self.seconds_per_turn);
            findings::describe(self, &pairs, report);
            report.notes.extend(early_stop::note(&main).filter(|_| run.is_done()));
        }
        audition::describe(report, cells);
        if let Some(found) = self.found(run).filter(|_| run.is_searching()) {
            report.headline += match changes_nothing(&found) {
                true => " It has found no better rules yet, so rules.toml holds your own.",
                false => " rules.toml holds the best rules so far, which are not yet confirmed.",
            };
            report.findings[0].clone_from(&report.headline);
        }
        report.wanted_length = self.wanted_length();
        let learn = next_step::learn_first(run, cells, self.adaptation.is_some());
        report.next = learn.or_else(|| Some(what_next(run)));
    }

    fn next_look(&self, cursor: u64) -> Option<u64> {
        early_stop::next_look(cursor).filter(|_| self.stops_early())
    }

    fn still_open(&self, cells: &[CellResult<'_>]) -> Vec<bool> {
        early_stop::still_open(cells, self.tolerance)
    }

    fn files(&self, run: &Run) -> Vec<(&'static str, String)> {
        let Some(found) = self.found(run) else { return Vec::new() };
        let caveat = if run.is_done() {
            ""
        } else if changes_nothing(&found) {
            "# The run is not finished. It has found no better rules, so these are your own.\n"
        } else {
            "# The run is not finished. These are the best rules so far, not yet confirmed.\n"
        };
        let found = |players: PlayerCount| {
            found.iter().find(|it| it.0 == players).map(|it| it.1.clone()).unwrap_or_default()
        };
        let settings = PlayerCount::ALL.into_iter().map(|it| self.settings(it, &found(it)));
        let settings = settings.collect::<Option<Vec<_>>>();
        let text = |all: Vec<Settings>| {
            let text =
                rules_file::write(&all, |it, key| found(it.players()).contains_key(key.name));
            caveat.to_owned() + &text
        };
        settings.map(|all| (RULES_FILE, text(all))).into_iter().collect()
    }
}

impl RebalanceDesign {
    /// The cells of the measurement on fresh deals: each table before and after the changes that
    /// were found, then the printed game's, and last the auditions.
    fn confirmation(
        &self,
        found: Vec<(PlayerCount, Changes)>,
        experiment: &Experiment,
    ) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for (players, changes) in found {
            let skill = self.printable.iter().flat_map(|options| options.skill_cells(players));
            for before in self.tables(&[players], &self.shown).chain(skill) {
                let after =
                    Cell { baseline: Some(cells.len()), ..before.varied(VARIANT, changes.clone()) };
                cells.extend([before, after]);
            }
        }
        let auditions = self.auditions(&cells, experiment)?;
        // Learners would have to be trained a third time, so they sit out.
        let learners = adaptation::with_learners(&[], self.adaptation.as_ref());
        let lineups =
            Vec::from_iter(self.shown.iter().filter(|it| !learners.contains(it)).cloned());
        for players in experiment.player_counts().into_iter().filter(|_| self.measures_printed) {
            let changes = printed::changes(&experiment.settings(players, &Changes::new())?);
            let tables = Vec::from_iter(self.tables(&[players], &lineups));
            cells.extend(tables.iter().map(|it| it.varied(printed::VARIANT, changes.clone())));
        }
        Ok([cells, auditions].concat())
    }

    /// The changes that suit each player count by itself.
    fn search_each_count(
        &self,
        driver: &mut Driver<'_>,
    ) -> Result<Vec<(PlayerCount, Changes)>, Halt> {
        let experiment = driver.experiment;
        let mut settled = Vec::new();
        driver.keep_best(&settled);
        for players in experiment.player_counts() {
            driver.meter.name_stage(format!("searching with {players} players"));
            driver
                .meter
                .expect(search::FULL_TRIALS * self.search_games * self.searched.len() as u64);
            let base = experiment.settings(players, &Changes::new())?;
            let mut bench =
                Bench { driver, design: self, base, rounds: 0, settled: &settled, best: None };
            let changes =
                if self.is_first_search() { bench.first_search()? } else { bench.search()? };
            settled.push((players, changes));
            driver.keep_best(&settled);
        }
        Ok(settled)
    }

    /// The changes that the search found at each player count or, if it was stopped, the best so far.
    fn found(&self, run: &Run) -> Option<Vec<(PlayerCount, Changes)>> {
        if run.is_searching() {
            return Vec::deserialize(&run.checkpoint.best_so_far).ok();
        }
        let mut changed = run.lineups().cells.iter().filter(|cell| cell.baseline.is_some());
        if self.printable.is_some() {
            // An edition also holds at the player counts that were not played.
            let edition = &changed.next()?.changes;
            return Some(PlayerCount::ALL.map(|players| (players, edition.clone())).into());
        }
        Some(changed.map(|cell| (cell.name.players, cell.changes.clone())).collect())
    }
}

fn changes_nothing(found: &[(PlayerCount, Changes)]) -> bool {
    found.iter().all(|(_, changes)| changes.is_empty())
}

fn what_next(run: &Run) -> NextStep {
    let brief = command_line(["report", "--brief", &path_word(&run.dir)]);
    let purpose = format!(
        "print a page for a publisher with `{brief}`. Or first play these rules, note the games in a \
         sheet, and hold them against the simulation"
    );
    let words = ["playtests", "playtests.csv", "--rules", &path_word(&run.dir.join(RULES_FILE))];
    next_step::suggest(&purpose, &words, run, &["--seconds-per-turn"])
}
