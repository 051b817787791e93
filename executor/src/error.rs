//! Why games could not be planned or played.

use capone_bots::BotError;
use capone_engine::record::Record;
use capone_reports::cell::CellName;
use rayon::ThreadPoolBuildError;

/// Why games could not be planned or played.
#[derive(Debug, thiserror::Error)]
pub enum ExecutorError {
    /// A cell names a bot that is not among those of the plan.
    #[error("the run has no bot `{0}`")]
    UnknownLabel(String),
    /// The system refused to start the thread pool.
    #[error("cannot start {threads} threads: {cause}")]
    NoThreads {
        /// How many were asked for.
        threads: usize,
        /// What the system said.
        cause: ThreadPoolBuildError,
    },
    /// A worker thread panicked outside any bot.
    #[error("a worker died")]
    WorkerDied,
    /// A bot could not play a game to its end.
    #[error("{0}")]
    BotFailure(Box<BotFailure>),
}

/// A game that could not be played to its end.
#[derive(Clone, Debug)]
pub struct BotFailure {
    /// The cell in which it happened.
    pub cell: CellName,
    /// The game's number in that cell.
    pub game: u64,
    /// The bot at fault, with its seat and the year if it got that far.
    pub culprit: String,
    /// What went wrong.
    pub cause: BotError,
    /// The game up to the failure, if it was being recorded.
    pub record: Option<Record>,
}

impl std::fmt::Display for BotFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { cell, game, culprit, cause, .. } = self;
        let CellName { variant, players, lineup } = cell;
        write!(
            f,
            "{culprit} failed in game {game} of {players} players ({variant}, {lineup}): {cause}"
        )
    }
}
