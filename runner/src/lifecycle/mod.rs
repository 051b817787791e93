//! The life of one run: from a request to a folder, through its games, to its summary and its report.

mod claim;
mod drive;
mod failure;
pub(crate) mod keywords;
mod merge;
mod prepare;
mod rebuild;
mod report;
mod request;
mod summary;

pub(crate) use claim::claim;
pub(crate) use drive::{check_resumable, resume, rewrite, run};
pub(crate) use merge::merge;
pub(crate) use prepare::{forecast, prepare};
pub(crate) use rebuild::rebuild;
pub use report::StudyReport;
pub use request::Request;
pub(crate) use summary::{RunState, RunSummary, reached};
