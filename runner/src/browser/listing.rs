//! All results in the served folder, each with its state and its verdict.
//!
//! A verdict can take tens of milliseconds to work out. So each is kept, on disk too, for as long as the
//! files that it follows from are unchanged.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use capone_web::{STATE, State, Stored, is_passed_over};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::batch::{Batch, BatchSummary, JobStatus};
use crate::error::Result;
use crate::lifecycle::{RunState, RunSummary, reached};
use crate::shell::resume_command;
use crate::store::{self, Folder, Run, SLURM, holds_batch, write_atomically};
use crate::tracking::history::holds_history;

/// Deep enough for `results/YEAR/NIGHT/JOB`.
const DEPTH: usize = 4;
/// The search ends after so many entries, in case the folder is somebody's whole home.
const MOST_ENTRIES: usize = 200_000;
/// A quick listing works out no further verdict after this long.
const PATIENCE: Duration = Duration::from_millis(500);

/// The length and the time of each file that a verdict follows from.
type Stamp = Vec<(u64, SystemTime)>;

#[derive(Default, Serialize, Deserialize)]
struct Known {
    /// Another version may word a verdict differently.
    version: String,
    by_folder: HashMap<PathBuf, (Stamp, Stored)>,
}

pub(super) struct Listing {
    served: PathBuf,
    known: Mutex<Known>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Run,
    Batch,
    History,
}

impl Kind {
    fn of(dir: &Path) -> Option<Self> {
        let tests = [
            (Self::Run, Run::is_in as fn(&Path) -> bool),
            (Self::Batch, holds_batch),
            (Self::History, holds_history),
        ];
        tests.into_iter().find(|(_, is_in)| is_in(dir)).map(|(kind, _)| kind)
    }
}

impl Listing {
    pub(super) fn open(served: &Path) -> Self {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let kept = fs::read(Self::file(served))
            .ok()
            .and_then(|it| serde_json::from_slice::<Known>(&it).ok());
        let known = kept
            .filter(|it| it.version == version)
            .unwrap_or(Known { version, ..Known::default() });
        Self { served: served.to_owned(), known: Mutex::new(known) }
    }

