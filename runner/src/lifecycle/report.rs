//! From a stored run to its report, and from the report to files.

use std::fmt;
use std::path::{Path, PathBuf};

use capone_bots::BotSpec;
use capone_engine::{KEYS, Source, names};
use capone_reports::export::{json, terminal};
use capone_reports::report::Report;
use capone_reports::role::Role;
use capone_reports::{brief, html, story, words};
use serde_json::Value as Json;

use super::failure;
use super::summary::{RunState, RunSummary, reached};
use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::shell::{quoted, resume_command};
use crate::store::outputs::{self, Output};
use crate::store::{self, FAILED_GAME, Folder, PAGE, PAGE_SO_FAR, Run, Status, Streamed, Streams};
use crate::study::common::introduction;
use crate::study::{Findings, OwnFile, ReplayPage};

const EXCEL_ROWS: u64 = 1 << 20;
const BRIEF: &str = "brief.html";
const RESUME_FINISHES: &str = "`capone resume` finishes it.";

/// What a study found. It depends on what its run has stored, and on nothing else.
///
/// It displays as the summary that the command line prints, and with `{:#}` as the one that
/// `--verbose` prints. See [`run`](crate::run) for an example.
#[derive(Debug)]
pub struct StudyReport {
    pub(super) summary: RunSummary,
    report: Report,
    own_files: Vec<OwnFile>,
    replay_pages: Vec<ReplayPage>,
    trained_model: Option<String>,
    brief: Option<BriefPage>,
    /// Whether another process is playing the run.
    is_running: bool,
}

/// The page for a publisher, ready to be written.
#[derive(Debug)]
struct BriefPage {
    headline: String,
    html: String,
}

impl StudyReport {
    /// The verdict, in a sentence or two.
    pub fn headline(&self) -> &str {
        &self.summary.headline
    }

    /// Whether every game was played. If not, [`resume`](crate::resume) finishes the run.
    pub fn is_complete(&self) -> bool {
        self.summary.run.is_done()
    }

    /// Whether the check of `--require` held, if one was asked for.
    pub fn check(&self) -> Option<bool> {
        self.summary.check
    }

    /// Why the run stopped, if a bot or a write failed. For an outside bot it has its last output.
    pub fn failure(&self) -> Option<&str> {
        self.summary.failure()
    }

    /// The folder of the run, which holds its CSV files and `report.html`.
    pub fn folder(&self) -> &Path {
        &self.summary.run.dir
    }

    /// The page, as `report.html` has it.
    pub fn page(&self) -> String {
        html::page(&self.report)
    }

    /// What `--json` prints: the findings, and under `tables` the rows of every CSV table.
    pub fn to_json(&self) -> Json {
        let mut summary = json::summary(&self.report);
        summary.insert("seed".into(), self.summary.run.experiment().seed.to_string().into());
        summary.insert("out".into(), self.folder().to_string_lossy().into());
        summary.insert("files".into(), self.files().into());
        summary.into()
    }

    /// How many rows of `games.csv` the report covers. The file has more if the run has gone on
    /// since, or was killed after its last checkpoint.
    #[doc(hidden)]
    pub fn streamed_games(&self) -> u64 {
        let played = self.summary.run.played();
        played.iter().filter(|cell| cell.role.is_main()).map(|cell| cell.games()).sum()
    }

    /// What to do about the verdict and what it rests on, the most important first.
    pub(crate) fn findings(&self) -> &[String] {
        &self.report.findings
    }

    pub(crate) fn new(run: Run) -> Result<Self> {
        Self::made(run, Vec::new(), false)
    }

    /// The report of a run that another process is playing, as of its last checkpoint.
    pub(crate) fn so_far(mut run: Run) -> Result<Self> {
        // It is being tried again.
        run.manifest.failure = None;
        let (stopped, reached) = (partial(&run, RESUME_FINISHES), reached(&run));
        let mut so_far = Self { is_running: true, ..Self::new(run)? };
        if so_far.summary.run.is_searching() {
            // A study would say that its search has stopped.
            so_far.summary.headline = format!("No verdict yet, {reached}.");
            so_far.report.headline.clone_from(&so_far.summary.headline);
            so_far.report.findings.clear();
        }
        for caution in so_far.report.cautions.iter_mut().filter(|it| **it == stopped) {
            *caution = format!(
                "This run is still playing, and this is how it stood {reached}. `capone status` says \
                 how long it has left."
            );
        }
        Ok(so_far)
    }

