//! `--add-to`: the stored tournament whose pool new bots join.

use std::path::Path;

use capone_engine::names::text_of;
use capone_reports::cell::Seating;
use capone_reports::words;
use serde::Deserialize;
use serde_json::Map;

use super::design::TournamentDesign;
use crate::driver::samples;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::store::Run;
use crate::study::Planner;

/// A finished tournament whose games can be rated together with new ones.
pub(super) struct EarlierTournament {
    pub(super) experiment: Experiment,
    /// The design that a tournament which adds to it starts from.
    pub(super) design: TournamentDesign,
}

impl EarlierTournament {
    /// Reads the tournament in `dir`, and refuses it unless the planned games would be like its own.
    pub(super) fn load(dir: &Path, planner: &Planner<'_>) -> Result<Self> {
        let refuse = |why: String| Error::BadInput(format!("--add-to {}: {why}", dir.display()));
        let path = planner.runtime.path(dir);
        if !path.exists() && dir.to_string_lossy().to_lowercase().contains("{date}") {
            return Err(refuse(
                "`{date}` is filled in only in the name of the output. Name the folder of a \
                 tournament that is already finished: every night then adds its bots to that same \
                 pool. To keep a night's bots in the pool, name that night's folder from then on"
                    .to_owned(),
            ));
        }
        let (run, registry) = (Run::load(&path)?, &planner.runtime.registry);
        let experiment = run.experiment().with_defaults(registry).into_owned();
        let kind = &experiment.design.kind;
        if kind != "tournament" {
            return Err(refuse(format!("it is a run of `capone {kind}`, and no tournament")));
        } else if let Some(shard) = experiment.shard {
            return Err(refuse(format!("it is only shard {shard}; merge the shards first")));
        } else if !run.is_done() {
            return Err(refuse("it is partial; finish it first, by `capone resume`".to_owned()));
        }
        check_rules(&experiment, planner).map_err(refuse)?;
        run.check_signatures(registry)?;
        samples::check(&run, planner.runtime)?;

        let stored = TournamentDesign::deserialize(&experiment.design.options);
        let stored = stored.map_err(|how| refuse(format!("its run.json is damaged: {how}")))?;
        let earlier = stored.whole(&run.played());
        let added_to = Some(dir.to_string_lossy().into_owned());
        Ok(Self {
            experiment,
            design: TournamentDesign { anchor: stored.anchor, added_to, earlier },
        })
    }

    pub(super) fn has_matchups(&self) -> bool {
        self.design.earlier.iter().any(|(cell, _)| cell.seating != Seating::Pool)
    }
}

/// Rules and player counts that the user gives must be the earlier ones. If none are given, those
/// are taken.
fn check_rules(earlier: &Experiment, planner: &Planner<'_>) -> Result<(), String> {
    let counts = earlier.player_counts();
    if planner.given.contains(&"players") && planner.counts != counts {
        return Err(format!(
            "it was played with {} players; leave out --players, or give the same",
            words::list(&counts)
        ));
    }
    let gives_rules = planner.given.contains(&"rules") || planner.given.contains(&"set");
    for &players in counts.iter().filter(|_| gives_rules) {
        let theirs = earlier.settings(players, &Map::new()).map_err(|error| error.to_string())?;
        let (theirs, ours) = (theirs.to_json(), planner.rulebook.settings(players).to_json());
        if let Some(key) =
            ours.keys().chain(theirs.keys()).find(|&key| ours.get(key) != theirs.get(key))
        {
            let [there, here] =
                [&theirs, &ours].map(|rules| rules.get(key).map_or("not set".into(), text_of));
            return Err(format!(
                "it was played by other rules: with {players} players `{key}` is {there} there, and \
                 {here} here. Leave out --rules and --set to take its rules, or start a new tournament"
            ));
        }
    }
    Ok(())
}
