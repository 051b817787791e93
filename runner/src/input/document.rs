//! A rules, bot or batch file as a flat list of keys, each with its value and its line.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use capone_engine::names::{self, excerpt, text_of};
use serde_json::Value as Json;
use toml::de::DeValue;

use super::syntax::{self, BACKSLASHES, Extent, Pair, Statement, Value};
use crate::error::{Error, Result};

/// The format of rules, bot and batch files. One without a `format` key has format 1.
const FORMAT: u64 = 1;

/// A file that was read.
#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) path: PathBuf,
    /// In the file's order, without `format`. Only the key of `[[key]]` tables can come twice.
    pub(crate) entries: Vec<Entry>,
}

/// One key of a file.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// With its sections in front, joined by dots, in lower case and with `_` for `-`.
    pub(crate) key: String,
    /// The value as it was typed: text, or a list of such values. `2.50` is the text "2.50". A
    /// section without keys is an empty object.
    pub(crate) value: Json,
    /// The same value with numbers, `true` and `false` as TOML reads them.
    pub(crate) parsed: Json,
    /// If the value is a list of tables: each one's line and entries.
    pub(crate) tables: Vec<(usize, Vec<Entry>)>,
    pub(crate) line: usize,
}

impl Document {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let path = &super::paths::expand_home(path);
        Self::from_text(path, &super::text::read(path)?)
    }

    pub(super) fn from_text(path: &Path, text: &str) -> Result<Self> {
        let mut document = Self { path: path.to_owned(), entries: Vec::new() };
        let statements =
            syntax::statements(text).map_err(|error| document.error(error.line, error.message))?;
        document.entries = document.entries_of(&resolve_sections(statements))?;
        if let Some(place) = document.entries.iter().position(|entry| entry.key == "format") {
            let Entry { value, line, .. } = document.entries.remove(place);
            let format = text_of(&value);
            if names::count(&format) != Some(FORMAT) {
                let format = excerpt(format);
                let what =
                    format!("this capone reads format {FORMAT}, not {format}; a newer one may");
                return Err(document.error(line, what));
            }
        }
        Ok(document)
    }

    /// `file:line`.
    pub(crate) fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.path.display())
    }

    pub(crate) fn error(&self, line: usize, what: impl Display) -> Error {
        Error::bad_input(format!("{}: {what}", self.place(line)))
    }

    /// The folder that the file's relative paths start from.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// The entries of the whole file, or of one table in a list.
    fn entries_of(&self, pairs: &[Pair]) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        self.flatten("", pairs, &mut entries)?;
        // `[actions]` is not empty if `[actions.fbi]` stands elsewhere.
        let keys: BTreeSet<String> = entries.iter().map(|entry| entry.key.clone()).collect();
        let has_keys_below = |section: String| {
            keys.range(section.clone()..).next().is_some_and(|key| key.starts_with(&section))
        };
        entries.retain(|it| !(it.value.is_object() && has_keys_below(format!("{}.", it.key))));

        let mut lines = HashMap::new();
        for entry in entries.iter().filter(|entry| entry.tables.is_empty()) {
            if let Some(first) = lines.insert(&entry.key, entry.line) {
                let key = &entry.key;
                let what =
                    format!("duplicate key: `{key}` is already set in line {first}; keep one");
                return Err(self.error(entry.line, what));
            }
        }
        Ok(entries)
    }

    /// Adds an entry for each pair, and for each pair in a table, under its full key.
    fn flatten(&self, prefix: &str, pairs: &[Pair], entries: &mut Vec<Entry>) -> Result<()> {
        for Pair { key, value, line, .. } in pairs {
            let (key, mut tables) = (format!("{prefix}{key}"), Vec::new());
            match value {
                Value::Table { pairs, .. } if !pairs.is_empty() => {
                    self.flatten(&format!("{key}."), pairs, entries)?;
                    continue;
                }
                Value::List(items) => {
                    for item in items {
                        if let Value::Table { pairs, line } = item {
                            tables.push((*line, self.entries_of(pairs)?));
                        }
                    }
                }
                _ => {}
            }
            let (value, parsed) = (to_json(value, |text| text.into()), to_json(value, scalar));
            if has_control(&value) {
                let what = format!("`{key}` holds a tab, a line break or the like; {BACKSLASHES}");
                return Err(self.error(*line, what));
            }
            entries.push(Entry { key, value, parsed, tables, line: *line });
        }
        Ok(())
    }
}

