//! A batch file: from its `[[job]]` tables to checked plans.

use std::env;
use std::path::{Path, PathBuf};

use capone_bots::Registry;
use capone_engine::names;
use serde_json::Value as Json;

use super::keys::{self, Key};
use super::stored::{self, Job};
use crate::error::{Error, Result};
use crate::input::document::{Document, Entry, text_of};
use crate::signature::Signatures;

/// A file whose shape is right.
pub(super) struct BatchFile {
    document: Document,
    out: Option<String>,
    defaults: Vec<Entry>,
    /// Each with its line.
    jobs: Vec<(usize, Vec<Entry>)>,
}

impl BatchFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let document = Document::read(path)?;
        let (mut out, mut defaults, mut jobs) = (None, Vec::new(), Vec::new());
        for entry in &document.entries {
            let wrong = |what: &str| Err(document.error(entry.line, what));
            let is_list = entry.value.as_array().map(Vec::len) == Some(entry.tables.len());
            match (entry.key.split('.').next().unwrap_or_default(), &entry.value) {
                ("job", _) if entry.key == "job" && is_list => jobs.extend(entry.tables.clone()),
                ("job" | "jobs", _) => return wrong("each job starts with a line `[[job]]`"),
                ("out", Json::String(text)) => out = Some(text.clone()),
                ("out", _) => return wrong("`out` is a folder, as in `out = \"results/{date}\"`"),
                ("name", _) => return wrong("`name` belongs to one job, below its `[[job]]`"),
                _ => defaults.push(entry.clone()),
            }
        }
        if jobs.is_empty() {
            return Err(document.error(1, "there is no job; start each with a line `[[job]]`"));
        }
        jobs.sort_by_key(|&(line, _)| line);
        Ok(Self { document, out, defaults, jobs })
    }

    /// Its output folder, with `{date}` still in it.
    pub(super) fn out(&self) -> PathBuf {
        let stem = self.document.path.file_stem().unwrap_or_default().to_string_lossy();
        match &self.out {
            Some(out) => self.document.path.with_file_name("").join(out),
            None => Path::new("results").join(format!("{stem}-{{date}}")),
        }
    }

    /// Checks every job, and settles its rules, bots, seed and games.
    pub(super) fn plan(&self, date: &str, registry: &Registry) -> Result<Vec<Job>> {
        // A job then reads its paths exactly as its command would, typed in the file's folder.
        let _visit = Visit::to(self.document.folder())?;
        let (mut jobs, mut commands) = (Vec::<Job>::new(), Vec::new());
        for (line, entries) in &self.jobs {
            let (name, name_line) = self.name(*line, entries)?;
            if jobs.iter().any(|job| job.name.to_lowercase() == name.to_lowercase()) {
                let what = format!("another job is already named `{name}`");
                return Err(self.document.error(name_line, what));
            }
            let command = self.command(*line, entries)?;
            let keys = self.keys(&command, entries, date)?;
            let blame = |message: String| {
                let at_fault = keys.iter().find(|key| key.is_named_in(&message));
                let line = at_fault.map_or(*line, |key| key.line);
                self.document.error(line, format!("job `{name}`: {message}"))
            };
            let words = keys::command_line(&command, &keys);
            let parsed = keys::parse(&words).map_err(blame)?;
            let experiment = parsed.plan(registry).map_err(|error| blame(error.to_string()))?;
            let signatures = Signatures::new(&experiment.bots, registry)
                .map_err(|error| blame(error.to_string()))?;
            let flags = parsed.flags();
            jobs.push(Job {
                name,
                words,
                threads: flags.running.threads,
                time_limit: flags.running.time_limit,
                quiet: flags.running.summary.quiet,
                csv_dialect: flags.csv_dialect.unwrap_or_default(),
                can_shard: keys::takes(&command, "shard") && experiment.shard.is_none(),
                shards: 1,
                extended_to: None,
                signatures,
                experiment,
            });
            commands.push(command);
        }
        self.check_defaults(&commands).map(|()| jobs)
    }

    fn name(&self, line: usize, entries: &[Entry]) -> Result<(String, usize)> {
        let Some(entry) = entries.iter().find(|entry| entry.key == "name") else {
            return Err(self
                .document
                .error(line, "this job needs a name, as in `name = \"base\"`"));
        };
        let name = text_of(&entry.value).trim().to_owned();
        stored::check_name(&name).map_err(|why| self.document.error(entry.line, why))?;
        Ok((name, entry.line))
    }

    fn command(&self, line: usize, entries: &[Entry]) -> Result<clap::Command> {
        let Some(entry) = entries.iter().chain(&self.defaults).find(|it| it.key == "command")
        else {
            let what = "this job needs a command, as in `command = \"run\"`";
            return Err(self.document.error(line, what));
        };
        names::find("job command", &text_of(&entry.value), keys::commands())
            .map_err(|error| self.document.error(entry.line, error))
    }

    /// A job's own keys, and the defaults that its command takes and it does not replace.
    fn keys(&self, command: &clap::Command, own: &[Entry], date: &str) -> Result<Vec<Key>> {
        // `set.invest.goal` leaves the default `set.invest.price` in force; a plain `set` does not.
        let replaced = |default: &Entry| {
            own.iter().any(|it| it.key == default.key || it.key == keys::stem(default))
        };
        let defaults = self.defaults.iter().filter(|default| !replaced(default));
        let entries = defaults.filter(|it| keys::takes(command, keys::stem(it))).chain(own);
        let read = |entry: &Entry| {
            Key::read(command, entry, date).map_err(|why| self.document.error(entry.line, why))
        };
        entries.filter(|it| !matches!(it.key.as_str(), "name" | "command")).map(read).collect()
    }

    /// Refuses a default that no job takes, which is most likely a slip.
    fn check_defaults(&self, commands: &[clap::Command]) -> Result<()> {
        for entry in self.defaults.iter().filter(|entry| entry.key != "command") {
            let key = keys::stem(entry);
            if !commands.iter().any(|command| keys::takes(command, key)) {
                let mut known: Vec<_> = keys::commands().iter().flat_map(keys::names).collect();
                known.extend(["out", "command"].map(str::to_owned));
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

/// Has the process work in another folder for as long as it lives.
struct Visit(PathBuf);

impl Visit {
    fn to(folder: &Path) -> Result<Self> {
        let visit =
            || env::current_dir().and_then(|home| env::set_current_dir(folder).map(|()| home));
        visit().map(Self).map_err(|cause| Error::unreadable(folder, cause))
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let _ = env::set_current_dir(&self.0);
    }
}
