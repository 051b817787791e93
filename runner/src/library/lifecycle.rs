//! The life of a run: starting it in a folder, resuming it, and reading it back.

use std::path::Path;

use capone_reports::export::csv::Dialect;

use super::report::{StudyReport, design_of};
use super::request::Request;
use crate::driver::Driver;
use crate::error::{Error, Result};
use crate::executor::{BotFailure, Halt};
use crate::runtime::Runtime;
use crate::shell::{command_line, quoted};
use crate::store::{self, Folder, Manifest, Run, Status, Streams};

/// Runs a study, writes its files, and returns its report.
///
/// If the request's `out` already holds the very same run, that run goes on. A study that is
/// cancelled or runs out of time is no error: its report is then not
/// [complete](StudyReport::is_complete).
///
/// ```
/// use capone::{Registry, Request, Runtime};
///
/// # let folder = tempfile::tempdir()?;
/// let runtime = Runtime::new(Registry::default()).base_folder(folder.path());
/// let request = Request::from_keywords("run", [("players", "4"), ("games", "200"), ("out", "a")])?;
/// let report = capone::run(&request, &runtime)?;
/// assert!(report.is_complete() && report.folder().join("report.html").exists());
///
/// let longer = capone::resume("a", Some(300), &runtime)?;
/// assert_eq!(longer.to_json()["tables"]["summary"][0]["games"], 300);
/// assert_eq!(capone::load(report.folder())?.headline(), longer.headline());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run(request: &Request, runtime: &Runtime) -> Result<StudyReport> {
    let (folder, run) = claim(request.shared.out.as_deref(), request.plan(runtime)?, runtime)?;
    drive(&folder, run, &request.shared.running.apply(runtime))
}

/// Reads the report of a stored run. It plays nothing and writes nothing.
pub fn load(folder: impl AsRef<Path>) -> Result<StudyReport> {
    StudyReport::new(Run::load(folder.as_ref())?)
}

/// Writes the tables and the page of a stored run again, in another dialect if one is given.
pub(crate) fn rewrite(dir: &Path, dialect: Option<Dialect>) -> Result<StudyReport> {
    let (folder, mut run) = open(dir)?;
    let dialect = dialect.unwrap_or(run.manifest.csv_dialect);
    store::convert_games_csv(&folder, &mut run, dialect)?;
    let report = StudyReport::new(run)?;
    report.write(&folder, dialect).map(|()| report)
}

/// Takes a folder for a run: an empty one, or one that holds the same experiment.
pub(crate) fn claim(
    out: Option<&Path>,
    manifest: Manifest,
    runtime: &Runtime,
) -> Result<(Folder, Run)> {
    let folder = match &out.map(|out| runtime.path(out)) {
        None => Folder::fresh(&runtime.base, &manifest.experiment.design.kind)?,
        Some(dir) if Run::is_in(dir) => Folder::lock(dir)?,
        Some(dir) => Folder::check_vacant(dir).and_then(|()| Folder::lock(dir))?,
    };
    if !Run::is_in(folder.path()) {
        manifest.save(&folder)?;
        let run = Run::new(folder.path(), manifest);
        return Ok((folder, run));
    }
    let run = Run::load(folder.path())?;
    let dialect = (run.manifest.csv_dialect != manifest.csv_dialect).then_some("--csv-dialect");
    let build = run.manifest.signatures.difference(&manifest.signatures);
    let Some(what) = run
        .experiment()
        .difference(&manifest.experiment, &runtime.registry)
        .or(dialect)
        .map(str::to_owned)
        .or(build)
    else {
        return Ok((folder, run));
    };
    let dir = quoted(run.dir.display());
    Err(Error::BadInput(format!(
        "--out {dir}: it holds another run, which differs in {what}, and nothing is ever overwritten; \
         choose a new folder, or go on with that run by `capone resume {dir}`"
    )))
}

