//! Finding and reading the nights of a history. One that cannot be read stops nothing.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use capone_bots::Registry;
use capone_reports::role::Role;
use jiff::civil::Date;
use rayon::prelude::*;

use serde_json::json;

use super::figures::{self, Reading};
use crate::driver::samples::first_to_differ;
use crate::error::{Error, Result};
use crate::lifecycle::{RunState, RunSummary};
use crate::store::{self, Run, SampleGame, digest};

/// A run or a batch, which is one place on the axis of time.
pub(super) struct Night {
    /// The name of its folder.
    pub(super) name: String,
    /// The date in its folder's path, if there is one.
    pub(super) date: Option<Date>,
    pub(super) dir: PathBuf,
    pub(super) is_batch: bool,
    pub(super) jobs: Vec<NightlyJob>,
    /// Why it has no jobs at all.
    pub(super) fault: Option<String>,
}

/// One job of one night. A run outside a batch is a job that is named after its command.
#[derive(Default)]
pub(super) struct NightlyJob {
    pub(super) name: String,
    pub(super) started: String,
    /// What the reader must know about it, such as "partial".
    pub(super) remark: Option<String>,
    pub(super) seed: u64,
    /// The games that it has played in all.
    pub(super) games: u64,
    /// The version of capone that began it.
    pub(super) version: String,
    /// A digest of the rules, by player count.
    pub(super) rules: BTreeMap<String, String>,
    /// A digest of each part of [`SETUP`].
    pub(super) setup: Option<[String; SETUP.len()]>,
    /// A digest of each bot, by its label.
    pub(super) bots: HashMap<String, String>,
    pub(super) readings: Vec<Reading>,
    /// A few games of its outside bots.
    pub(super) samples: Vec<SampleGame>,
}

/// The parts of a job's set-up whose changes a history shows, beside the rules.
pub(super) const SETUP: [&str; 4] = ["bots", "version", "pool", "anchor"];

/// Reads the runs and batches in `dirs`, or directly inside them, and puts them in order of time.
pub(super) fn read(dirs: &[PathBuf], registry: &Registry) -> Result<Vec<Night>> {
    let mut folders = Vec::new();
    for dir in dirs {
        folders.extend(folders_in(dir)?);
    }
    // A night that is named twice, or is also reached by a link such as `latest`, counts once.
    folders.sort_by_cached_key(|dir| (dir.canonicalize().ok(), dir.is_symlink()));
    folders.dedup_by_key(|dir| dir.canonicalize().unwrap_or(dir.clone()));
    if folders.is_empty() {
        return Err(Error::bad_input("these folders hold no run and no batch"));
    }
    let shares_name = folders.windows(2).all(|two| two[0].file_name() == two[1].file_name());
    let mut nights: Vec<Night> =
        folders.par_iter().map(|dir| Night::read(dir, shares_name, registry)).collect();
    nights.sort_by_cached_key(|night| {
        let started = night.jobs.iter().map(|job| &job.started).filter(|it| !it.is_empty()).min();
        let day = night
            .date
            .map(|date| date.to_string())
            .or(started.and_then(|it| it.get(..10)).map(str::to_owned));
        // The length puts `night-9` before `night-10`.
        (day, started.cloned(), night.name.len(), night.name.clone())
    });
    Ok(nights)
}

/// The folder itself if it is a run or a batch, and else those directly inside it.
pub(crate) fn folders_in(dir: &Path) -> Result<Vec<PathBuf>> {
    if holds_results(dir) {
        return Ok(vec![dir.to_owned()]);
    }
    let entries = fs::read_dir(dir).map_err(|cause| Error::unreadable(dir, cause))?;
    let inside: Vec<_> =
        entries.flatten().map(|entry| entry.path()).filter(|path| holds_results(path)).collect();
    // An empty folder with a date is a night on which nothing was played.
    if inside.is_empty() && date_in(dir).is_none() {
        return Err(Error::BadInput(format!("{} holds no run and no batch", dir.display())));
    }
    Ok(inside)
}

fn holds_results(dir: &Path) -> bool {
    Run::is_in(dir) || store::holds_batch(dir)
}

/// The last date of the form `2026-01-31` in a folder's name or, failing that, in its parent's.
fn date_in(dir: &Path) -> Option<Date> {
    dir.iter().rev().take(2).filter_map(|name| name.to_str()).find_map(|name| {
        let words = (0..name.len()).rev().filter_map(|start| name.get(start..start + 10));
        words.filter(|word| word.as_bytes()[4] == b'-').find_map(|word| word.parse().ok())
    })
}

