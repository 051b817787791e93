//! Auditions in a search: a learned judge that cannot play the rules has no say in it.

use capone_engine::Stage;
use capone_executor::Lineups;
use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;

use super::design::RebalanceDesign;
use super::levers::Changes;
use crate::driver::Driver;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::halt::Halt;
use crate::study::common::panel;

impl RebalanceDesign {
    /// The auditions that some tables call for.
    pub(super) fn auditions(&self, tables: &[Cell], experiment: &Experiment) -> Result<Vec<Cell>> {
        let Some(field) = &self.audition_field else { return Ok(Vec::new()) };
        let mut auditions = Vec::new();
        for table in tables.iter().filter(|table| self.searched.contains(&table.name.lineup)) {
            let own = experiment.settings(table.name.players, &Changes::new())?;
            if panel::needs_audition(table, &own, &experiment.bots) {
                auditions.push(panel::audition(table, field));
            }
        }
        Ok(auditions)
    }

    /// The design without the judges that fail an audition under the user's rules, unless all do.
    pub(super) fn with_competent_judges(&self, driver: &mut Driver<'_>) -> Result<Self, Halt> {
        let (experiment, mut design) = (driver.experiment, self.clone());
        let tables = Vec::from_iter(self.tables(&experiment.player_counts(), &self.searched));
        let cells = &self.auditions(&tables, experiment)?;
        if cells.is_empty() {
            return Ok(design);
        }
        driver.meter.name_stage("seeing who can play your rules");
        driver.meter.expect(cells.iter().map(|it| it.games_in(&(0..self.search_games))).sum());
        let lineups = Lineups { bots: &experiment.bots, cells, stage: Stage::Search(0) };
        let failed: Vec<String> = driver.round(lineups, self.search_games, |results| {
            let label = |it: &CellResult<'_>| it.cell.sides[0].clone();
            results.iter().filter(|it| it.is_outplayed).map(label).collect()
        })?;
        if self.searched.iter().any(|judge| !failed.contains(judge)) {
            design.searched.retain(|judge| !failed.contains(judge));
        }
        Ok(design)
    }
}
