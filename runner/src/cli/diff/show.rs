//! A diff as text or as JSON.

use capone_engine::grouped;
use capone_engine::names::text_of;

use capone_reports::measure::Unit;
use capone_reports::report::{Overview, Report};
use capone_reports::words;
use serde_json::{Value as Json, json};

use crate::cli::console;
use crate::cli::exit::print_summary;
use crate::error::Result;
use crate::study::flags::SummaryFlags;
use crate::tracking::diff::{Comparison, RunDiff};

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
        Self {
            compared: results.clone().count() as u64,
            moved: results.clone().filter(|it| it.moved).count() as u64,
            alarming: results.filter(|it| is_alarming(it, only_worse)).count() as u64,
            failed: runs.iter().filter(|run| run.failure.is_some()).count() as u64,
        }
    }
}

fn is_alarming(result: &Comparison, only_worse: Option<&str>) -> bool {
    only_worse.map_or(result.moved, |bot| result.is_loss_for(bot))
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
    } else {
        let headline = if counts.compared + counts.failed > 0 {
            headline
        } else {
            "Nothing can be compared.".into()
        };
        let failures = runs.iter().filter_map(|run| {
            let first_line =
                words::printable(run.failure.as_ref()?.lines().next().unwrap_or_default());
            Some(of_job(run, &format!("The later run failed: {first_line}")))
        });
        let findings = failures.chain(setups(runs)).collect();
        print_summary(
            &Report { headline, findings, main_table: changed(runs), ..Report::default() },
            "",
            flags,
        )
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
    let clearest = clearest_first(runs).into_iter().find(|(_, it)| is_alarming(it, only_worse));
    let clearest = clearest.map(|(_, result)| {
        let [_, players, _, label, old, new, _] = row(result);
        format!("The clearest is {label} with {players} players, from {old} to {new}.")
    });
    Vec::from_iter([failed, moved, clearest, unseen].into_iter().flatten()).join(" ")
}

/// The results that moved, each with its job.
fn clearest_first(runs: &[RunDiff]) -> Vec<(&Option<String>, &Comparison)> {
    let results = runs.iter().flat_map(|run| run.results.iter().map(move |it| (&run.job, it)));
    let mut moved = Vec::from_iter(results.filter(|(_, result)| result.moved));
    let clearness = |it: &Comparison| (it.new - it.old).abs() / it.margin;
    moved.sort_by(|a, b| clearness(b.1).total_cmp(&clearness(a.1)));
    moved
}

/// The differences in set-up. One that several jobs share is said once.
fn setups(runs: &[RunDiff]) -> impl Iterator<Item = String> {
    let all = runs.iter().flat_map(|run| setup(run).map(move |sentence| (sentence, run)));
    words::groups(all, |(sentence, _)| sentence.clone()).into_iter().map(|(sentence, runs)| {
        match &runs[..] {
            [(_, run)] => of_job(run, &sentence),
            _ => {
                let jobs = runs.iter().flat_map(|(_, run)| &run.job).map(|job| format!("`{job}`"));
                format!("Jobs {}: {sentence}", words::list(jobs))
            }
        }
    })
}

fn of_job(run: &RunDiff, sentence: &str) -> String {
    run.job.iter().map(|job| format!("Job `{job}`: ")).chain([sentence.to_owned()]).collect()
}

/// What differs in how two runs were set up, and what could not be compared.
fn setup(run: &RunDiff) -> impl Iterator<Item = String> {
    let side = |value: &Json| if value.is_null() { "none".to_owned() } else { text_of(value) };
    let changes = run
        .changes
        .iter()
        .map(move |it| format!("{}: {} -> {}", it.what, side(&it.old), side(&it.new)));
    let is_same = run.changes.is_empty() && !run.results.is_empty();
    let same = is_same.then(|| "Rules, bots, seed and version are the same.".to_owned());
    changes.chain(same).chain(run.notes.clone())
}

/// The results that moved, if any did.
fn changed(runs: &[RunDiff]) -> Option<Overview> {
    let moved = clearest_first(runs);
    let job = moved.first()?.0.as_ref().map(|_| "job");
    let header =
        job.into_iter().chain(["variant", "players", "lineup", "result", "old", "new", "change"]);
    let rows =
        moved.into_iter().map(|(job, result)| job.iter().cloned().chain(row(result)).collect());
    Some(Overview { rows: rows.collect(), ..Overview::new("Changed, the clearest first", header) })
}

fn row(result: &Comparison) -> [String; 7] {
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
    let (old, new) = (figure(*old, unfinished[0]), figure(*new, unfinished[1]));
    [
        cell.variant.clone(),
        cell.players.to_string(),
        cell.lineup.clone(),
        label.clone(),
        old,
        new,
        change,
    ]
}
