//! A playtest sheet: a CSV file with one real game a row.

mod cells;
mod layout;

use std::path::Path;

use capone_engine::names::excerpt;
use capone_reports::analysis::playtests::Playtest;
use capone_reports::words;

use super::text;
use crate::error::{Error, Result};
use layout::{Column, Layout, Row};

/// Nobody plays more, and the exact tests stay quick up to here.
const MOST_GAMES: usize = 10_000;

/// A refusal lists no more faults than this, and counts the rest.
const MOST_FAULTS: usize = 10;

/// The words with which a row of sums begins.
const SUMS: [&str; 5] = ["total", "totals", "sum", "average", "mean"];

/// What a sheet holds.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) games: Vec<Playtest>,
    /// What was left out that the user may have meant to count.
    pub(crate) warnings: Vec<String>,
}

/// Reads a sheet. Every message names the file, and the row as a spreadsheet numbers it.
pub(crate) fn read(path: &Path) -> Result<Sheet> {
    let in_file = |message: String| format!("{}: {}", path.display(), words::printable(&message));
    let refusal = |faults: Vec<String>| {
        Error::BadInput(Vec::from_iter(faults.into_iter().map(in_file)).join("\n"))
    };
    let sheet = parse(&text::read(path)?).map_err(refusal)?;
    Ok(Sheet { warnings: sheet.warnings.into_iter().map(in_file).collect(), ..sheet })
}

/// The sheet, or its first faults.
fn parse(text: &str) -> Result<Sheet, Vec<String>> {
    let (layout, rows) = Layout::find(text).map_err(|why| vec![why])?;
    let (mut games, mut left_out, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for row in rows {
        let in_row = |why: String| format!("row {}: {why}", row.number);
        if let Err(why) = layout.check_shape(&row) {
            faults.push(in_row(why));
            continue;
        }
        if Column::ALL.iter().all(|&it| layout.cell(&row, it).is_none()) || layout.is_header(&row) {
            continue;
        }
        let game = if is_remark(&layout, &row) { Ok(None) } else { game(&layout, &row) };
        match game {
            Ok(Some(game)) => games.push(game),
            Ok(None) => left_out.push(row.number),
            Err(bad_cells) => faults.extend(bad_cells.into_iter().map(in_row)),
        }
        if games.len() > MOST_GAMES {
            let most = words::count(MOST_GAMES as u64);
            faults.push(in_row(format!("a sheet may have at most {most} games; split it")));
            break;
        }
    }
    if faults.len() > MOST_FAULTS {
        let more = faults.split_off(MOST_FAULTS).len();
        faults.push(format!("and {}", words::counted(more as u64, "more fault")));
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    if games.is_empty() {
        return Err(vec!["no row below the header has a winner, years or minutes".to_owned()]);
    }
    let left_out = (!left_out.is_empty()).then(|| {
        let rows = if left_out.len() == 1 { "row" } else { "rows" };
        format!("left out, as no result of a game: {rows} {}", words::some(&left_out, 10))
    });
    Ok(Sheet { games, warnings: layout.warning().into_iter().chain(left_out).collect() })
}

/// Whether a row is a line of text, such as `Second evening`, or holds a spreadsheet's sums.
fn is_remark(layout: &Layout, row: &Row) -> bool {
    let mut filled = row.cells.iter().filter(|cell| !cell.is_empty());
    let first = filled.next().map(|cell| cell.to_lowercase()).unwrap_or_default();
    let is_text = !first.starts_with(|letter: char| letter.is_ascii_digit());
    let has_players =
        layout.cell(row, Column::Players).is_some_and(|it| cells::players(&it).is_ok());
    let is_sum = SUMS.contains(&first.trim_end_matches(':')) && !has_players;
    is_sum || first.starts_with('#') && !has_players || is_text && filled.next().is_none()
}

/// The game of a row, or a message for each bad cell; `None` if only its player count was noted.
fn game(layout: &Layout, row: &Row) -> Result<Option<Playtest>, Vec<String>> {
    let cell = |column| layout.cell(row, column);
    let players = cells::players(&cell(Column::Players).unwrap_or_default());
    // Which seats there are depends on the player count.
    let winners = cell(Column::Winner).zip(players.as_ref().ok());
    let winners = winners.map(|(cell, &players)| cells::winners(&cell, players)).transpose();
    let years = cell(Column::Years).map(|cell| cells::years(&cell)).transpose();
    let seconds = cell(Column::Minutes).map(|cell| cells::seconds(&cell)).transpose();
    match (players, winners, years, seconds) {
        (Ok(_), Ok(None), Ok(None), Ok(None)) => Ok(None),
        (Ok(players), Ok(winners), Ok(years), Ok(seconds)) => {
            Ok(Some(Playtest { players, winners: winners.unwrap_or_default(), years, seconds }))
        }
        (players, winners, years, seconds) => {
            let advice = [players.err(), winners.err(), years.err(), seconds.err()];
            let fault = |(column, advice): (Column, Option<String>)| {
                Some(match layout.typed(row, column) {
                    "" => format!("`{}` is empty; {}", column.name(), advice?),
                    typed => format!("`{}` under `{}`: {}", excerpt(typed), column.name(), advice?),
                })
            };
            Err(Column::ALL.into_iter().zip(advice).filter_map(fault).collect())
        }
    }
}

#[cfg(test)]
mod tests;
