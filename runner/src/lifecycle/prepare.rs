//! What comes before a run, for a caller that has studies wait in line: how long it will take, and its folder.

use std::path::{Path, PathBuf};

use super::claim::claim;
use super::request::Request;
use super::summary::design_for;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::runtime::Runtime;
use crate::store::{self, Run, digest};

/// The CPU seconds that a request takes, by the table of costs. It plays nothing and writes nothing.
pub(crate) fn forecast(request: &Request, runtime: &Runtime) -> Result<f64> {
    cpu_seconds(&request.experiment(runtime)?, runtime)
}

/// The same for an experiment.
pub(crate) fn cpu_seconds(experiment: &Experiment, runtime: &Runtime) -> Result<f64> {
    let design = design_for(experiment)?;
    let plan = experiment.plan(store::lineups(experiment, None), &runtime.registry)?;
    let nanos: f64 = plan.cells().iter().map(|cell| cell.nanos_for(&experiment.steps())).sum();
    Ok(nanos / 1e9 + design.search_seconds(experiment))
}

/// Stores a request as a run that has played nothing, for `resume` to carry out. It gives the run's folder,
/// from the runtime's base.
///
/// The folder's name ends in a digest of all that decides the results, so the same question finds its earlier run.
pub(crate) fn prepare(request: &Request, topic: &str, runtime: &Runtime) -> Result<PathBuf> {
    let manifest = request.plan(runtime)?;
    let games = serde_json::to_string(&(&manifest.experiment, &manifest.signatures));
    let mark = digest(games.expect("they are plain data"));
    let mut folder =
        Path::new("results").join(format!("{}-{topic}-{}", request.kind.name, &mark[..8]));
    // A damaged run stays as it is, and must not block its question.
    while Run::is_in(&runtime.path(&folder)) && Run::load(&runtime.path(&folder)).is_err() {
        folder.as_mut_os_string().push("-again");
    }
    if !Run::is_in(&runtime.path(&folder)) {
        claim(Some(&folder), manifest, runtime)?;
    }
    Ok(folder)
}
