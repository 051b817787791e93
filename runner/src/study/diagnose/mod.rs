//! `capone diagnose`: why is the game unfair, and which of its parts matter?

mod layout;
mod suspects;

use capone_reports::analysis::CellResult;
use capone_reports::analysis::diagnosis::{self, Roles};
use capone_reports::cell::{Cell, Detail};
use capone_reports::report::Report;
use serde::{Deserialize, Serialize};

use self::layout::{Layout, denied_label};
use super::adaptation::{self, Adaptation, LearnFlags};
use super::flags::ToleranceFlag;
use super::next_step::{self, SAME_GAME};
use super::{Budget, Design, Planner, Study, panel};
use crate::driver::Driver;
use crate::error::{Error, Result};
use crate::executor::Halt;
use crate::experiment::{Experiment, introduction};
use crate::store::{Run, SearchResult};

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DiagnoseDesign {
    tolerance: f64,
    #[serde(flatten)]
    roles: Roles,
    /// A sentence for each trial that cannot be made.
    omissions: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    training: Option<TrainingFirst>,
}

/// What `--learn` asks for, and the cells that wait for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct TrainingFirst {
    adaptation: Adaptation,
    cells: Vec<Cell>,
}

impl Design for DiagnoseDesign {
    /// Adapts each learner once, to the user's rules. Adapting it again to the rules without each
    /// suspect would take ten times as long, and mix the luck of each training into every cause.
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        let TrainingFirst { adaptation, cells } =
            self.training.as_ref().ok_or_else(|| Error::bad_input("the run has no cells"))?;
        let under_own_rules = cells.iter().filter(|cell| cell.detail == Detail::Course);
        let mut bots = adaptation.train_for(under_own_rules.cloned().collect(), driver)?.bots;
        // The denied copies of a learner were planned with the network that it started from.
        let learners = bots.iter().filter(|bot| adaptation.learners.contains(&bot.label));
        for learner in Vec::from_iter(learners.cloned()) {
            for copy in &mut bots {
                let what = self.roles.denials.get(&copy.label);
                let what = what.filter(|what| copy.label == denied_label(&learner.label, what));
                let registry = &driver.runtime.registry;
                if let Some(adapted) =
                    what.and_then(|it| registry.denied(&learner, it, &copy.label))
                {
                    *copy = adapted;
                }
            }
        }
        Ok(SearchResult { bots, cells: cells.clone() })
    }

    fn describe(&self, run: &Run, cells: &[CellResult<'_>], report: &mut Report) {
        let has_own_table = |label: &str| cells.iter().any(|it| it.name().lineup == label);
        let bots = run.experiment().bots.iter().filter(|bot| has_own_table(&bot.label));
        report.introduction = introduction(bots);
        diagnosis::describe(report, cells, &self.roles, self.tolerance);
        report.notes.extend(self.omissions.iter().cloned());
        report.notes.push(
            match &self.training {
                Some(_) => {
                    "The adapted players learned your rules as they are. They did not adapt again \
                        to a missing suspect or mechanism, and each is only one opinion."
                }
                None => {
                    "Players who learn the game can judge it differently. `--learn` adds one who \
                     first adapts to these rules."
                }
            }
            .to_owned(),
        );
        let purpose = "search for a fairer edition that a rulebook could print";
        let search = || next_step::suggest(purpose, &["rebalance", "--printable"], run, &SAME_GAME);
        let learn = next_step::learn_first(run, cells, self.training.is_some());
        report.next = Some(learn.unwrap_or_else(search));
    }
}
