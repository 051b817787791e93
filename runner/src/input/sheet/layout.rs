//! Where things stand in a playtest sheet: its separator, its header and its columns.

use capone_reports::words;

use super::cells;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// A column that is read. All others are notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Players,
    Winner,
    Years,
    Minutes,
}

impl Column {
    pub(super) const ALL: [Self; 4] = [Self::Players, Self::Winner, Self::Years, Self::Minutes];

    pub(super) fn name(self) -> &'static str {
        ["players", "winner", "years", "minutes"][self as usize]
    }

    /// Other headings that can mean nothing else, in lower case and with their letters alone.
    fn synonyms(self) -> &'static [&'static str] {
        match self {
            Self::Players => &["playercount", "numberofplayers", "noofplayers", "numplayers"],
            Self::Winner => &["winners", "winningseat", "winnerseat"],
            Self::Years => &["yearsplayed"],
            Self::Minutes => &["mins", "minutesplayed", "durationmin", "timemin", "lengthmin"],
        }
    }

    /// The places in a row that name this column. Its own name beats a synonym, and a synonym beats
    /// a name with a remark in brackets.
    fn places_in(self, row: &Row) -> Vec<usize> {
        let letters =
            |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        let readings: [&dyn Fn(&str) -> bool; 3] = [
            &|cell| letters(cell) == self.name(),
            &|cell| self.synonyms().contains(&letters(cell).as_str()),
            &|cell| cell.split_once(['(', '[']).is_some_and(|it| letters(it.0) == self.name()),
        ];
        let mut places = readings.iter().map(|names_it| {
            (0..row.cells.len()).filter(|&place| names_it(&row.cells[place])).collect::<Vec<_>>()
        });
        places.find(|places| !places.is_empty()).unwrap_or_default()
    }
}

/// One row, with its cells trimmed.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// As a spreadsheet counts: from 1, with the empty rows.
    pub(super) number: usize,
    pub(super) cells: Vec<String>,
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> + '_ {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let mut number = 0;
    // Rows of any width, from valid UTF-8 in memory, give no error.
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok).map(move |record| {
        // The reader passes over empty lines, which begin where it says that the record does.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        // A quote after a space stays in the cell, and so does the apostrophe that marks text.
        let trimmed =
            |cell: &str| cell.trim().trim_matches('"').trim_start_matches('\'').to_owned();
        Row { number, cells: record.iter().map(trimmed).collect() }
    })
}

/// A sheet's separator and header.
#[derive(Debug)]
pub(super) struct Layout {
    separator: char,
    header: Row,
    /// The place of each of [`Column::ALL`] that the sheet has.
    places: [Option<usize>; 4],
}

impl Layout {
    /// The layout of a sheet, and its rows below the header. The header is the first row that names
    /// `players` and one more column, and the separator is the one under which there is such a row.
    pub(super) fn find(text: &str) -> Result<(Self, impl Iterator<Item = Row> + '_), String> {
        for separator in SEPARATORS {
            let mut rows = rows(text, separator);
            if let Some(header) = rows.find(names_columns) {
                return Ok((Self::new(separator.into(), header)?, rows));
            }
        }
        Err("no row names the columns. The sheet needs a header with `players` and any of `winner`, \
             `years` and `minutes`, and must be saved as CSV, not as a workbook"
            .to_owned())
    }

    fn new(separator: char, header: Row) -> Result<Self, String> {
        let mut places = [None; 4];
        for column in Column::ALL {
            let found = column.places_in(&header);
            if found.len() > 1 {
                let (row, name) = (header.number, column.name());
                return Err(format!("row {row}: two columns are named `{name}`; rename one"));
            }
            places[column as usize] = found.first().copied();
        }
        Ok(Self { separator, header, places })
    }

    /// A row's cell in a column, as it was typed; empty if there is none.
    pub(super) fn typed<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.places[column as usize]
            .and_then(|place| row.cells.get(place))
            .map_or("", |it| it.trim())
    }

    /// That cell in lower case, unless it is blank.
    pub(super) fn cell(&self, row: &Row, column: Column) -> Option<String> {
        Some(self.typed(row, column).to_lowercase()).filter(|cell| !cells::is_blank(cell))
    }

    /// Whether a row repeats the header, as where two sheets were pasted together.
    pub(super) fn is_header(&self, row: &Row) -> bool {
        let repeats = |&it: &Column| self.cell(row, it) == self.cell(&self.header, it);
        Column::ALL.iter().all(repeats)
    }

    /// Refuses a row whose cells may have slipped out of their columns, or swallowed other rows.
    pub(super) fn check_shape(&self, row: &Row) -> Result<(), String> {
        let last_read = self.places.into_iter().flatten().max().unwrap_or_default();
        let overflows = row.cells.iter().skip(self.header.cells.len()).any(|it| !it.is_empty());
        // A note with the separator in it does no harm, but a number that is cut in two does.
        if overflows && cells::number(&row.cells[last_read + 1]).is_some() {
            return Err(format!(
                "it has more cells than the header; put quotes around a cell that has `{}` in it",
                self.separator.escape_default()
            ));
        }
        let is_game = |line: &str| {
            let cells: Vec<&str> = line.split(self.separator).collect();
            let players = self.places[Column::Players as usize].unwrap_or_default();
            cells.len() > last_read && cells::players(cells[players].trim()).is_ok()
        };
        if row.cells.iter().any(|cell| cell.lines().skip(1).any(is_game)) {
            return Err("a quote opens here and is not closed in this row; remove it".to_owned());
        }
        Ok(())
    }

    /// If a column is missing while others are taken as notes, one of those may be misspelt.
    pub(super) fn warning(&self) -> Option<String> {
        let missing = Column::ALL.into_iter().filter(|&it| self.places[it as usize].is_none());
        let missing: Vec<String> = missing.map(|it| format!("`{}`", it.name())).collect();
        let headings = self.header.cells.iter().enumerate();
        let notes = headings.filter(|(at, it)| !it.is_empty() && !self.places.contains(&Some(*at)));
        let notes: Vec<String> = notes.map(|(_, heading)| format!("`{heading}`")).collect();
        (!missing.is_empty() && !notes.is_empty()).then(|| {
            format!(
                "no column is named {}; taken as notes: {}",
                missing.join(" or "),
                words::some(notes, 6)
            )
        })
    }
}

fn names_columns(row: &Row) -> bool {
    let is_named = |column: &Column| !column.places_in(row).is_empty();
    is_named(&Column::Players) && Column::ALL[1..].iter().any(is_named)
}
