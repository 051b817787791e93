//! From a stored run to its report, and from the report to files.

use std::fmt;
use std::path::{Path, PathBuf};

use capone_bots::BotSpec;
use capone_engine::{KEYS, Source};
use capone_reports::export::{json, terminal};
use capone_reports::report::Report;
use capone_reports::role::Role;
use capone_reports::{html, words};
use serde_json::Value as Json;

use super::brief::{self, BRIEF, BriefPage};
use super::failure;
use super::request::Request;
use crate::error::Result;
use crate::experiment::introduction;
use crate::runtime::Runtime;
use crate::shell::{path_word, quoted};
use crate::store::outputs::{self, Output};
use crate::store::{self, FAILED_GAME, Folder, PAGE, Run, Status, Streamed, Streams};
use crate::study::Design;

const EXCEL_ROWS: u64 = 1 << 20;

/// What a study found. It depends on what its run has stored, and on nothing else.
///
/// It displays as the summary that the command line prints. See [`run`](crate::run) for an example.
#[derive(Debug)]
pub struct StudyReport {
    pub(crate) run: Run,
    pub(crate) report: Report,
    /// The names and texts of the study's own files, such as `bot.toml`.
    own_files: Vec<(&'static str, String)>,
    /// The headline of `brief.html`, if that is among them.
    brief_headline: Option<String>,
}

impl StudyReport {
    /// The result in one sentence.
    pub fn headline(&self) -> &str {
        &self.report.headline
    }

    /// Whether every game was played. If not, [`resume`](crate::resume) finishes the run.
    pub fn is_complete(&self) -> bool {
        !self.report.partial
    }

    /// Whether the check of `--require` held, if one was asked for.
    pub fn check(&self) -> Option<bool> {
        self.report.check
    }

    /// Why the run stopped, if a bot or a write failed. For an outside bot it has its last output.
    pub fn failure(&self) -> Option<&str> {
        self.report.failure.as_deref()
    }

    /// The folder of the run, which holds its CSV files and `report.html`.
    pub fn folder(&self) -> &Path {
        &self.run.dir
    }

    /// What `--json` prints: the findings, and under `tables` the rows of every CSV table.
    pub fn to_json(&self) -> Json {
        let mut summary = json::summary(&self.report);
        summary.insert("seed".into(), self.run.experiment().seed.to_string().into());
        summary.insert("out".into(), self.run.dir.to_string_lossy().into());
        summary.insert("files".into(), self.files().into());
        summary.into()
    }

    pub(crate) fn new(run: Run) -> Result<Self> {
        let design = design_of(&run)?;
        let (report, own_files) = (describe(&run, &*design)?, design.files(&run));
        Ok(Self { run, report, own_files, brief_headline: None })
    }

    /// The same report, with a brief among its files.
    pub(super) fn with_brief(mut self) -> Result<Self> {
        let BriefPage { headline, html } = brief::make(&self.run, &self.report)?;
        self.own_files.push((BRIEF, html));
        Ok(Self { brief_headline: Some(headline), ..self })
    }

    /// The report that a run's folder is to hold. If the folder has a brief, it gets a new one too,
    /// since the verdict may have changed.
    pub(super) fn for_folder(run: Run) -> Result<Self> {
        let report = Self::new(run)?;
        let has_brief =
            report.run.dir.join(BRIEF).exists() && brief::can_be_made(&report.run, &report.report);
        if has_brief { report.with_brief() } else { Ok(report) }
    }

    /// The headline and the file of its brief, if it has one.
    pub(crate) fn brief(&self) -> Option<(&str, PathBuf)> {
        Some((self.brief_headline.as_deref()?, self.run.dir.join(BRIEF)))
    }

    /// Stores a run as it stands. `complete` is written last, so that it vouches for every file.
    pub(super) fn close(
        folder: &Folder,
        mut run: Run,
        streams: Streams,
        runtime: &Runtime,
    ) -> Result<Self> {
        streams.close(&mut run.checkpoint)?;
        run.checkpoint.save(folder)?;
        let status = if run.is_done() { Status::Complete } else { Status::Partial };
        if run.is_done() {
            run.manifest.merging.clear();
        }
        if run.manifest.failure.is_none() {
            // It belongs to a failure that is now past, and usually there is no such file.
            outputs::withdraw(folder, FAILED_GAME);
        }
        let mut closed = Self::for_folder(run)?;
        closed.write(folder, runtime)?;
        closed.run.manifest.close(status);
        closed.run.manifest.save(folder).map(|()| closed)
    }

    /// Writes the tables, the study's own files and the page.
    pub(super) fn write(&mut self, folder: &Folder, runtime: &Runtime) -> Result<()> {
        self.warn_of_long_files(runtime);
        self.point_past_edits(folder)?;
        let mut files = self.outputs();
        match design_of(&self.run)?
            .trained_model(&self.run)
            .map(|it| store::trained_model(folder, it))
        {
            Some(Ok(model)) => files.push(model),
            Some(Err(error)) => {
                runtime.warn(format!("the trained network cannot be restored: {error}"))
            }
            None => {}
        }
        outputs::publish(folder, &files, runtime)
    }

