//! Why a run stopped playing before its last step.

use capone_executor::{BotFailure, ExecutorError};

use crate::error::Error;

/// Why a run stopped playing before its last step. What it has played is kept in every case.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The caller asked for it.
    Stopped,
    BotFailure(Box<BotFailure>),
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<ExecutorError> for Halt {
    fn from(error: ExecutorError) -> Self {
        match error {
            ExecutorError::BotFailure(failure) => Self::BotFailure(failure),
            other => Self::Error(other.into()),
        }
    }
}
