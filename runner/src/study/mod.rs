//! The kinds of study. Each is one folder, with its request, its plan, its search if it has one, its
//! findings and their presentation. `kind` and `findings` say what such a folder must provide.
//!
//! # Adding a study
//!
//! A study as small as this one needs only `lengths/mod.rs`. A larger one has `request.rs`, `design.rs`,
//! `findings.rs` and `summary.rs`, as `balance` does.
//!
//! ```text
//! use capone_reports::analysis::{CellResult, games, games_charts};
//! use capone_reports::cell::Cell;
//! use capone_reports::measure::{Measure, metrics};
//! use capone_reports::report::Report;
//! use serde::{Deserialize, Serialize};
//!
//! use crate::error::Result;
//! use crate::experiment::Experiment;
//! use crate::study::{Budget, Design, Findings, Planner, Played, Study};
//!
//! /// Measure how long games last
//! #[derive(clap::Args, Debug)]
//! pub(crate) struct Lengths {
//!     /// Fill the table with this bot
//!     #[arg(long, value_name = "SPEC", default_value = "heuristic")]
//!     bot: String,
//! }
//!
//! impl Study for Lengths {
//!     const NAME: &str = "lengths";
//!     const CAN_SHARD: bool = true;
//!     type Design = LengthsDesign;
//!
//!     fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
//!         let label = planner.bot("--bot", &self.bot)?;
//!         let cells = planner.counts.iter().map(|&players| Cell::lineup(players, &[&label]));
//!         planner.finish(LengthsDesign {}, cells.collect(), Budget::USUAL)
//!     }
//! }
//!
//! /// The options that the findings need. A run stores them.
//! #[derive(Serialize, Deserialize)]
//! pub(crate) struct LengthsDesign {}
//!
//! impl Design for LengthsDesign {
//!     fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
//!         let years = |cell: &'a CellResult<'a>| Some((cell, cell.value(Measure::Metric(&metrics::YEARS))?));
//!         let longest = played.cells.iter().filter_map(years).max_by(|a, b| a.1.total_cmp(&b.1));
//!         Ok(Box::new(LengthsFindings { cells: &played.cells, longest }))
//!     }
//! }
//!
//! struct LengthsFindings<'a> {
//!     cells: &'a [CellResult<'a>],
//!     /// The table with the longest games, and their mean years.
//!     longest: Option<(&'a CellResult<'a>, f64)>,
//! }
//!
//! impl Findings for LengthsFindings<'_> {
//!     fn headline(&self) -> String {
//!         match self.longest {
//!             Some((cell, years)) => format!("With {} players games lasted longest: {years:.1} years.", cell.players()),
//!             None => "No game has ended.".to_owned(),
//!         }
//!     }
//!
//!     fn report(&self) -> Report {
//!         Report {
//!             title: "How long is a game?",
//!             main_chart: games_charts::lengths(self.cells),
//!             tables: games::tables(self.cells, None),
//!             ..Report::default()
//!         }
//!     }
//! }
//! ```
//!
//! Declare it here, and add `StudyKind::of::<lengths::Lengths>(),` to `KINDS`. It is then a command, a batch
//! job and a library request, with the shared flags, checkpoints, `resume`, shards, CSV files and a page.
//! For Python, add `lengths = _study("lengths")` to `python/capone/__init__.py`, and its name to `__all__`
//! and to docs/python.md.
//!
//! A plain cell measures the metrics that are declared with `result`, and one with `Detail::Metrics` all.
//!
//! | a study that | also implements | see |
//! | --- | --- | --- |
//! | stops as soon as it knows | `Design::next_look` and `still_open` | `compare` |
//! | searches for what to measure | `Design::search`, and plans no cells | `tune` |
//! | reports what its search learned on the way | `Driver::keep_search_findings` | `rebalance` |
//! | writes files of its own | `Findings::own_files` | `tune` |
//! | has a `--require`, a verdict for scripts, or a brief | `Findings::check`, `verdict`, `brief` | `balance` |
//!
//! A command that plays no study, such as `diff`, is a module in `cli` and a variant of its `Tool`.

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
