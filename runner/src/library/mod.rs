//! The one way in. The command line, Python and other programs all make these calls, which also keep
//! the index of a batch up to date when they work on one of its jobs.

pub mod inputs;
mod simulation;

use std::path::{Path, PathBuf};

pub use simulation::{Results, Simulation, WinRate};

use crate::batch::keeping_index;
use crate::error::Result;
use crate::input::paths::{self, OutPattern};
use crate::lifecycle;
pub use crate::lifecycle::{Request, StudyReport};
pub(crate) use crate::lifecycle::{forecast, is_running, prepare, rebuild, report_so_far, rewrite};
use crate::runtime::Runtime;
use crate::store::Run;

/// Runs a study, writes its files, and returns its report.
///
/// If the request's `out` already holds the very same run, that run goes on. A study that is
/// cancelled or runs out of time is no error: its report is then not
/// [complete](StudyReport::is_complete).
///
/// ```
/// use capone::{Registry, Request, Runtime};
///
/// # let folder = tempfile::tempdir()?;
/// let runtime = Runtime::new(Registry::default()).base_folder(folder.path());
/// let request = Request::from_keywords("run", [("players", "4"), ("games", "200"), ("out", "a")])?;
/// let report = capone::run(&request, &runtime)?;
/// assert!(report.is_complete() && report.folder().join("report.html").exists());
///
/// let longer = capone::resume("a", Some(300), &runtime)?;
/// assert_eq!(longer.to_json()["tables"]["summary"][0]["games"], 300);
/// assert_eq!(capone::load(report.folder())?.headline(), longer.headline());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run(request: &Request, runtime: &Runtime) -> Result<StudyReport> {
    let out = request.shared.out.as_deref().map(|out| OutPattern(out).on(paths::today()));
    keeping_index(out.as_deref(), lifecycle::run(request, runtime), runtime)
}

/// Finishes the run in a folder or, with `games`, extends it to so many games in each cell.
///
/// The results are those of one undisturbed run. If the run is a job of a batch, the batch's
/// `index.html` is brought up to date too. See [`run`] for an example.
pub fn resume(
    folder: impl AsRef<Path>,
    games: Option<u64>,
    runtime: &Runtime,
) -> Result<StudyReport> {
    let folder = folder.as_ref();
    keeping_index(Some(folder), lifecycle::resume(folder, games, runtime), runtime)
}

/// Reads the report of a stored run. It plays nothing and writes nothing.
pub fn load(folder: impl AsRef<Path>) -> Result<StudyReport> {
    let run = Run::load(folder.as_ref())?;
    if is_running(&run.dir) { StudyReport::so_far(run) } else { StudyReport::new(run) }
}

/// Joins the shards of a run into the whole.
pub(crate) fn merge(
    shards: &[PathBuf],
    out: Option<&Path>,
    runtime: &Runtime,
) -> Result<StudyReport> {
    let out = out.map(|out| runtime.dated(out));
    let shards = Vec::from_iter(shards.iter().map(|dir| runtime.path(dir)));
    keeping_index(out.as_deref(), lifecycle::merge(&shards, out.as_deref(), runtime), runtime)
}
