//! The library call: from a request to a stored run and its report. The command line and batch
//! files are clients of it.

pub(crate) mod keywords;
mod lifecycle;
mod merge;
mod report;
mod request;

pub(crate) use lifecycle::{claim, rewrite};
pub use lifecycle::{load, resume, run};
pub(crate) use merge::merge;
pub use report::StudyReport;
pub use request::Request;
