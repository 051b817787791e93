//! Overviews and the tables of the CSV files.

use maud::{Markup, html};

use super::markup::prose;
use crate::report::Overview;
use crate::table::{Field, ResultTable};
use crate::words;

/// A browser is slow with many more, and nobody reads them there.
const MOST_ROWS: usize = 200;

pub(super) fn overview(overview: &Overview) -> Markup {
    let rows = &overview.rows[..overview.rows.len().min(MOST_ROWS)];
    let numeric: Vec<bool> = (0..overview.header.len()).map(|at| overview.is_numeric(at)).collect();
    html! {
        div {
            h3 { (prose(&overview.title)) }
            (grid("overview", &overview.header, &numeric, rows))
            (left_out(overview.rows.len(), "the CSV files have them all"))
        }
    }
}

pub(super) fn table(table: &ResultTable) -> Markup {
    let file = format!("{}.csv", table.name);
    let shown = &table.rows[..table.rows.len().min(MOST_ROWS)];
    let cell = ["variant", "players", "lineup"].map(String::from);
    let header = [&cell[..], &table.columns].concat();
    let numeric = (0..table.columns.len())
        .map(|place| shown.iter().any(|row| row.fields[place].number().is_some()));
    let numeric: Vec<bool> = [false, true, false].into_iter().chain(numeric).collect();
    let rows = shown.iter().map(|row| {
        let cell = &row.cell;
        let name = [cell.variant.clone(), cell.players.to_string(), cell.lineup.clone()];
        name.into_iter().chain(row.fields.iter().map(field)).collect()
    });
    html! {
        details {
            summary {
                b { (file) } " "
                span.small { (words::counted(table.rows.len() as u64, "row")) ". " (prose(&table.about)) }
            }
            (grid("data", &header, &numeric, &rows.collect::<Vec<_>>()))
            (left_out(table.rows.len(), &format!("{file} has them all")))
        }
    }
}

fn grid(class: &str, header: &[String], numeric: &[bool], rows: &[Vec<String>]) -> Markup {
    let class_of = |numeric: &bool| numeric.then_some("number");
    html! {
        div.scroll tabindex="0" {
            table class=(class) {
                thead { tr {
                    @for (name, numeric) in header.iter().zip(numeric) {
                        th scope="col" class=[class_of(numeric)] { (name) }
                    }
                } }
                tbody { @for row in rows { tr {
                    @for (text, numeric) in row.iter().zip(numeric) {
                        td class=[class_of(numeric)] { (text) }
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
