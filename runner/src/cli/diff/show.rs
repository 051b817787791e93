//! A diff as text or as JSON.

use capone_engine::grouped;
use capone_reports::export::terminal;
use capone_reports::measure::Unit;
use capone_reports::report::Overview;
use capone_reports::words;
use serde_json::{Value as Json, json};

use crate::cli::console;
use crate::diff::{Comparison, RunDiff};
use crate::error::Result;
use crate::input::document::text_of;
use crate::study::flags::SummaryFlags;

/// Of one pair of runs; the JSON has them all.
const MOST_ROWS: usize = 20;

pub(super) fn print(
    pairs: &[RunDiff],
    compared: usize,
    moved: usize,
    flags: &SummaryFlags,
) -> Result<()> {
    let headline = format!(
        "{} of {} moved by more than noise (5% false alarms over all of them, by Holm's correction).",
        if moved == 0 { "None".to_owned() } else { words::count(moved as u64) },
        words::counted(compared as u64, "result"),
    );
    if flags.json {
        let summary = json!({"kind": "diff", "headline": headline, "compared": compared,
                             "moved": moved, "runs": pairs});
        console::print(format_args!("{summary:#}\n"))
    } else if flags.quiet {
        Ok(())
    } else {
        let mut text: String = pairs.iter().map(|pair| section(pair) + "\n").collect();
        text.extend((compared > 0).then(|| terminal::wrapped(&headline, "")));
        console::print(text)
    }
}

fn section(pair: &RunDiff) -> String {
    let mut text = pair.job.as_ref().map_or(String::new(), |job| format!("== {job}\n"));
    let side = |value: &Json| if value.is_null() { "none".to_owned() } else { text_of(value) };
    for change in &pair.changes {
        let line = format!("{}: {} -> {}", change.what, side(&change.old), side(&change.new));
        text += &terminal::wrapped(&line, "- ");
    }
    if pair.changes.is_empty() && !pair.results.is_empty() {
        text += "Rules, bots, seed and version are the same.\n";
    }
    let mut moved: Vec<_> = pair.results.iter().filter(|result| result.moved).collect();
    if !moved.is_empty() {
        let clearness = |it: &Comparison| (it.new - it.old).abs() / it.margin;
        moved.sort_by(|a, b| clearness(b).total_cmp(&clearness(a)));
        let title = match moved.len() {
            ..=MOST_ROWS => "Moved, the clearest first".to_owned(),
            all => format!("Moved, the clearest {MOST_ROWS} of {all} (--json has all)"),
        };
        let header = ["variant", "players", "lineup", "result", "old", "new", "change"];
        let rows = moved.into_iter().take(MOST_ROWS).map(row).collect();
        text += &format!(
            "\n{}",
            terminal::overview(&Overview { rows, ..Overview::new(title, header) })
        );
    }
    text.extend(pair.notes.iter().map(|note| terminal::wrapped(note, "")));
    text
}

fn row(result: &Comparison) -> Vec<String> {
    let Comparison { cell, metric, unit, old, new, margin, .. } = result;
    // As many decimals as show the margin, so that a small move does not read as none.
    let scale = if *unit == Unit::Rate { 100.0 } else { 1.0 };
    let decimals = (-(margin * scale).log10().floor()).clamp(1.0, 6.0) as usize;
    let size = |value: f64| match unit {
        Unit::Dollars => format!("${}", grouped(value.abs().round() as u64, ',')),
        _ => format!("{:.decimals$}", value.abs() * scale),
    };
    let figure = |value: f64| {
        let (sign, percent) = (value < 0.0, *unit == Unit::Rate);
        format!("{}{}{}", if sign { "-" } else { "" }, size(value), if percent { "%" } else { "" })
    };
    let change =
        format!("{}{} ±{}", if new < old { '-' } else { '+' }, size(new - old), size(*margin));
    let names =
        [cell.variant.clone(), cell.players.to_string(), cell.lineup.clone(), metric.clone()];
    names.into_iter().chain([figure(*old), figure(*new), change]).collect()
}
