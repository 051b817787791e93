//! Starting a run in a folder, resuming it, and writing its files again.

use std::path::Path;
use std::time::Instant;

use capone_reports::export::csv::Dialect;

use super::claim::{claim, open};
use super::failure;
use super::merge::finish_merge;
use super::report::StudyReport;
use super::request::Request;
use super::summary::{design_of, kind_of};
use crate::driver::Driver;
use crate::driver::samples;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::halt::Halt;
use crate::runtime::Runtime;
use crate::shell::resume_command;
use crate::store::{self, BriefOptions, Folder, Manifest, Pulse, Run, Status, Streamed, Streams};
use crate::study::Design;

/// Starts the run that a request asks for, or goes on with it if its `out` already holds it.
pub(crate) fn run(request: &Request, runtime: &Runtime) -> Result<StudyReport> {
    let out = request.shared.out.as_deref().map(|out| runtime.dated(out));
    let request = request.clone().continuing(|| Manifest::load(&runtime.path(out.as_ref()?)).ok());
    let (folder, run) = claim(out.as_deref(), request.plan(runtime)?, runtime)?;
    refuse_games_of_a_policy(&run)?;
    let run = finish_merge(&folder, run, runtime)?;
    drive(&folder, run, None, &request.shared.running.apply(runtime))
}

/// A network that has trained on keeps its label, and must not be handed the old one's results.
fn refuse_games_of_a_policy(run: &Run) -> Result<()> {
    let Some(policy) = run.policy().filter(|_| !run.checkpoint.samples.is_empty()) else {
        return Ok(());
    };
    Err(Error::BadInput(format!(
        "{} already holds games of a policy `{}`, and nothing shows that this is still the same function. \
         Choose a new `out`, open that run by `capone.load`, or go on with it by `capone.resume(folder, \
         policies=[policy])`",
        run.dir.display(),
        policy.label
    )))
}

/// Writes the tables and the page of a stored run again. A dialect that is given stays the run's.
/// With `brief` it also writes the page for a publisher.
pub(crate) fn rewrite(
    dir: &Path,
    dialect: Option<Dialect>,
    brief: Option<BriefOptions>,
    runtime: &Runtime,
) -> Result<StudyReport> {
    let (folder, mut run) = open(dir)?;
    // A refusal must leave the folder as it was.
    if dialect.is_some_and(|dialect| dialect != run.checkpoint.games_csv_dialect) {
        Streamed::Games.check_format(&run)?;
    }
    let wants_brief = brief.is_some();
    if let Some(options) = &brief {
        StudyReport::check_brief(&run, options.edition.as_deref())?;
    }
    StudyReport::adopt_files(&folder, &run)?;
    if let Some(BriefOptions { title, seconds_per_turn, edition }) = brief {
        let earlier = run.manifest.brief.take().unwrap_or_default();
        run.manifest.brief = Some(BriefOptions {
            title: title.or(earlier.title),
            seconds_per_turn: seconds_per_turn.or(earlier.seconds_per_turn),
            edition,
        });
        run.manifest.save(&folder)?;
    }
    if let Some(dialect) = dialect {
        store::convert_games_csv(&folder, &mut run, dialect)?;
    }
    // The tables follow from the checkpoint alone, so a changed file need not stop them.
    if Streams::check_format(&run).is_ok() {
        Streams::verify(&mut run).err().inspect(|error| runtime.warn(error.to_string()));
    }
    let report = StudyReport::for_folder(run, &folder, wants_brief)?;
    report.write(&folder, runtime).map(|()| report)
}

/// The report of a run that another process is playing. Its page goes beside the run's own files.
pub(crate) fn report_so_far(dir: &Path, runtime: &Runtime) -> Result<StudyReport> {
    let report = StudyReport::so_far(Run::load(dir)?)?;
    let page = |file: &mut dyn std::io::Write| file.write_all(report.page().as_bytes());
    if let Err(error) = store::write_atomically(&dir.join(store::PAGE_SO_FAR), page) {
        runtime.warn(error.to_string());
    }
    Ok(report)
}

/// Finishes the run in a folder or, with `games`, extends it to so many games in each cell.
pub(crate) fn resume(dir: &Path, games: Option<u64>, runtime: &Runtime) -> Result<StudyReport> {
    let (folder, mut run) = open(&runtime.path(dir))?;
    let games = games.filter(|&games| games != run.experiment().games);
    check_request(&run, games, runtime)?;
    run = finish_merge(&folder, run, runtime)?;
    drive(&folder, run, games, runtime)
}

/// Makes every refusal that [`resume`] would make, without a lock and without writing.
pub(crate) fn check_resumable(run: &Run, games: Option<u64>, runtime: &Runtime) -> Result<()> {
    check_request(run, games.filter(|&games| games != run.experiment().games), runtime)?;
    Streams::verify(&mut run.clone()).map(drop)
}