/// Finishes the run in a folder or, with `games`, extends it to so many games in each cell.
///
/// The results are those of one undisturbed run. See [`run`] for an example.
pub fn resume(
    folder: impl AsRef<Path>,
    games: Option<u64>,
    runtime: &Runtime,
) -> Result<StudyReport> {
    let dir = &runtime.path(folder);
    let (folder, mut run) = open(dir)?;
    let experiment = &mut run.manifest.experiment;
    let extended = games.is_some_and(|games| games != experiment.games);
    if let Some(games) = games.filter(|_| extended) {
        let refuse =
            |why: String| Err(Error::BadInput(format!("--games {games}: {} {why}", dir.display())));
        if games < experiment.games {
            return refuse(format!(
                "already has {} games for each cell; a run can only grow",
                experiment.games
            ));
        } else if let Some(shard) = experiment.shard {
            return refuse(format!("is shard {shard}; merge the shards, and extend the whole"));
        }
        experiment.games = games;
    }
    if !run.is_done() {
        run.check_signatures(&runtime.registry)?;
    }
    Streams::check(&run)?;
    if extended {
        run.manifest.status = Status::Partial;
        run.manifest.save(&folder)?;
    }
    drive(&folder, run, runtime)
}

/// Locks and reads a stored run.
fn open(dir: &Path) -> Result<(Folder, Run)> {
    // A folder that holds no run gets the error, and no lock file.
    let folder = Run::is_in(dir).then(|| Folder::lock(dir)).transpose()?;
    let run = Run::load(dir)?;
    Ok((folder.map_or_else(|| Folder::lock(dir), Ok)?, run))
}

/// Plays what is left of a run, and stores it however that ends.
fn drive(folder: &Folder, mut run: Run, runtime: &Runtime) -> Result<StudyReport> {
    let design = design_of(&run)?;
    let mut streams = Streams::open(folder, &mut run)?;
    let mut ended = Ok(());
    if !run.is_done() {
        let experiment = &run.manifest.experiment.with_defaults(&runtime.registry);
        let mut driver =
            Driver::new(experiment, runtime, folder, &mut run.checkpoint, &mut streams)?;
        ended = driver.find_cells(|driver| design.search(driver)).and_then(|()| {
            driver.play_cells(|cursor| design.next_look(cursor), |cells| design.still_open(cells))
        });
    }
    let resume = command_line(["resume", &run.dir.to_string_lossy()]);
    let failure = match ended {
        Err(Halt::BotFailure(failure)) if !runtime.cancel.is_cancelled() => {
            Some(describe(&failure, &run))
        }
        Err(Halt::Error(error)) => Some(error.to_string()),
        // A signal to the whole process group can reach an outside bot first.
        Ok(()) | Err(Halt::Stopped | Halt::BotFailure(_)) => None,
    };
    match (failure, StudyReport::close(folder, run, &streams)) {
        (None, Ok(report)) => Ok(report),
        (failure, closed) => {
            let failure =
                failure.or(closed.err().map(|error| error.to_string())).unwrap_or_default();
            Err(Error::Failed(format!("{failure}\nWhat was finished is kept; to go on: {resume}")))
        }
    }
}

fn describe(failure: &BotFailure, run: &Run) -> String {
    let BotFailure { cell, game, .. } = failure;
    if run.is_searching() {
        return format!("{failure}\nThe game belongs to the search, and a resume plays it again.");
    }
    let (dir, players, game) =
        (run.dir.to_string_lossy(), cell.players.to_string(), game.to_string());
    let mut words = vec!["replay", &dir, "--players", &players, "--game", &game];
    let peers =
        || run.lineups().cells.iter().map(|it| &it.name).filter(|it| it.players == cell.players);
    if peers().any(|other| other.variant != cell.variant) {
        words.extend(["--variant", &cell.variant]);
    }
    if peers().any(|other| other.lineup != cell.lineup) {
        words.extend(["--lineup", &cell.lineup]);
    }
    format!("{failure}\nTo see the game: {}", command_line(words))
}
