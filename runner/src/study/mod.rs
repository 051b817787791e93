//! The kinds of study. Each is one folder, with its request, its plan, its search if it has one, its
//! findings and their presentation. `kind` and `findings` say what such a folder must provide.

mod balance;
pub(crate) mod common;
mod compare;
mod diagnose;
mod findings;
pub(crate) mod flags;
mod kind;
mod planner;
mod playtests;
mod rebalance;
mod review;
mod run;
mod sweep;
mod tournament;
mod train;
mod tune;

pub(crate) use findings::{Findings, OwnFile, Played, RatedPool, ReplayPage};
pub(crate) use kind::{Design, Study, StudyKind};
pub(crate) use planner::{Budget, Planner};
pub(crate) use rebalance::usual_limits;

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
    StudyKind::of::<review::Review>(),
    StudyKind::of::<tune::Tune>(),
    StudyKind::of::<train::Train>(),
];
