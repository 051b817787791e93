//! A batch file: from its `[[job]]` tables to checked plans.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use capone_engine::names;
use capone_engine::names::text_of;
use serde_json::Value as Json;

use super::history_job::{self, HistoryJob};
use super::job::{Job, Part};
use super::stored::OnFailure;
use crate::error::{Error, Result};
use crate::input::document::{Document, Entry, check_whole};
use crate::lifecycle::{Request, keywords};
use crate::runtime::Runtime;
use crate::store::{check_job_name, check_job_name_for_windows};
use crate::study::{KINDS, StudyKind};

/// A batch file that has been read, but whose jobs are not yet checked.
pub(super) struct BatchFile {
    document: Document,
    out: Option<String>,
    on_failure: Option<String>,
    defaults: Vec<Entry>,
    /// Each with its line.
    jobs: Vec<(usize, Vec<Entry>)>,
}

impl BatchFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let document = Document::read(path)?;
        let (mut out, mut defaults, mut jobs) = (None, Vec::new(), Vec::new());
        let mut on_failure = None;
        for entry in &document.entries {
            let wrong = |what: &str| Err(document.error(entry.line, what));
            let is_list = entry.value.as_array().map(Vec::len) == Some(entry.tables.len());
            match (entry.key.split('.').next().unwrap_or_default(), &entry.value) {
                ("job", _) if entry.key == "job" && is_list => jobs.extend(entry.tables.clone()),
                ("job" | "jobs", _) => return wrong("each job starts with a line `[[job]]`"),
                ("out", Json::String(text)) if entry.key == "out" => out = Some(text.clone()),
                ("out", _) => return wrong("`out` is a folder, as in `out = \"results/{date}\"`"),
                ("on_failure", Json::String(text))
                    if entry.key == "on_failure" && !text.trim().is_empty() =>
                {
                    on_failure = Some(text.clone())
                }
                ("on_failure", _) => {
                    return wrong(
                        "`on_failure` is a command, as in `on_failure = \"./tell-me.sh\"`",
                    );
                }
                ("name", _) => return wrong("`name` belongs to one job, below its `[[job]]`"),
                _ => defaults.push(entry.clone()),
            }
        }
        if jobs.is_empty() {
            return Err(document.error(1, "there is no job; start each with a line `[[job]]`"));
        }
        jobs.sort_by_key(|&(line, _)| line);
        Ok(Self { document, out, on_failure, defaults, jobs })
    }

    /// The folder from which its `out` starts, and that `out` with `{date}` still in it.
    pub(super) fn out(&self) -> (PathBuf, PathBuf) {
        let stem = self.document.path.file_stem().unwrap_or_default().to_string_lossy();
        match &self.out {
            Some(out) => (self.document.path.with_file_name(""), out.into()),
            None => (PathBuf::new(), Path::new("results").join(format!("{stem}-{{date}}"))),
        }
    }

    pub(super) fn on_failure(&self) -> Result<Option<OnFailure>> {
        let folder = self.real_folder()?;
        Ok(self.on_failure.clone().map(|command| OnFailure { command, folder }))
    }

    /// Its folder with links and `..` resolved, so that a stored path is the same from wherever we start.
    fn real_folder(&self) -> Result<PathBuf> {
        let folder = self.document.folder();
        dunce::canonicalize(folder).map_err(|cause| Error::unreadable(folder, cause))
    }

    /// Checks every job, and settles its rules, bots, seed and games. `before` has the jobs that
    /// the folder already holds.
    pub(super) fn plan(
        &self,
        date: &str,
        batch_dir: &Path,
        before: &[Job],
        runtime: &Runtime,
    ) -> Result<(Vec<Job>, Vec<HistoryJob>)> {
        // A job reads its paths as its command would if typed in the file's folder.
        let runtime = &runtime.clone().base_folder(self.real_folder()?);
        let (mut jobs, mut kinds) = (Vec::new(), Vec::new());
        let (mut histories, mut taken) = (Vec::new(), HashSet::new());
        for (line, entries) in &self.jobs {
            let (name, name_line) = self.name(*line, entries, runtime)?;
            if !taken.insert(name.to_lowercase()) {
                let what = format!("another job is already named `{name}`");
                return Err(self.document.error(name_line, what));
            }
            let command = entries.iter().find(|entry| entry.key == "command");
            if command.is_some_and(|it| names::fold(&text_of(&it.value)) == history_job::COMMAND) {
                let keys = (&self.defaults[..], &entries[..]);
                histories.push(HistoryJob::read(name, keys, &self.document, runtime)?);
                continue;
            }
            let kind = self.kind(*line, entries)?;
            let entries = self.entries_in_force(kind, entries);
            let keywords = entries.iter().map(|entry| self.keyword(entry, date));
            let keywords = keywords.collect::<Result<Vec<_>>>()?;
            let blame = |error: Error| {
                let line = line_at_fault(&error, &entries).unwrap_or(*line);
                self.document.error(line, format!("job `{name}`: {error}"))
            };
            let begun =
                || before.iter().find(|job| job.name == name).map(|job| job.manifest(Part::Whole));
            let request = Request::from_keywords(kind.name, keywords).map_err(blame)?;
            let request = request.continuing(begun);
            let manifest = request.plan(runtime).map_err(blame)?;
            jobs.push(Job::new(name, &request, manifest));
            kinds.push(kind);
        }
        let names: Vec<&str> = jobs.iter().map(|job| job.name.as_str()).collect();
        for history in &histories {
            history.check_dirs(batch_dir, &names, &self.document)?;
        }
        self.check_defaults(&kinds).map(|()| (jobs, histories))
    }

    fn name(&self, line: usize, entries: &[Entry], runtime: &Runtime) -> Result<(String, usize)> {
        let Some(entry) = entries.iter().find(|entry| entry.key == "name") else {
            return Err(self
                .document
                .error(line, "this job needs a name, as in `name = \"base\"`"));
        };
        let name = text_of(&entry.value).trim().to_owned();
        let wrong = |why| self.document.error(entry.line, why);
        check_job_name(&name).map_err(wrong)?;
        match check_job_name_for_windows(&name).map_err(wrong) {
            Err(error) if cfg!(windows) => return Err(error),
            // It works here, and batch files that have such a name must go on working.
            Err(error) => runtime.warn(error.to_string()),
            Ok(()) => {}
        }
        Ok((name, entry.line))
    }

    fn kind(&self, line: usize, entries: &[Entry]) -> Result<&'static StudyKind> {
        let Some(entry) = entries.iter().chain(&self.defaults).find(|it| it.key == "command")
        else {
            let what = "this job needs a command, as in `command = \"run\"`";
            return Err(self.document.error(line, what));
        };
        Request::kind(&text_of(&entry.value))
            .map_err(|error| self.document.error(entry.line, error))
    }

    /// A job's own keys, after the defaults that its command takes and that it does not replace.
    fn entries_in_force<'a>(&'a self, kind: &StudyKind, own: &'a [Entry]) -> Vec<&'a Entry> {
        // `set.invest.goal` leaves the default `set.invest.price` in force; a plain `set` does not.
        let replaced = |default: &Entry| {
            own.iter().any(|it| it.key == default.key || it.key == keywords::stem(&default.key))
        };
        let defaults = self.defaults.iter().filter(|it| !replaced(it) && takes(kind, it));
        defaults.chain(own).filter(|it| !matches!(it.key.as_str(), "name" | "command")).collect()
    }

    /// One key of a job as a keyword of its request.
    fn keyword(&self, entry: &Entry, date: &str) -> Result<(String, Json)> {
        let wrong = |what: &str| self.document.error(entry.line, what);
        let is_date = text_of(&entry.value).trim().eq_ignore_ascii_case("date");
        match keywords::stem(&entry.key) {
            "out" => return Err(wrong("a job writes to a folder of its name; `out` goes on top")),
            "on_failure" => return Err(wrong("`on_failure` is for all jobs, and goes on top")),
            "json" => return Err(wrong("`json` is no key; give `capone batch` the flag --json")),
            "seed" if is_date => return Ok((entry.key.clone(), date.replace('-', "").into())),
            // A rule reads numbers as a rules file does.
            "set" | "vary" => return Ok((entry.key.clone(), entry.parsed.clone())),
            key if key == "seed" || key.ends_with("games") => {
                check_whole(entry).map_err(|why| self.document.error(entry.line, why))?
            }
            _ => {}
        }
        Ok((entry.key.clone(), entry.value.clone()))
    }

    /// Refuses a default that no job takes, which is most likely a slip.
    fn check_defaults(&self, kinds: &[&StudyKind]) -> Result<()> {
        for entry in self.defaults.iter().filter(|entry| entry.key != "command") {
            if !kinds.iter().any(|kind| takes(kind, entry)) {
                let known = KINDS.iter().flat_map(|kind| keywords::names(&kind.command()));
                let known: Vec<_> =
                    known.chain(["out", "on_failure", "command"].map(str::to_owned)).collect();
                let key = keywords::stem(&entry.key);
                let what = match names::find("key", key, &known) {
                    Ok(_) => format!("no job's command takes `{key}`; leave it out"),
                    Err(unknown) => unknown.to_string(),
                };
                return Err(self.document.error(entry.line, what));
            }
        }
        Ok(())
    }
}

fn takes(kind: &StudyKind, entry: &Entry) -> bool {
    keywords::names(&kind.command()).iter().any(|name| name == keywords::stem(&entry.key))
}

/// The line of the key that an error is about, if it is about one.
fn line_at_fault(error: &Error, entries: &[&Entry]) -> Option<usize> {
    let Error::BadArgument { name, .. } = error else { return None };
    let entry = entries.iter().find(|it| it.key == *name || keywords::stem(&it.key) == name);
    entry.map(|entry| entry.line)
}
