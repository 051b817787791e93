//! The steps that every command shares on the way from its flags to an experiment.

use capone_bots::{BotSpec, Registry};
use capone_engine::PlayerCount;
use capone_reports::cell::Cell;

use crate::cli::flags::GameFlags;
use crate::commands::Design;
use crate::console;
use crate::error::{Error, Result};
use crate::executor::{Lineups, Plan};
use crate::experiment::Experiment;
use crate::input::bots;
use crate::input::rules::Rulebook;

/// What a command spends when `--games` is not given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// CPU seconds, by the bots' fixed figures.
    pub(crate) seconds: u64,
    /// The games of a cell, however cheap they are.
    pub(crate) most_games: u64,
}

impl Budget {
    /// Under a minute on two cores.
    pub(crate) const USUAL: Self = Self { seconds: 75, most_games: 250_000 };

    /// The round number of games for each cell that this pays for, at so much for one of each.
    pub(crate) fn games(self, step_nanos: u64) -> u64 {
        let paid_for = (self.seconds * 1_000_000_000 / step_nanos.max(1)).clamp(1, self.most_games);
        let decade = 10u64.pow(paid_for.ilog10());
        let round = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80].map(|tenths| decade * tenths / 10);
        round.into_iter().rfind(|&games| games <= paid_for).unwrap_or(paid_for)
    }
}

/// An experiment in the making.
pub(crate) struct Planner<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) rulebook: Rulebook,
    pub(crate) counts: Vec<PlayerCount>,
    /// The bots named so far.
    pub(crate) bots: Vec<BotSpec>,
    flags: &'a GameFlags,
}

impl<'a> Planner<'a> {
    /// Reads and checks the rules.
    pub(crate) fn new(flags: &'a GameFlags, registry: &'a Registry) -> Result<Self> {
        let (rulebook, counts) = (flags.rules.read()?, flags.players.0.clone());
        for &players in &counts {
            rulebook.rules(players)?;
        }
        rulebook.warnings(&counts).iter().for_each(console::warn);
        Ok(Self { registry, rulebook, counts, bots: Vec::new(), flags })
    }

    /// Adds the bot of a spec that was given with `flag`, and returns its label.
    pub(crate) fn bot(&mut self, flag: &str, spec: &str) -> Result<String> {
        let bot = bots::read(self.registry, flag, spec)?;
        let label = bot.label.clone();
        bots::enlist(&mut self.bots, bot).map(|()| label)
    }

    /// Adds the bots of `--bot`, or else `defaults`, and returns their labels.
    pub(crate) fn bots(&mut self, specs: &[String], defaults: &[&str]) -> Result<Vec<String>> {
        let given: Vec<&str> = specs.iter().map(String::as_str).collect();
        let specs = if given.is_empty() { defaults } else { &given };
        specs.iter().map(|spec| self.bot("--bot", spec)).collect()
    }

    /// As [`Self::bots`], where naming one twice would make no sense.
    pub(crate) fn distinct_bots(
        &mut self,
        specs: &[String],
        defaults: &[&str],
    ) -> Result<Vec<String>> {
        let labels = self.bots(specs, defaults)?;
        match labels.iter().enumerate().find(|&(place, label)| labels[..place].contains(label)) {
            Some((_, label)) => Err(Error::BadInput(format!(
                "--bot: `{label}` is named twice; leave one out, or tell them apart with `label=` and `seed=`"
            ))),
            None => Ok(labels),
        }
    }

    /// Adds a bot that the command itself needs, under a label that no other bot has.
    pub(crate) fn built_in(&mut self, spec: &str) -> Result<String> {
        self.bot("bot", spec).or_else(|_| {
            let bot = self.registry.parse(spec).map_err(Error::bad_input)?;
            let label = format!("{spec} (built in)");
            bots::enlist(&mut self.bots, BotSpec { label: label.clone(), ..bot }).map(|()| label)
        })
    }

    /// The experiment of these cells, with `--games` or else what the budget pays for.
    pub(crate) fn finish(
        self,
        design: Design,
        cells: Vec<Cell>,
        budget: Budget,
    ) -> Result<Experiment> {
        let rules = |players: &PlayerCount| {
            (players.to_string(), self.rulebook.settings(*players).to_json())
        };
        let mut experiment = Experiment {
            seed: self.flags.seed,
            games: 0,
            shard: None,
            per_game: false,
            records: false,
            design,
            rules: self.counts.iter().map(rules).collect(),
            bots: self.bots,
            cells,
        };
        experiment.games = match self.flags.games {
            Some(games) => games,
            None => budget.games(step_nanos(
                &experiment,
                &experiment.bots,
                &experiment.cells,
                self.registry,
            )?),
        };
        Ok(experiment)
    }
}

/// What one game of each of these cells costs, by the bots' fixed figures.
pub(crate) fn step_nanos(
    experiment: &Experiment,
    bots: &[BotSpec],
    cells: &[Cell],
    registry: &Registry,
) -> Result<u64> {
    let lineups = Lineups { bots, cells, stage: capone_engine::Stage::Main };
    Ok(Plan::new(experiment, lineups, registry)?.cells().iter().map(|cell| cell.game_nanos).sum())
}
