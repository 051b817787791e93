//! What the studies that train have in common: the usual opponents, and what training costs.

use capone_bots::{BotSpec, Registry};
use capone_reports::cell::Cell;

use crate::error::{Error, Result};
use crate::study::planner::{Budget, Planner};

/// The bots that a learner meets beside itself, unless the user names others.
const LEAGUE: &[&str] = &[
    "heuristic",
    "heuristic:style=cautious",
    "heuristic:style=aggressive",
    "heuristic:style=vengeful",
    "greedy",
];

/// About five minutes on two cores, with the measurement that follows.
const TRAINING: Budget = Budget { seconds: 1_000, most_games: 1_200_000 };

/// Adds the usual league to a study's bots, and returns their labels.
pub(in crate::study) fn enlist(planner: &mut Planner<'_>) -> Result<Vec<String>> {
    LEAGUE.iter().map(|spec| planner.built_in(spec)).collect()
}

/// The games of one training if `--train-games` is not given. `learner` is the label of a bot that
/// plays by a network, and `opponents` are the labels of the league.
pub(in crate::study) fn default_games(
    planner: &Planner<'_>,
    learner: &str,
    opponents: &[String],
) -> Result<u64> {
    let mean_nanos = |cells: Vec<Cell>| Ok(planner.step_nanos(&cells)? / cells.len() as u64);
    let counts = || planner.counts.iter().copied();
    let own_tables = counts().map(|players| Cell::lineup(players, &[learner]));
    let among = |players| opponents.iter().map(move |field| Cell::alone(players, learner, field));
    // The learner holds about half of all seats, and learning from a move costs as much again as making it.
    let nanos: Result<u64> = mean_nanos(own_tables.collect());
    Ok(TRAINING.games(nanos? + mean_nanos(counts().flat_map(among).collect())?))
}

/// The bot that plays by a loaded model.
pub(in crate::study) fn bot(registry: &Registry, model: &str, label: &str) -> Result<BotSpec> {
    registry.resolve("learned", &[("model".into(), model.into())], label).map_err(Error::failed)
}
