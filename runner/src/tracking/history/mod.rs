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
use capone_reports::table::ResultTable;

pub(crate) use findings::HistoryFindings;
pub(crate) use nights::folders_in;

use crate::error::Result;
use crate::runtime::Runtime;
use crate::store::outputs::{self, Output};
use crate::store::{Folder, PAGE};
use nights::Night;
use series::Series;

pub(crate) const TABLE: &str = "history.csv";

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
    let table = table(&nights, &all);
    let files = [
        Output::new(TABLE, |file| dialect.write_table(&table, file)),
        Output::bytes(PAGE, page::page(&nights, &all, &findings, folder.path())),
    ];
    outputs::publish(&folder, &files, runtime)?;
    Ok((folder.path().to_owned(), findings))
}

/// Whether a folder has a `history.csv` that this command wrote, in any dialect.
pub(crate) fn holds_history(dir: &Path) -> bool {
    let stored = fs::read(dir.join(TABLE)).unwrap_or_default();
    Dialect::ALL.into_iter().any(|dialect| {
        let mut header = Vec::new();
        dialect.write_table(&table(&[], &[]), &mut header).is_ok() && stored.starts_with(&header)
    })
}

/// `history.csv`: figure by figure, and each figure night by night.
fn table(nights: &[Night], all: &[Series<'_>]) -> ResultTable {
    let points =
        all.iter().flat_map(|series| series.points.iter().map(move |point| (series, point)));
    ResultTable::of("history", "Each figure on each night.", points)
        .column("run", |(_, it)| nights[it.night].name.clone())
        .column("started", |(_, it)| it.job.started.clone())
        .column("job", |(_, it)| it.job.name.clone())
        .column("variant", |(_, it)| it.reading.cell.variant.clone())
        .column("players", |(_, it)| it.reading.cell.players)
        .column("lineup", |(_, it)| it.reading.cell.lineup.clone())
        .column("figure", |(_, it)| it.reading.figure.clone())
        .estimate(["value", "ci_low", "ci_high"], |_| false, |(_, it)| Some(it.reading.estimate))
        .column("changed", |(series, it)| series.events(it).join(" "))
        .table()
}
