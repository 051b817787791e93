//! `capone tune`: better weights for a bot, by self-play against a population.

mod cmaes;
mod findings;
mod search;
mod space;

use capone_bots::{BotSpec, Registry};
use capone_reports::analysis::Played;
use capone_reports::cell::Cell;
use capone_reports::report::Report;
use serde::{Deserialize, Serialize};

use self::space::Space;
use super::Study;
use crate::cli::flags::JobFlags;
use crate::error::Result;
use crate::executor::Halt;
use crate::experiment::Experiment;
use crate::input::numbers;
use crate::job::Driver;
use crate::planner::{self, Budget, Planner};
use crate::store::{Found, Run};

const POPULATION: &[&str] = &[
    "heuristic",
    "heuristic:style=cautious",
    "heuristic:style=aggressive",
    "heuristic:style=vengeful",
    "greedy",
];

const SEARCH: Budget = Budget { seconds: 120, most_games: 1_000 };
const CONFIRMATION: Budget = Budget { seconds: 30, most_games: 50_000 };

/// Improve a bot's weights by self-play
#[derive(clap::Args, Debug)]
#[command(
    after_help = "--games is for the measurement on fresh deals that follows the search.\n\n\
    Example: capone tune --players 4 --set invest.goal=20 --out tuned\n\
    Then:    capone run --set invest.goal=20 --bot tuned/bot.toml"
)]
pub(crate) struct Args {
    /// Start from this bot
    #[arg(long, value_name = "SPEC", default_value = "heuristic")]
    bot: String,
    /// Train against this bot, besides the start; repeatable [default: the four styles and greedy]
    #[arg(long, value_name = "SPEC")]
    against: Vec<String>,
    /// Leave this weight as it is; repeatable
    #[arg(long, value_name = "WEIGHT", value_delimiter = ',')]
    fix: Vec<String>,
    /// Search for this many generations
    #[arg(long, value_name = "N", default_value = "40", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=10_000))]
    generations: u32,
    /// Try this many sets of weights in each generation
    #[arg(long, value_name = "N", default_value = "24", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(4..=1_000))]
    candidates: u32,
    /// Give each candidate this many games at each of its tables [default: by the cost of the bots]
    #[arg(long, value_name = "N", value_parser = numbers::games, allow_negative_numbers = true)]
    trial_games: Option<u64>,
    #[command(flatten)]
    pub(super) job: JobFlags,
}

impl Args {
    pub(super) fn plan(&self, registry: &Registry) -> Result<Experiment> {
        let mut planner = Planner::new(&self.job.games, registry)?;
        planner.bot("--bot", &self.bot)?;
        let space = Space::of(&planner.bots[0], &self.fix, registry)?;
        for spec in &self.against {
            planner.bot("--against", spec)?;
        }
        if self.against.is_empty() {
            POPULATION.iter().try_for_each(|spec| planner.built_in(spec).map(drop))?;
        }
        planner.bots = distinct(planner.bots);

        let Self { generations, candidates, .. } = *self;
        let design =
            |trial_games| Design { space: space.clone(), generations, candidates, trial_games };
        let mut experiment =
            planner.finish(super::Design::Tune(design(0)), Vec::new(), CONFIRMATION)?;
        let (bots, counts) = (&experiment.bots, experiment.player_counts());
        let tables = counts.iter().flat_map(|&players| {
            bots.iter().map(move |field| Cell::alone(players, &bots[0].label, &field.label))
        });
        let every_field =
            planner::step_nanos(&experiment, bots, &tables.collect::<Vec<_>>(), registry)?;
        let trials = u64::from(generations) * design(0).trials_a_generation();
        let affordable = SEARCH.games((every_field / bots.len() as u64).saturating_mul(trials));
        experiment.design = super::Design::Tune(design(self.trial_games.unwrap_or(affordable)));
        experiment.games = self.job.games.games.unwrap_or(CONFIRMATION.games(2 * every_field));
        Ok(experiment)
    }
}

/// The bots without those that play exactly as an earlier one.
fn distinct(bots: Vec<BotSpec>) -> Vec<BotSpec> {
    let mut kept: Vec<BotSpec> = Vec::new();
    for bot in bots {
        if !kept
            .iter()
            .any(|it| (&it.name, it.seed, &it.params) == (&bot.name, bot.seed, &bot.params))
        {
            kept.push(bot);
        }
    }
    kept
}

/// The experiment's first bot is the start, and all its bots are the population.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    space: Space,
    generations: u32,
    candidates: u32,
    trial_games: u64,
}

impl Study for Design {
    fn search(&self, driver: &mut Driver<'_>) -> Result<Found, Halt> {
        search::run(self, driver)
    }

    fn describe(&self, run: &Run, cells: &[Played<'_>], report: &mut Report) {
        findings::describe(self, run, cells, report);
    }

    fn files(&self, run: &Run) -> Vec<(&'static str, String)> {
        findings::bot_file(run).map(|text| ("bot.toml", text)).into_iter().collect()
    }
}
