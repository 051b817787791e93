//! A job that plays nothing, and writes the history of the nights so far once the others are done.

use std::path::{Component, Path, PathBuf};

use capone_engine::names;
use capone_engine::names::text_of;
use capone_reports::export::csv::Dialect;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::error::Result;
use crate::input::document::{Document, Entry};
use crate::runtime::Runtime;
use crate::shell::{command_line, path_word};
use crate::store::{self, BATCH, Folder};
use crate::study::flags;
use crate::tracking::history::{self, HistoryFindings};

pub(super) const COMMAND: &str = "history";
/// The file that keeps the findings for the batch's index.
const FINDINGS: &str = "findings.json";

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct HistoryJob {
    pub(super) name: String,
    /// The job's `dir`. If empty, the nights are this batch and those of the same file beside it.
    dirs: Vec<PathBuf>,
    csv_dialect: Dialect,
    /// The line of the key `dir`, while the batch file is being checked.
    #[serde(skip)]
    dir_line: usize,
}

impl HistoryJob {
    /// Reads a job's keys. A default's key is skipped unless a history takes it.
    pub(super) fn read(
        name: String,
        (defaults, own): (&[Entry], &[Entry]),
        document: &Document,
        runtime: &Runtime,
    ) -> Result<Self> {
        let mut job = Self { name, dirs: Vec::new(), csv_dialect: Dialect::default(), dir_line: 0 };
        for entry in defaults.iter().filter(|entry| entry.key == "csv_dialect").chain(own) {
            let wrong = |why: String| document.error(entry.line, why);
            let key =
                names::find("history key", &entry.key, ["name", "command", "dir", "csv_dialect"]);
            let key = key.map_err(|error| wrong(error.to_string()))?;
            if key == "dir" {
                job.dir_line = entry.line;
            }
            match (key, &entry.value) {
                ("dir", Json::Array(dirs)) => {
                    job.dirs.extend(dirs.iter().map(|dir| runtime.path(text_of(dir))))
                }
                ("dir", dir) => job.dirs.push(runtime.path(text_of(dir))),
                ("csv_dialect", dialect) => {
                    job.csv_dialect = flags::dialect(&text_of(dialect)).map_err(wrong)?
                }
                _ => {}
            }
        }
        Ok(job)
    }

    /// Refuses a `dir` that has no nights, unless the batch in `batch_dir` is about to put one there.
    pub(super) fn check_dirs(
        &self,
        batch_dir: &Path,
        job_names: &[&str],
        document: &Document,
    ) -> Result<()> {
        let batch_dir = real_path(batch_dir);
        let mut to_come: Vec<_> = job_names.iter().map(|name| batch_dir.join(name)).collect();
        to_come.extend(batch_dir.ancestors().take(2).map(Path::to_owned));
        for dir in self.dirs.iter().filter(|dir| !to_come.contains(&real_path(dir))) {
            history::folders_in(dir).map_err(|error| {
                document.error(self.dir_line, format!("job `{}`: {error}", self.name))
            })?;
        }
        Ok(())
    }

    /// Writes the history into its folder inside `batch_dir`, the batch of the file named `file`.
    pub(super) fn write(&self, batch_dir: &Path, file: &str, runtime: &Runtime) -> Result<()> {
        let dirs = if self.dirs.is_empty() { &nights_beside(batch_dir, file) } else { &self.dirs };
        let out = batch_dir.join(&self.name);
        let (_, findings) = history::write(dirs, Some(&out), self.csv_dialect, runtime)?;
        Folder::lock(&out)?
            .write(FINDINGS, &serde_json::to_vec(&findings).expect("it is plain data"))
    }

    /// What a dry run shows of it. Without `dir`, no command line picks the same nights.
    pub(super) fn command(&self, file: &str) -> String {
        let mut words = vec![COMMAND.to_owned()];
        words.extend(self.dirs.iter().map(|dir| path_word(dir)));
        if self.csv_dialect != Dialect::default() {
            words.extend(["--csv-dialect", self.csv_dialect.name()].map(str::to_owned));
        }
        let command = command_line(words);
        match self.dirs[..] {
            [] => format!("{command}, over this batch and the batches of {file} beside it"),
            _ => command,
        }
    }

    /// What it found, if it has been written.
    pub(super) fn findings(&self, batch_dir: &Path) -> Option<HistoryFindings> {
        serde_json::from_slice(&std::fs::read(batch_dir.join(&self.name).join(FINDINGS)).ok()?).ok()
    }
}

/// Where a path leads, with links and `..` resolved, even if its last folders are not yet made.
fn real_path(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or(path.to_owned()).components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        real = dunce::canonicalize(&real).unwrap_or(real);
    }
    real
}

/// The batch in `dir`, and those beside it that came from a file of the same name.
fn nights_beside(dir: &Path, file: &str) -> Vec<PathBuf> {
    #[derive(Deserialize)]
    struct Origin {
        file: String,
    }
    // A batch that cannot be read may be one of ours, and the history says that it is unreadable.
    let is_ours = |other: &PathBuf| {
        let path = other.join(BATCH);
        path.exists() && store::read_versioned::<Origin>(&path).map_or(true, |it| it.file == file)
    };
    let dir = dunce::canonicalize(dir).unwrap_or(dir.to_owned());
    let beside =
        dir.parent().and_then(|parent| parent.read_dir().ok()).into_iter().flatten().flatten();
    beside.map(|entry| entry.path()).filter(is_ours).chain([dir.clone()]).collect()
}