    /// The findings are about what the run measured. Where the user has edited a file such as
    /// `rules.toml`, they must name the measured one instead, and so must the next command.
    fn point_past_edits(&mut self, folder: &Folder) -> Result<()> {
        let Report { headline, findings, notes, next, .. } = &mut self.report;
        for (name, text) in self.own_files.iter().filter(|(name, _)| *name != BRIEF) {
            let Some(measured) = outputs::name_beside_edit(folder, &Output::bytes(name, text))?
            else {
                continue;
            };
            for sentence in findings.iter_mut().chain([&mut *headline]) {
                *sentence = sentence.replace(name, &measured);
            }
            if let Some(next) = next {
                let [old, new] = [name, &*measured].map(|it| path_word(&self.run.dir.join(it)));
                next.command = next.command.replace(&old, &new);
            }
            notes.insert(0, format!("You have edited {name}. This run measured {measured}."));
        }
        Ok(())
    }

    /// Before a run changes: notes which of its files are unedited, if its folder does not say.
    pub(super) fn adopt_files(folder: &Folder, run: &Run) -> Result<()> {
        if outputs::has_ledger(folder) || run.manifest.updated.is_none() {
            return Ok(());
        }
        outputs::adopt(folder, &Self::for_folder(run.clone())?.outputs())
    }

    fn outputs(&self) -> Vec<Output<'_>> {
        let dialect = self.run.checkpoint.games_csv_dialect;
        let tables = self.report.tables.iter().map(|table| {
            Output::new(&format!("{}.csv", table.name), move |file| {
                dialect.write_table(table, file)
            })
        });
        let own = self.own_files.iter().map(|(name, text)| Output::bytes(name, text));
        tables.chain(own).chain([Output::bytes(PAGE, html::page(&self.report))]).collect()
    }

    fn warn_of_long_files(&self, runtime: &Runtime) {
        let streamed = self.run.played().into_iter().filter(|played| played.role.is_main());
        let games =
            self.run.experiment().per_game.then(|| ("games", streamed.map(|it| it.games()).sum()));
        let tables = self.report.tables.iter().map(|it| (&*it.name, it.rows.len() as u64));
        // The header takes one of Excel's rows.
        for (name, rows) in tables.chain(games).filter(|&(_, rows)| rows >= EXCEL_ROWS) {
            runtime.warn(format!(
                "{name}.csv has {} rows and a header, and Excel opens only the first {} lines of \
                 a file; read it with another tool, such as pandas or R",
                words::count(rows),
                words::count(EXCEL_ROWS)
            ));
        }
    }

    fn files(&self) -> Vec<String> {
        let streamed = Streamed::of(&self.run).map(Streamed::name);
        let own = self.own_files.iter().map(|(name, _)| *name);
        let others = own.chain([PAGE]).chain(streamed).map(str::to_owned);
        self.report.tables.iter().map(|table| format!("{}.csv", table.name)).chain(others).collect()
    }
}

impl fmt::Display for StudyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files =
            format!("Files in {}: {}", quoted(self.run.dir.display()), self.files().join(", "));
        let (summary, files) = (terminal::summary(&self.report), terminal::wrapped(&files, ""));
        let next = self.report.next.as_ref().map(terminal::next_step).unwrap_or_default();
        write!(f, "{}\n\n{summary}{files}{next}", self.report.command)
    }
}

/// Reads a run's stored design as the type that its kind of study uses.
pub(super) fn design_of(run: &Run) -> Result<Box<dyn Design>> {
    let (stored, path) = (&run.experiment().design, &run.dir.join("run.json"));
    let kind = Request::kind(&stored.kind).map_err(|how| store::damaged(path, how))?;
    (kind.read_design)(&stored.options).map_err(|how| store::damaged(path, how))
}

fn describe(run: &Run, design: &dyn Design) -> Result<Report> {
    let experiment = run.experiment();
    let rules = experiment
        .player_counts()
        .into_iter()
        .map(|it| experiment.settings(it, &Default::default()));
    let cells = run.played();
    let only_tests_skill = |bot: &BotSpec| {
        let mut seated = cells.iter().filter(|it| it.cell.sides.contains(&bot.label)).peekable();
        seated.peek().is_some()
            && seated.all(|it| it.role == Role::Skill && it.cell.sides[0] == bot.label)
    };
    let mut report = Report {
        kind: experiment.design.kind.clone(),
        rules: rules.collect::<Result<_>>()?,
        command: run.manifest.reproduction(),
        partial: !run.is_done(),
        batch_index: run.dir.join("..").join(store::BATCH).exists().then(|| "../index.html".into()),
        failure: run.manifest.failure.as_ref().map(|it| failure::in_words(it, &run.dir)),
        introduction: introduction(experiment.bots.iter().filter(|bot| !only_tests_skill(bot))),
        ..Report::default()
    };
    design.describe(run, &cells, &mut report);
    // The next step for a partial run or a shard is to finish or merge it, as its first note says.
    report.next.take_if(|_| report.partial || experiment.shard.is_some());
    if report.partial {
        let (games, planned) =
            cells.iter().fold((0, 0), |sum, it| (sum.0 + it.games(), sum.1 + it.planned));
        let games = games + run.checkpoint.progress.begun.games;
        let reached = match planned {
            0 => format!("during its {}", run.first_stage()),
            _ => format!("after {} of {} games", words::count(games), words::count(planned)),
        };
        if report.failure.is_some() {
            // Findings would advise more games, where the real advice is to mend the failure.
            report.headline = format!("This run failed {reached}.");
            (report.findings, report.notes) = (vec![report.headline.clone()], Vec::new());
        }
        let advice = match report.failure {
            Some(_) if run.has_outside_bot() => failure::AFTER_AN_OUTSIDE_BOT,
            Some(_) => "Once the cause of its failure is mended, `capone resume` finishes it.",
            None => "`capone resume` finishes it.",
        };
        report.notes.insert(0, format!("This run is partial: it stopped {reached}. {advice}"));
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
