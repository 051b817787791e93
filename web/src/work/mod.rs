//! The games that the workbench has simulated. They go on whether or not a browser is watching.

pub(crate) mod line;
pub(crate) mod look;
