//! The rows of a CSV file, and the ways in which a typed row slips out of its columns.

use super::cells;
use super::columns::{self, Column};
use super::entry::Entry;
use super::layout::Layout;
use super::row::Row;

pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";

/// So many rows that are alike show how a file is written. Fewer may all have slipped.
const FEWEST_FOR_A_HABIT: usize = 3;

/// A reading of a row that makes its game longer than this is too far-fetched to cause doubt.
const MOST_LIKELY_YEARS: u8 = 15;

pub(super) fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let mut reader = builder.from_reader(text.as_bytes());
    // One record serves all rows. The reader's iterator would make each as large as the widest.
    let (mut record, mut rows, mut number) = (csv::StringRecord::new(), Vec::new(), 0);
    // Rows of any width, from valid UTF-8 in memory, give no error.
    while let Ok(true) = reader.read_record(&mut record) {
        // The reader passes over empty lines, which begin where it says that the record does.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        // A quote after a space stays in the cell, and so does the apostrophe that marks text.
        let trimmed =
            |cell: &str| cell.trim().trim_matches('"').trim_start_matches('\'').trim().to_owned();
        rows.push(Row { number, cells: record.iter().map(trimmed).collect() });
    }
    rows
}

/// A sign that a row's cells are not in their columns.
#[derive(Debug, thiserror::Error)]
pub(super) enum ShapeError {
    #[error(
        "its note is a bare number, so `{cell}` may be one cell under `{column}`; {quote}, or else \
         add a word to the note"
    )]
    SplitIntoNote { cell: String, column: &'static str, quote: QuoteAdvice },
    #[error(
        "it has more cells than the header, so `{cell}` may be one cell under `{column}`; {quote}, \
         or else remove the spare ones"
    )]
    SplitCell { cell: String, column: &'static str, quote: QuoteAdvice },
    #[error("it has more cells than the header; {0}")]
    TooWide(QuoteAdvice),
    #[error("a quote opens here and is not closed in this row; remove it")]
    UnclosedQuote,
}

/// How to write a cell that holds this separator.
#[derive(Debug, thiserror::Error)]
#[error("put quotes around a cell that has `{}` in it", .0.escape_default())]
pub(super) struct QuoteAdvice(char);

/// What the rows of a file usually look like.
pub(super) struct Shape<'a> {
    layout: &'a Layout,
    separator: char,
    /// The cells of the header, or more if every row ends with spare separators.
    width: usize,
    /// The place of the notes that follow the last column that is read, if a number would be out
    /// of place there.
    notes: Option<usize>,
}

impl<'a> Shape<'a> {
    /// The shape of `rows`, which are those below the header.
    pub(super) fn of(layout: &'a Layout, rows: &[Row], separator: u8) -> Self {
        let games = Vec::from_iter(rows.iter().filter(|row| layout.has_players(row)));
        let shows_habits = games.len() >= FEWEST_FOR_A_HABIT;
        let narrowest = games.iter().map(|row| row.cells.len()).min().filter(|_| shows_habits);
        let headings = &layout.header().cells;

        let next = layout.last_place() + 1;
        let numbers = games.iter().filter(|row| has_number(row, next)).count();
        let is_for_text = headings.get(next).is_some_and(|it| columns::is_for_notes(it))
            && !(shows_habits && numbers * 2 > games.len());
        Self {
            layout,
            separator: separator.into(),
            width: headings.len().max(narrowest.unwrap_or_default()),
            notes: is_for_text.then_some(next),
        }
    }

    /// Refuses a row whose cells may have slipped out of their columns, or swallowed other rows.
    pub(super) fn check(&self, row: &Row) -> Result<(), ShapeError> {
        let quote = QuoteAdvice(self.separator);
        let is_wide = row.cells.len() > self.width;
        let stray_number = self.notes.filter(|&place| has_number(row, place));
        if let Some((cell, column)) = self.cut_cell(row, is_wide || stray_number.is_some()) {
            let column = column.name();
            return Err(match is_wide {
                true => ShapeError::SplitCell { cell, column, quote },
                false => ShapeError::SplitIntoNote { cell, column, quote },
            });
        }
        // A note with the separator in it does no harm, but a number that is pushed on does.
        let mut spare = row.cells.iter().skip(self.layout.header().cells.len());
        if spare.any(|it| !it.is_empty()) && has_number(row, self.layout.last_place() + 1) {
            return Err(ShapeError::TooWide(quote));
        }
        if row.cells.iter().any(|cell| cell.lines().skip(1).any(|line| self.is_game(line))) {
            return Err(ShapeError::UnclosedQuote);
        }
        Ok(())
    }

    /// A shared win or a decimal number that the separator may have cut up, with its column.
    fn cut_cell(&self, row: &Row, is_suspect: bool) -> Option<(String, Column)> {
        let joined = |column: Column, parts: usize| {
            let place = self.layout.place(column)?;
            let pieces = row.cells.get(place..place + parts)?;
            pieces.iter().all(|piece| piece.contains(char::is_numeric)).then_some(())?;
            let cell = pieces.join(&self.separator.to_string());
            let mut mended = row.clone();
            mended.cells.splice(place..place + parts, [cell.clone()]);
            let game = Entry::read(self.layout, &mended).ok()??.game;
            game.years.is_none_or(|years| years <= MOST_LIKELY_YEARS).then_some((cell, column))
        };
        let shared_wins = (2..=6).rev().map(|seats| (Column::Winner, seats));
        let cuts = shared_wins.chain([(Column::Minutes, 2), (Column::Fun, 2)]);
        cuts.filter(|_| is_suspect).find_map(|(column, parts)| joined(column, parts))
    }

    fn is_game(&self, line: &str) -> bool {
        let cells = Vec::from_iter(line.split(self.separator).map(|it| it.trim().to_owned()));
        cells.len() > self.layout.last_place() && self.layout.has_players(&Row { number: 0, cells })
    }
}

fn has_number(row: &Row, place: usize) -> bool {
    row.cells.get(place).is_some_and(|cell| cells::number(cell).is_some())
}
