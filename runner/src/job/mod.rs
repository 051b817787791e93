//! A job from start to end: its folder, its play, its files and its exit status.

mod driver;
mod meter;
pub(crate) mod publish;
mod stop;

use std::path::Path;

use capone_bots::Registry;
use capone_reports::report::Report;

pub(crate) use driver::Driver;
pub(crate) use stop::{Stop, signal};

use crate::cli::flags::{JobFlags, RunningFlags, SummaryFlags};
use crate::console::{self, command_line, quoted};
use crate::error::{Error, Exit, Result};
use crate::executor::{Halt, Mishap};
use crate::experiment::Experiment;
use crate::signature::Signatures;
use crate::store::{Folder, Manifest, Run, Status, Streams};

/// A run on which this process has ended its work, with its files written.
pub(crate) struct Finished {
    pub(crate) run: Run,
    pub(crate) report: Report,
    files: Vec<String>,
}

impl Finished {
    /// Writes the files of a run as it stands.
    pub(crate) fn publish(
        folder: &Folder,
        run: Run,
        dialect: capone_reports::export::csv::Dialect,
    ) -> Result<Self> {
        let report = publish::report(&run)?;
        let files = publish::write(folder, &run, &report, dialect)?;
        Ok(Self { run, report, files })
    }

    /// Stores a run as it stands. `complete` is written last, so that it vouches for every file.
    pub(crate) fn close(folder: &Folder, run: Run, streams: &Streams) -> Result<Self> {
        streams.cut_back(&run.checkpoint);
        streams.sync()?;
        run.checkpoint.save(folder)?;
        let (dialect, status) = (
            run.manifest.csv_dialect,
            if run.is_done() { Status::Complete } else { Status::Partial },
        );
        let mut finished = Self::publish(folder, run, dialect)?;
        finished.run.manifest.close(status);
        finished.run.manifest.save(folder)?;
        Ok(finished)
    }

    pub(crate) fn exit(&self) -> Exit {
        match signal() {
            Some(signal) if self.report.partial => Exit::Interrupted(signal),
            _ if self.report.check == Some(false) => Exit::CheckFailed,
            _ => Exit::Done,
        }
    }

    /// Prints the summary, and returns the exit status.
    pub(crate) fn announce(&self, flags: &SummaryFlags) -> Result<Exit> {
        publish::print(&self.run, &self.report, &self.files, flags)?;
        Ok(self.exit())
    }
}

/// Runs an experiment, or goes on with it if `--out` already holds the very same one.
/// `words` is the command line without the program's name.
pub(crate) fn start(
    experiment: Experiment,
    flags: &JobFlags,
    words: &[String],
    registry: &Registry,
) -> Result<Finished> {
    let stop = Stop::new(flags.running.time_limit);
    let signatures = Signatures::new(&experiment.bots, registry)?;
    let manifest =
        Manifest::new(experiment, words, flags.csv_dialect.unwrap_or_default(), signatures);
    let (folder, run) = claim(flags.out.as_deref(), manifest)?;
    drive(&folder, run, (&flags.running, stop), registry)
}

/// Takes a folder for a run: an empty one, or one that holds the same experiment.
pub(crate) fn claim(out: Option<&Path>, manifest: Manifest) -> Result<(Folder, Run)> {
    let folder = match out {
        None => Folder::fresh(manifest.experiment.design.kind())?,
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
    let Some(what) =
        run.experiment().difference(&manifest.experiment).or(dialect).map(str::to_owned).or(build)
    else {
        return Ok((folder, run));
    };
    let dir = quoted(run.dir.display());
    Err(Error::BadInput(format!(
        "--out {dir}: it holds another run, which differs in {what}, and nothing is ever overwritten; \
         choose a new folder, or go on with that run by `capone resume {dir}`"
    )))
}

/// Finishes a stored run, or extends it to more games.
pub(crate) fn resume(
    dir: &Path,
    games: Option<u64>,
    flags: &RunningFlags,
    registry: &Registry,
) -> Result<Finished> {
    let stop = Stop::new(flags.time_limit);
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
        run.check_signatures(registry)?;
    }
    Streams::check(&run)?;
    if extended {
        run.manifest.status = Status::Partial;
        run.manifest.save(&folder)?;
    }
    drive(&folder, run, (flags, stop), registry)
}

/// Locks and reads a stored run.
pub(crate) fn open(dir: &Path) -> Result<(Folder, Run)> {
    // A folder that holds no run gets the error, and no lock file.
    let folder = Run::is_in(dir).then(|| Folder::lock(dir)).transpose()?;
    let run = Run::load(dir)?;
    Ok((folder.map_or_else(|| Folder::lock(dir), Ok)?, run))
}

fn drive(
    folder: &Folder,
    mut run: Run,
    how: (&RunningFlags, Stop),
    registry: &Registry,
) -> Result<Finished> {
    let mut streams = Streams::open(folder, &mut run)?;
    let mut ended = Ok(());
    if !run.is_done() {
        let kept = (folder, &mut run.checkpoint, &mut streams);
        ended = Driver::new(&run.manifest.experiment, registry, kept, how)?.finish();
    }
    let resume = command_line(["resume", &run.dir.to_string_lossy()]);
    let failure = match ended {
        Err(Halt::Mishap(mishap)) if signal().is_none() => Some(describe(&mishap, &run)),
        Err(Halt::Error(error)) => Some(error.to_string()),
        // A signal to the whole process group can reach an outside bot first.
        Ok(()) | Err(Halt::Stopped | Halt::Mishap(_)) => None,
    };
    match (failure, Finished::close(folder, run, &streams)) {
        (None, Ok(finished)) => {
            if finished.report.partial {
                console::tell(format_args!("stopped before the end; to go on: {resume}"));
            }
            Ok(finished)
        }
        (failure, closed) => {
            let failure =
                failure.or(closed.err().map(|error| error.to_string())).unwrap_or_default();
            Err(Error::Failed(format!("{failure}\nWhat was finished is kept; to go on: {resume}")))
        }
    }
}

fn describe(mishap: &Mishap, run: &Run) -> String {
    let Mishap { cell, game, .. } = mishap;
    if run.is_searching() {
        return format!("{mishap}\nThe game belongs to the search, and a resume plays it again.");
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
    format!("{mishap}\nTo see the game: {}", command_line(words))
}
