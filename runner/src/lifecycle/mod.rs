//! The life of one run: from a request to a folder, through its games, to its summary and its report.

mod claim;
mod drive;
mod failure;
pub(crate) mod keywords;
mod learners;
mod merge;
mod prepare;
mod rebuild;
mod report;
mod request;
mod status;
mod summary;

pub(crate) use claim::claim;
pub(crate) use drive::{check_resumable, report_so_far, resume, rewrite, run};
pub(crate) use learners::{adopt_learners, learners};
pub(crate) use merge::merge;
pub(crate) use prepare::{cpu_seconds, forecast, prepare};
pub(crate) use rebuild::rebuild;
pub use report::StudyReport;
pub use request::Request;
pub(crate) use status::{Activity, State, is_running};
pub(crate) use summary::{RunState, RunSummary, reached};
