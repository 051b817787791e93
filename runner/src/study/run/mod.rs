//! `capone run`: one line-up at each player count.

mod findings;
mod summary;

use capone_reports::cell::Cell;
use serde::{Deserialize, Serialize};

use self::findings::RunFindings;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::study::{Budget, Design, Findings, Planner, Played, Study};

/// Play seeded games, and write win rates and game lengths
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone run --players 4 --bot mcts --bot heuristic --games 400")]
pub(crate) struct Plain {
    /// Seat a bot that "capone bots" lists; repeatable, and the last fills the table [default:
    /// heuristic]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
}

impl Study for Plain {
    const NAME: &str = "run";
    const CAN_SHARD: bool = true;
    type Design = PlainDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let labels = planner.bots(&self.bot, &["heuristic"])?;
        let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
        if let Some(players) = planner.counts.iter().find(|players| players.get() < labels.len()) {
            let why = format!(
                "--bot: {} bots do not fit at a table of {players}; name fewer, raise --players, \
                 or use `capone tournament`",
                labels.len()
            );
            return Err(Error::BadInput(why).about("--bot"));
        }
        let cells = planner.counts.iter().map(|&players| Cell::lineup(players, &labels)).collect();
        planner.finish(PlainDesign {}, cells, Budget::USUAL)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlainDesign {}

impl Design for PlainDesign {
    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(RunFindings::new(&played.cells, played.run.experiment().own_rules()?)))
    }
}