    fn made(run: Run, edited_files: Vec<&'static str>, with_brief: bool) -> Result<Self> {
        let with_brief = with_brief && has_results(&run);
        let read = |findings: &dyn Findings| {
            let brief = if with_brief { findings.brief()? } else { None };
            let brief =
                brief.map(|it| BriefPage { headline: it.headline(), html: brief::page(&it) });
            let report = Report { verdict: findings.verdict(), ..findings.report() };
            let trained_model = findings.trained_model().map(str::to_owned);
            Ok((report, findings.own_files(), findings.replay_pages(), trained_model, brief))
        };
        let (summary, (report, own_files, replay_pages, trained_model, brief)) =
            RunSummary::with(run, edited_files, read)?;
        Ok(Self {
            report: completed(report, &summary)?,
            summary,
            own_files,
            replay_pages,
            trained_model,
            brief,
            is_running: false,
        })
    }

    /// The report that a run's folder is to hold. If the folder has a brief, it gets a new one too,
    /// since the verdict may have changed.
    pub(super) fn for_folder(run: Run, folder: &Folder, wants_brief: bool) -> Result<Self> {
        let with_brief = wants_brief || run.dir.join(BRIEF).exists();
        let plain = Self::made(run, Vec::new(), with_brief)?;
        let mut edited = Vec::new();
        for OwnFile { name, text } in &plain.own_files {
            edited.extend(outputs::is_edited(folder, &Output::bytes(name, text))?.then_some(*name));
        }
        if edited.is_empty() {
            return Ok(plain);
        }
        // The findings are about what the run measured, so they must name those files instead.
        let mut pointed = Self::made(plain.summary.run, edited.clone(), with_brief)?;
        let cautions = edited.iter().map(|name| {
            format!("You have edited {name}. This run measured {}.", outputs::measured_name(name))
        });
        pointed.report.cautions.splice(0..0, cautions);
        Ok(Self { own_files: plain.own_files, ..pointed })
    }

    /// Refuses a run that can have no brief, or none of this edition.
    pub(super) fn check_brief(run: &Run, edition: Option<&str>) -> Result<()> {
        let (_, (judges_fairness, editions)) = RunSummary::with(run.clone(), Vec::new(), |it| {
            Ok((it.brief()?.is_some(), it.editions()))
        })?;
        let why = if !judges_fairness {
            format!(
                "holds a run of `{}`. A brief is made from a run of `capone rebalance`, `sweep` \
                 or `balance`; name the folder of one",
                run.experiment().design.kind
            )
        } else if !has_results(run) {
            format!("has no results yet; finish it first: {}", resume_command(&run.dir))
        } else if edition.is_some() && editions.is_empty() {
            "has no choice of editions; leave out --edition".to_owned()
        } else {
            let known = edition.map(|typed| names::find("edition", typed, editions)).transpose();
            return known.map(drop).map_err(|error| Error::BadInput(format!("--edition: {error}")));
        };
        Err(Error::BadInput(format!("--brief: {} {why}", run.dir.display())))
    }

    /// The headline and the file of its brief, if it has one.
    pub(crate) fn brief(&self) -> Option<(&str, PathBuf)> {
        Some((&self.brief.as_ref()?.headline, self.folder().join(BRIEF)))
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
        // Usually nobody has asked for it.
        let _ = std::fs::remove_file(folder.path().join(PAGE_SO_FAR));
        let mut closed = Self::for_folder(run, folder, false)?;
        closed.write(folder, runtime)?;
        closed.summary.run.manifest.close(status);
        closed.summary.run.manifest.save(folder).map(|()| closed)
    }

    /// Writes the tables, the study's own files and the page.
    pub(super) fn write(&self, folder: &Folder, runtime: &Runtime) -> Result<()> {
        self.warn_of_long_files(runtime);
        let mut files = self.outputs();
        match self.trained_model.as_ref().map(|model| store::trained_model(folder, model)) {
            Some(Ok(model)) => files.push(model),
            Some(Err(error)) => {
                runtime.warn(format!("the trained network cannot be restored: {error}"))
            }
            None => {}
        }
        outputs::publish(folder, &files, runtime)
    }

    /// Before a run changes: notes which of its files are unedited, if its folder does not say.
    pub(super) fn adopt_files(folder: &Folder, run: &Run) -> Result<()> {
        if outputs::has_ledger(folder) || run.manifest.updated.is_none() {
            return Ok(());
        }
        outputs::adopt(folder, &Self::made(run.clone(), Vec::new(), true)?.outputs())
    }

