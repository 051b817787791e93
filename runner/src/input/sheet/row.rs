//! A row of a sheet, whatever kind of file it comes from.

use std::fmt::Display;

/// One row, with its cells trimmed.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// As a spreadsheet counts: from 1, with the empty rows.
    pub(super) number: usize,
    pub(super) cells: Vec<String>,
}

impl Row {
    /// The cells that are not empty.
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// A message about this row.
    pub(super) fn says(&self, message: impl Display) -> String {
        format!("row {}: {message}", self.number)
    }
}

/// The words and numbers of a cell, in lower case.
pub(super) fn words_of(cell: &str) -> Vec<String> {
    let words = cell.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