/// Turns each `[section]` into a table of the pairs below it, and each `[[section]]` into a list of
/// one such table. As in TOML, `[job.set]` belongs to the latest `[[job]]`.
fn resolve_sections(statements: Vec<Statement>) -> Vec<Pair> {
    let mut top: Vec<Pair> = Vec::new();
    // The place in `top` of the latest `[[key]]` of each key.
    let mut lists: HashMap<String, usize> = HashMap::new();
    let mut statements = statements.into_iter().peekable();
    while let Some(statement) = statements.next() {
        let (key, line, is_list) = match statement {
            Statement::Section { key, line, .. } => (key, line, false),
            Statement::ListSection { key, line } => (key, line, true),
            Statement::Pair(pair) => {
                top.push(pair);
                continue;
            }
        };
        let mut pairs = Vec::new();
        while let Some(Statement::Pair(pair)) =
            statements.next_if(|next| matches!(next, Statement::Pair(_)))
        {
            pairs.push(pair);
        }
        let table = Value::Table { pairs, line };
        let value = if is_list { Value::List(vec![table]) } else { table };
        if let Some((list, rest)) = key.split_once('.')
            && let Some(Value::List(items)) = lists.get(list).map(|&place| &mut top[place].value)
            && let Some(Value::Table { pairs, .. }) = items.last_mut()
        {
            pairs.push(Pair { key: rest.to_owned(), value, line, extent: Extent::default() });
        } else {
            lists.extend(is_list.then(|| (key.clone(), top.len())));
            top.push(Pair { key, value, line, extent: Extent::default() });
        }
    }
    top
}

/// Whether text holds control characters, as the escapes in a path such as `"C:\temp\new"` give.
fn has_control(value: &Json) -> bool {
    match value {
        Json::String(text) => text.trim().contains(char::is_control),
        Json::Array(items) => items.iter().any(has_control),
        _ => false,
    }
}

/// The key of a count that was written with a point.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is a whole number without a point, as 100000 or \"100k\"")]
pub(crate) struct NotWhole(String);

/// Refuses a count with a point, such as `1.000`: it is 1 to TOML, and a thousand to many people.
pub(crate) fn check_whole(entry: &Entry) -> Result<(), NotWhole> {
    let typed = text_of(&entry.value);
    let is_number = typed.starts_with(|first: char| first.is_ascii_digit());
    if is_number && typed.contains('.') && names::count(&typed).is_none() {
        return Err(NotWhole(entry.key.clone()));
    }
    Ok(())
}

/// A rule's value on the command line, read as a rules file reads it. Text that is no value is
/// left for the rule to refuse.
pub(crate) fn loose_value(text: &str) -> Json {
    syntax::value(text).map_or_else(|| text.trim().into(), |value| to_json(&value, scalar))
}

fn to_json(value: &Value, read_bare: fn(&str) -> Json) -> Json {
    match value {
        Value::Quoted(text) => text.as_str().into(),
        Value::Bare(text) => read_bare(text),
        Value::List(items) => items.iter().map(|item| to_json(item, read_bare)).collect(),
        Value::Table { pairs, .. } => {
            pairs.iter().map(|pair| (&pair.key, to_json(&pair.value, read_bare))).collect()
        }
    }
}

/// A bare value as the number or flag that it is to TOML, or else as text.
fn scalar(typed: &str) -> Json {
    let number = match DeValue::parse(typed).map(|value| value.into_inner()) {
        Ok(DeValue::Boolean(flag)) => return flag.into(),
        Ok(DeValue::Integer(whole)) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(Into::into)
        }
        Ok(DeValue::Float(real)) => {
            real.as_str().parse().ok().and_then(serde_json::Number::from_f64)
        }
        _ => None,
    };
    number.map_or_else(|| typed.into(), Json::Number)
}

#[cfg(test)]
mod tests;
