//! `capone rebalance`: the smallest rule change that makes each player count fair.

mod design;
mod findings;
mod first_search;
mod levers;
mod rules_file;
mod screen;
mod search;
mod steer;
mod trial;

use capone_engine::{PlayerCount, Settings};
use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;
use capone_reports::report::Report;
use serde::Deserialize;

use super::adaptation::{self, LearnFlags};
use super::balance::STYLES;
use super::flags::{RequireFair, ToleranceFlag};
use super::{Budget, Design, Planner, Study};
use crate::driver::Driver;
use crate::error::{Error, Result};
use crate::executor::Halt;
use crate::experiment::Experiment;
use crate::input::numbers;
use crate::store::{Run, SearchResult};
use design::RebalanceDesign;
use levers::{Changes, Lever};
use trial::Bench;

const VARIANT: &str = "rebalanced";

/// Search for the smallest rule change that makes each player count fair
#[derive(clap::Args, Debug)]
#[command(
    after_help = "--games is for the measurement on fresh deals that follows the search.\n\n\
                        Example: capone rebalance --rules mine.toml --years 4..6"
)]
pub(crate) struct Rebalance {
    /// Let the search change a rule within these values, as KEY=V1,V2 or KEY=FROM..TO:STEP; repeatable
    /// [default: setup.seat_bonus and setup.start_player, and invest.goal with --years]
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Also aim for a mean length within these years, as 4..6
    #[arg(long, value_name = "FROM..TO", value_parser = years)]
    years: Option<(f64, f64)>,
    /// Make it fair for a table of this bot; repeatable [default: heuristic]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    /// Play this many games to check one candidate [default: by the tolerance and the cost of the bots]
    #[arg(long, value_name = "N", value_parser = numbers::games, allow_negative_numbers = true)]
    search_games: Option<u64>,
    #[command(flatten)]
    learn: LearnFlags,
    #[command(flatten)]
    tolerance: ToleranceFlag,
    #[command(flatten)]
    require: RequireFair,
}

fn years(text: &str) -> Result<(f64, f64), String> {
    let ends = numbers::range(text).and_then(|(from, to)| from.parse().ok().zip(to.parse().ok()));
    let fits = |&(from, to): &(f64, f64)| (0.0..to).contains(&from) && (1.0..=200.0).contains(&to);
    ends.filter(fits)
        .ok_or_else(|| "write a range of years from the lower end up, as 4..6 or 3.5-4".to_owned())
}

impl Study for Rebalance {
    const NAME: &str = "rebalance";
    const CAN_SHARD: bool = false;
    type Design = RebalanceDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let searched = planner.distinct_bots(&self.bot, &["heuristic"])?;
        let mut shown = searched.clone();
        for style in STYLES {
            let bot = planner.runtime.registry.parse(style).map_err(Error::bad_input)?;
            if !planner.bots.iter().any(|it| (&it.name, &it.params) == (&bot.name, &bot.params)) {
                shown.push(planner.built_in(style)?);
            }
        }
        let adaptation = self.learn.plan(&mut planner)?;
        let shown = adaptation::with_learners(&shown, adaptation.as_ref());
        let tolerance = self.tolerance.tolerance;
        let own =
            |players| planner.rulebook.settings(players).differences(&Settings::standard(players));
        let mut design = RebalanceDesign {
            tolerance,
            require_fair: self.require.is_given(),
            years: self.years,
            levers: Lever::read_all(&self.vary, &planner.counts, self.years.is_some())
                .map_err(|error| error.about("--vary"))?,
            own_rules: PlayerCount::ALL.map(own).into(),
            search_games: 0,
            searched,
            shown,
            revision: Some(search::REVISION),
            adaptation,
        };
        let step_nanos = |labels: &[String]| {
            let tables = |&players| labels.iter().map(move |it| Cell::lineup(players, &[it]));
            planner.step_nanos(&planner.counts.iter().flat_map(tables).collect::<Vec<_>>())
        };
        // So many games bring a seat's standard error down to an eighth of the tolerance.
        let enough = (0.2 * ((8.0 / tolerance) * (8.0 / tolerance))).clamp(1.0, 1e9) as u64;
        let trials = search::FULL_TRIALS * step_nanos(&design.searched)?;
        design.search_games =
            self.search_games.unwrap_or(Budget { seconds: 240, most_games: enough }.games(trials));
        let games =
            Budget { seconds: 180, most_games: 2 * enough }.games(2 * step_nanos(&design.shown)?);
        Ok(planner.experiment(design, games))
    }
}

impl Design for RebalanceDesign {
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        let experiment = driver.experiment;
        let (mut cells, mut settled) = (Vec::new(), Vec::new());
        driver.keep_best(&settled);
        for players in experiment.player_counts() {
            driver.meter.name_stage(format!("searching with {players} players"));
            driver
                .meter
                .expect(search::FULL_TRIALS * self.search_games * self.searched.len() as u64);
            let base = experiment.settings(players, &Changes::new())?;
            let mut bench =
                Bench { driver, design: self, base, rounds: 0, settled: &settled, best: None };
            let changes = match self.revision {
                None => bench.first_search()?,
                Some(_) => bench.search()?,
            };
            for label in &self.shown {
                let before = Cell::lineup(players, &[label]);
                let after =
                    Cell { baseline: Some(cells.len()), ..before.varied(VARIANT, changes.clone()) };
                cells.extend([before, after]);
            }
            settled.push((players, changes));
            driver.keep_best(&settled);
        }
        match &self.adaptation {
            Some(adaptation) => adaptation.train_for(cells, driver),
            None => Ok(SearchResult { bots: experiment.bots.clone(), cells }),
        }
    }

    fn describe(&self, run: &Run, cells: &[CellResult<'_>], report: &mut Report) {
        findings::describe(self, cells, report);
        if run.is_searching() && found(run).is_some() {
            report.headline +=
                " rules.toml holds the best rules so far, which are not yet confirmed.";
            report.findings[0].clone_from(&report.headline);
        }
    }

    fn files(&self, run: &Run) -> Vec<(&'static str, String)> {
        let Some(found) = found(run) else { return Vec::new() };
        let found = |players: PlayerCount| {
            found.iter().find(|it| it.0 == players).map(|it| it.1.clone()).unwrap_or_default()
        };
        let settings = PlayerCount::ALL.into_iter().zip(&self.own_rules).map(|(players, own)| {
            Settings::from_json(players, &own.clone().into_iter().chain(found(players)).collect())
                .ok()
        });
        let settings = settings.collect::<Option<Vec<_>>>();
        let text = |all: Vec<Settings>| {
            let caveat =
                "# The run is not finished. These are the best rules so far, not yet confirmed.\n";
            let text =
                rules_file::write(&all, |it, key| found(it.players()).contains_key(key.name));
            if run.is_done() { text } else { caveat.to_owned() + &text }
        };
        settings.map(|all| ("rules.toml", text(all))).into_iter().collect()
    }
}

/// The changes that the search found at each player count or, if it was stopped, the best so far.
fn found(run: &Run) -> Option<Vec<(PlayerCount, Changes)>> {
    if run.is_searching() {
        return Vec::deserialize(&run.checkpoint.best_so_far).ok();
    }
    let changed = run.lineups().cells.iter().filter(|cell| cell.baseline.is_some());
    Some(changed.map(|cell| (cell.name.players, cell.changes.clone())).collect())
}
