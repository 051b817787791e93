//! Writing a lost `games.csv` or `records.jsonl` again, by playing its games again.

use std::fs;
use std::path::Path;

use super::claim::open;
use super::drive::play;
use super::summary::design_of;
use crate::error::{Error, Result};
use crate::halt::Halt;
use crate::runtime::Runtime;
use crate::store::{self, Folder, Run, Streamed, Streams};

/// Rebuilds each streamed file that is missing from a run. The games are played in a folder of
/// their own, so the run loses nothing if this is interrupted.
pub(crate) fn rebuild(dir: &Path, runtime: &Runtime) -> Result<()> {
    let (_lock, run) = open(dir)?;
    Streams::check_format(&run)?;
    let is_missing =
        |file: &Streamed| !dir.join(file.name()).exists() && file.verify(&run).is_err();
    let missing: Vec<Streamed> = Streamed::of(&run).filter(is_missing).collect();
    if missing.is_empty() {
        return Ok(());
    }
    run.check_signatures(&runtime.registry)?;
    let workshop = dir.join(".rebuilding");
    let rebuilt = play_again(&run, &missing, &workshop, runtime);
    // Whatever is left there is overwritten by the next attempt.
    let _ = fs::remove_dir_all(&workshop);
    rebuilt
}

fn play_again(run: &Run, files: &[Streamed], workshop: &Path, runtime: &Runtime) -> Result<()> {
    let folder = Folder::lock(workshop)?;
    let checkpoint = run.checkpoint.rewound(run.experiment().steps().start);
    let mut again = Run { dir: workshop.to_owned(), manifest: run.manifest.clone(), checkpoint };
    again.manifest.experiment.per_game = files.contains(&Streamed::Games);
    again.manifest.experiment.records = files.contains(&Streamed::Records);
    let empty = Streams::verify(&mut again)?;
    let mut streams = Streams::open(&folder, &mut again.checkpoint, empty)?;
    let end = run.checkpoint.progress.cursor;
    let unfinished = |why: String| Error::Failed(format!("{why}\nNothing was rebuilt."));
    match play(&folder, &mut again, &mut streams, &*design_of(run)?, end, runtime) {
        Ok(()) => streams.close(&mut again.checkpoint)?,
        Err(Halt::Stopped) => return Err(unfinished("it was stopped before the end.".to_owned())),
        Err(Halt::BotFailure(failure)) => return Err(unfinished(failure.to_string())),
        Err(Halt::Error(error)) => return Err(error),
    }
    // The new files must pass the check that the lost ones would have passed.
    again.checkpoint = run.checkpoint.clone();
    if files.iter().any(|file| file.verify(&again).is_err()) {
        let why = "the games came out differently this time, so a bot is not deterministic.";
        return Err(unfinished(why.to_owned()));
    }
    files.iter().try_for_each(|file| {
        let path = run.dir.join(file.name());
        store::rename(&workshop.join(file.name()), &path)
            .map_err(|cause| Error::unwritable(&path, cause))
    })
}
