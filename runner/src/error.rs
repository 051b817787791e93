//! Why a command did not do its work.

use std::fmt::Display;
use std::path::Path;

use capone_engine::names;
use capone_executor::ExecutorError;

/// Why a command or a simulation did not do its work. The message is meant for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something given was wrong. No game was played and nothing was written.
    #[error("{0}")]
    BadInput(String),
    /// Bad input that can be traced to one argument of a [`Request`](crate::Request).
    #[error("{message}")]
    #[non_exhaustive]
    BadArgument {
        /// The argument as a keyword: `trial_games` for `--trial-games`.
        name: String,
        /// What is wrong, and what would be right.
        message: String,
    },
    /// Something went wrong on the way. What was finished is kept.
    #[error("{0}")]
    Failed(String),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub(crate) fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    pub(crate) fn unreadable(path: &Path, cause: impl Display) -> Self {
        Self::BadInput(format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot write {}: {cause}", path.display()))
    }

    /// Marks bad input as the fault of one flag or keyword, given as `--bot`, `<A>` or `bot`.
    pub(crate) fn about(self, argument: &str) -> Self {
        let Self::BadInput(message) = self else { return self };
        Self::BadArgument { name: names::fold(argument.trim_matches(['-', '<', '>'])), message }
    }
}

impl From<ExecutorError> for Error {
    fn from(error: ExecutorError) -> Self {
        match error {
            ExecutorError::UnknownLabel(_) => Self::bad_input(error),
            _ => Self::failed(error),
        }
    }
}
