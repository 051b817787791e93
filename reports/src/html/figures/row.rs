//! Reading a report's tables for its figures.

use capone_engine::PlayerCount;

use crate::column::{self, Column};
use crate::html::charts::{Point, Scale};
use crate::measure::{Unit, metrics};
use crate::report::Report;
use crate::table::{CellName, Field, ResultTable, Row};
use crate::words;

/// A row of a table, whose fields are read by their columns' names.
#[derive(Clone, Copy)]
pub(super) struct RowView<'a> {
    table: &'a ResultTable,
    row: &'a Row,
}

/// The rows of the named table; none, if the report lacks it.
pub(super) fn rows<'a>(report: &'a Report, name: &str) -> Vec<RowView<'a>> {
    let table = report.table(name).into_iter();
    table.flat_map(|table| table.rows.iter().map(move |row| RowView { table, row })).collect()
}

/// Keeps the rows of the base variant, or of the first variant if none is named `base`.
pub(super) fn base(mut rows: Vec<RowView<'_>>) -> Vec<RowView<'_>> {
    let named = rows.iter().find(|row| row.variant() == CellName::BASE);
    let variant = named.or(rows.first()).map(|row| row.variant());
    rows.retain(|row| Some(row.variant()) == variant);
    rows
}

/// The distinct values of `name`, in the order of the table.
pub(super) fn distinct<'a>(
    rows: &[RowView<'a>],
    name: impl Fn(RowView<'a>) -> &'a str,
) -> Vec<&'a str> {
    words::groups(rows, |row| name(**row)).into_iter().map(|group| group.0).collect()
}

impl<'a> RowView<'a> {
    pub fn cell(self) -> &'a CellName {
        &self.row.cell
    }

    pub fn variant(self) -> &'a str {
        &self.row.cell.variant
    }

    pub fn lineup(self) -> &'a str {
        &self.row.cell.lineup
    }

    pub fn players(self) -> PlayerCount {
        self.row.cell.players
    }

    /// 1 / players: the fair share if every game finishes.
    pub fn even_share(self) -> f64 {
        1.0 / self.players().get() as f64
    }

    pub fn field(self, column: Column) -> &'a Field {
        self.table.get(self.row, column)
    }

    pub fn text(self, column: Column) -> &'a str {
        self.field(column).text().unwrap_or_default()
    }

    pub fn number(self, column: Column) -> Option<f64> {
        self.field(column).number().filter(|number| number.is_finite())
    }

    /// As [`Self::number`], for a column that only some of the tables have.
    pub fn optional(self, column: Column) -> Option<f64> {
        self.table.has(column).then(|| self.number(column))?
    }

    /// The value in `column`, with the row's interval if it has one.
    pub fn point(self, series: usize, at: f64, column: Column) -> Option<Point> {
        let [low, high] = if column == column::DIFFERENCE && self.table.has(column::DIFF_LOW) {
            [column::DIFF_LOW, column::DIFF_HIGH]
        } else {
            [column::CI_LOW, column::CI_HIGH]
        };
        let interval = self.optional(low).zip(self.optional(high));
        let point = Point { series, at, value: self.number(column)?, interval };
        // The worst seat gains in one variant and loses in another, so only the distance from fair
        // is comparable.
        Some(if column == column::DEVIATION { point.distance() } else { point })
    }

    /// The scale of a row that has a `metric` and its `value`.
    pub fn scale(self) -> Scale {
        let metric = metrics::named(self.text(column::METRIC));
        match self.field(column::VALUE) {
            Field::Rate(_) => Scale::Percent,
            _ if metric.is_some_and(|metric| metric.unit == Unit::Dollars) => Scale::Dollars,
            _ => Scale::Plain,
        }
    }
}
