//! Merging shards: their tallies are added, and their streamed files joined.

use std::path::{self, Path, PathBuf};

use capone_reports::words;

use super::claim::claim;
use super::report::StudyReport;
use crate::driver::samples::{self, Comparison};
use crate::error::{Error, Result};
use crate::experiment::{Experiment, Shard};
use crate::runtime::Runtime;
use crate::shell::{path_word, quoted};
use crate::store::{CellProgress, Folder, Manifest, Run, Status, Streams, keep_models};

/// Merges shards. It can be run again after an interruption, and leaves the shards as they are.
pub(crate) fn merge(
    dirs: &[PathBuf],
    out: Option<&Path>,
    runtime: &Runtime,
) -> Result<StudyReport> {
    let shards = load(dirs, runtime)?;
    shards[0].load_models(&runtime.registry)?;
    check_outside_bots(&shards, runtime)?;
    let mut manifest: Manifest = shards[0].manifest.clone();
    (manifest.experiment.shard, manifest.status, manifest.updated) = (None, Status::Partial, None);
    manifest.command = manifest.reproduction();
    // So that a resume of an interrupted merge, from any folder, does not play the games again.
    let absolute =
        |dir: &PathBuf| path::absolute(dir).map_err(|cause| Error::unreadable(dir, cause));
    manifest.merging = dirs.iter().map(absolute).collect::<Result<_>>()?;
    let merging = manifest.merging.clone();
    let (folder, mut run) = claim(out, manifest, runtime)?;
    if run.is_done() {
        let verified = Streams::verify(&mut run)?;
        let streams = Streams::open(&folder, &mut run.checkpoint, verified)?;
        return StudyReport::close(&folder, run, streams, runtime);
    }
    run.manifest.merging = merging;
    join(&folder, run, &shards, runtime)
}

/// Refuses shards of which some were played before an edit of an outside bot, and some after it.
/// Only the bot as it is now can show that, so nothing is checked where it is not at hand.
fn check_outside_bots(shards: &[Run], runtime: &Runtime) -> Result<()> {
    if !shards[0].has_outside_bot() || shards[0].check_signatures(&runtime.registry).is_err() {
        return Ok(());
    }
    let (mut same, mut changed) = (None, None);
    for shard in shards {
        match samples::compare(shard, runtime)? {
            Comparison::Same => same = Some(shard),
            Comparison::Changed(label) => changed = Some((shard, label)),
            Comparison::Unknown => break,
        }
    }
    let Some((same, (other, label))) = same.zip(changed) else { return Ok(()) };
    Err(Error::BadInput(format!(
        "{} belongs to another experiment than {}: the bot `{label}` was changed between them; play \
         that shard again",
        other.dir.display(),
        same.dir.display()
    )))
}

/// If a run is a merge that was interrupted, finishes that merge.
pub(super) fn finish_merge(folder: &Folder, run: Run, runtime: &Runtime) -> Result<Run> {
    if run.manifest.merging.is_empty() || run.is_done() {
        return Ok(run);
    }
    let dir = quoted(path_word(&run.dir));
    let advise = |why: String| {
        Error::BadInput(format!(
            "{dir} is a merge that was not finished, and its shards cannot be used: {why}\nName \
             their folders as they are now, by `capone merge DIR... --out {dir}`"
        ))
    };
    let shards = load(&run.manifest.merging, runtime).map_err(|error| advise(error.to_string()))?;
    match whole(&shards[0]).difference(run.experiment(), &runtime.registry) {
        Some(what) => Err(advise(format!("they now differ in {what}"))),
        None => join(folder, run, &shards, runtime).map(|report| report.summary.run),
    }
}

/// The experiment of which a shard is a part.
fn whole(shard: &Run) -> Experiment {
    Experiment { shard: None, ..shard.experiment().clone() }
}

