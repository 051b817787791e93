//! A table of results: what one CSV file holds.

use std::sync::Arc;

use capone_engine::{PlayerCount, Seat};

use crate::cell::CellName;
use crate::stats::Estimate;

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

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Field {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Field {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<Seat> for Field {
    fn from(seat: Seat) -> Self {
        Self::Count(seat.number().into())
    }
}

impl From<PlayerCount> for Field {
    fn from(players: PlayerCount) -> Self {
        Self::Count(players.get() as u64)
    }
}

impl From<bool> for Field {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl<T: Into<Field>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// What one CSV file holds. It is only ever written: whatever else needs its figures reads the
/// findings that it was made from.
#[derive(Clone, Debug)]
pub struct ResultTable {
    /// The file's name without `.csv`.
    pub name: &'static str,
    /// What it holds, and what its intervals mean.
    pub about: String,
    /// The cell of each row, if the file begins with `variant,players,lineup`, as nearly all do.
    /// The rows of a cell share its name, since a large sweep has a million rows.
    cells: Option<Vec<Arc<CellName>>>,
    columns: Vec<(&'static str, Vec<Field>)>,
}

impl ResultTable {
    /// Starts a table with a row for each of `rows`. Each column is then declared with its name and
    /// the way to read it from a row.
    pub fn of<R>(
        name: &'static str,
        about: impl Into<String>,
        rows: impl IntoIterator<Item = R>,
    ) -> Columns<R> {
        let table = Self { name, about: about.into(), cells: None, columns: Vec::new() };
        Columns { rows: rows.into_iter().collect(), table }
    }

    /// The number of its rows.
    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |(_, fields)| fields.len())
    }

    pub(crate) fn header(&self) -> impl Iterator<Item = &'static str> {
        let of_cell = self.cells.iter().flat_map(|_| CellName::COLUMNS);
        of_cell.chain(self.columns.iter().map(|(name, _)| *name))
    }

    /// Each row, as wide as the header.
    pub(crate) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Field>> {
        (0..self.row_count()).map(move |row| {
            let of_cell = self.cells.iter().flat_map(move |cells| {
                let CellName { variant, players, lineup } = &*cells[row];
                [variant.as_str().into(), (*players).into(), lineup.as_str().into()]
            });
            of_cell.chain(self.columns.iter().map(move |(_, fields)| fields[row].clone()))
        })
    }
}

/// A [`ResultTable`] whose columns are being declared, from left to right.
#[must_use]
pub struct Columns<R> {
    rows: Vec<R>,
    table: ResultTable,
}

impl<R> Columns<R> {
    /// `variant`, `players` and `lineup`.
    pub fn cell(mut self, read: impl Fn(&R) -> &CellName) -> Self {
        let mut cells: Vec<Arc<CellName>> = Vec::with_capacity(self.rows.len());
        for name in self.rows.iter().map(read) {
            let shared = cells.last().filter(|last| ***last == *name).cloned();
            cells.push(shared.unwrap_or_else(|| Arc::new(name.clone())));
        }
        self.table.cells = Some(cells);
        self
    }

    /// A column of text, counts or flags.
    pub fn column<T: Into<Field>>(mut self, name: &'static str, read: impl Fn(&R) -> T) -> Self {
        self.table.columns.push((name, self.rows.iter().map(|row| read(row).into()).collect()));
        self
    }

    /// A column of fractions.
    pub fn rate(self, name: &'static str, read: impl Fn(&R) -> Option<f64>) -> Self {
        self.column(name, |row| read(row).map(Field::Rate))
    }

    /// A column of other numbers.
    pub fn number(self, name: &'static str, read: impl Fn(&R) -> Option<f64>) -> Self {
        self.column(name, |row| read(row).map(Field::Number))
    }

    /// A column of fractions, followed by `ci_low` and `ci_high`.
    pub fn rate_with_interval(
        self,
        name: &'static str,
        read: impl Fn(&R) -> Option<Estimate>,
    ) -> Self {
        self.estimate([name, "ci_low", "ci_high"], |_| true, read)
    }

    /// Three columns: a value, and the two ends of its interval. `is_rate` says for each row whether
    /// they are fractions.
    pub fn estimate(
        mut self,
        names: [&'static str; 3],
        is_rate: impl Fn(&R) -> bool,
        read: impl Fn(&R) -> Option<Estimate>,
    ) -> Self {
        let mut columns = names.map(|name| (name, Vec::with_capacity(self.rows.len())));
        for row in &self.rows {
            let field = if is_rate(row) { Field::Rate } else { Field::Number };
            let numbers = read(row).map(|it| [it.value, it.low, it.high]);
            for (place, (_, fields)) in columns.iter_mut().enumerate() {
                fields.push(numbers.map(|numbers| field(numbers[place])).into());
            }
        }
        self.table.columns.extend(columns);
        self
    }

    /// The finished table.
    pub fn table(self) -> ResultTable {
        self.table
    }
}
