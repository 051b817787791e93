//! Merging shards: their tallies are added, and their streamed files joined.

use std::path::{Path, PathBuf};

use capone_reports::words;

use super::lifecycle::claim;
use super::report::StudyReport;
use crate::error::{Error, Result};
use crate::experiment::{Experiment, Shard};
use crate::runtime::Runtime;
use crate::store::{Manifest, Run, Status, Streams};

/// Merges shards. It can be run again after an interruption, and leaves the shards as they are.
pub(crate) fn merge(
    dirs: &[PathBuf],
    out: Option<&Path>,
    runtime: &Runtime,
) -> Result<StudyReport> {
    let shards = in_order(dirs.iter().map(|dir| Run::load(dir)).collect::<Result<_>>()?, runtime)?;
    let mut manifest: Manifest = shards[0].manifest.clone();
    (manifest.experiment.shard, manifest.status, manifest.updated) = (None, Status::Partial, None);
    manifest.command = manifest.reproduction();
    let (folder, mut run) = claim(out, manifest, runtime)?;
    let merged_before = run.is_done();
    if !merged_before {
        run = Run::new(folder.path(), run.manifest);
        run.checkpoint.save(&folder)?;
    }
    let mut streams = Streams::open(&folder, &mut run)?;
    for shard in shards.iter().filter(|_| !merged_before) {
        streams.append_shard(shard, &mut run.checkpoint)?;
        let (whole, part) = (&mut run.checkpoint.progress, &shard.checkpoint.progress);
        whole.tallies.iter_mut().zip(&part.tallies).for_each(|(sum, tally)| sum.merge(tally));
        whole.cursor = part.cursor;
    }
    StudyReport::close(&folder, run, &streams)
}

/// Sorts the shards, and refuses by name any that do not make up one whole run.
fn in_order(mut shards: Vec<Run>, runtime: &Runtime) -> Result<Vec<Run>> {
    let refuse = |run: &Run, why: String| Error::BadInput(format!("{} {why}", run.dir.display()));
    let whole = |run: &Run| Experiment { shard: None, ..run.experiment().clone() };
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
        }
        Streams::check(run)?;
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
