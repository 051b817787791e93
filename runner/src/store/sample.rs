//! The games of outside bots that a checkpoint keeps.

use capone_bots::BotSpec;
use capone_engine::Stage;
use capone_engine::record::Record;
use capone_executor::Plan;
use capone_outside::is_outside;
use capone_reports::cell::Cell;
use serde::{Deserialize, Serialize};

use crate::experiment::Experiment;

/// An outside bot makes some two hundred decisions in so many games.
const GAMES_A_BOT: usize = 8;

/// One game, with all that it takes to play it again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SampleGame {
    pub(crate) stage: Stage,
    pub(crate) cell: Cell,
    /// Those of the cell's bots that a search made, and that the experiment therefore lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) made_bots: Vec<BotSpec>,
    pub(crate) record: Record,
}

impl SampleGame {
    /// Adds a game of the plan's cell `cell` to `samples`, if one of its outside bots has too few.
    pub(crate) fn offer(
        samples: &mut Vec<Self>,
        (cell, record): (usize, Record),
        plan: &Plan<'_>,
        experiment: &Experiment,
    ) {
        let has_too_few = |label: &String| {
            plan.bot(label).is_some_and(is_outside)
                && samples.iter().filter(|it| it.record.bots.contains(label)).count() < GAMES_A_BOT
        };
        if record.bots.iter().any(has_too_few) {
            // When it is played again, a fault must not pass for another way to play.
            let cell = Cell { forfeits: false, ..plan.cells()[cell].cell.clone() };
            let bots = cell.sides.iter().filter_map(|label| plan.bot(label));
            let made_bots = bots.filter(|bot| !experiment.bots.contains(bot)).cloned().collect();
            samples.push(Self { stage: plan.stage, cell, made_bots, record });
        }
    }

    /// Whether two runs of one seed had this very deal and table.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        (self.stage, self.record.game, &self.cell, &self.made_bots)
            == (other.stage, other.record.game, &other.cell, &other.made_bots)
    }
}
