//! `run.json`: what a run is, who made it, and when.

use std::path::{Path, PathBuf};

use capone_reports::export::csv::Dialect;
use capone_reports::length::Pace;
use serde::{Deserialize, Serialize};

use super::pulse::this_host;
use super::request::StoredRequest;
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
    /// Which of a search's editions it is about, if not the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) edition: Option<String>,
}

impl BriefOptions {
    /// A title as it was typed, on one line.
    pub(crate) fn read_title(text: &str) -> Result<String, String> {
        /// In characters. It leaves room for the longest brief on two sheets.
        const LONGEST: usize = 120;
        let title = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match title.chars().count() {
            1..=LONGEST => Ok(title),
            _ => Err(format!("write a title of 1 to {LONGEST} characters")),
        }
    }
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
    /// For scripts: the words that ask the same question, without `--games` and `--seed`.
    arguments: Vec<String>,
    #[serde(default)]
    pub(crate) request: StoredRequest,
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
        request: StoredRequest,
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
            arguments: request.question().collect(),
            request,
            csv_dialect,
            started: now(),
            updated: None,
            host: this_host(),
            signatures,
            experiment,
        }
    }

    pub(crate) fn load(dir: &Path) -> Result<Self> {
        let manifest: Self = read_versioned(&dir.join(FILE))?;
        Ok(Self {
            request: manifest.request.clone().or_migrated_from(&manifest.arguments),
            ..manifest
        })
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
        command_line(self.request.question().chain(settled))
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
