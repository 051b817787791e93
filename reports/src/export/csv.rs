//! Tables as CSV, in the dialect that a spreadsheet expects.

use std::borrow::Cow;
use std::io;

use serde::{Deserialize, Serialize};

use crate::cell::CellName;
use crate::table::{Field, ResultTable};

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A way of writing CSV.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dialect {
    /// Commas and decimal points.
    #[default]
    Plain,
    /// Like `Plain`, after a byte-order mark, which tells Excel that the file is UTF-8.
    Excel,
    /// A byte-order mark, semicolons and decimal commas.
    ExcelDe,
}

impl Dialect {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Plain, Self::Excel, Self::ExcelDe];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["plain", "excel", "excel-de"][self as usize]
    }

    /// The byte between two fields.
    pub fn delimiter(self) -> u8 {
        if self == Self::ExcelDe { b';' } else { b',' }
    }

    /// A file's first line: the three columns that name the cell, then `columns`.
    pub fn header(self, columns: &[String]) -> Vec<u8> {
        let all = CellName::COLUMNS.into_iter().chain(columns.iter().map(String::as_str));
        [if self == Self::Plain { &[] } else { BYTE_ORDER_MARK }, &self.lines([all])].concat()
    }

    /// One line for each row of fields, which are quoted as needed.
    pub(super) fn lines<R>(self, rows: impl IntoIterator<Item = R>) -> Vec<u8>
    where
        R: IntoIterator<Item: AsRef<[u8]>>,
    {
        let mut writer =
            ::csv::WriterBuilder::new().delimiter(self.delimiter()).from_writer(Vec::new());
        for row in rows {
            writer.write_record(row).expect("the rows are equally wide, and memory takes them");
        }
        writer.into_inner().expect("memory takes the rows")
    }

    /// Writes a table as a CSV file.
    pub fn write_table(self, table: &ResultTable, to: &mut dyn io::Write) -> io::Result<()> {
        to.write_all(if self == Self::Plain { &[] } else { BYTE_ORDER_MARK })?;
        let mut writer = ::csv::WriterBuilder::new().delimiter(self.delimiter()).from_writer(to);
        writer.write_record(table.header())?;
        for row in table.rows() {
            writer.write_record(row.map(|field| self.field(&field)))?;
        }
        writer.flush()
    }

    fn field(self, field: &Field) -> String {
        let number = match field {
            Field::Empty => return String::new(),
            Field::Text(text) => return defused(text).into_owned(),
            Field::Count(count) => return count.to_string(),
            Field::Flag(flag) => return flag.to_string(),
            Field::PValue(p) if *p > 1e-300 && *p < 1e-4 => format!("{p:.2e}"),
            Field::Number(number) | Field::Rate(number) | Field::PValue(number) => decimal(*number),
        };
        self.with_decimal_mark(number)
    }

    /// A number that was written with a decimal point, as this dialect writes it.
    pub(super) fn with_decimal_mark(self, number: String) -> String {
        if self == Self::ExcelDe { number.replace('.', ",") } else { number }
    }
}

/// A number to eight decimals, without trailing zeros.
pub(super) fn decimal(number: f64) -> String {
    let text = format!("{number:.8}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        text => text.to_owned(),
    }
}

pub(super) fn cell_fields(cell: &CellName) -> [String; 3] {
    [
        defused(&cell.variant).into_owned(),
        cell.players.to_string(),
        defused(&cell.lineup).into_owned(),
    ]
}

/// Puts an apostrophe before text that a spreadsheet would otherwise run as a formula.
pub(super) fn defused(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}
