//! `capone batch`: a file of jobs, played here or handed to Slurm.

mod file;
mod keys;
mod overview;
mod play;
mod slurm;
mod stored;

use std::path::{Path, PathBuf};

use capone_bots::Registry;
use jiff::civil::Date;

use crate::cli::flags::RunningFlags;
use crate::error::{Error, Exit, Result};
use crate::store::Folder;
use file::BatchFile;
pub(super) use stored::{Batch, is_in};

/// Run a file of jobs, here or on Slurm; run it again to finish what is left
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Example: capone batch nightly.toml --out \"results/{date}\" --time-limit 6h"
)]
pub(crate) struct Args {
    /// A TOML file with a table for each job
    file: PathBuf,
    /// Write a folder for each job into this one; {date} is today [default: the file's "out", or
    /// results/FILE-{date}]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Check the file and print its jobs, or with --slurm the scripts, and do nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    slurm: slurm::Flags,
}

impl Args {
    pub(super) fn execute(self, registry: &Registry) -> Result<Exit> {
        if let Some(done) = self.slurm.task(&self.file, &self.running, registry) {
            return done;
        }
        let file = BatchFile::read(&self.file)?;
        let today = jiff::ZonedDateTime::now().date();
        let dir = folder(self.out.unwrap_or_else(|| file.out()), today);
        if !is_in(&dir) && !Folder::is_vacant(&dir) {
            return Err(Error::BadInput(format!(
                "{} is not an empty folder and holds no batch, and nothing is ever overwritten; \
                 choose a new one with --out",
                dir.display()
            )));
        }
        let before = is_in(&dir).then(|| Batch::load(&dir)).transpose()?;
        // `seed = "date"` keeps its first meaning, also after midnight.
        let date = before.as_ref().map_or(today.to_string(), |batch| batch.date.clone());
        let jobs = file.plan(&date, registry)?;
        let mut batch = Batch::new(&dir, &self.file, date, jobs);
        batch.continue_from(before.as_ref(), self.slurm.shards())?;
        if self.slurm.is_wanted() {
            return self.slurm.submit(&batch, &self.running, self.dry_run);
        } else if self.dry_run {
            return overview::print_jobs(&batch);
        }
        let folder = Folder::lock(&dir)?;
        batch.save(&folder)?;
        play::all(&folder, &batch, &self.running, registry)
    }
}

/// Finishes the batch in a folder, and extends each job that has fewer than `games`.
pub(super) fn resume(
    dir: &Path,
    games: Option<u64>,
    flags: &RunningFlags,
    registry: &Registry,
) -> Result<Exit> {
    let folder = Folder::lock(dir)?;
    let mut batch = Batch::load(dir)?;
    if games.is_some() {
        batch.jobs.iter_mut().for_each(|job| job.extended_to = job.extended_to.max(games));
        batch.save(&folder)?;
    }
    play::all(&folder, &batch, flags, registry)
}

fn folder(pattern: PathBuf, today: Date) -> PathBuf {
    let dated = pattern.to_str().map(|text| text.replace("{date}", &today.to_string()));
    dated.map_or(pattern, PathBuf::from)
}
