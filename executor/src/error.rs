//! Why games could not be planned or played.

use rayon::ThreadPoolBuildError;

use crate::instances::BotFailure;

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
