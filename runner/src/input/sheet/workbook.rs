//! The tabs of an `.xlsx` or `.ods` workbook, as rows of text.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, Xlsx};
use jiff::SignedDuration;

use super::row::Row;
use super::size::{self, Format, MOST_TABS, Quota, WorkbookError};

/// The end of the year 9999, in a spreadsheet's days.
const LAST_DATE: f64 = 2_958_465.0;

/// One worksheet.
pub(super) struct Tab {
    pub(super) name: String,
    /// Those that are not empty.
    pub(super) rows: Vec<Row>,
}

/// Whether a file is a ZIP archive, as both kinds of workbook are.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Whether a file is in Excel's binary format, which also wraps a workbook that has a password.
pub(super) fn is_binary_excel(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub(super) fn tabs(bytes: &[u8]) -> Result<Vec<Tab>, WorkbookError> {
    let mut quota = Quota::default();
    match size::check(bytes)? {
        Format::Xlsx => {
            let mut book = Xlsx::new(Cursor::new(bytes)).map_err(size::damaged)?;
            let names = worksheets(&book)?.into_iter();
            names.map(|name| xlsx_tab(&mut book, name, &mut quota)).collect()
        }
        Format::Ods => {
            let mut book = Ods::new(Cursor::new(bytes)).map_err(size::damaged)?;
            let names = worksheets(&book)?.into_iter();
            names.map(|name| ods_tab(&mut book, name, &mut quota)).collect()
        }
    }
}

type Bytes<'a> = Cursor<&'a [u8]>;

fn worksheets<'a>(book: &impl Reader<Bytes<'a>>) -> Result<Vec<String>, WorkbookError> {
    let tabs = book.sheets_metadata().iter().filter(|tab| tab.typ == SheetType::WorkSheet);
    let names = Vec::from_iter(tabs.map(|tab| tab.name.clone()));
    match names.len() {
        ..=MOST_TABS => Ok(names),
        _ => Err(WorkbookError::TooManyTabs),
    }
}

/// It reads cell by cell, since a stray cell in a far corner would make a whole grid huge.
fn xlsx_tab(
    book: &mut Xlsx<Bytes<'_>>,
    name: String,
    quota: &mut Quota,
) -> Result<Tab, WorkbookError> {
    let mut grid = Grid::default();
    let mut cells = book.worksheet_cells_reader(&name).map_err(size::damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(size::damaged)? {
        let text = match Data::from(cell.value) {
            // Some programs save a formula without its result. That is not a cell left empty.
            Data::Empty if cell.formula.is_some() => "=(a formula without a result)".to_owned(),
            value => shown(&value),
        };
        grid.put((cell.pos.0 as usize, cell.pos.1 as usize), text, quota)?;
    }
    Ok(grid.into_tab(name))
}

fn ods_tab(
    book: &mut Ods<Bytes<'_>>,
    name: String,
    quota: &mut Quota,
) -> Result<Tab, WorkbookError> {
    let mut grid = Grid::default();
    let range = book.worksheet_range(&name).map_err(size::damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        grid.put((top as usize + row, left as usize + column), shown(value), quota)?;
    }
    Ok(grid.into_tab(name))
}

/// The cells of each row that is not empty, by its index.
#[derive(Default)]
struct Grid(BTreeMap<usize, Vec<String>>);

impl Grid {
    fn put(
        &mut self,
        (row, column): (usize, usize),
        text: String,
        quota: &mut Quota,
    ) -> Result<(), WorkbookError> {
        if text.is_empty() {
            return quota.take(1, 0);
        }
        let cells = self.0.entry(row).or_default();
        let width = cells.len().max(column + 1);
        quota.take((width - cells.len()).max(1) as u64, text.len() as u64)?;
        cells.resize(width, String::new());
        cells[column] = capone_engine::names::normalised(&text).trim().to_owned();
        Ok(())
    }

    fn into_tab(self, name: String) -> Tab {
        let rows = self.0.into_iter().map(|(index, cells)| Row { number: index + 1, cells });
        Tab { name, rows: rows.collect() }
    }
}

/// A value as the same sheet would have it in a CSV file.
fn shown(value: &Data) -> String {
    match value {
        // A formula may give 3.9999999999999996.
        Data::Float(number) => ((number * 1e9).round() / 1e9).to_string(),
        // Spreadsheets count time in days, and a date is a time of more than a day.
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            on_a_clock(time.as_f64() * 86_400.0)
        }
        Data::DateTime(date) if date.as_f64() <= LAST_DATE => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::DateTime(_) => "(an impossible date)".to_owned(),
        Data::DurationIso(text) => match text.parse::<SignedDuration>() {
            Ok(time) => on_a_clock(time.as_secs_f64()),
            Err(_) => text.clone(),
        },
        other => other.to_string(),
    }
}

fn on_a_clock(seconds: f64) -> String {
    let (sign, seconds) = (if seconds < 0.0 { "-" } else { "" }, seconds.abs().round() as u64);
    format!("{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
