//! The cells of the measurement on fresh deals that follows the search.

use capone_reports::cell::{Cell, Detail};

use super::design::{Changes, RebalanceDesign};
use super::shortlist::{FIRST_VARIANT, Listed, Shortlist};
use crate::driver::Driver;
use crate::halt::Halt;
use crate::store::SearchResult;
use crate::study::common::{panel, printed};

/// Each table under the user's rules and under the first edition, among new learners too. Then those of
/// the other editions and of the printed game, and last the auditions.
pub(super) fn cells(
    design: &RebalanceDesign,
    shortlist: &Shortlist,
    driver: &mut Driver<'_>,
) -> Result<SearchResult, Halt> {
    let (experiment, counts) = (driver.experiment, driver.experiment.player_counts());
    let is_learner = |cell: &Cell| design.learners().contains(&cell.name.lineup);
    let own = counts.iter().flat_map(|&players| {
        let tables = Vec::from_iter(design.tables(&[players], &design.shown).map(with_character));
        tables.into_iter().chain(panel::skill_cells(players, &design.skill))
    });
    let own = Vec::from_iter(own);
    // The tables of the first edition alternate with their baselines.
    let under = |variant: &str, changes: &Changes, place: usize| Cell {
        baseline: Some(2 * place),
        ..own[place].varied(variant, changes.clone())
    };
    let first = &shortlist.listed[0].candidate;
    let pairs = own.iter().enumerate().flat_map(|(place, before)| {
        [before.clone(), under(FIRST_VARIANT, first.at(before.name.players), place)]
    });
    let mut found = match &design.adaptation {
        Some(adaptation) => adaptation.train_for(pairs.collect(), driver)?,
        None => SearchResult { bots: experiment.bots.clone(), cells: pairs.collect() },
    };

    // Under any further rules one player, who has practised them, stands for all learners.
    let with_one_learner = |cell: Cell, learner: Option<&String>| match is_learner(&cell) {
        true if cell.name.lineup == design.learners()[0] => {
            Some(Cell { sides: vec![learner?.clone()], ..cell })
        }
        true => None,
        false => Some(cell),
    };
    for (variant, Listed { candidate, learner, .. }) in shortlist.offered().skip(1) {
        let cells = (0..own.len())
            .map(|place| under(variant, candidate.at(own[place].name.players), place));
        let label = learner.as_ref().map(|it| &it.label);
        found.cells.extend(cells.filter_map(|cell| with_one_learner(cell, label)));
        found.bots.extend(learner.clone());
    }
    let field = design.audition_field.as_deref();
    let auditions = panel::auditions_among(&found.cells, &design.searched, field, experiment)?;
    let shipped = design.skill.iter().find(|label| design.is_unpractised(label, experiment));
    for table in own.iter().filter(|_| design.measures_printed) {
        let changes = printed::changes(&experiment.settings(table.name.players, &Changes::new())?);
        found.cells.extend(with_one_learner(table.varied(printed::VARIANT, changes), shipped));
    }
    found.cells.extend(auditions);
    Ok(found)
}

/// The same table with the metrics that the limits and a brief need.
fn with_character(table: Cell) -> Cell {
    Cell { detail: Detail::Metrics, follows_chances: true, ..table }
}
