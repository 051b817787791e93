//! Taking a folder for a run, without ever overwriting another.

use std::path::Path;

use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::shell::{quoted, resume_command};
use crate::store::{Folder, Manifest, Run, keep_models};

/// Takes a folder for a run: an empty one, or one that holds the same experiment.
pub(crate) fn claim(
    out: Option<&Path>,
    manifest: Manifest,
    runtime: &Runtime,
) -> Result<(Folder, Run)> {
    let folder = match &out.map(|out| runtime.path(out)) {
        None => Folder::fresh(&runtime.base, &manifest.experiment.design.kind)?,
        Some(dir) if Run::is_in(dir) => Folder::lock(dir)?,
        Some(dir) => Folder::check_vacant(dir).and_then(|()| Folder::lock(dir))?,
    };
    if !Run::is_in(folder.path()) {
        manifest.save(&folder)?;
        keep_models(&folder, &manifest.experiment.bots, &runtime.registry)?;
        let run = Run::new(folder.path(), manifest);
        return Ok((folder, run));
    }
    let run = Run::load(folder.path())?;
    let dialects = [run.manifest.csv_dialect, run.checkpoint.games_csv_dialect];
    let dialect = (!dialects.contains(&manifest.csv_dialect)).then_some("--csv-dialect");
    let build = run.manifest.signatures.difference(&manifest.signatures);
    let Some(what) = run
        .experiment()
        .difference(&manifest.experiment, &runtime.registry)
        .or(dialect)
        .map(str::to_owned)
        .or(build)
    else {
        keep_models(&folder, &manifest.experiment.bots, &runtime.registry)?;
        return Ok((folder, run));
    };
    let (dir, resume) = (quoted(run.dir.display()), resume_command(&run.dir));
    Err(Error::BadInput(format!(
        "--out {dir}: it holds another run, which differs in {what}, and nothing is ever overwritten; \
         choose a new folder, or go on with that run by `{resume}`"
    )))
}

/// Locks and reads a stored run.
pub(super) fn open(dir: &Path) -> Result<(Folder, Run)> {
    // A folder that holds no run gets the error, and no lock file.
    let folder = Run::is_in(dir).then(|| Folder::lock(dir)).transpose()?;
    let run = Run::load(dir)?;
    Ok((folder.map_or_else(|| Folder::lock(dir), Ok)?, run))
}
