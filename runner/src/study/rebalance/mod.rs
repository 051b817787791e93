//! `capone rebalance`: the smallest rule change that makes each player count fair or, with
//! `--printable`, one edition for them all.

mod auditions;
mod design;
mod digest;
mod each_count;
mod early_stop;
mod findings;
mod length;
mod levers;
mod pairs;
mod printable;
mod request;
mod rules_file;
mod screen;
mod search;
mod steer;
mod summary;
mod trial;

use capone_engine::PlayerCount;
use capone_reports::analysis::CellResult;
use capone_reports::cell::{Cell, Detail};

use self::design::RebalanceDesign;
use self::findings::RebalanceFindings;
use self::levers::Changes;
pub(super) use self::request::Rebalance;
use self::trial::Bench;
use crate::driver::Driver;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::halt::Halt;
use crate::store::SearchResult;
use crate::study::common::{adaptation, printed};
use crate::study::{Design, Findings, Played};

const VARIANT: &str = "rebalanced";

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

    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(RebalanceFindings::new(self, played)?))
    }

    fn next_look(&self, cursor: u64) -> Option<u64> {
        early_stop::next_look(cursor).filter(|_| self.stops_early())
    }

    fn still_open(&self, cells: &[CellResult<'_>]) -> Vec<bool> {
        early_stop::still_open(cells, self.tolerance)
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
            for before in self.tables(&[players], &self.shown).map(with_character).chain(skill) {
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
            let changes = bench.search()?;
            settled.push((players, changes));
            driver.keep_best(&settled);
        }
        Ok(settled)
    }
}

/// The same table with the metrics that a brief needs to tell the game's character.
fn with_character(table: Cell) -> Cell {
    Cell { detail: Detail::Metrics, follows_chances: true, ..table }
}
