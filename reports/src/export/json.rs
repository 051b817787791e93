//! A report as JSON, for scripts.

use serde_json::{Map, Value as Json, json};

use super::csv::decimal;
use crate::report::Report;
use crate::table::{Field, ResultTable};

/// The findings, and every table as a list of objects under its name.
pub fn summary(report: &Report) -> Map<String, Json> {
    let tables: Map<String, Json> =
        report.tables.iter().map(|it| (it.name.to_owned(), rows(it))).collect();
    let sentences = [std::slice::from_ref(&report.headline), &report.findings, &report.details];
    let fields = [
        ("kind", json!(report.kind)),
        ("status", json!(if report.partial { "partial" } else { "complete" })),
        ("command", json!(report.command)),
        ("tolerance", json!(report.tolerance)),
        ("check", json!(report.check)),
        ("failure", json!(report.failure)),
        ("headline", json!(report.headline)),
        ("verdict", report.verdict.clone()),
        ("findings", json!(sentences.concat())),
        ("notes", json!([&report.cautions[..], &report.notes].concat())),
        ("next", json!(report.next.as_ref().map(|next| &next.command))),
        ("tables", tables.into()),
    ];
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// A table as a list of objects.
fn rows(table: &ResultTable) -> Json {
    let object =
        |row| Map::from_iter(table.header().map(str::to_owned).zip(Iterator::map(row, value)));
    table.rows().map(object).collect()
}

fn value(field: Field) -> Json {
    match field {
        Field::Empty => Json::Null,
        Field::Text(text) => json!(text),
        Field::Count(count) => json!(count),
        Field::Flag(flag) => json!(flag),
        Field::PValue(p) => json!(p),
        // Rounded as in the CSV files, so that the two agree.
        Field::Number(number) | Field::Rate(number) => json!(decimal(number).parse::<f64>().ok()),
    }
}
