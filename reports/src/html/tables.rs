//! Overviews and the tables of the CSV files.

use maud::{Markup, html};

use crate::markup::{breakable, prose};
use crate::report::Overview;
use crate::table::{Field, ResultTable};
use crate::words;

/// A browser is slow with many more, and nobody reads them there.
const MOST_ROWS: usize = 200;

/// A table whose columns need more characters than this does not fit a phone, where each of its
/// rows is then set as a block of its own.
const PHONE_CHARACTERS: usize = 44;

pub(super) fn overview(overview: &Overview) -> Markup {
    let (shown, folded) = overview.split_rows();
    let kind = if overview.ends_in_links { Grid::Links } else { Grid::Overview };
    let numeric: Vec<bool> = (0..overview.header.len()).map(|at| overview.is_numeric(at)).collect();
    html! {
        div {
            h3 { (prose(&overview.title)) }
            (grid(kind, &overview.header, &numeric, shown))
            @if !folded.is_empty() {
                details {
                    summary { (words::counted(folded.len() as u64, "more row")) }
                    (grid(kind, &overview.header, &numeric, folded))
                }
            }
        }
    }
}

pub(super) fn table(table: &ResultTable) -> Markup {
    let file = format!("{}.csv", table.name);
    let header = Vec::from_iter(table.header().map(str::to_owned));
    let shown: Vec<Vec<Field>> = table.rows().take(MOST_ROWS).map(Vec::from_iter).collect();
    let is_number =
        |field: &Field| !matches!(field, Field::Empty | Field::Text(_) | Field::Flag(_));
    let numeric = (0..header.len()).map(|place| shown.iter().any(|row| is_number(&row[place])));
    let numeric: Vec<bool> = numeric.collect();
    let rows = shown.iter().map(|row| row.iter().map(field).collect());
    html! {
        details {
            summary {
                b { (file) } " "
                span.small { (words::counted(table.row_count() as u64, "row")) ". " (prose(&table.about)) }
            }
            (grid(Grid::Data, &header, &numeric, &rows.collect::<Vec<_>>()))
            (left_out(table.row_count(), &format!("{file} has them all")))
        }
    }
}

/// The characters that a table needs across, with words broken wherever a page may break them.
fn least_width(header: &[String], numeric: &[bool], rows: &[Vec<String>]) -> usize {
    let longest_word =
        |text: &str| text.split([' ', '\n', '.', ',', ':', '=']).map(str::len).max().unwrap_or(0);
    let column = |(at, (name, &numeric)): (usize, (&String, &bool))| {
        let cells = rows.iter().map(|row| {
            if numeric {
                row[at].split(" (").next().map_or(0, str::len)
            } else {
                longest_word(&row[at])
            }
        });
        cells.fold(longest_word(name), usize::max) + 2
    };
    header.iter().zip(numeric).enumerate().map(column).sum()
}

#[derive(Clone, Copy, PartialEq)]
enum Grid {
    /// The rows of a CSV file.
    Data,
    Overview,
    /// An overview whose last column holds addresses.
    Links,
}

fn grid(kind: Grid, header: &[String], numeric: &[bool], rows: &[Vec<String>]) -> Markup {
    let class_of = |numeric: &bool| numeric.then_some("number");
    let class = if kind == Grid::Data { "data" } else { "overview" };
    let is_wide = kind == Grid::Data || least_width(header, numeric, rows) > PHONE_CHARACTERS;
    let names: Vec<String> = header.iter().map(|name| name.replace('\n', "")).collect();
    html! {
        div.scroll tabindex="0" {
            table.(class).wide[is_wide] {
                thead { tr {
                    @for (name, numeric) in names.iter().zip(numeric) {
                        th scope="col" class=[class_of(numeric)] { (breakable(name)) }
                    }
                } }
                tbody { @for row in rows { tr {
                    @for (column, ((text, numeric), name)) in row.iter().zip(numeric).zip(&names).enumerate() {
                        td class=[class_of(numeric)] data-name=[is_wide.then_some(name)] {
                            @match kind {
                                Grid::Data => (prose(text)),
                                Grid::Links if column + 1 == row.len() => a href=(text) { "see it" },
                                _ => (breakable(text)),
                            }
                        }
                    }
                } } }
            }
        }
    }
}

fn left_out(rows: usize, rest: &str) -> Markup {
    html! {
        @if rows > MOST_ROWS {
            p.small { "The first " (MOST_ROWS) " of " (words::count(rows as u64)) " rows; " (rest) "." }
        }
    }
}

fn field(field: &Field) -> String {
    match *field {
        Field::Empty => String::new(),
        Field::Text(ref text) => text.clone(),
        Field::Count(count) => words::count(count),
        Field::Number(number) if number.abs() >= 1000.0 || number.fract() == 0.0 => {
            let sign = if number < 0.0 { "-" } else { "" };
            format!("{sign}{}", words::count(number.abs().round() as u64))
        }
        Field::Number(number) => format!("{number:.3}"),
        Field::Rate(rate) => format!("{:.2}%", rate * 100.0),
        Field::PValue(p) if p < 0.001 => "<0.001".to_owned(),
        Field::PValue(p) => format!("{p:.3}"),
        Field::Flag(flag) => if flag { "yes" } else { "no" }.to_owned(),
    }
}
