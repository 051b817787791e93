//! Studies, through the library call that the command line uses.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use capone::bots::batched::BatchedPolicy;
use capone::{Cancel, Progress, Registry, Request, Runtime, StudyReport, inputs};
use pyo3::prelude::*;
use serde_json::{Map, Value as Json};

use crate::errors::{bad_input, raised};
use crate::interrupt;
use crate::policy::{Lender, LentPolicy};
use crate::termination::Reprieve;

/// What `capone.Result` is made from.
#[pyclass(frozen, module = "capone._native")]
pub(crate) struct Report(StudyReport);

#[pymethods]
impl Report {
    fn summary(&self) -> String {
        self.0.to_json().to_string()
    }

    fn text(&self, verbose: bool) -> String {
        if verbose { format!("{:#}", self.0) } else { self.0.to_string() }
    }

    fn page(&self) -> String {
        self.0.page()
    }

    fn streamed_games(&self) -> u64 {
        self.0.streamed_games()
    }
}

/// A keyword's name, whether it can be given by position, and its help.
type Keyword = (String, bool, String);

/// Each study's name, what it does, and its keywords.
#[pyfunction]
pub(crate) fn studies() -> Vec<(&'static str, String, Vec<Keyword>)> {
    let keyword = |it: inputs::Keyword| (it.name, it.is_positional, it.help);
    inputs::studies()
        .map(|(name, about, keywords)| (name, about, keywords.into_iter().map(keyword).collect()))
        .collect()
}

#[pyfunction]
pub(crate) fn run(command: &str, keywords: &str, listener: &Bound<'_, PyAny>) -> PyResult<Report> {
    let keywords: Map<String, Json> = serde_json::from_str(keywords).map_err(bad_input)?;
    let request = Request::from_keywords(command, keywords).map_err(raised)?;
    play(listener, |runtime| capone::run(&request, &runtime))
}

#[pyfunction]
pub(crate) fn resume(
    folder: PathBuf,
    games: Option<&str>,
    threads: Option<&str>,
    time_limit: Option<&str>,
    listener: &Bound<'_, PyAny>,
) -> PyResult<Report> {
    play(listener, |runtime| {
        let games = games.map(inputs::read_games).transpose()?;
        capone::resume(folder, games, &inputs::limited(&runtime, threads, time_limit)?)
    })
}

#[pyfunction]
pub(crate) fn load(py: Python<'_>, folder: PathBuf) -> PyResult<Report> {
    py.detach(|| capone::load(folder)).map(Report).map_err(raised)
}

/// Runs the `capone` command, and returns its exit status. The words of `program` start it again.
#[pyfunction]
pub(crate) fn command_line(py: Python<'_>, program: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| capone::cli_in_interpreter(program, arguments));
    // Only a Rust program flushes at its exit. A closed pipe leaves nobody to tell.
    let _ = std::io::stdout().flush();
    status
}

/// A [`Progress`] on its way to the thread that may call Python.
enum News {
    Games {
        stage: String,
        done: u64,
        total: u64,
    },
    /// The name of the listener's method, and its text.
    Text(&'static str, String),
}

/// The built-in bots, and the policies that `listener` holds.
fn registry(listener: &Bound<'_, PyAny>, cancel: &Cancel) -> PyResult<Registry> {
    let policies: HashMap<String, Py<PyAny>> = listener.getattr("policies")?.extract()?;
    if policies.is_empty() {
        return Ok(Registry::default());
    }
    let (listener, cancel) = (listener.clone().unbind(), cancel.clone());
    let lender = Arc::new(Lender { listener, cancel, one_call_at_a_time: Default::default() });
    let lend = |(label, policy)| {
        let lent = LentPolicy { policy, lender: Arc::clone(&lender) };
        (label, Arc::new(lent) as Arc<dyn BatchedPolicy>)
    };
    Ok(Registry::default().with(inputs::Policies(policies.into_iter().map(lend).collect())))
}

/// Plays a study, and tells `listener` of its progress. After Ctrl-C or SIGTERM the run is stored as far
/// as it has come, and the listener is told where, before the exception is raised or the process ends.
fn play(
    listener: &Bound<'_, PyAny>,
    study: impl FnOnce(Runtime) -> Result<StudyReport, capone::Error> + Send,
) -> PyResult<Report> {
    let (cancel, (sender, news)) = (Cancel::default(), mpsc::channel());
    let sink = move |progress: Progress<'_>| {
        // The receiver outlives the study.
        let _ = sender.send(match progress {
            Progress::Games { stage, done, total, .. } => {
                News::Games { stage: stage.to_owned(), done, total }
            }
            Progress::Note(text) => News::Text("note", text.to_owned()),
            Progress::Warning(text) | Progress::Error(text) => News::Text("warn", text.to_owned()),
            _ => return,
        });
    };
    let reprieve = Reprieve::new(listener.py())?;
    let runtime = Runtime::new(registry(listener, &cancel)?);
    let runtime = runtime.cancel_handle(cancel.clone()).on_progress(sink);
    let is_terminated = || reprieve.as_ref().is_some_and(Reprieve::is_over);
    let tell = || {
        if is_terminated() || listener.call_method0("is_cancelled")?.is_truthy()? {
            cancel.cancel();
        }
        let mut latest = None;
        for news in news.try_iter() {
            match news {
                News::Games { stage, done, total } => latest = Some((stage, done, total)),
                News::Text(method, text) => drop(listener.call_method1(method, (text,))?),
            }
        }
        latest.map_or(Ok(()), |games| listener.call_method1("games", games).map(drop))
    };
    let (report, interruption) =
        interrupt::watched(listener.py(), &cancel, || study(runtime), tell)?;
    if let Ok(report) = &report
        && (interruption.is_some() || is_terminated())
    {
        listener.call_method1("stopped", (report.folder(),))?;
    }
    interruption.map_or(report.map(Report).map_err(raised), Err)
}
