//! What several studies share: who judges rules, and what every summary and brief has.

pub(super) mod adaptation;
pub(super) mod brief;
pub(crate) mod introduction;
pub(super) mod mixed;
pub(super) mod next_step;
pub(super) mod panel;
pub(super) mod printed;
