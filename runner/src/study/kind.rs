//! What a kind of study must provide. Threads, checkpoints, shards and files are not its business.

use capone_reports::analysis::CellResult;

use clap::{ArgMatches, Args, Command};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::findings::{Findings, Played};
use super::flags::{ShardFlag, SharedFlags};
use super::planner::Planner;
use crate::driver::Driver;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::halt::Halt;
use crate::store::{Argument, SearchResult};

/// A study's own flags, and how they become an experiment. The doc comment of the type is the
/// command's help, and the shared flags are added to it.
pub(crate) trait Study: Args {
    /// The command's name.
    const NAME: &'static str;
    /// Whether `--shard` can split a run. A study that adapts to its results cannot be split.
    const CAN_SHARD: bool;
    /// A resumed search is handed the rounds that it stored, so it must ask for the same ones. Raise
    /// this with any change to what it asks for; runs of an earlier revision are then refused.
    const SEARCH_REVISION: u64 = 1;
    /// The oldest revision that measured what it had found as this one does. Such a run can go on,
    /// once its search is over.
    const OLDEST_MEASUREMENT: u64 = Self::SEARCH_REVISION;
    /// Whether its search is all its work. `resume --games` cannot extend such a run.
    const PLAYS_NO_CELLS: bool = false;
    /// The study's options once they are resolved, which a run stores.
    type Design: Design + DeserializeOwned + 'static;

    /// Rewords the shared flags in its command, and hides those that it refuses.
    fn adjust_flags(command: Command) -> Command {
        command
    }

    /// Reads and checks all input, and lays out the cells. It plays no game and writes nothing.
    fn plan(&self, planner: Planner<'_>) -> Result<Experiment>;
}

/// A study's part in a run that is planned: its search, its early stopping and its findings.
///
/// A field that is added to a design must be left out at its default (`skip_serializing_if`), so
/// that stored runs still equal new ones.
pub(crate) trait Design {
    /// What the games show. It must cope with any number of games, even none, and with no cells
    /// while a search is unfinished.
    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>>;

    /// For a study that plans no cells: the stage that finds out which cells to measure.
    fn search(&self, _driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        Err(Error::bad_input("the run has no cells").into())
    }

    /// For a study whose search is nothing but training: how many learners it trains. They do not
    /// depend on each other.
    fn learners(&self) -> usize {
        0
    }

    /// Trains just the one of those with this index.
    fn train_one(&self, _learner: usize, _driver: &mut Driver<'_>) -> Result<(), Halt> {
        Err(Error::bad_input("the run has no such learner").into())
    }

    /// Very roughly, the CPU seconds of that search and of the measurement that follows it.
    fn search_seconds(&self, _experiment: &Experiment) -> f64 {
        0.0
    }

    /// For a study that can stop early: the first step after `cursor` at which it looks at the
    /// results so far.
    fn next_look(&self, _cursor: u64) -> Option<u64> {
        None
    }

    /// At such a look: for each cell, whether it plays on.
    fn still_open(&self, cells: &[CellResult<'_>]) -> Vec<bool> {
        vec![true; cells.len()]
    }

    /// A flag that repeats what the plan chose by the cost of the bots, beside `--games`.
    fn chosen_flag(&self, _experiment: &Experiment) -> Option<Argument> {
        None
    }
}

/// A [`Study`] with its types erased, so that all kinds fit into one list.
#[derive(Debug)]
pub(crate) struct StudyKind {
    pub(crate) name: &'static str,
    pub(crate) can_shard: bool,
    pub(crate) plays_no_cells: bool,
    pub(crate) search_revision: u64,
    pub(crate) oldest_measurement: u64,
    add_own_flags: fn(Command) -> Command,
    adjust_flags: fn(Command) -> Command,
    pub(crate) plan: fn(&ArgMatches, Planner<'_>) -> Result<Experiment>,
    pub(crate) read_design: fn(&Json) -> serde_json::Result<Box<dyn Design>>,
}

impl StudyKind {
    pub(super) const fn of<S: Study>() -> Self {
        Self {
            name: S::NAME,
            can_shard: S::CAN_SHARD,
            plays_no_cells: S::PLAYS_NO_CELLS,
            search_revision: S::SEARCH_REVISION,
            oldest_measurement: S::OLDEST_MEASUREMENT,
            add_own_flags: S::augment_args,
            adjust_flags: S::adjust_flags,
            plan: |flags, planner| {
                S::from_arg_matches(flags).map_err(Error::bad_input)?.plan(planner)
            },
            read_design: |options| Ok(Box::new(S::Design::deserialize(options)?)),
        }
    }

    /// The study's command, with its own flags and the shared ones.
    pub(crate) fn command(&self) -> Command {
        let own = (self.add_own_flags)(Command::new(self.name));
        // The doc comments of the shared flags' types would otherwise replace the command's help.
        let about = own.get_about().cloned().unwrap_or_default();
        let command = (self.adjust_flags)(SharedFlags::augment_args(own));
        if self.can_shard { ShardFlag::augment_args(command) } else { command }.about(about)
    }
}
