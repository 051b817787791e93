//! The steps that every command shares on the way from its flags to an experiment.

use capone_bots::BotSpec;
use capone_engine::{PlayerCount, Stage};
use capone_executor::Lineups;
use capone_reports::cell::Cell;
use serde::Serialize;
use serde_json::Value as Json;

use crate::error::{Error, Result};
use crate::experiment::{Experiment, StoredDesign};
use crate::input::bots;
use crate::input::rules::Rulebook;
use crate::runtime::Runtime;
use crate::study::flags::GameFlags;

/// What a command spends when `--games` is not given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// CPU seconds, by the bots' fixed figures.
    pub(crate) seconds: u64,
    /// The most games that a cell gets, however cheap they are.
    pub(crate) most_games: u64,
}

impl Budget {
    /// Under a minute on two cores.
    pub(crate) const USUAL: Self = Self { seconds: 75, most_games: 250_000 };

    /// A round number of games for each cell that fits the budget, if one game of every cell
    /// together costs `step_nanos`.
    pub(crate) fn games(self, step_nanos: u64) -> u64 {
        let paid_for = (self.seconds * 1_000_000_000 / step_nanos.max(1)).clamp(1, self.most_games);
        let decade = 10u64.pow(paid_for.ilog10());
        let round = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80].map(|tenths| decade * tenths / 10);
        round.into_iter().rfind(|&games| games <= paid_for).unwrap_or(paid_for)
    }
}

/// An experiment in the making.
pub(crate) struct Planner<'a> {
    pub(crate) runtime: &'a Runtime,
    pub(crate) rulebook: Rulebook,
    pub(crate) counts: Vec<PlayerCount>,
    /// The bots named so far.
    pub(crate) bots: Vec<BotSpec>,
    /// The names of the flags that the user gave, as opposed to those that have their default.
    pub(crate) given: Vec<&'a str>,
    kind: &'a str,
    flags: &'a GameFlags,
}

impl<'a> Planner<'a> {
    /// Reads and checks the rules for a study of this kind.
    pub(crate) fn new(kind: &'a str, flags: &'a GameFlags, runtime: &'a Runtime) -> Result<Self> {
        let (rulebook, counts) = (flags.rules.read(runtime)?, flags.players.0.clone());
        let layer = if flags.rules.set.is_empty() { "--rules" } else { "--set" };
        for &players in &counts {
            rulebook.rules(players).map_err(|error| error.about(layer))?;
        }
        rulebook.warnings(&counts).iter().for_each(|warning| runtime.warn(warning));
        Ok(Self { runtime, rulebook, counts, bots: Vec::new(), given: Vec::new(), kind, flags })
    }

    /// Adds the bot of a spec that was given with `flag`, and returns its label.
    pub(crate) fn bot(&mut self, flag: &str, spec: &str) -> Result<String> {
        let Runtime { registry, base, .. } = self.runtime;
        let bot = bots::read(registry, base, flag, spec).map_err(|error| error.about(flag))?;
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
            )).about("--bot")),
            None => Ok(labels),
        }
    }

    /// Adds a bot that the command itself needs, under a label that no other bot has.
    pub(crate) fn built_in(&mut self, spec: &str) -> Result<String> {
        self.bot("bot", spec).or_else(|_| {
            let bot = self.runtime.registry.parse(spec).map_err(Error::bad_input)?;
            let label = format!("{spec} (built in)");
            bots::enlist(&mut self.bots, BotSpec { label: label.clone(), ..bot }).map(|()| label)
        })
    }

    /// What one game of each of these cells costs together, by the bots' fixed figures.
    pub(crate) fn step_nanos(&self, cells: &[Cell]) -> Result<u64> {
        let lineups = Lineups { bots: &self.bots, cells, stage: Stage::Main };
        let plan = self.experiment(Json::Null, 0).plan(lineups, &self.runtime.registry)?;
        Ok(plan.cells().iter().map(|cell| cell.game_nanos).sum())
    }

    /// The experiment of these cells, with `--games` or else as many as the budget pays for.
    pub(crate) fn finish(
        &self,
        design: impl Serialize,
        cells: Vec<Cell>,
        budget: Budget,
    ) -> Result<Experiment> {
        let affordable = || self.step_nanos(&cells).map(|nanos| budget.games(nanos));
        let games = self.flags.games.map_or_else(affordable, Ok)?;
        Ok(Experiment { cells, ..self.experiment(design, games) })
    }

    /// An experiment without cells, which is all that a study plans if it searches for them.
    pub(crate) fn experiment(&self, design: impl Serialize, default_games: u64) -> Experiment {
        let rules = |players: &PlayerCount| {
            (players.to_string(), self.rulebook.settings(*players).to_json())
        };
        let options = serde_json::to_value(design).expect("a design is plain data");
        Experiment {
            seed: self.flags.seed.number,
            games: self.flags.games.unwrap_or(default_games),
            shard: None,
            learner: None,
            per_game: false,
            records: false,
            design: StoredDesign { kind: self.kind.to_owned(), options },
            rules: self.counts.iter().map(rules).collect(),
            bots: self.bots.clone(),
            cells: Vec::new(),
        }
    }
}
