//! `capone run`: one line-up at each player count.

use capone_bots::Registry;
use capone_reports::analysis::{Played, games};
use capone_reports::cell::Cell;
use capone_reports::report::Report;
use serde::{Deserialize, Serialize};

use super::Study;
use crate::cli::flags::{GameFlags, JobFlags};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::planner::{Budget, Planner};
use crate::store::Run;

/// Play seeded games, and write win rates and game lengths
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone run --players 4 --bot mcts --bot heuristic --games 400")]
pub(crate) struct Args {
    /// Seat a bot that "capone bots" lists; repeatable, and the last fills the table [default:
    /// heuristic]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    #[command(flatten)]
    pub(super) job: JobFlags,
}

impl Args {
    pub(super) fn plan(&self, registry: &Registry) -> Result<Experiment> {
        plan(&self.job.games, &self.bot, registry)
    }
}

/// The experiment of one line-up.
pub(crate) fn plan(flags: &GameFlags, specs: &[String], registry: &Registry) -> Result<Experiment> {
    let mut planner = Planner::new(flags, registry)?;
    let labels = planner.bots(specs, &["heuristic"])?;
    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    if let Some(players) = planner.counts.iter().find(|players| players.get() < labels.len()) {
        return Err(Error::BadInput(format!(
            "--bot: {} bots do not fit at a table of {players}; name fewer, raise --players, or use \
             `capone tournament`",
            labels.len()
        )));
    }
    let cells = planner.counts.iter().map(|&players| Cell::lineup(players, &labels)).collect();
    planner.finish(super::Design::Run(Design {}), cells, Budget::USUAL)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {}

impl Study for Design {
    fn describe(&self, _: &Run, cells: &[Played<'_>], report: &mut Report) {
        games::add_tables(report, cells);
        games::describe(report, cells);
        report.notes.extend(games::precision(cells));
    }
}
