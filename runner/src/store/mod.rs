//! A run on disk: `run.json`, a checkpoint, and the files that grow game by game.

mod batch_folder;
mod checkpoint;
mod digest;
mod disk;
mod folder;
mod format;
mod manifest;
mod models;
pub(crate) mod outputs;
mod pulse;
mod request;
mod run;
mod sample;
mod signature;
mod streamed;
mod streams;
mod training_log;

pub(crate) use batch_folder::{
    BATCH, INDEX, SLURM, check_job_name, check_job_name_for_windows, holds_batch, job_names,
};
pub(crate) use checkpoint::{CellProgress, Checkpoint, SearchResult, lineups};
pub(crate) use digest::digest;
pub(crate) use disk::{rename, write_atomically};
pub(crate) use folder::Folder;
pub(crate) use format::{FORMAT, damaged, read_versioned};
pub(crate) use manifest::{BriefOptions, Failure, Manifest, Status};
pub(crate) use models::{keep_model, keep_models, load_model, load_models, trained_model};
pub(crate) use pulse::Pulse;
pub(crate) use request::{Argument, StoredRequest};
pub(crate) use run::{FAILED_GAME, PAGE, PAGE_SO_FAR, Run};
pub(crate) use sample::SampleGame;
pub(crate) use signature::Signatures;
pub(crate) use streamed::{GAMES, RECORDS, Streamed};
pub(crate) use streams::{Streams, convert_games_csv};
pub(crate) use training_log::{LearningPoint, TrainingLog};

/// The files from which the state and the verdict of a run or a batch follow.
pub(crate) const DESCRIPTIONS: [&str; 3] = [manifest::FILE, checkpoint::FILE, BATCH];