    fn file(served: &Path) -> PathBuf {
        served.join(STATE).join("verdicts.json")
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn all(&self, quickly: bool) -> Vec<Stored> {
        let (began, before) = (Instant::now(), self.known().by_folder.len());
        let has_time = || !quickly || began.elapsed() < PATIENCE;
        let mut found = Vec::from_iter(
            self.search()
                .into_iter()
                .map(|(folder, kind)| (self.stamp(&folder, kind), folder, kind)),
        );
        // A batch has the time of its latest job, and its jobs have the batch's.
        let mut latest = HashMap::new();
        for (stamp, folder, _) in &found {
            let of_batch = folder.parent().and_then(|it| latest.get(it)).copied();
            latest.insert(
                folder.clone(),
                of_batch.unwrap_or_else(|| stamp.iter().map(|it| it.1).max()),
            );
        }
        found.sort_by_key(|(_, folder, _)| (Reverse(latest[folder]), folder.clone()));
        let all = Vec::from_iter(found.into_iter().map(|(stamp, folder, kind)| {
            let is_job = folder.parent().is_some_and(|it| latest.contains_key(it));
            Stored { is_job, ..self.stored(folder, kind, stamp, has_time()) }
        }));

        let mut known = self.known();
        known.by_folder.retain(|folder, _| latest.contains_key(folder));
        if known.by_folder.len() != before {
            // Without the file, the next start is merely slower.
            let _ = write_atomically(&Self::file(&self.served), |file| {
                Ok(serde_json::to_writer(file, &*known)?)
            });
        }
        all
    }

    pub(super) fn one(&self, folder: &Path) -> Option<Stored> {
        let kind = Kind::of(&self.served.join(folder))?;
        Some(self.stored(folder.to_owned(), kind, self.stamp(folder, kind), true))
    }

    /// Every folder of results, each batch before its jobs. No link is followed.
    fn search(&self) -> Vec<(PathBuf, Kind)> {
        let root = self.served.join(".");
        let (mut walk, mut found) =
            (WalkDir::new(&root).min_depth(1).max_depth(DEPTH).into_iter(), Vec::new());
        for _ in 0..MOST_ENTRIES {
            let Some(entry) = walk.next() else { break };
            let Some(entry) = entry.ok().filter(|it| it.file_type().is_dir()) else { continue };
            let is_passed_over = is_passed_over(entry.file_name()) || entry.file_name() == SLURM;
            let kind = Kind::of(entry.path()).filter(|_| !is_passed_over);
            found.extend(entry.path().strip_prefix(&root).ok().map(Path::to_owned).zip(kind));
            if is_passed_over || kind.is_some_and(|kind| kind != Kind::Batch) {
                walk.skip_current_dir();
            }
        }
        found
    }

    fn stamp(&self, folder: &Path, kind: Kind) -> Stamp {
        let dir = self.served.join(folder);
        let jobs = (kind == Kind::Batch)
            .then(|| fs::read_dir(&dir))
            .into_iter()
            .flatten()
            .flatten()
            .flatten();
        let dirs = Vec::from_iter([dir.clone()].into_iter().chain(jobs.map(|job| job.path())));
        let files = dirs.iter().flat_map(|dir| store::DESCRIPTIONS.map(|name| dir.join(name)));
        files
            .filter_map(|file| {
                fs::metadata(file).and_then(|it| Ok((it.len(), it.modified()?))).ok()
            })
            .collect()
    }

    fn stored(&self, folder: PathBuf, kind: Kind, stamp: Stamp, has_time: bool) -> Stored {
        let dir = self.served.join(&folder);
        let kept =
            self.known().by_folder.get(&folder).filter(|it| it.0 == stamp).map(|it| it.1.clone());
        let mut stored = match kept {
            Some(kept) => kept,
            None if !has_time => return Stored { folder, ..Stored::default() },
            None => {
                let damaged = |why: crate::Error| Stored {
                    state: State::Damaged,
                    verdict: why.to_string(),
                    ..Stored::default()
                };
                let read = Stored {
                    resume_command: resume_command(&folder),
                    folder: folder.clone(),
                    ..read(&dir, kind).unwrap_or_else(damaged)
                };
                self.known().by_folder.insert(folder, (stamp, read.clone()));
                read
            }
        };
        if matches!(stored.state, State::Stopped | State::Failed)
            && Folder::is_locked(&dir) == Some(true)
        {
            stored.state = State::Running;
        }
        stored
    }
}

fn read(dir: &Path, kind: Kind) -> Result<Stored> {
    Ok(match kind {
        Kind::Run => of_run(&RunSummary::load(dir)?),
        Kind::Batch => of_batch(&BatchSummary::new(&Batch::load(dir)?)),
        Kind::History => Stored {
            kind: "history".to_owned(),
            state: State::Complete,
            verdict: "It follows each figure over many nights.".to_owned(),
            ..Stored::default()
        },
    })
}

fn of_run(summary: &RunSummary) -> Stored {
    let (manifest, headline) = (&summary.run.manifest, summary.headline.clone());
    let (state, verdict) = match &summary.state {
        // What a part of the games shows is on the run's page, with its caution.
        RunState::Partial => {
            (State::Stopped, format!("No verdict yet, {}.", reached(&summary.run)))
        }
        RunState::Failed(why) => {
            (State::Failed, format!("{headline} {}", why.lines().next().unwrap_or_default()))
        }
        RunState::Shard(shard) => {
            (State::Complete, format!("It is shard {shard}, for `capone merge`."))
        }
        RunState::Done if summary.check == Some(false) => (State::CheckFailed, headline),
        RunState::Done => (State::Complete, headline),
    };
    Stored {
        kind: manifest.experiment.design.kind.clone(),
        state,
        verdict,
        command: manifest.reproduction(),
        games: manifest.experiment.games,
        started: Some(manifest.started.clone()),
        ..Stored::default()
    }
}

fn of_batch(summary: &BatchSummary) -> Stored {
    let any = |status| summary.jobs.iter().any(|job| job.status == status);
    let state = if any(JobStatus::Failed) {
        State::Failed
    } else if any(JobStatus::Waiting) || any(JobStatus::Partial) {
        State::Stopped
    } else if summary.jobs.iter().any(|job| job.check == Some(false)) {
        State::CheckFailed
    } else {
        State::Complete
    };
    Stored { kind: "batch".to_owned(), state, verdict: summary.headline(), ..Stored::default() }
}
