//! A run on disk: `run.json`, a checkpoint, and the files that grow game by game.

mod checkpoint;
mod folder;
mod format;
mod manifest;
mod run;
mod signature;
mod streams;

pub(crate) use checkpoint::{CellProgress, Checkpoint, SearchResult, lineups};
pub(crate) use folder::{Folder, write_atomically};
pub(crate) use format::{FORMAT, damaged, read_versioned};
pub(crate) use manifest::{Manifest, Status};
pub(crate) use run::{BATCH, Run};
pub(crate) use signature::{Signatures, digest};
pub(crate) use streams::{GAMES, RECORDS, Streams, convert_games_csv};
