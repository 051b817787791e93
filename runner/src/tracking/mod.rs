//! What has changed from one stored run to another: between two of them, or over many nights.

pub(crate) mod diff;
pub(crate) mod history;
mod opponents;
