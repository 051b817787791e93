//! A TOML file as a flat list of keys with their lines, for rules, bot and batch files alike.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use capone_engine::names;
use serde_json::Value as Json;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};

/// The format of rules, bot and batch files. One without a `format` key has format 1.
const FORMAT: u64 = 1;

const BACKSLASHES: &str =
    "in double quotes a backslash escapes, so write a path with / or in single quotes";

/// A file that was read.
#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) path: PathBuf,
    /// In the file's order, without `format`. No key comes twice.
    pub(crate) entries: Vec<Entry>,
}

/// One key of a file.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// With its sections in front, joined by dots, in lower case and with `_` for `-`.
    pub(crate) key: String,
    /// A section without keys is an empty object.
    pub(crate) value: Json,
    /// For `[[key]]` tables: each one's line and entries.
    pub(crate) tables: Vec<(usize, Vec<Entry>)>,
    pub(crate) line: usize,
}

impl Document {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let mut document = Self { path: path.to_owned(), entries: Vec::new() };
        let text = document.mended(super::text::read(path)?)?;
        let table = DeTable::parse(&text).map_err(|error| Error::unreadable(path, error))?;
        let starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |offset| starts.partition_point(|&end| end < offset) + 1;
        document.entries = document.flatten(table.get_ref(), &line_of)?;
        if let Some(place) = document.entries.iter().position(|entry| entry.key == "format") {
            let Entry { value, line, .. } = document.entries.remove(place);
            if names::count(&text_of(&value)) != Some(FORMAT) {
                let what =
                    format!("this capone reads format {FORMAT}, not {value}; a newer one may");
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
        Error::BadInput(format!("{}: {what}", self.place(line)))
    }

    /// The folder that the file's relative paths start from.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// Puts quotes round values that lack them, such as `TRUE` or `100k`, as `--set` allows too.
    fn mended(&self, mut text: String) -> Result<String> {
        const MOST_MENDS: usize = 200;
        for _ in 0..MOST_MENDS {
            let Err(error) = DeTable::parse(&text) else { break };
            let offset = error.span().map_or(0, |span| span.start.min(text.len()));
            let number = text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count();
            let mut lines: Vec<&str> = text.split('\n').collect();
            let Some(mended) = quote_value(lines[number]) else {
                let shown: String = lines[number].trim().chars().take(80).collect();
                let what = match error.message() {
                    _ if shown.ends_with('=') => format!("`{shown}` has no value"),
                    cause if cause.contains("duplicate") => {
                        format!("{cause} in `{shown}`; keep one")
                    }
                    cause if shown.contains('\\') => format!("{cause} in `{shown}`; {BACKSLASHES}"),
                    cause => {
                        format!("{cause} in `{shown}`; a line is `key = value` or `[section]`")
                    }
                };
                return Err(self.error(number + 1, what));
            };
            lines[number] = &mended;
            text = lines.join("\n");
        }
        Ok(text)
    }

    fn flatten(
        &self,
        table: &DeTable<'_>,
        line_of: &impl Fn(usize) -> usize,
    ) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for (key, value) in table {
            let (line, key) = (line_of(key.span().start), names::fold(key.get_ref()));
            match value.get_ref() {
                DeValue::Table(section) if !section.is_empty() => {
                    let inner = self.flatten(section, line_of)?.into_iter();
                    entries
                        .extend(inner.map(|it| Entry { key: format!("{key}.{}", it.key), ..it }));
                }
                value => {
                    let mut tables = Vec::new();
                    for item in value.as_array().into_iter().flat_map(|items| items.iter()) {
                        if let DeValue::Table(table) = item.get_ref() {
                            tables
                                .push((line_of(item.span().start), self.flatten(table, line_of)?));
                        }
                    }
                    let value = json(value);
                    if has_control(&value) {
                        let what =
                            format!("`{key}` holds a tab, a line break or the like; {BACKSLASHES}");
                        return Err(self.error(line, what));
                    }
                    entries.push(Entry { key, value, tables, line });
                }
            }
        }
        entries.sort_by_key(|entry| entry.line);
        let mut lines = HashMap::new();
        // `[[job]]` and `[[Job]]` are two lists to TOML, and no key given twice.
        for entry in entries.iter().filter(|entry| entry.tables.is_empty()) {
            if let Some(first) = lines.insert(&entry.key, entry.line) {
                let what = format!("`{}` is already set in line {first}; keep one", entry.key);
                return Err(self.error(entry.line, what));
            }
        }
        Ok(entries)
    }
}

/// Whether text holds what the `\t` and `\n` of a path such as `"C:\temp\new"` turn into.
fn has_control(value: &Json) -> bool {
    match value {
        Json::String(text) => text.trim().contains(char::is_control),
        Json::Array(items) => items.iter().any(has_control),
        _ => false,
    }
}

fn quote_value(line: &str) -> Option<String> {
    let (key, rest) = line.split_once('=')?;
    let value = rest.split('#').next()?.trim();
    let unclosed = value.starts_with('[') && !value.ends_with(']');
    let as_meant = value.starts_with(['"', '\'', '{']) || value.contains(['"', '=']) || unclosed;
    if value.is_empty() || as_meant || DeValue::parse(value).is_ok() {
        return None;
    }
    let value = value.replace(['“', '”', '„', '‘', '’'], "");
    let items = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let quoted: Json = match items.filter(|items| !items.contains(['[', '\''])) {
        Some(items) => items.trim_end().split_terminator(',').map(str::trim).collect(),
        None => value.into(),
    };
    Some(format!("{key}= {quoted}"))
}

/// Refuses a count with a point: `1.000` is 1 to TOML, and a thousand to many people. `1e6` passes.
pub(crate) fn check_whole(entry: &Entry) -> Result<(), String> {
    match entry.value.as_f64().filter(|_| entry.value.is_f64()) {
        Some(number) if number.fract() != 0.0 || number < 1000.0 => {
            Err(format!("`{}` is a whole number without a point, as 100000 or \"100k\"", entry.key))
        }
        _ => Ok(()),
    }
}

/// A value of the command line: TOML, or else a bare word.
pub(crate) fn loose_value(text: &str) -> Json {
    DeValue::parse(text.trim()).map_or_else(|_| text.trim().into(), |value| json(value.get_ref()))
}

/// A value as it would be typed after a flag.
pub(crate) fn text_of(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn json(value: &DeValue<'_>) -> Json {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Datetime(time) => time.to_string().into(),
        // Seeds go beyond TOML's own integers.
        DeValue::Integer(number) => (i128::from_str_radix(number.as_str(), number.radix()).ok())
            .and_then(serde_json::Number::from_i128)
            .map_or_else(|| number.as_str().into(), Json::Number),
        DeValue::Float(number) => (number.as_str().parse().ok())
            .and_then(serde_json::Number::from_f64)
            .map_or_else(|| number.as_str().into(), Json::Number),
        DeValue::Array(items) => items.iter().map(|item| json(item.get_ref())).collect(),
        DeValue::Table(table) => {
            table.iter().map(|(key, item)| (key.get_ref().as_ref(), json(item.get_ref()))).collect()
        }
    }
}
