//! A playtest sheet: a CSV file or a workbook with one real game a row.

mod cells;
mod columns;
mod delimited;
mod entry;
mod games;
mod layout;
mod minutes;
mod outliers;
mod playtest;
mod row;
mod size;
mod sums;
mod versions;
mod workbook;

pub(crate) use playtest::{Choices, Playtest, with_players};

use std::path::Path;

use capone_engine::names::{self, excerpt};
use capone_reports::words;

use super::text;
use crate::error::{Error, Result};
pub(crate) use columns::Naming;
use delimited::Shape;
use layout::{Layout, quoted};
use row::Row;
pub(crate) use versions::{MOST_VERSIONS, Version};
use workbook::Tab;

const MOST_CSV_BYTES: usize = 1 << 20;

/// No more faults or warnings are listed than this, and the rest are counted.
const MOST_MESSAGES: usize = 10;

/// What the command says about a sheet.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options<'a> {
    pub(crate) columns: &'a [Naming],
    /// The tab of a workbook that has the games.
    pub(crate) tab: Option<&'a str>,
    /// Whether it gives rules for the games that name none.
    pub(crate) has_own_rules: bool,
}

/// What a sheet holds.
#[derive(Debug)]
pub(crate) struct Sheet {
    /// Its games, by their rules.
    pub(crate) versions: Vec<Version>,
    /// What was left out that the user may have meant to count, and what looks odd.
    pub(crate) warnings: Vec<String>,
}

/// The headings of the columns that are read.
pub(crate) fn columns() -> [&'static str; 6] {
    columns::Column::ALL.map(columns::Column::name)
}

/// A sheet, or its faults.
type Reading = Result<Sheet, Vec<String>>;

/// Reads a sheet. Every message names the file, and the row as a spreadsheet numbers it.
pub(crate) fn read(path: &Path, options: Options<'_>) -> Result<Sheet> {
    let bytes = text::read_bounded(path, size::MOST_BYTES)?;
    let in_file = |messages: Vec<String>| {
        let named = |it: &String| format!("{}: {}", path.display(), words::printable(it));
        Vec::from_iter(messages.iter().map(named))
    };
    match parse(&bytes, path.parent().unwrap_or(path), options) {
        Ok(sheet) => Ok(Sheet { warnings: in_file(sheet.warnings), ..sheet }),
        Err(faults) => Err(Error::BadInput(in_file(faults).join("\n"))),
    }
}

/// Reads the bytes of a sheet that lies in `folder`. They tell its format, whatever its name.
fn parse(bytes: &[u8], folder: &Path, options: Options<'_>) -> Reading {
    let refuse = |why: &str| Err(vec![why.to_owned()]);
    if workbook::is_binary_excel(bytes) {
        refuse(
            "it is an .xls workbook or has a password; save it as .xlsx, .ods or CSV, without one",
        )
    } else if workbook::is_workbook(bytes) && bytes.len() as u64 > size::MOST_BYTES {
        refuse("it is over 32 MiB, the limit for a workbook; copy the games alone into a new one")
    } else if workbook::is_workbook(bytes) {
        from_workbook(&workbook::tabs(bytes).map_err(|why| vec![why.to_string()])?, folder, options)
    } else if bytes.len() > MOST_CSV_BYTES {
        refuse("it is over 1 MiB, the limit for a CSV sheet; split it, or save it as a workbook")
    } else if options.tab.is_some() {
        refuse("a CSV file has no tabs; leave out `--tab`")
    } else {
        from_csv(&text::decode(bytes), folder, options)
    }
}

/// The separator is the one under which the text has a header.
fn from_csv(text: &str, folder: &Path, options: Options<'_>) -> Reading {
    let mut headless = Vec::new();
    for separator in delimited::SEPARATORS {
        let rows = delimited::rows(text, separator);
        if let Some(found) = Layout::find(&rows, options.columns) {
            let (layout, rows) = found.map_err(|why| vec![why.to_string()])?;
            let shape = Shape::of(&layout, rows, separator);
            return from_rows(&layout, rows, Some(&shape), folder, options);
        }
        headless.extend(rows.into_iter().filter(|row| row.cells.len() > 1));
    }
    Err(vec![layout::why_no_header(headless.iter(), options.columns)])
}

/// The games are in the tab of `--tab`, or else in the only one that has a header and rows below it.
fn from_workbook(tabs: &[Tab], folder: &Path, options: Options<'_>) -> Reading {
    let names = |tabs: &[&Tab]| quoted(tabs.iter().map(|tab| &*tab.name));
    let all = Vec::from_iter(tabs);
    let is_meant = |tab: &&Tab| match options.tab {
        Some(name) => names::fold(name) == names::fold(&tab.name),
        None => !tab.rows.is_empty(),
    };
    let meant = Vec::from_iter(tabs.iter().filter(is_meant));
    if let Some(name) = options.tab.filter(|_| meant.is_empty()) {
        let name = excerpt(name);
        return Err(vec![format!("`--tab {name}` names no tab; they are {}", names(&all))]);
    }
    let headed =
        meant.iter().filter_map(|&tab| Some((tab, Layout::find(&tab.rows, options.columns)?)));
    let (blank, mut filled): (Vec<_>, Vec<_>) =
        headed.partition(|(_, found)| found.as_ref().is_ok_and(|(_, rows)| rows.is_empty()));
    if filled.len() > 1 {
        return Err(vec![format!(
            "the tabs {} all look like games; choose one with `--tab NAME`, or put all games into one",
            names(&Vec::from_iter(filled.iter().map(|(tab, _)| *tab)))
        )]);
    }
    let Some((tab, found)) = filled.pop().or(blank.into_iter().next()) else {
        let rows = meant.iter().flat_map(|tab| &tab.rows);
        return Err(vec![layout::why_no_header(rows, options.columns)]);
    };
    let in_tab = |messages: Vec<String>| match tabs.len() {
        1 => messages,
        _ => messages.iter().map(|it| format!("tab `{}`: {it}", excerpt(&tab.name))).collect(),
    };
    let (layout, rows) = found.map_err(|why| in_tab(vec![why.to_string()]))?;
    let sheet = from_rows(&layout, rows, None, folder, options).map_err(in_tab)?;
    let mut warnings = in_tab(sheet.warnings);
    let others = Vec::from_iter(meant.into_iter().filter(|other| other.name != tab.name));
    if !others.is_empty() {
        warnings.push(format!("the games are read from {}, not {}", names(&[tab]), names(&others)));
    }
    Ok(Sheet { warnings, ..sheet })
}

fn from_rows(
    layout: &Layout,
    rows: &[Row],
    shape: Option<&Shape<'_>>,
    folder: &Path,
    options: Options<'_>,
) -> Reading {
    // A column that was passed over may be the cause of the faults.
    let refusal = |faults| [first(faults, "more fault"), layout.rivals()].concat();
    let (entries, warnings) = games::read(layout, rows, shape).map_err(refusal)?;
    let versions =
        versions::sort(layout, entries, folder, options.has_own_rules).map_err(refusal)?;
    let about_columns = layout.rivals().into_iter().chain(layout.unread());
    Ok(Sheet { versions, warnings: about_columns.chain(first(warnings, "more warning")).collect() })
}

/// The first messages, and then how many there are besides.
fn first(mut messages: Vec<String>, noun: &str) -> Vec<String> {
    if messages.len() > MOST_MESSAGES {
        let more = messages.split_off(MOST_MESSAGES).len();
        messages.push(format!("and {}", words::counted(more as u64, noun)));
    }
    messages
}

#[cfg(test)]
mod tests;
