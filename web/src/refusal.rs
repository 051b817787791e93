//! Why the server does not do what it was asked.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// Why the server does not start, or does not do what a request asks. The message is meant for a person.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Something given was wrong.
    #[error("{0}")]
    BadInput(String),
    /// The request lacks the right to do this.
    #[error("{0}")]
    Forbidden(&'static str),
    /// There is no such page or game.
    #[error("There is nothing at this address.")]
    NotFound,
    /// The request is about a decision that is no longer open, as after a double click.
    #[error("The game has moved on.")]
    Stale,
    /// The request is beyond [`BODY_BYTES`](crate::limits::BODY_BYTES), or came too slowly.
    #[error("The request is too large, or came too slowly.")]
    TooLarge,
    /// One of the other [limits](crate::limits) is reached.
    #[error("{0}")]
    Full(String),
    /// Something went wrong in the server.
    #[error("{0}")]
    Failed(String),
}

pub(crate) type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub(crate) fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    pub(crate) fn status(&self) -> StatusCode {
        match self {
            Self::BadInput(_) => StatusCode::BAD_REQUEST,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Stale => StatusCode::CONFLICT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Full(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status(), self.to_string()).into_response()
    }
}
