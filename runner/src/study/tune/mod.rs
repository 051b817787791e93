//! `capone tune`: better weights for a bot, by self-play against a population.

mod cmaes;
mod design;
mod findings;
mod search;
mod space;
mod summary;

use capone_bots::BotSpec;

use capone_reports::cell::Cell;

use self::design::TuneDesign;
use self::findings::TuneFindings;
use self::space::Space;
use crate::driver::Driver;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::halt::Halt;
use crate::input::numbers;
use crate::store::SearchResult;
use crate::study::{Budget, Design, Planner, Study};
use crate::study::{Findings, Played};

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
pub(crate) struct Tune {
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
}

impl Study for Tune {
    const NAME: &str = "tune";
    const CAN_SHARD: bool = false;
    type Design = TuneDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        planner.bot("--bot", &self.bot)?;
        let space = Space::of(&planner.bots[0], &self.fix, &planner.runtime.registry)?;
        for spec in &self.against {
            planner.bot("--against", spec)?;
        }
        if self.against.is_empty() {
            POPULATION.iter().try_for_each(|spec| planner.built_in(spec).map(drop))?;
        }
        planner.bots = distinct(planner.bots);

        let Self { generations, candidates, .. } = *self;
        let mut design = TuneDesign { space, generations, candidates, trial_games: 0 };
        let bots = &planner.bots;
        let tables = planner.counts.iter().flat_map(|&players| {
            bots.iter().map(move |field| Cell::alone(players, &bots[0].label, &field.label))
        });
        let every_field = planner.step_nanos(&tables.collect::<Vec<_>>())?;
        let trials = u64::from(generations) * design.trials_a_generation();
        let affordable = SEARCH.games((every_field / bots.len() as u64).saturating_mul(trials));
        design.trial_games = self.trial_games.unwrap_or(affordable);
        Ok(planner.experiment(design, CONFIRMATION.games(2 * every_field)))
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

impl Design for TuneDesign {
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        search::run(self, driver)
    }

    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(TuneFindings::new(self, played)))
    }
}
