//! `capone tournament`: a pool at mixed tables, and each bot alone against each other.

use capone_reports::analysis::{CellResult, games, matchups, ratings};
use capone_reports::cell::Cell;
use capone_reports::report::Report;
use capone_reports::role::Role;
use serde::{Deserialize, Serialize};

use super::{Budget, Design, Planner, Study};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::store::Run;

/// A full search would leave a default run some ten games a cell.
const POOL: [&str; 4] = ["random", "greedy", "heuristic", "mcts:iterations=40"];

/// More than usual, since the matchups take nearly all of it.
const BUDGET: Budget = Budget { seconds: 120, ..Budget::USUAL };

/// Rate a pool of bots, at mixed tables and each alone against each other
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Example: capone tournament --bot heuristic --bot greedy --bot \"exec:python3 my_bot.py\""
)]
pub(crate) struct Tournament {
    /// Add a bot to the pool, 2 to 32 in all [default: random, greedy, heuristic and
    /// mcts:iterations=40]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    /// Play only the mixed tables, and not each bot alone against each other
    #[arg(long)]
    no_matchups: bool,
}

impl Study for Tournament {
    const NAME: &str = "tournament";
    const CAN_SHARD: bool = true;
    type Design = TournamentDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        if self.bot.len() == 1 || self.bot.len() > 32 {
            return Err(Error::BadInput(format!(
                "--bot: a pool has 2 to 32 bots, not {}",
                self.bot.len()
            ))
            .about("--bot"));
        }
        let labels = planner.distinct_bots(&self.bot, &POOL)?;
        let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
        let mut cells = Vec::new();
        for &players in &planner.counts {
            cells.push(Cell::pool(players, &labels));
            for &hero in labels.iter().filter(|_| !self.no_matchups) {
                let fields = labels.iter().filter(|&&field| field != hero);
                cells.extend(
                    fields
                        .map(|field| Cell { auxiliary: true, ..Cell::alone(players, hero, field) }),
                );
            }
        }
        let experiment = planner.finish(TournamentDesign {}, cells, BUDGET)?;
        // The ratings are fitted to these games, so anyone must be able to fit them again.
        Ok(Experiment { per_game: true, ..experiment })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TournamentDesign {}

impl Design for TournamentDesign {
    fn describe(&self, _: &Run, cells: &[CellResult<'_>], report: &mut Report) {
        let (alone, pools): (Vec<_>, Vec<_>) =
            cells.iter().partition(|played| played.role == Role::Matchup);
        ratings::add(report, &pools);
        if !alone.is_empty() {
            matchups::add(report, &alone);
        }
        // Weak bots never win at a mixed table, so the matchups tell more of them apart.
        let rankings = matchups::rankings(&alone);
        if !rankings.is_empty() {
            report.headline = rankings.join(" ");
        }
        report.findings.extend(rankings);
        games::add_tables(report, &pools);
        report.findings.extend(games::unfinished(&pools));
    }
}
