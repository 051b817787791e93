//! The kinds of study. Each has one module with its flags, its plan, its search if it has one, and
//! its findings. `kind` says what such a module must provide.

mod adaptation;
mod balance;
mod compare;
mod diagnose;
pub(crate) mod flags;
mod kind;
mod mixed;
mod next_step;
mod panel;
mod planner;
mod playtests;
mod rebalance;
pub(crate) mod run;
mod sweep;
mod tournament;
mod train;
mod tune;

pub(crate) use kind::{Design, Study, StudyKind};
pub(crate) use planner::{Budget, Planner};

/// Every kind of study, in the order of `capone --help`. A line here makes a study a command, a
/// batch job and a library request.
pub(crate) const KINDS: &[StudyKind] = &[
    StudyKind::of::<run::Plain>(),
    StudyKind::of::<balance::Balance>(),
    StudyKind::of::<diagnose::Diagnose>(),
    StudyKind::of::<sweep::Sweep>(),
    StudyKind::of::<rebalance::Rebalance>(),
    StudyKind::of::<playtests::Playtests>(),
    StudyKind::of::<tournament::Tournament>(),
    StudyKind::of::<compare::Compare>(),
    StudyKind::of::<tune::Tune>(),
    StudyKind::of::<train::Train>(),
];