fn load(dirs: &[PathBuf], runtime: &Runtime) -> Result<Vec<Run>> {
    let mut shards =
        in_order(dirs.iter().map(|dir| Run::load(dir)).collect::<Result<_>>()?, runtime)?;
    shards.iter_mut().try_for_each(|shard| Streams::verify(shard).map(drop)).map(|()| shards)
}

/// Writes the whole run from its shards, replacing whatever part of it the folder holds.
fn join(folder: &Folder, begun: Run, shards: &[Run], runtime: &Runtime) -> Result<StudyReport> {
    let mut run = Run::new(folder.path(), begun.manifest);
    run.manifest.save(folder)?;
    if let Some(found) = &shards[0].checkpoint.found {
        shards[0].load_models(&runtime.registry)?;
        keep_models(folder, &found.bots, &runtime.registry)?;
        run.checkpoint.trainings.clone_from(&shards[0].checkpoint.trainings);
        run.checkpoint.progress = CellProgress::new(0, found.cells.len());
        run.checkpoint.found = Some(found.clone());
    }
    run.checkpoint.samples = shards
        .iter()
        .map(|it| it.checkpoint.samples.clone())
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let empty = Streams::verify(&mut run)?;
    let mut streams = Streams::open(folder, &mut run.checkpoint, empty)?;
    for shard in shards {
        streams.append_shard(shard, &mut run.checkpoint)?;
        let (merged, part) = (&mut run.checkpoint.progress, &shard.checkpoint.progress);
        merged.tallies.iter_mut().zip(&part.tallies).for_each(|(sum, tally)| sum.merge(tally));
        merged.cursor = part.cursor;
    }
    StudyReport::close(folder, run, streams, runtime)
}

/// Sorts the shards, and refuses by name any that do not make up one whole run.
fn in_order(mut shards: Vec<Run>, runtime: &Runtime) -> Result<Vec<Run>> {
    let refuse = |run: &Run, why: String| Error::BadInput(format!("{} {why}", run.dir.display()));
    let part_of = |run: &Run| run.experiment().shard.unwrap_or(Shard { part: 1, of: 1 });
    let first = &shards[0];
    let (name, of) = (first.dir.display(), part_of(first).of);
    for run in &shards {
        let Some(shard) = run.experiment().shard else {
            return Err(refuse(
                run,
                "is a whole run and no shard, so it would overlap any other".into(),
            ));
        };
        let build = first.manifest.signatures.difference(&run.manifest.signatures);
        if let Some(what) =
            whole(first).difference(&whole(run), &runtime.registry).map(str::to_owned).or(build)
        {
            return Err(refuse(
                run,
                format!("belongs to another experiment than {name}: they differ in {what}"),
            ));
        } else if shard.of != of {
            return Err(refuse(
                run,
                format!(
                    "is shard {shard}, but {name} is one of {of}, so they overlap or leave gaps"
                ),
            ));
        } else if !run.is_done() {
            return Err(refuse(
                run,
                format!("(shard {shard}) is partial; finish it with `capone resume`"),
            ));
        } else if first.is_done() && run.checkpoint.trainings != first.checkpoint.trainings {
            return Err(refuse(run, format!("was played by other learners than {name}")));
        }
    }
    shards.sort_by_key(|run| part_of(run).part);
    if let Some([one, other]) =
        shards.windows(2).find(|pair| part_of(&pair[0]) == part_of(&pair[1]))
    {
        return Err(refuse(
            other,
            format!("overlaps {}: both are shard {}", one.dir.display(), part_of(one)),
        ));
    }
    if shards.len() < of as usize {
        let is_given = |shard: &Shard| {
            shards.binary_search_by_key(&shard.part, |run| part_of(run).part).is_ok()
        };
        let missing = (1..=of).map(|part| Shard { part, of }).filter(|shard| !is_given(shard));
        let (named, count) = (words::list(missing.take(20)), of as usize - shards.len());
        return Err(Error::BadInput(format!(
            "{count} of {of} shards missing, starting with {named}; give every shard's folder"
        )));
    }
    Ok(shards)
}
