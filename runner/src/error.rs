//! Why a command did not do its work, and the exit status that says so.

use std::fmt::Display;
use std::path::Path;

/// Why a command or a simulation did not do its work. The message is meant for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something given was wrong. No game was played and nothing was written.
    #[error("{0}")]
    BadInput(String),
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

    pub(crate) fn exit(&self) -> Exit {
        match self {
            Self::BadInput(_) => Exit::BadInput,
            Self::Failed(_) => Exit::Failed,
        }
    }
}

/// How a command ended. Of several, the greatest is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done,
    /// A requested check did not hold.
    CheckFailed,
    BadInput,
    Failed,
    /// By the signal with this number.
    Interrupted(u8),
}

impl Exit {
    pub(crate) fn status(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Failed => 1,
            Self::BadInput => 2,
            Self::CheckFailed => 3,
            Self::Interrupted(signal) => 128 + signal,
        }
    }
}
