//! `checkpoint.json`: a cursor, the tallies, and the lengths and checksums of the streamed files.

use std::ops::Range;
use std::path::Path;

use capone_bots::BotSpec;
use capone_engine::Stage;
use capone_executor::conduct::Conduct;
use capone_executor::{BegunStep, ChunkResult, Lineups};
use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;
use capone_reports::export::csv::Dialect;
use capone_reports::tally::Tally;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::digest::digest_while_writing;
use super::sample::SampleGame;
use super::training_log::TrainingLog;
use super::{FORMAT, Folder, Manifest, damaged, digest, read_versioned};
use crate::error::Result;
use crate::experiment::Experiment;

pub(super) const FILE: &str = "checkpoint.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// The identity of its run.
    run: String,
    /// The digest of each round that a search has played. Parsed, they would take ten times the memory.
    pub(crate) rounds: Vec<Box<RawValue>>,
    /// The networks that the run has trained, or is training, before its cells.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) trainings: Vec<TrainingLog>,
    pub(crate) found: Option<SearchResult>,
    /// Until the search ends: the best candidate so far, in a form that only the study knows.
    #[serde(default, skip_serializing_if = "Json::is_null")]
    pub(crate) best_so_far: Json,
    /// What a search learned beyond the cells that it found, likewise in a form of the study's.
    #[serde(default, skip_serializing_if = "Json::is_null")]
    pub(crate) search_findings: Json,
    /// The progress of the search's current round or, after the search, of the run's own cells.
    pub(crate) progress: CellProgress,
    /// A few games of each outside bot, which show later whether it still plays alike.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) samples: Vec<SampleGame>,
    pub(crate) games_csv_bytes: u64,
    /// The dialect that the run's CSV files now have, and in which those bytes were counted.
    pub(crate) games_csv_dialect: Dialect,
    /// Whether `games.csv` is being rewritten in another dialect.
    pub(super) converting: bool,
    pub(crate) records_bytes: u64,
    /// The name of the columns with which `games.csv` was begun.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) games_csv_layout: Option<String>,
    /// The CRC-32 of the committed bytes of each streamed file. A file without one cannot grow.
    #[serde(default)]
    pub(super) games_csv_crc: Option<u32>,
    #[serde(default)]
    pub(super) records_crc: Option<u32>,
    /// Whether the streamed files end at their committed bytes. While a process is writing, or after
    /// it was killed, they may hold more.
    #[serde(default)]
    pub(super) streams_closed: bool,
}

/// The result of a search: cells to measure on fresh deals.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SearchResult {
    /// Every bot that the cells name, including those that the search made.
    pub(crate) bots: Vec<BotSpec>,
    pub(crate) cells: Vec<Cell>,
}

/// The cells that a search found, or else those that were planned.
pub(crate) fn lineups<'a>(
    experiment: &'a Experiment,
    found: Option<&'a SearchResult>,
) -> Lineups<'a> {
    match found {
        Some(found) => {
            Lineups { bots: &found.bots, cells: &found.cells, stage: Stage::Confirmation }
        }
        None => Lineups { bots: &experiment.bots, cells: &experiment.cells, stage: Stage::Main },
    }
}

/// How far some cells have come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CellProgress {
    /// The next step to play.
    pub(crate) cursor: u64,
    /// By cell, whether it still plays. One whose answer is known early does not.
    pub(crate) active: Vec<bool>,
    pub(crate) tallies: Vec<Tally>,
    /// What has been played of the step at the cursor. It is in no tally yet.
    #[serde(default, skip_serializing_if = "BegunStep::is_empty")]
    pub(crate) begun: BegunStep,
    /// With forfeits: how the bots have behaved, in the begun step too.
    #[serde(default, skip_serializing_if = "Conduct::is_empty")]
    pub(crate) conduct: Conduct,
}

impl CellProgress {
    pub(crate) fn new(cursor: u64, cells: usize) -> Self {
        let (active, tallies) = (vec![true; cells], vec![Tally::default(); cells]);
        Self { cursor, active, tallies, ..Self::default() }
    }

    pub(crate) fn add(&mut self, output: &ChunkResult) {
        self.cursor = output.end;
        output.add_to(&mut self.tallies);
    }

    pub(crate) fn is_done(&self, end: u64) -> bool {
        self.cursor >= end || !self.active.contains(&true)
    }

    pub(crate) fn played<'a>(
        &'a self,
        cells: &'a [Cell],
        steps: &Range<u64>,
    ) -> Vec<CellResult<'a>> {
        CellResult::all(cells, &self.tallies, steps)
    }
}

/// The file's envelope. The checksum covers the body's raw bytes, so a later release can verify it
/// even if it would serialise the body differently.
#[derive(Deserialize)]
struct Envelope {
    checksum: String,
    body: Box<RawValue>,
}

impl Checkpoint {
    pub(super) fn new(manifest: &Manifest) -> Self {
        let experiment = &manifest.experiment;
        Self {
            run: manifest.identity(),
            rounds: Vec::new(),
            trainings: Vec::new(),
            found: None,
            best_so_far: Json::Null,
            search_findings: Json::Null,
            progress: CellProgress::new(experiment.steps().start, experiment.cells.len()),
            samples: Vec::new(),
            games_csv_bytes: 0,
            games_csv_dialect: manifest.csv_dialect,
            converting: false,
            records_bytes: 0,
            games_csv_layout: None,
            games_csv_crc: None,
            records_crc: None,
            streams_closed: false,
        }
    }

    /// The same run before the first game of its own cells. A finished search stays finished.
    pub(crate) fn rewound(&self, first_step: u64) -> Self {
        let progress = CellProgress::new(first_step, self.progress.tallies.len());
        Self { progress, games_csv_bytes: 0, records_bytes: 0, ..self.clone() }
    }

    pub(crate) fn load(dir: &Path, manifest: &Manifest) -> Result<Self> {
        let path = &dir.join(FILE);
        if !path.exists() && manifest.updated.is_none() {
            // The run was killed before its first checkpoint.
            return Ok(Self::new(manifest));
        }
        let Envelope { checksum, body } = read_versioned(path)?;
        if checksum != digest(body.get()) {
            return Err(damaged(path, "its checksum does not match"));
        }
        let checkpoint: Self =
            serde_json::from_str(body.get()).map_err(|how| damaged(path, how))?;
        let (experiment, progress) = (&manifest.experiment, &checkpoint.progress);
        let cells = lineups(experiment, checkpoint.found.as_ref()).cells.len();
        let fits = cells == 0
            || progress.tallies.len() == cells && progress.cursor <= experiment.steps().end;
        if checkpoint.run != manifest.identity() || !fits {
            return Err(damaged(path, "it belongs to another run, or run.json has been edited"));
        }
        Ok(checkpoint)
    }

    pub(crate) fn save(&self, folder: &Folder) -> Result<()> {
        // Streamed, because the checkpoint of a large sweep has a hundred megabytes.
        folder.write_with(FILE, |file| {
            write!(file, "{{\"format\":{FORMAT},\"body\":")?;
            let body = |to: &mut dyn std::io::Write| Ok(serde_json::to_writer(to, self)?);
            let checksum = digest_while_writing(&mut *file, body)?;
            write!(file, ",\"checksum\":\"{checksum}\"}}")
        })
    }
}
