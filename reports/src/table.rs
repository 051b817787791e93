//! A table of results: what one CSV file holds.

use std::sync::Arc;

use capone_engine::PlayerCount;
use serde::{Deserialize, Serialize};

use crate::column::Column;

/// The name of a cell: the first three columns of every table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellName {
    /// [`CellName::BASE`] unless rules are being varied.
    pub variant: String,
    /// The player count.
    pub players: PlayerCount,
    /// A bot's label, several joined by ` + `, or `pool`.
    pub lineup: String,
}

impl CellName {
    /// The name of the variant that plays the user's rules unchanged.
    pub const BASE: &str = "base";
}

/// One value of a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    /// No value, as for the mean of no games.
    Empty,
    /// Text, which may come from a user.
    Text(String),
    /// A whole number.
    Count(u64),
    /// Any other number.
    Number(f64),
    /// A fraction, or a difference of two, which people read as a percentage.
    Rate(f64),
    /// A p-value. Small ones are written with an exponent, so that they do not round to 0.
    PValue(f64),
    /// True or false.
    Flag(bool),
}

impl Field {
    /// The value, if it is a number of any kind.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Number(number) | Self::Rate(number) | Self::PValue(number) => Some(number),
            _ => None,
        }
    }

    /// The value, if it is text.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<u64> for Field {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl<T: Into<Field>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// One row of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The cell that it is about. Its rows share the name, since a large sweep has a million rows.
    pub cell: Arc<CellName>,
    /// One for each of the table's `columns`.
    pub fields: Vec<Field>,
}

/// The rows of one CSV file.
#[derive(Clone, Debug, PartialEq)]
pub struct ResultTable {
    /// The file's name without `.csv`.
    pub name: String,
    /// What it holds, and what its intervals mean.
    pub about: String,
    /// The columns after `variant,players,lineup`.
    pub columns: Vec<String>,
    /// In a fixed order.
    pub rows: Vec<Row>,
    /// Whether the file begins with `variant,players,lineup`, as nearly all do.
    pub names_cells: bool,
}

impl ResultTable {
    /// A table without rows. `columns` has commas between the names.
    pub fn new(name: &str, about: &str, columns: &str) -> Self {
        let columns = columns.split(',').map(str::to_owned).collect();
        let (name, about) = (name.to_owned(), about.to_owned());
        Self { name, about, columns, rows: Vec::new(), names_cells: true }
    }

    /// Like [`Self::new`], for a file that has only these columns.
    pub fn without_cells(name: &str, about: &str, columns: &str) -> Self {
        Self { names_cells: false, ..Self::new(name, about, columns) }
    }

    /// Adds a row.
    pub fn push(&mut self, cell: &CellName, fields: impl IntoIterator<Item = Field>) {
        let fields: Vec<Field> = fields.into_iter().collect();
        assert_eq!(fields.len(), self.columns.len(), "a row of {} has the wrong width", self.name);
        let shared = self.rows.last().map(|row| &row.cell).filter(|last| ***last == *cell);
        let cell = shared.map_or_else(|| Arc::new(cell.clone()), Arc::clone);
        self.rows.push(Row { cell, fields });
    }

    /// Whether the table has this column.
    pub fn has(&self, column: Column) -> bool {
        self.columns.iter().any(|name| name == column.0)
    }

    /// The field of `row` in a column.
    ///
    /// # Panics
    /// If the table has no such column, which is a mistake in the code and never in the data.
    pub fn get<'a>(&self, row: &'a Row, column: Column) -> &'a Field {
        let index = self.columns.iter().position(|name| name == column.0);
        &row.fields[index.unwrap_or_else(|| panic!("{}.csv has no {column:?}", self.name))]
    }
}
