//! A history: the figures of many nights over time, and the nights on which they moved.

mod figures;
mod findings;
mod movements;
mod nights;
mod page;
mod series;

use std::fs;
use std::path::{Path, PathBuf};

use capone_reports::export::csv::Dialect;
use capone_reports::table::Field;

pub(crate) use findings::HistoryFindings;
pub(crate) use nights::folders_in;

use crate::error::Result;
use crate::runtime::Runtime;
use crate::store::outputs::{self, Output};
use crate::store::{Folder, PAGE};
use nights::Night;
use series::Series;

pub(crate) const TABLE: &str = "history.csv";

const COLUMNS: [&str; 11] = [
    "run", "started", "job", "variant", "players", "lineup", "figure", "value", "ci_low",
    "ci_high", "changed",
];

/// Reads the nights in `dirs`, and writes their table and their page. Returns the folder of those,
/// which by default is a new one under `results/`, and the findings.
pub(crate) fn write(
    dirs: &[PathBuf],
    out: Option<&Path>,
    dialect: Dialect,
    runtime: &Runtime,
) -> Result<(PathBuf, HistoryFindings)> {
    // A history follows from its nights alone, so a newer one may replace an older.
    out.filter(|out| !holds_history(out)).map_or(Ok(()), Folder::check_vacant)?;
    let nights = nights::read(dirs, &runtime.registry)?;
    let all = series::all(&nights);
    let findings = HistoryFindings::new(&nights, &all);
    let folder = out.map_or_else(|| Folder::fresh(&runtime.base, "history"), Folder::lock)?;
    let files = [
        Output::new(TABLE, |file| dialect.write_rows(&COLUMNS, rows(&nights, &all), file)),
        Output::bytes(PAGE, page::page(&nights, &all, &findings)),
    ];
    outputs::publish(&folder, &files, runtime)?;
    Ok((folder.path().to_owned(), findings))
}

/// Whether a folder has a `history.csv` that this command wrote, in any dialect.
fn holds_history(dir: &Path) -> bool {
    let table = fs::read(dir.join(TABLE)).unwrap_or_default();
    Dialect::ALL.into_iter().any(|dialect| {
        let mut header = Vec::new();
        dialect.write_rows(&COLUMNS, std::iter::empty(), &mut header).is_ok()
            && table.starts_with(&header)
    })
}

/// The rows of `history.csv`: figure by figure, and each figure night by night.
fn rows<'a>(nights: &'a [Night], all: &'a [Series<'_>]) -> impl Iterator<Item = Vec<Field>> + 'a {
    let points =
        all.iter().flat_map(|series| series.points.iter().map(move |point| (series, point)));
    points.map(|(series, point)| {
        let (cell, estimate) = (&point.reading.cell, point.reading.estimate);
        let texts = [&nights[point.night].name, &point.job.started, &point.job.name, &cell.variant];
        let mut row: Vec<Field> = texts.map(|text| text.as_str().into()).into();
        row.push((cell.players.get() as u64).into());
        row.extend([&cell.lineup, &point.reading.figure].map(|text| text.as_str().into()));
        row.extend([estimate.value, estimate.low, estimate.high].map(Field::Number));
        row.push(series.events(point).join(" ").as_str().into());
        row
    })
}
