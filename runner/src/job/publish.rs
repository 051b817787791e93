//! From a run to its report, and from the report to files and the terminal.

use capone_engine::{KEYS, Source};
use capone_reports::export::csv::Dialect;
use capone_reports::export::{json, terminal};
use capone_reports::report::Report;
use capone_reports::{html, words};

use crate::cli::flags::SummaryFlags;
use crate::console::{self, quoted};
use crate::error::Result;
use crate::store::{Folder, GAMES, RECORDS, Run};

/// All that a run has to say. It is a function of what is stored, and of nothing else.
pub(crate) fn report(run: &Run) -> Result<Report> {
    let experiment = run.experiment();
    let rules = experiment
        .player_counts()
        .into_iter()
        .map(|it| experiment.settings(it, &Default::default()));
    let mut report = Report {
        kind: experiment.design.kind().to_owned(),
        rules: rules.collect::<Result<_>>()?,
        command: run.manifest.reproduction(),
        partial: !run.is_done(),
        ..Report::default()
    };
    let cells = run.played();
    experiment.design.study().describe(run, &cells, &mut report);
    if report.partial {
        let (games, planned) =
            cells.iter().fold((0, 0), |sum, it| (sum.0 + it.games(), sum.1 + it.planned));
        let reached = match planned {
            0 => "during its search".to_owned(),
            _ => format!("after {} of {} games", words::count(games), words::count(planned)),
        };
        report.notes.insert(
            0,
            format!("This run is partial: it stopped {reached}. `capone resume` finishes it."),
        );
        report.check = report.check.map(|_| false);
    } else if let Some(shard) = experiment.shard {
        let note = format!(
            "This is shard {shard}. `capone merge` joins the shards, and makes any `--require` check."
        );
        report.notes.insert(0, note);
        report.check = None;
    }
    let assumed = KEYS.iter().filter(|key| key.source == Source::Assumed).count();
    report.notes.push(format!(
        "{assumed} standard rule values are assumed, not from the printed game; `capone rules show` lists them."
    ));
    Ok(report)
}

/// Writes the tables, the page, and whatever else the command makes. Returns the files' names.
pub(crate) fn write(
    folder: &Folder,
    run: &Run,
    report: &Report,
    dialect: Dialect,
) -> Result<Vec<String>> {
    let experiment = run.experiment();
    let tables =
        report.tables.iter().map(|table| (format!("{}.csv", table.name), dialect.table(table)));
    let others = experiment
        .design
        .study()
        .files(run)
        .into_iter()
        .chain([("report.html", html::page(report))]);
    let mut names = Vec::new();
    for (name, bytes) in
        tables.chain(others.map(|(name, text)| (name.to_owned(), text.into_bytes())))
    {
        folder.write(&name, &bytes)?;
        names.push(name);
    }
    let streamed = [(experiment.per_game, GAMES), (experiment.records, RECORDS)];
    names.extend(
        streamed.iter().filter(|(written, _)| *written).map(|(_, name)| (*name).to_owned()),
    );
    Ok(names)
}

/// Prints the summary as the flags ask.
pub(crate) fn print(
    run: &Run,
    report: &Report,
    files: &[String],
    flags: &SummaryFlags,
) -> Result<()> {
    if flags.json {
        let mut summary = json::summary(report);
        summary.insert("seed".into(), run.experiment().seed.to_string().into());
        summary.insert("out".into(), run.dir.to_string_lossy().into());
        summary.insert("files".into(), files.into());
        console::print(format_args!("{:#}\n", serde_json::Value::from(summary)))
    } else if flags.quiet {
        Ok(())
    } else {
        let files = format!("Files in {}: {}", quoted(run.dir.display()), files.join(", "));
        let (summary, files) = (terminal::summary(report), terminal::wrapped(&files, ""));
        console::print(format_args!("{}\n\n{summary}{files}", report.command))
    }
}
