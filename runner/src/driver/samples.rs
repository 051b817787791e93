//! Noticing that an outside bot has changed, by playing a few of a run's games again.
//!
//! A bot's signature covers the files that its command names, but not those that it imports.

use capone_engine::record::Record;
use capone_executor::{Lineups, Replayer};
use capone_outside::policy::is_policy;

use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::store::{Run, SampleGame};

/// A bot that never plays the same game twice has not changed for that. So one that differs from
/// the stored games counts as changed only if it plays each of them alike so many times.
const REPEATS: usize = 4;

/// What playing a run's sample games again shows.
#[derive(PartialEq)]
pub(crate) enum Comparison {
    Same,
    /// The bot with this label now always plays otherwise.
    Changed(String),
    /// There is no sample, or a bot fails or is not deterministic.
    Unknown,
}

/// Refuses a run one of whose outside bots now plays otherwise.
pub(crate) fn check(run: &Run, runtime: &Runtime) -> Result<()> {
    let Comparison::Changed(label) = compare(run, runtime)? else { return Ok(()) };
    let cause = match run.experiment().bot(&label).is_some_and(is_policy) {
        true => "",
        false => ", so perhaps a file that it imports was edited",
    };
    Err(Error::BadInput(format!(
        "{}: the bot `{label}` has changed since this run began: it plays a stored game differently \
         now{cause}. Go back to what began it, or start a new \
         run; `capone report` still opens what is stored",
        run.dir.display()
    )))
}

/// Plays the run's sample games again.
pub(crate) fn compare(run: &Run, runtime: &Runtime) -> Result<Comparison> {
    let samples = &run.checkpoint.samples;
    if samples.is_empty() {
        return Ok(Comparison::Unknown);
    }
    run.load_models(&runtime.registry)?;
    let mut player = SamplePlayer { run, runtime, replayer: Replayer::stopped_by(&runtime.cancel) };
    let mut erratic: Vec<&String> = Vec::new();
    for sample in samples {
        if erratic.iter().any(|label| sample.record.bots.contains(label)) {
            continue;
        }
        // A bot that fails will fail in the run too, which says more about it.
        let Some(again) = player.play(sample)? else { return Ok(Comparison::Unknown) };
        let Some(label) = first_to_differ(&sample.record, &again) else { continue };
        // A policy that hardly ever draws by chance passes for a steady one, but differs in few games.
        let is_policy = run.experiment().bot(label).is_some_and(is_policy);
        if (!is_policy || player.mostly_differs(label)?)
            && player.is_steady(label, sample, &again)?
        {
            return Ok(Comparison::Changed(label.clone()));
        }
        erratic.push(label);
    }
    if runtime.cancel.is_cancelled() {
        return Ok(Comparison::Unknown);
    }
    for label in erratic.iter().filter(|label| !run.experiment().bot(label).is_some_and(is_policy))
    {
        runtime.warn(format!(
            "the bot `{label}` does not play a game the same way twice, so an edit is noticed only \
             in the files that its command or its `files` name"
        ));
    }
    Ok(if erratic.is_empty() { Comparison::Same } else { Comparison::Unknown })
}

/// The label of the bot that is the first to move otherwise, in two records of one deal and table.
pub(crate) fn first_to_differ<'a>(one: &'a Record, other: &Record) -> Option<&'a String> {
    let (mv, _) = one.moves().zip(other.moves()).find(|(ours, theirs)| ours != theirs)?;
    one.bots.get(mv.seat.index())
}

struct SamplePlayer<'a> {
    run: &'a Run,
    runtime: &'a Runtime,
    replayer: Replayer,
}

impl SamplePlayer<'_> {
    /// The game as its bots play it now; `None` if one fails.
    fn play(&mut self, sample: &SampleGame) -> Result<Option<Record>> {
        let (experiment, registry) = (self.run.experiment(), &self.runtime.registry);
        let bots = &[&sample.made_bots[..], &experiment.bots].concat();
        let cells = std::slice::from_ref(&sample.cell);
        let plan = experiment.plan(Lineups { bots, cells, stage: sample.stage }, registry)?;
        let (record, played) = self.replayer.play(&plan, sample.record.game, None, &mut ());
        Ok(played.ok().map(|_| record))
    }

    /// Whether a bot now plays otherwise in at least half of its games.
    fn mostly_differs(&mut self, label: &String) -> Result<bool> {
        let (mut games, mut differing) = (0, 0);
        for sample in self.run.checkpoint.samples.iter().filter(|it| it.record.bots.contains(label))
        {
            games += 1;
            differing += u32::from(self.play(sample)?.is_some_and(|again| again != sample.record));
        }
        Ok(2 * differing >= games)
    }

    /// Whether a bot plays `differing` as in `again` every time, and each of its other games alike too.
    fn is_steady(
        &mut self,
        label: &String,
        differing: &SampleGame,
        again: &Record,
    ) -> Result<bool> {
        for _ in 0..REPEATS {
            if self.play(differing)?.as_ref() != Some(again) {
                return Ok(false);
            }
        }
        let samples = self.run.checkpoint.samples.iter();
        for sample in samples.filter(|it| it.record.bots.contains(label)) {
            let Some(first) = self.play(sample)? else { return Ok(false) };
            for _ in 1..REPEATS {
                let Some(next) = self.play(sample)? else { return Ok(false) };
                if first_to_differ(&first, &next) == Some(label) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
