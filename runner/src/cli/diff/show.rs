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

/// The terminal shows at most this many results of one pair of runs; the JSON has them all.
const MOST_ROWS: usize = 20;

/// What a diff found, in numbers.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub(super) compared: u64,
    moved: u64,
    /// The results that set the exit status: all that moved, or with `--only-worse` that bot's losses.
    pub(super) alarming: u64,
    pub(super) failed: u64,
}

impl Counts {
    pub(super) fn of(runs: &[RunDiff], only_worse: Option<&str>) -> Self {
        let results = runs.iter().flat_map(|run| &run.results);
        let is_alarming = |it: &&Comparison| only_worse.map_or(it.moved, |bot| it.is_loss_for(bot));
        Self {
            compared: results.clone().count() as u64,
            moved: results.clone().filter(|it| it.moved).count() as u64,
            alarming: results.filter(is_alarming).count() as u64,
            failed: runs.iter().filter(|run| run.failure.is_some()).count() as u64,
        }
    }
}

pub(super) fn print(
    runs: &[RunDiff],
    counts: Counts,
    only_worse: Option<&str>,
    flags: &SummaryFlags,
) -> Result<()> {
    let headline = headline(runs, counts, only_worse);
    if flags.json {
        let summary = json!({"kind": "diff", "headline": headline, "compared": counts.compared,
                             "moved": counts.moved, "failed": counts.failed, "runs": runs});
        console::print(format_args!("{summary:#}\n"))
    } else if flags.quiet {
        Ok(())
    } else {
        let mut text: String = runs.iter().map(|run| section(run) + "\n").collect();
        text.extend(
            (counts.compared + counts.failed > 0).then(|| terminal::wrapped(&headline, "")),
        );
        console::print(text)
    }
}

fn headline(runs: &[RunDiff], counts: Counts, only_worse: Option<&str>) -> String {
    let failed =
        (counts.failed > 0).then(|| format!("{} failed.", words::counted(counts.failed, "run")));
    let moved = (counts.compared > 0 || counts.failed == 0).then(|| {
        format!(
            "{} of {} {} by more than chance explains.",
            if counts.alarming == 0 { "None".to_owned() } else { words::count(counts.alarming) },
            words::counted(counts.compared, "result"),
            only_worse.map_or("changed".to_owned(), |bot| format!("got worse for {bot}")),
        )
    });
    // Finding no change proves only that there is no large one, so say how large it could be.
    let rates = runs.iter().flat_map(|run| &run.results).filter(|it| it.unit == Unit::Rate);
    let unseen = rates.map(|it| (it.new - it.old).abs() + it.margin).max_by(f64::total_cmp);
    let unseen = unseen.filter(|_| counts.moved == 0).map(|size| {
        format!(
            "A rate may still have changed by up to {} points; four times the `--games` halves that.",
            words::margin(size)
        )
    });
    Vec::from_iter([failed, moved, unseen].into_iter().flatten()).join(" ")
}

fn section(pair: &RunDiff) -> String {
    let mut text = pair.job.as_ref().map_or(String::new(), |job| format!("== {job}\n"));
    if let Some(failure) = &pair.failure {
        let first_line = words::printable(failure.lines().next().unwrap_or_default());
        text += &terminal::wrapped(&format!("The later run failed: {first_line}"), "");
    }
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
            ..=MOST_ROWS => "Changed, the clearest first".to_owned(),
            all => format!("Changed, the clearest {MOST_ROWS} of {all} (--json has all)"),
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
    let Comparison { cell, label, unit, old, new, margin, unfinished, .. } = result;
    // As many decimals as show the margin, so that a small move does not read as none.
    let scale = if *unit == Unit::Rate { 100.0 } else { 1.0 };
    let decimals = (-(margin * scale).log10().floor()).clamp(1.0, 6.0) as usize;
    let size = |value: f64| match unit {
        Unit::Dollars => format!("${}", grouped(value.abs().round() as u64, ',')),
        _ => format!("{:.decimals$}", value.abs() * scale),
    };
    let figure = |value: f64, unfinished: Option<f64>| {
        let (sign, percent) = (value < 0.0, *unit == Unit::Rate);
        let mark =
            unfinished.map_or(String::new(), |it| format!(" ({} unfinished)", words::percent(it)));
        format!(
            "{}{}{}{mark}",
            if sign { "-" } else { "" },
            size(value),
            if percent { "%" } else { "" }
        )
    };
    let change =
        format!("{}{} ±{}", if new < old { '-' } else { '+' }, size(new - old), size(*margin));
    let names =
        [cell.variant.clone(), cell.players.to_string(), cell.lineup.clone(), label.clone()];
    names
        .into_iter()
        .chain([figure(*old, unfinished[0]), figure(*new, unfinished[1]), change])
        .collect()
}
