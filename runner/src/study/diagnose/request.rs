//! The flags of `capone diagnose`, and how they become its cells.

use capone_reports::cell::Detail;

use super::design::{DiagnoseDesign, TrainingFirst};
use super::layout::Layout;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::study::common::adaptation::{self, LearnFlags};
use crate::study::common::panel;
use crate::study::flags::ToleranceFlag;
use crate::study::{Budget, Planner, Study};

/// One to two minutes on two cores, since the table of costs errs on the slow side.
const BUDGET: Budget = Budget { seconds: 280, most_games: 40_000 };

/// The training takes minutes anyway, and its players deserve enough games.
const AFTER_TRAINING: Budget = Budget { seconds: 600, ..BUDGET };

/// Find out why seats are unequal, whether the game rewards waiting, and which mechanisms matter
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone diagnose --rules mine.toml --players 4")]
pub(crate) struct Diagnose {
    /// Fill a table with this bot; repeatable. One that is much slower than the others plays a
    /// twelfth of the games [default: the panel, which is the four styles of heuristic, and learned]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    #[command(flatten)]
    learn: LearnFlags,
    #[command(flatten)]
    tolerance: ToleranceFlag,
}

impl Study for Diagnose {
    const NAME: &str = "diagnose";
    const CAN_SHARD: bool = true;
    type Design = DiagnoseDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let judges = panel::judges(&mut planner, &self.bot)?;
        let adaptation = self.learn.plan(&mut planner)?;
        let labels = adaptation::with_learners(&judges, adaptation.as_ref());
        let Layout { mut cells, roles, omissions } = Layout::new(&mut planner, &labels)?;
        let under_own_rules = cells.iter().filter(|cell| cell.detail == Detail::Course);
        cells.extend(panel::auditions(&mut planner, under_own_rules, &judges)?);
        let tolerance = self.tolerance.tolerance;
        let design = DiagnoseDesign { tolerance, roles, omissions, training: None };
        let Some(adaptation) = adaptation else { return planner.finish(design, cells, BUDGET) };
        let games = AFTER_TRAINING.games(planner.step_nanos(&cells)?);
        let training = Some(TrainingFirst { adaptation, cells });
        Ok(planner.experiment(DiagnoseDesign { training, ..design }, games))
    }
}
