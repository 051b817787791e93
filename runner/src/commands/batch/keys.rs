//! A job's keys as its command's flags. Both come from the one definition of the command line, so
//! a new flag is a key at once.

use capone_engine::names;
use clap::{Arg, Command, FromArgMatches, Subcommand};
use serde_json::Value as Json;

use crate::commands::Job;
use crate::input::document::{Entry, check_whole, text_of};

/// One key of a job.
pub(super) struct Key {
    /// `--flag`, or `<NAME>` for an argument that has none, as messages name it.
    flag: String,
    words: Vec<String>,
    /// Among the arguments without a flag.
    place: Option<usize>,
    pub(super) line: usize,
}

fn all_jobs() -> Command {
    Job::augment_subcommands(Command::new("capone").no_binary_name(true))
}

/// The commands that a job can have.
pub(super) fn commands() -> Vec<Command> {
    all_jobs().get_subcommands().cloned().collect()
}

fn name_of(argument: &Arg) -> String {
    names::fold(argument.get_long().unwrap_or(argument.get_id().as_str()))
}

/// The keys of a command.
pub(super) fn names(command: &Command) -> Vec<String> {
    command.get_arguments().map(name_of).collect()
}

pub(super) fn takes(command: &Command, key: &str) -> bool {
    names(command).iter().any(|name| name == key)
}

/// The key without what follows a dot, as `set` for `set.invest.goal = 12`.
pub(super) fn stem(entry: &Entry) -> &str {
    entry.key.split('.').next().unwrap_or_default()
}

impl Key {
    pub(super) fn read(command: &Command, entry: &Entry, date: &str) -> Result<Self, String> {
        let key = stem(entry);
        match key {
            "out" => return Err("a job writes to a folder of its name; `out` goes on top".into()),
            "json" => return Err("`json` is no key; give `capone batch` the flag --json".into()),
            _ => {}
        }
        let name = names::find(&format!("{command} key"), key, names(command))
            .map_err(|error| format!("{error} (the keys are the flags of `capone {command}`)"))?;
        let argument = command.get_arguments().find(|it| name_of(it) == name).expect("it is found");
        let place = command.get_positionals().position(|it| it.get_id() == argument.get_id());
        let flag = match argument.get_long() {
            Some(long) => format!("--{long}"),
            None => format!("<{}>", name.to_uppercase()),
        };
        let mut words = Vec::new();
        if argument.get_action().takes_values() {
            for mut value in values(argument, entry)? {
                if key == "seed" && value.trim().eq_ignore_ascii_case("date") {
                    value = date.replace('-', "");
                }
                match place {
                    Some(_) => words.push(value),
                    None if value.starts_with('-') => words.push(format!("{flag}={value}")),
                    None => words.extend([flag.clone(), value]),
                }
            }
        } else {
            let on = names::fold(&text_of(&entry.value)).parse().ok().filter(|_| key == entry.key);
            let on: bool = on.ok_or_else(|| format!("`{key}` is true or false"))?;
            words.extend(on.then(|| flag.clone()));
        }
        Ok(Self { flag, words, place, line: entry.line })
    }

    /// Whether an error is about this key.
    pub(super) fn is_named_in(&self, message: &str) -> bool {
        let start = message.lines().next().unwrap_or_default().split(';').next();
        start.unwrap_or_default().split([' ', '\'', ':']).any(|word| word == self.flag)
    }
}

/// What would be typed after the flag, each time that it is given.
fn values(argument: &Arg, entry: &Entry) -> Result<Vec<String>, String> {
    let repeats = matches!(argument.get_action(), clap::ArgAction::Append);
    // The comma of "$80,000" must not part two values.
    let item = |item: &Json| match text_of(item) {
        text if text.contains(',') && !text.starts_with('[') => item.to_string(),
        text => text,
    };
    let joined = |value: &Json| match value {
        Json::Array(items) => items.iter().map(item).collect::<Vec<_>>().join(","),
        value => text_of(value),
    };
    match (entry.key.split_once('.'), &entry.value) {
        (Some(("set", rule)), value) => Ok(vec![format!("{rule}={}", text_of(value))]),
        (Some(("vary", rule)), value) => Ok(vec![format!("{rule}={}", joined(value))]),
        (None, Json::Array(items)) if repeats && entry.tables.is_empty() => {
            Ok(items.iter().map(text_of).collect())
        }
        (None, value @ Json::Array(_)) if entry.key == "players" => Ok(vec![joined(value)]),
        (None, Json::Number(number)) if number.is_f64() => {
            if entry.key == "seed" || entry.key.ends_with("games") {
                check_whole(entry)?;
            }
            // Without the `.0` that JSON would give `1e6`.
            Ok(number.as_f64().iter().map(f64::to_string).collect())
        }
        (None, value) if !value.is_array() && !value.is_object() => Ok(vec![text_of(value)]),
        _ if repeats => Err(format!("`{}` takes text, or a list of texts", stem(entry))),
        _ => Err(format!("`{}` takes one value", stem(entry))),
    }
}

/// The command line of a job, without the program's name.
pub(super) fn command_line(command: &Command, keys: &[Key]) -> Vec<String> {
    let mut keys: Vec<&Key> = keys.iter().collect();
    keys.sort_by_key(|key| key.place.unwrap_or(usize::MAX));
    let words = keys.into_iter().flat_map(|key| key.words.clone());
    std::iter::once(command.to_string()).chain(words).collect()
}

pub(super) fn parse(words: &[String]) -> Result<Job, String> {
    let parsed = all_jobs().try_get_matches_from(words);
    parsed.and_then(|matches| Job::from_arg_matches(&matches)).map_err(|error| {
        // What follows the first paragraph is advice for a command line.
        let message = error.to_string();
        let first = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        first.split_whitespace().collect::<Vec<_>>().join(" ")
    })
}
