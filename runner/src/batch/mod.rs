//! A batch: a file of jobs, each a request with a name, played here or handed to Slurm.

mod alarm;
mod earlier;
mod file;
mod history_job;
mod index;
mod job;
mod play;
pub(crate) mod slurm;
mod status;
mod stored;
mod summary;

use std::path::{Path, PathBuf};

pub(crate) use index::{keeping_index, rewrite_index};
pub(crate) use job::{Part, Splitting};
pub(crate) use play::{play, resume};
pub(crate) use status::{BatchActivity, JobActivity};
pub(crate) use stored::Batch;
pub(crate) use summary::{BatchSummary, JobStatus, JobSummary};

use crate::error::{Error, Result};
use crate::input::paths::{self, OutPattern};
use crate::runtime::Runtime;
use crate::store::{Folder, holds_batch};
use file::BatchFile;

/// What a batch is doing now. It takes no lock, and writes nothing.
pub(crate) fn activity(batch: &Batch, runtime: &Runtime) -> BatchActivity {
    BatchActivity::of(batch, slurm::is_queued(&batch.dir), runtime)
}

/// Reads and checks a batch file, and fits it to what its folder already holds. It writes nothing.
pub(crate) fn plan(
    path: &Path,
    out: Option<PathBuf>,
    splitting: Splitting,
    runtime: &Runtime,
) -> Result<Batch> {
    let file = BatchFile::read(path)?;
    let (base, out) = out.map_or_else(|| file.out(), |out| (PathBuf::new(), out));
    let (pattern, today) = (OutPattern(&out), paths::today());
    pattern.warning().inspect(|warning| runtime.warn(warning));
    let folder_on = |date| paths::resolve(&base, pattern.on(date));
    let dir = folder_on(today);
    if !holds_batch(&dir) && !Folder::is_vacant(&dir) {
        return Err(Error::BadInput(format!(
            "{} is not an empty folder and holds no batch, and nothing is ever overwritten; \
             choose a new one with --out",
            dir.display()
        )));
    }
    let before = holds_batch(&dir).then(|| Batch::load(&dir)).transpose()?;
    // `seed = "date"` keeps its first meaning, also after midnight.
    let date = before.as_ref().map_or(today.to_string(), |batch| batch.date.clone());
    let begun = before.as_ref().map_or(&[][..], |batch| &batch.jobs);
    let (jobs, histories) = file.plan(&date, &dir, begun, runtime)?;
    let mut batch = Batch::new(&dir, path, date, jobs);
    (batch.histories, batch.on_failure) = (histories, file.on_failure()?);
    batch.continue_from(before.as_ref(), splitting, &runtime.registry)?;
    batch.reminder = earlier::reminder(today, folder_on).inspect(|text| runtime.warn(text));
    Ok(batch)
}