impl Night {
    /// With `whole_path`, it is named by its path, since all nights' folders have the same name.
    fn read(dir: &Path, whole_path: bool, registry: &Registry) -> Self {
        let name = dir.file_name().filter(|_| !whole_path).unwrap_or(dir.as_os_str());
        let is_batch = !Run::is_in(dir);
        let jobs = if is_batch {
            store::job_names(dir).map(|names| {
                let job = |name: String| {
                    let (dir, unread) = (dir.join(&name), NightlyJob::default());
                    let job = match Run::is_in(&dir).then(|| NightlyJob::read(&dir, registry)) {
                        Some(Ok(job)) => job,
                        Some(Err(error)) => {
                            NightlyJob { remark: Some(format!("unreadable: {error}")), ..unread }
                        }
                        None => NightlyJob {
                            remark: Some("missing: it was not played".into()),
                            ..unread
                        },
                    };
                    NightlyJob { name, ..job }
                };
                names.into_iter().map(job).collect()
            })
        } else {
            NightlyJob::read(dir, registry).map(|job| vec![job])
        };
        Self {
            name: name.to_string_lossy().into_owned(),
            date: date_in(dir),
            dir: dir.to_owned(),
            is_batch,
            fault: jobs.as_ref().err().map(|error| format!("unreadable: {error}")),
            jobs: jobs.unwrap_or_default(),
        }
    }
}

impl NightlyJob {
    /// The outside bots that play a game of `earlier` otherwise, though the set-up is the same. An
    /// edit of a file that a bot imports shows in no other way.
    pub(super) fn bots_unlike(&self, earlier: &Self) -> Vec<&String> {
        if (self.seed, &self.rules, &self.setup) != (earlier.seed, &earlier.rules, &earlier.setup) {
            return Vec::new();
        }
        let pairs = self.samples.iter().filter_map(|ours| {
            Some((ours, earlier.samples.iter().find(|theirs| theirs.is_same_game(ours))?))
        });
        pairs.filter_map(|(ours, theirs)| first_to_differ(&ours.record, &theirs.record)).collect()
    }

    fn read(dir: &Path, registry: &Registry) -> Result<Self> {
        let RunSummary { run, state, headline, check, pool: rated } = RunSummary::load(dir)?;
        let (manifest, cells) = (&run.manifest, run.played());
        let (experiment, signatures) =
            (manifest.experiment.with_defaults(registry), &manifest.signatures);
        let pool = cells.iter().find_map(figures::pool_digest);
        // Another bot under the anchor's label is another anchor.
        let anchor = rated.anchor.as_ref().and_then(|label| experiment.bot(label));
        let anchor = anchor.map(|bot| digest_of(json!([bot.label, bot.name, bot.params])));
        let mut readings = Vec::new();
        // The games before a failure may be those that the bot could cope with.
        if !matches!(state, RunState::Failed(_)) {
            // What a search found differs from night to night by chance, so only its start counts.
            let is_found =
                |role| run.checkpoint.found.is_some() && matches!(role, Role::Variant { .. });
            readings
                .extend(cells.iter().filter(|it| !is_found(it.role)).flat_map(figures::of_cell));
            readings.extend(figures::ratings(&rated, &cells, anchor.as_deref()));
        }
        let remark = match state {
            RunState::Failed(why) => {
                Some(format!("failed: {}", why.lines().next().unwrap_or_default()))
            }
            RunState::Partial => Some("partial: it stopped before its end".to_owned()),
            RunState::Shard(shard) => Some(format!("partial: it is only shard {shard}")),
            RunState::Done => {
                (check == Some(false)).then(|| format!("complete, check failed: {headline}"))
            }
        };
        let rules = experiment.rules.iter();
        let rules = rules.map(|(players, rules)| (players.clone(), digest_of(json!(rules))));
        let setup = [
            json!([experiment.bots, signatures.bots]),
            json!([manifest.version, signatures.engine]),
            json!(pool),
            json!(anchor),
        ];
        let bots = experiment.bots.iter().map(|bot| {
            (bot.label.clone(), digest_of(json!([bot, signatures.bots.get(&bot.label)])))
        });
        Ok(Self {
            name: experiment.design.kind.clone(),
            started: manifest.started.clone(),
            remark,
            seed: experiment.seed,
            games: cells.iter().map(|played| played.games()).sum(),
            version: manifest.version.clone(),
            rules: rules.collect(),
            setup: Some(setup.map(digest_of)),
            bots: bots.collect(),
            readings,
            samples: run.checkpoint.samples.clone(),
        })
    }
}

/// A digest that ignores the order of keys, which may differ between releases.
fn digest_of(mut part: serde_json::Value) -> String {
    part.sort_all_objects();
    digest(part.to_string())
}
