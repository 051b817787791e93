//! Reading a report's tables for its figures.

use capone_engine::PlayerCount;

use crate::html::charts::{Point, Scale};
use crate::measure::{Unit, metrics};
use crate::report::Report;
use crate::table::{CellName, Field, Row, Table};
use crate::words;

/// A row of a table, whose fields are read by their columns' names.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    table: &'a Table,
    row: &'a Row,
}

/// The rows of the named table; none, if the report lacks it.
pub(super) fn lines<'a>(report: &'a Report, name: &str) -> Vec<Line<'a>> {
    let table = report.table(name).into_iter();
    table.flat_map(|table| table.rows.iter().map(move |row| Line { table, row })).collect()
}

/// Those of the base variant, or of the first where none has that name.
pub(super) fn base(mut lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    let named = lines.iter().find(|line| line.variant() == CellName::BASE);
    let variant = named.or(lines.first()).map(|line| line.variant());
    lines.retain(|line| Some(line.variant()) == variant);
    lines
}

/// Each text that `name` gives, once, in the order of the table.
pub(super) fn distinct<'a>(lines: &[Line<'a>], name: impl Fn(Line<'a>) -> &'a str) -> Vec<&'a str> {
    words::groups(lines, |line| name(**line)).into_iter().map(|group| group.0).collect()
}

impl<'a> Line<'a> {
    pub fn variant(self) -> &'a str {
        &self.row.cell.variant
    }

    pub fn lineup(self) -> &'a str {
        &self.row.cell.lineup
    }

    pub fn players(self) -> PlayerCount {
        self.row.cell.players
    }

    /// One win in as many as there are players.
    pub fn even_share(self) -> f64 {
        1.0 / self.players().get() as f64
    }

    pub fn field(self, column: &str) -> &'a Field {
        self.table.get(self.row, column)
    }

    pub fn text(self, column: &str) -> &'a str {
        self.field(column).text().unwrap_or_default()
    }

    pub fn number(self, column: &str) -> Option<f64> {
        self.field(column).number().filter(|number| number.is_finite())
    }

    /// The value in `column`, with the row's interval if it has one.
    pub fn point(self, series: usize, at: f64, column: &str) -> Option<Point> {
        let [low, high] = if column == "difference" && self.number("diff_low").is_some() {
            ["diff_low", "diff_high"]
        } else {
            ["ci_low", "ci_high"]
        };
        let interval = self.number(low).zip(self.number(high));
        let point = Point { series, at, value: self.number(column)?, interval };
        // Another seat may be the worst in the next variant, so only the distance compares.
        Some(if column == "deviation" { point.distance() } else { point })
    }

    /// The scale of a row that has a `metric` and its `value`.
    pub fn scale(self) -> Scale {
        let metric = metrics::all().find(|metric| metric.name == self.text("metric"));
        match self.field("value") {
            Field::Rate(_) => Scale::Percent,
            _ if metric.is_some_and(|metric| metric.unit == Unit::Dollars) => Scale::Dollars,
            _ => Scale::Plain,
        }
    }
}
