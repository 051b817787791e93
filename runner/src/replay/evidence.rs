//! What a run has written down about one of its games: its record, or its row of `games.csv`.

use capone_engine::record::Record;
use capone_reports::cell::CellName;

use super::{Choice, FoundGame, recorded};
use crate::error::Error;
use crate::store::{FAILED_GAME, GAMES, RECORDS, Run};

/// The stored record of a game that was finished, or of the one in which a bot failed.
pub(super) fn record(run: &Run, cell: &CellName, game: u64) -> Option<FoundGame> {
    let find = |file| recorded::find(&run.dir.join(file), &Choice::of(cell, game)).ok();
    let failed = run.manifest.failure.as_ref().and_then(|failure| {
        Some(FoundGame { failure: Some(Error::failed(&failure.message)), ..find(FAILED_GAME)? })
    });
    Some(FoundGame { bots: run.lineups().bots.to_vec(), ..failed.or_else(|| find(RECORDS))? })
}

/// Whether a game ends as its row of `games.csv` says, if there is such a row.
pub(super) fn agrees_with_row(run: &Run, cell: &CellName, record: &Record) -> Option<bool> {
    let delimiter = run.checkpoint.games_csv_dialect.delimiter();
    let mut file =
        csv::ReaderBuilder::new().delimiter(delimiter).from_path(run.dir.join(GAMES)).ok()?;
    let header = file.headers().ok()?.clone();
    let field = |row: &csv::StringRecord, column: &str| {
        let value = row.get(header.iter().position(|name| name == column)?)?;
        Some(value.to_owned())
    };
    let is_wanted = |row: &csv::StringRecord| {
        let choice = Choice::named(field(row, "variant")?, field(row, "lineup")?);
        let numbers = [field(row, "players")?, field(row, "game")?];
        Some(numbers == [cell.players.to_string(), record.game.to_string()] && choice.fits(cell))
    };
    let row = file.into_records().map_while(Result::ok).find(|row| is_wanted(row) == Some(true))?;

    let mut expected = vec![
        ("years".to_owned(), record.years.len() as u64),
        ("decisions".to_owned(), record.moves().count() as u64),
    ];
    for (standing, seat) in record.years.last()?.standings.iter().zip(1..) {
        expected.push((format!("cash_{seat}"), standing.cash));
        expected.push((format!("level_{seat}"), standing.level.into()));
    }
    Some(expected.iter().all(|(column, value)| field(&row, column) == Some(value.to_string())))
}