/// Refuses an extension that cannot be made, and bots that would now play other games.
fn check_request(run: &Run, games: Option<u64>, runtime: &Runtime) -> Result<()> {
    Streams::check_format(run)?;
    let (Experiment { games: planned, shard, .. }, dir) = (run.experiment(), &run.dir);
    if let Some(games) = games {
        let refuse =
            |why: String| Err(Error::BadInput(format!("--games {games}: {} {why}", dir.display())));
        if kind_of(run)?.plays_no_cells {
            return refuse(format!(
                "is a {}, which cannot grow; start a new one with that many games",
                run.experiment().design.kind
            ));
        } else if games < *planned {
            return refuse(format!(
                "already has {planned} games for each set-up; a run can only grow"
            ));
        } else if run.experiment().learner.is_some() {
            return refuse("only trains a learner for its batch; extend the batch".to_owned());
        } else if let Some(shard) = shard {
            return refuse(format!("is shard {shard}; merge the shards, and extend the whole"));
        }
    }
    if games.is_some() || !run.is_done() && run.manifest.merging.is_empty() {
        check_search_revision(run)?;
        run.check_signatures(&runtime.registry)?;
    }
    Ok(())
}

/// A search is handed its stored rounds in order, so one that has changed would get the wrong ones.
fn check_search_revision(run: &Run) -> Result<()> {
    let (design, kind) = (&run.experiment().design, kind_of(run)?);
    let oldest = if run.is_searching() { kind.search_revision } else { kind.oldest_measurement };
    if (oldest..=kind.search_revision).contains(&design.search_revision()) {
        return Ok(());
    }
    Err(Error::BadInput(format!(
        "{}: `capone {}` no longer searches as it did when this run began. capone {} can finish or \
         extend it. Or start a new run; `capone report` still opens what is stored",
        run.dir.display(),
        design.kind,
        run.manifest.version
    )))
}

/// Plays what is left of a run, extended to `games` if given, and stores it however that ends.
fn drive(
    folder: &Folder,
    mut run: Run,
    games: Option<u64>,
    runtime: &Runtime,
) -> Result<StudyReport> {
    // Nothing is written before the last check that can refuse.
    let (design, verified) = (design_of(&run)?, Streams::verify(&mut run)?);
    let began = Instant::now();
    if games.is_some() || !run.is_done() {
        samples::check(&run, runtime)?;
    }
    // A time limit that the check had used up would let no resume get any further.
    let runtime = &runtime.postponed(began.elapsed());
    StudyReport::adopt_files(folder, &run)?;
    if let Some(games) = games {
        (run.manifest.experiment.games, run.manifest.status) = (games, Status::Partial);
        run.manifest.save(folder)?;
    }
    let _alive = Alive::from_now_on(folder);
    let mut streams = Streams::open(folder, &mut run.checkpoint, verified)?;
    let position = |Run { checkpoint, .. }: &Run| {
        (checkpoint.rounds.len(), checkpoint.progress.cursor, checkpoint.progress.begun.games)
    };
    let (began_at, end) = (position(&run), run.experiment().steps().end);
    let ended = play(folder, &mut run, &mut streams, &*design, end, runtime);
    folder.check_in_place()?;

    let failure = ended.err().and_then(|halt| failure::of(halt, folder, &run, runtime));
    let touched = || streams.check_untouched().err().map(Halt::Error);
    let failure = failure.or_else(|| failure::of(touched()?, folder, &run, runtime));
    let is_out_of_time = runtime.must_stop() && !runtime.cancel.is_cancelled();
    let is_stuck = position(&run) == began_at && !run.is_done() && !run.is_searching();
    if is_out_of_time && is_stuck && failure.is_none() {
        runtime.warn(
            "the time limit ran out before all the games of one deal were played, so none was kept; \
             give a longer --time-limit",
        );
    }
    // An earlier failure stands until the run has got past it.
    if failure.is_some() || run.is_done() || position(&run) != began_at {
        run.manifest.failure.clone_from(&failure);
    }
    let failure = failure.map(|failure| failure::in_words(&failure, &run.dir));
    let resume = match run.policy() {
        Some(_) => format!("capone.resume({:?}, policies=[...])", run.dir),
        None => resume_command(&run.dir),
    };
    let advice = match failure {
        Some(_) if run.has_program() => format!("\n{}", failure::AFTER_AN_OUTSIDE_BOT),
        _ => String::new(),
    };
    let why = match (failure, StudyReport::close(folder, run, streams, runtime)) {
        (None, Ok(report)) => return Ok(report),
        (None, Err(error)) => error.to_string(),
        (Some(failure), _) => failure,
    };
    Err(Error::Failed(format!("{why}{advice}\nWhat was finished is kept; to go on: {resume}")))
}

/// A drop guard that takes a run's pulse away, so that only a killed process leaves one behind.
struct Alive<'a>(&'a Folder);

impl<'a> Alive<'a> {
    fn from_now_on(folder: &'a Folder) -> Self {
        Pulse::first().write(folder);
        Self(folder)
    }
}

impl Drop for Alive<'_> {
    fn drop(&mut self) {
        Pulse::remove(self.0);
    }
}

/// Runs the study's search if it has one, and then plays its cells up to the step `end`.
pub(super) fn play(
    folder: &Folder,
    run: &mut Run,
    streams: &mut Streams,
    design: &dyn Design,
    end: u64,
    runtime: &Runtime,
) -> Result<(), Halt> {
    if run.is_done() {
        return Ok(());
    }
    run.load_models(&runtime.registry)?;
    let Run { manifest, checkpoint, .. } = run;
    let experiment = &manifest.experiment.with_defaults(&runtime.registry);
    let mut driver = Driver::new(experiment, runtime, folder, checkpoint, streams)?;
    if let Some(learner) = experiment.learner {
        return design.train_one(learner, &mut driver);
    }
    driver.find_cells(|driver| design.search(driver))?;
    driver.play_cells(end, |cursor| design.next_look(cursor), |cells| design.still_open(cells))
}
