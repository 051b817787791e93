//! Trying bots in a few games, to find all that are broken before a tournament does.

use capone_bots::BotSpec;
use capone_engine::Stage;
use capone_executor::{Executor, Lineups, Replayer, Thinking};
use capone_reports::cell::Cell;
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::input::bot_folder::{self, Expanded};
use crate::input::bots;
use crate::runtime::Runtime;
use crate::study::Planner;
use crate::study::flags::GameFlags;

/// The games among `heuristic` at each player count, unless `--games` is given: each seat at least once.
const USUAL_GAMES: u64 = 6;

/// What trying one bot has shown.
pub(crate) struct Trial {
    /// The bot as the user named it.
    pub(crate) spec: String,
    /// The games that it played to their end.
    pub(crate) games: u64,
    pub(crate) thinking: Thinking,
    /// Its first fault. A bot is tried no further after one.
    pub(crate) fault: Option<TrialFault>,
}

pub(crate) struct TrialFault {
    /// As in `faults.csv`, or `bad_file` if the bot could not even be read.
    pub(crate) kind: &'static str,
    pub(crate) message: String,
}

/// Tries the bot of each spec, and each one in a folder.
pub(crate) fn check(specs: &[String], flags: &GameFlags, runtime: &Runtime) -> Result<Vec<Trial>> {
    let Runtime { registry, base, .. } = runtime;
    let experiment = Planner::new("bots check", flags, runtime)?.experiment((), USUAL_GAMES);
    let Expanded { specs, warnings } = bot_folder::expand(registry, base, specs)?;
    warnings.iter().for_each(|warning| runtime.warn(warning));
    let read =
        Vec::from_iter(bots::read_each(registry, base, "bot", &specs).into_iter().zip(specs));
    let trial = |(bot, spec): (Result<BotSpec>, String)| {
        let mut trial = Trial { spec, games: 0, thinking: Thinking::default(), fault: None };
        trial.fault = match bot {
            Ok(bot) => trial.play(bot, &experiment, runtime)?,
            Err(why) => Some(TrialFault { kind: "bad_file", message: why.to_string() }),
        };
        Ok(trial)
    };
    Executor::new(runtime.threads)?
        .pool
        .install(|| read.into_par_iter().with_max_len(1).map(trial).collect())
}

impl Trial {
    /// At each player count the bot sits alone among `heuristic`, and then fills a table once, which
    /// shows whether its processes get in each other's way.
    fn play(
        &mut self,
        bot: BotSpec,
        experiment: &Experiment,
        runtime: &Runtime,
    ) -> Result<Option<TrialFault>> {
        let field = bots::free_label("heuristic", std::slice::from_ref(&bot));
        let field = runtime.registry.resolve("heuristic", &[], &field).map_err(Error::failed)?;
        let bots = &[bot, field];
        let (label, mut replayer) = (&bots[0].label, Replayer::stopped_by(&runtime.cancel));
        for players in experiment.player_counts() {
            let alone = (Cell::alone(players, label, &bots[1].label), experiment.games);
            for (cell, games) in [alone, (Cell::lineup(players, &[label]), 1)] {
                let lineups =
                    Lineups { bots, cells: &[Cell { forfeits: true, ..cell }], stage: Stage::Main };
                let plan = experiment.plan(lineups, &runtime.registry)?;
                for game in 0..games {
                    let appearances = replayer.play(&plan, game, None, &mut ()).1;
                    let appearances = appearances.map_err(Error::failed)?.into_iter();
                    for appearance in appearances.filter(|it| it.bot == *label) {
                        self.thinking.add(appearance.thinking);
                        if let Some(fault) = appearance.fault {
                            let message = format!("with {players} players, {}", fault.message);
                            return Ok(Some(TrialFault { kind: fault.kind.name(), message }));
                        }
                    }
                    self.games += 1;
                }
            }
        }
        Ok(None)
    }
}
