//! The library call: from a request to a stored run and its report. The command line and batch
//! files are clients of it.

mod brief;
mod claim;
mod failure;
pub(crate) mod keywords;
mod lifecycle;
mod merge;
mod rebuild;
mod report;
mod request;

pub(crate) use claim::claim;
pub use lifecycle::load;
pub(crate) use lifecycle::{check_resumable, resume, rewrite, run};
pub(crate) use merge::merge;
pub(crate) use rebuild::rebuild;
pub use report::StudyReport;
pub use request::Request;
