//! `run.json`: what a run is, who made it, and when.

use std::path::{Path, PathBuf};

use capone_reports::export::csv::Dialect;
use capone_reports::length::Pace;
use serde::{Deserialize, Serialize};

use super::{FORMAT, Folder, Signatures, digest, read_versioned};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::shell::command_line;

pub(super) const FILE: &str = "run.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    /// Every game is played and every file written.
    Complete,
    Partial,
}

/// What stopped a run that is partial through no wish of the user's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Failure {
    /// What went wrong. For an outside bot it includes its last output.
    pub(crate) message: String,
    /// The flags by which `capone replay` finds the game in which a bot failed.
    pub(crate) replay: Vec<String>,
}

/// What the user may choose about a brief.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BriefOptions {
    pub(crate) title: Option<String>,
    /// In place of the run's own pace.
    pub(crate) seconds_per_turn: Option<Pace>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u64,
    pub(crate) status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) failure: Option<Failure>,
    /// While a merge is unfinished: the folders of its shards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) merging: Vec<PathBuf>,
    /// How its brief was last asked for, so that more games can bring it up to date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) brief: Option<BriefOptions>,
    /// The version of capone that began the run.
    pub(crate) version: String,
    /// The command line as it was typed.
    pub(crate) command: String,
    /// The words of the command line that decide the results, without `--games` and `--seed`.
    arguments: Vec<String>,
    pub(crate) csv_dialect: Dialect,
    pub(crate) started: String,
    /// When a process last ended its work on the run.
    pub(crate) updated: Option<String>,
    pub(crate) host: String,
    pub(crate) signatures: Signatures,
    #[serde(flatten)]
    pub(crate) experiment: Experiment,
}

impl Manifest {
    /// `words` is the command line without the program's name.
    pub(crate) fn new(
        experiment: Experiment,
        words: &[String],
        csv_dialect: Dialect,
        signatures: Signatures,
    ) -> Self {
        Self {
            format: FORMAT,
            status: Status::Partial,
            failure: None,
            merging: Vec::new(),
            brief: None,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command: command_line(words),
            arguments: deciding(words),
            csv_dialect,
            started: now(),
            updated: None,
            host: gethostname::gethostname().to_string_lossy().into_owned(),
            signatures,
            experiment,
        }
    }

    pub(super) fn load(dir: &Path) -> Result<Self> {
        read_versioned(&dir.join(FILE))
    }

    pub(crate) fn save(&self, folder: &Folder) -> Result<()> {
        let text = serde_json::to_string_pretty(self).expect("a manifest is plain data");
        folder.write(FILE, (text + "\n").as_bytes())
    }

    /// Notes that this process has ended its work on the run.
    pub(crate) fn close(&mut self, status: Status) {
        (self.status, self.updated) = (status, Some(now()));
    }

    /// The command line that plays the whole run again.
    pub(crate) fn reproduction(&self) -> String {
        let Experiment { games, seed, .. } = self.experiment;
        let settled =
            ["--games".to_owned(), games.to_string(), "--seed".to_owned(), seed.to_string()];
        command_line(self.arguments.iter().chain(&settled))
    }

    /// Adds the flags that a study has chosen by itself, where `--games` would not choose them again.
    pub(crate) fn settle_flags(&mut self, flags: Vec<String>) {
        let is_given = |flag: &String| self.arguments.iter().any(|word| word.starts_with(flag));
        if !flags.first().is_some_and(is_given) {
            self.arguments.extend(flags);
        }
    }

    /// The command line that asks the same question with one more flag.
    pub(crate) fn command_with(&self, flag: &str) -> String {
        command_line(self.arguments.iter().map(String::as_str).chain([flag]))
    }

    /// The words by which the run was given any of these flags, each of which takes a value.
    pub(crate) fn given_flags(&self, flags: &[&str]) -> Vec<&str> {
        let (mut given, mut words) = (Vec::new(), self.arguments.iter().map(String::as_str));
        while let Some(word) = words.next() {
            if flags.contains(&word) {
                given.extend([word].into_iter().chain(words.next()));
            } else if word.split_once('=').is_some_and(|(flag, _)| flags.contains(&flag)) {
                given.push(word);
            }
        }
        given
    }

    /// Ties a checkpoint to its run. It leaves out `games`, which a resume may raise.
    pub(super) fn identity(&self) -> String {
        let Experiment { seed, shard, bots, rules, cells, .. } = &self.experiment;
        digest(serde_json::to_string(&(seed, shard, bots, rules, cells)).expect("it is plain data"))
    }
}

fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

/// Drops the flags that change no result, and `--games` and `--seed`, which the experiment holds.
fn deciding(words: &[String]) -> Vec<String> {
    const WITH_VALUE: [&str; 6] =
        ["--out", "--threads", "--time-limit", "--shard", "--games", "--seed"];
    let mut kept = Vec::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        match word.split_once('=') {
            Some((flag, _)) if WITH_VALUE.contains(&flag) => {}
            None if WITH_VALUE.contains(&word.as_str()) => drop(words.next()),
            _ if word == "--json" || word == "--quiet" => {}
            _ => kept.push(word.clone()),
        }
    }
    kept
}
