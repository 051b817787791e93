//! What a caller lends to a study: its bots, a base folder, a progress sink and a cancel handle.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use capone_bots::{Cancel, Registry};
use capone_outside::OutsideFactory;

use crate::input::paths::{self, OutPattern};

/// What a running study tells its caller. See [`Runtime::on_progress`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// How far play has come. It is sent many times a second, also while no game ends.
    #[non_exhaustive]
    Games {
        /// What is being done, as `balance` or `generation 3/40`.
        stage: &'a str,
        /// The games of this stage that are done, including those played before a resume.
        done: u64,
        /// The games that the stage will have. For a search it is an estimate.
        total: u64,
        /// The games that this call has played in all its stages, from which a rate follows.
        played: u64,
    },
    /// Before a long stage begins: how long it will take, in words.
    Forecast(&'a str),
    /// Play has ended, so a progress bar can be taken down.
    Ended,
    /// A batch begins one of its jobs.
    #[non_exhaustive]
    Job {
        /// The job's name.
        name: &'a str,
        /// Its number, from 1.
        number: usize,
        /// The number of jobs.
        jobs: usize,
    },
    /// Something that the user may want to know.
    Note(&'a str),
    /// Something that is allowed, but is probably not what the user meant.
    Warning(&'a str),
    /// A failure that does not end the call, such as that of one job in a batch.
    Error(&'a str),
}

/// The surroundings in which a study runs. Nothing in it changes a result.
///
/// It holds no process-wide state, so studies on different threads do not disturb each other.
///
/// ```
/// use capone::{Cancel, Progress, Registry, Runtime};
///
/// let cancel = Cancel::default();
/// let runtime = Runtime::new(Registry::default())
///     .base_folder("studies")
///     .cancel_handle(cancel.clone())
///     .on_progress(|progress| {
///         if let Progress::Games { done, total, .. } = progress {
///             println!("{done} of {total} games");
///         }
///     });
/// // Any thread can now stop what runs in `runtime`:
/// cancel.cancel();
/// ```
#[derive(Clone)]
#[must_use]
pub struct Runtime {
    pub(crate) registry: Registry,
    pub(crate) base: PathBuf,
    pub(crate) cancel: Cancel,
    pub(crate) threads: Option<usize>,
    /// The words with which a script starts capone; none for this process's own executable.
    pub(crate) program: Vec<std::ffi::OsString>,
    deadline: Option<Instant>,
    sink: Arc<dyn Fn(Progress<'_>) + Send + Sync>,
}

impl Runtime {
    /// A silent runtime in the working directory, with the bots of `registry` and outside bots.
    pub fn new(registry: Registry) -> Self {
        Self {
            registry: registry.with(OutsideFactory::default()),
            base: PathBuf::new(),
            cancel: Cancel::default(),
            threads: None,
            program: Vec::new(),
            deadline: None,
            sink: Arc::new(|_| {}),
        }
    }

    /// Makes relative paths start from this folder: rules files, bot files, `out` and `results/`.
    pub fn base_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { base: folder.into(), ..self }
    }

    /// Lets a clone of `cancel` stop a study. What it has played is kept as a partial run.
    pub fn cancel_handle(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Sends progress and warnings to `sink`, which is called on the thread that runs the study.
    pub fn on_progress(self, sink: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { sink: Arc::new(sink), ..self }
    }

    /// Narrows this runtime, as a job narrows its batch's: threads that are already chosen stay,
    /// and the earlier deadline holds. The time limit starts now.
    pub fn limited(&self, threads: Option<usize>, time_limit: Option<Duration>) -> Self {
        let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let deadline = self.deadline.into_iter().chain(deadline).min();
        Self { threads: self.threads.or(threads), deadline, ..self.clone() }
    }

    /// The same with a later deadline.
    pub(crate) fn postponed(&self, by: Duration) -> Self {
        Self { deadline: self.deadline.and_then(|end| end.checked_add(by)), ..self.clone() }
    }

    /// If `quiet`, holds back progress, but still passes on warnings and errors.
    pub(crate) fn quiet(self, quiet: bool) -> Self {
        let sink = Arc::clone(&self.sink);
        self.on_progress(move |progress| match progress {
            Progress::Games { .. } | Progress::Forecast(_) | Progress::Job { .. } if quiet => {}
            _ => sink(progress),
        })
    }

    /// The same without a sink, for work on another thread than the study's.
    pub(crate) fn silent(&self) -> Self {
        self.clone().on_progress(|_| {})
    }

    pub(crate) fn tell(&self, progress: Progress<'_>) {
        (self.sink)(progress);
    }

    pub(crate) fn warn(&self, message: impl AsRef<str>) {
        self.tell(Progress::Warning(message.as_ref()));
    }

    /// Where a path that the user gave leads.
    pub(crate) fn path(&self, given: impl AsRef<Path>) -> PathBuf {
        paths::resolve(&self.base, given)
    }

    /// An `--out` with today's date filled in.
    pub(crate) fn dated(&self, out: &Path) -> PathBuf {
        OutPattern(out).warning().inspect(|warning| self.warn(warning));
        OutPattern(out).on(paths::today())
    }

    /// Whether the caller has cancelled, or the time limit has run out.
    pub(crate) fn must_stop(&self) -> bool {
        self.cancel.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
