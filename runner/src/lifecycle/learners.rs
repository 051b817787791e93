//! A run whose learners are trained apart, each in a folder of its own, as the tasks of a cluster do.

use std::path::{Path, PathBuf};

use super::claim::open;
use super::summary::design_for;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::runtime::Runtime;
use crate::store::{self, Run};

/// How many learners of an experiment can be trained apart.
pub(crate) fn learners(experiment: &Experiment) -> Result<usize> {
    Ok(design_for(experiment)?.learners())
}

/// Hands the run in `dir` the networks that were trained in these folders, as if it had trained them
/// itself. A run that is past its training stays as it is.
pub(crate) fn adopt_learners(dir: &Path, trained_in: &[PathBuf], runtime: &Runtime) -> Result<()> {
    let (folder, mut run) = open(dir)?;
    if !run.is_searching() {
        return Ok(());
    }
    run.checkpoint.trainings.clear();
    for dir in trained_in {
        let log = Run::load(dir)?.checkpoint.trainings.pop().unwrap_or_default();
        let untrained = || Error::BadInput(format!("{} has not finished", dir.display()));
        let name = log.model.as_ref().ok_or_else(untrained)?;
        store::load_model(dir, name, &runtime.registry)?;
        let model = runtime.registry.models().get(name).expect("it was just loaded");
        store::keep_model(&folder, &model)?;
        run.checkpoint.trainings.push(log);
    }
    run.checkpoint.save(&folder)
}