    fn outputs(&self) -> Vec<Output<'_>> {
        let dialect = self.summary.run.checkpoint.games_csv_dialect;
        let tables = self.report.tables.iter().map(|table| {
            Output::new(&format!("{}.csv", table.name), move |file| {
                dialect.write_table(table, file)
            })
        });
        let own = self.own_files.iter().map(|file| Output::bytes(file.name, &file.text));
        let brief = self.brief.iter().map(|brief| Output::bytes(BRIEF, &brief.html));
        let replays = self.replay_pages.iter().map(|ReplayPage { name, record, commentary }| {
            Output::new(name, move |file| {
                let page =
                    story::page(record, Vec::new(), commentary).map_err(std::io::Error::other)?;
                file.write_all(page.as_bytes())
            })
        });
        tables
            .chain(own)
            .chain(brief)
            .chain(replays)
            .chain([Output::bytes(PAGE, self.page())])
            .collect()
    }

    fn warn_of_long_files(&self, runtime: &Runtime) {
        let games =
            self.summary.run.experiment().per_game.then(|| ("games", self.streamed_games()));
        let tables = self.report.tables.iter().map(|it| (it.name, it.row_count() as u64));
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
        let own =
            self.own_files.iter().map(|file| file.name).chain(self.brief.as_ref().map(|_| BRIEF));
        let others = own.chain([PAGE]).chain(Streamed::of(&self.summary.run).map(Streamed::name));
        let tables = self.report.tables.iter().map(|table| format!("{}.csv", table.name));
        let replays = self.replay_pages.iter().map(|page| page.name.clone());
        tables.chain(others.map(str::to_owned)).chain(replays).collect()
    }
}

impl fmt::Display for StudyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let folder = quoted(self.folder().display());
        let footer = match (self.is_running, f.alternate()) {
            (true, _) => {
                format!("{PAGE_SO_FAR} in {folder} has the charts. The tables come at the end.")
            }
            (_, true) => format!("Files in {folder}: {}", self.files().join(", ")),
            _ => format!(
                "Files in {folder}: {PAGE} has the charts and the evidence, which --verbose also prints."
            ),
        };
        let print = if f.alternate() { terminal::verbose } else { terminal::summary };
        f.write_str(&print(&self.report, &footer))
    }
}

fn partial(run: &Run, advice: &str) -> String {
    format!("This run is partial: it stopped {}. {advice}", reached(run))
}

/// Whether every table has played some games.
fn has_results(run: &Run) -> bool {
    !run.is_searching() && run.played().iter().all(|it| it.games() > 0 || !it.role.is_main())
}

/// A study's report, with all that follows from its run alone.
fn completed(mut report: Report, summary: &RunSummary) -> Result<Report> {
    let RunSummary { run, state, headline, check, .. } = summary;
    let (experiment, cells) = (run.experiment(), run.played());
    if report.introduction.is_empty() {
        let only_tests_skill = |bot: &BotSpec| {
            let mut seated =
                cells.iter().filter(|it| it.cell.sides.contains(&bot.label)).peekable();
            seated.peek().is_some()
                && seated.all(|it| it.role == Role::Skill && it.cell.sides[0] == bot.label)
        };
        report.introduction =
            introduction::sentences(experiment.bots.iter().filter(|it| !only_tests_skill(it)));
    }
    report.cautions.extend(match state {
        RunState::Shard(shard) => Some(format!(
            "This is shard {shard}. `capone merge` joins the shards, and makes any `--require` \
             check."
        )),
        _ if run.is_done() => None,
        RunState::Failed(_) if run.has_program() => {
            Some(partial(run, failure::AFTER_AN_OUTSIDE_BOT))
        }
        RunState::Failed(_) => Some(partial(
            run,
            "Once the cause of its failure is mended, `capone resume` finishes it.",
        )),
        _ => Some(partial(run, RESUME_FINISHES)),
    });
    if summary.failure().is_some() && !run.is_done() {
        (report.findings, report.details, report.notes) = Default::default();
    }
    let assumed = KEYS.iter().filter(|key| key.source == Source::Assumed).count();
    report.notes.push(format!(
        "{assumed} standard rule values are assumed, not from the printed game; `capone rules \
         show` lists them."
    ));
    Ok(Report {
        headline: headline.clone(),
        failure: summary.failure().map(str::to_owned),
        rules: experiment.own_rules()?,
        command: run.manifest.reproduction(),
        // The next step for any other run is to finish or merge it, as its caution says.
        next: report.next.take().filter(|_| *state == RunState::Done),
        batch_index: store::holds_batch(&run.dir.join(".."))
            .then(|| format!("../{}", store::INDEX)),
        kind: experiment.design.kind.clone(),
        partial: !run.is_done(),
        check: *check,
        ..report
    })
}
