//! The library as the server of `capone web` sees it. Each call is answered as the command line would.

mod listing;
mod look;
mod priority;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use capone_bots::{Cancel, Registry};
use capone_engine::record::Record;
use capone_engine::{PlayerCount, Rules};
use capone_reports::analysis::glance::Glance;
use capone_reports::analysis::statistic::Statistic;
use capone_reports::story::Commentary;
use capone_web::{Edits, Library, Refusal, RulesText, Stored};

use self::listing::Listing;
use self::priority::Priority;
use crate::error::Error;
use crate::input::rules::{self, Rulebook};
use crate::input::{bots, edit, sheet, text};
use crate::library::{self, Request};
use crate::replay::{self, stand_ins};
use crate::runtime::{Progress, Runtime};
use crate::shell::command_line;
use crate::store::{BriefOptions, RECORDS, Run, write_atomically};
use crate::study;

type Result<T> = std::result::Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Failed(why) => Self::Failed(why),
            bad_input => Self::BadInput(bad_input.to_string()),
        }
    }
}

/// The library for one served folder.
pub(crate) struct ForTheBrowser {
    /// Its base is that folder, and it passes only warnings on.
    runtime: Runtime,
    listing: Listing,
}

impl ForTheBrowser {
    pub(crate) fn new(runtime: &Runtime, folder: &Path) -> Self {
        // Messages then name files as their user does.
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        Self {
            runtime: runtime.clone().base_folder(folder).quiet(true),
            listing: Listing::open(folder),
        }
    }

    /// For a call that each keystroke repeats, and whose warnings would fill the terminal.
    fn silent(&self) -> Runtime {
        self.runtime.clone().on_progress(|_| {})
    }
}

impl Library for ForTheBrowser {
    fn registry(&self) -> &Registry {
        &self.runtime.registry
    }

    fn warn(&self, message: &str) {
        self.runtime.warn(message);
    }

    fn read_rules(&self, file: &Path, players: PlayerCount) -> Result<Rules> {
        Ok(Rulebook::read(&[self.runtime.path(file)], &[])?.rules(players)?)
    }

    fn edit_rules(&self, file: Option<&Path>, edits: &Edits) -> Result<RulesText> {
        let path = file.map(|file| self.runtime.path(file));
        let before = path.as_deref().map(text::read).transpose()?.unwrap_or_default();
        let text = edit::rename(&before, &edits.renamed);
        let text = edits.changes.iter().fold(text, |text, change| edit::apply(&text, change));
        let layer = rules::read_text(file.unwrap_or(Path::new("the rules")), &text)?;
        let is_from_windows =
            path.and_then(|it| std::fs::read(it).ok()).is_some_and(|it| it.contains(&b'\r'));
        Ok(RulesText {
            text: if is_from_windows { text.replace('\n', "\r\n") } else { text },
            layer,
        })
    }

    fn write(&self, file: &Path, text: &str) -> Result<()> {
        Ok(write_atomically(&self.runtime.path(file), |file| file.write_all(text.as_bytes()))?)
    }

    fn is_bot_file(&self, file: &Path) -> bool {
        self.bot_in(file).is_some()
    }

    fn sheet_columns(&self) -> Vec<&'static str> {
        sheet::columns().into()
    }

    fn read_record(&self, folder: &Path) -> Result<Record> {
        let file = self.runtime.path(folder.join(RECORDS));
        let mut records = replay::each_record(&file)?;
        match (records.next(), records.next()) {
            (Some(only), None) => Ok(only?.1),
            _ => {
                Err(Refusal::BadInput(format!("{} does not hold exactly one game", file.display())))
            }
        }
    }

    fn write_record(&self, folder: &Path, record: &Record) -> Result<()> {
        let line = serde_json::to_string(record).expect("a record is plain data");
        self.write(&folder.join(RECORDS), &(line + "\n"))
    }

    fn commentary(&self, record: &Record) -> Result<Commentary> {
        Ok(stand_ins::commentary(record, &[], &self.runtime.registry, &self.runtime.cancel)?)
    }

    fn review(&self, folder: &Path, player: &str, out: &Path) -> Result<()> {
        // A rating changes the record, so the same request would no longer be the same run.
        if Run::is_in(&self.runtime.path(out)) {
            library::resume(out, None, &self.runtime)?;
        } else {
            let [folder, out] = [folder, out].map(|path| path.to_string_lossy());
            let keywords = [("dir", &*folder), ("bot", player), ("out", &*out)];
            library::run(&Request::from_keywords("review", keywords)?, &self.runtime)?;
        }
        Ok(())
    }

    fn look(
        &self,
        rules: &str,
        players: PlayerCount,
        cancel: &Cancel,
        show: &dyn Fn(Glance),
    ) -> Result<()> {
        let runtime = self.silent().cancel_handle(cancel.clone());
        Ok(Priority::Look.run(&runtime, |runtime| look::take(rules, players, runtime, show))?)
    }

    fn usual_limits(&self) -> Vec<(Statistic, f64)> {
        study::usual_limits()
    }

    fn forecast(&self, words: &[String]) -> Result<(String, f64)> {
        let cpu_seconds = library::forecast(&Request::from_words(words)?, &self.silent())?;
        Ok((command_line(words), cpu_seconds / Priority::threads() as f64))
    }

    fn prepare(&self, words: &[String], topic: &str) -> Result<PathBuf> {
        Ok(library::prepare(&Request::from_words(words)?, topic, &self.runtime)?)
    }

    fn check_bots(&self, run: &Path, bot_files: &[PathBuf]) -> Result<()> {
        let run = Run::load(&self.runtime.path(run))?;
        let described = Vec::from_iter(bot_files.iter().filter_map(|file| self.bot_in(file)));
        let mut outside = run
            .experiment()
            .bots
            .iter()
            .chain(run.lineups().bots)
            .filter(|it| capone_outside::is_outside(it));
        match outside.all(|bot| described.iter().any(|it| it.params == bot.params)) {
            true => Ok(()),
            false => Err(Refusal::Forbidden(
                "This run starts a program that no bot file of this folder names, so only the command line can go on with it.",
            )),
        }
    }

    fn resume(
        &self,
        run: &Path,
        games: Option<u64>,
        cancel: &Cancel,
        tell: Box<dyn Fn(capone_web::Progress) + Send + Sync>,
    ) -> Result<()> {
        let kind = Run::load(&self.runtime.path(run))?.manifest.experiment.design.kind;
        let (warner, last_stage) = (self.runtime.clone(), OnceLock::new());
        let runtime =
            self.runtime.clone().cancel_handle(cancel.clone()).on_progress(move |progress| {
                let Progress::Games { stage, done, total, .. } = progress else {
                    return warner.tell(progress);
                };
                // The stages of a search say nothing about those that will follow.
                let seconds_left = [&*kind, "confirming"].contains(&stage).then(|| {
                    let &(began, done_before) = last_stage.get_or_init(|| (Instant::now(), done));
                    began.elapsed().as_secs_f64() * (total - done) as f64
                        / done.saturating_sub(done_before) as f64
                });
                tell(capone_web::Progress {
                    stage: stage.to_owned(),
                    done,
                    total,
                    seconds_left: seconds_left.filter(|it| it.is_finite()),
                });
            });
        Ok(Priority::Study
            .run(&runtime, |runtime| library::resume(run, games, runtime).map(drop))?)
    }

    fn brief(&self, run: &Path, title: Option<&str>) -> Result<()> {
        let title = title.map(BriefOptions::read_title).transpose().map_err(Refusal::BadInput)?;
        let options = BriefOptions { title, ..BriefOptions::default() };
        library::rewrite(&self.runtime.path(run), None, Some(options), &self.runtime)?;
        Ok(())
    }

    fn findings(&self, run: &Path) -> Result<Vec<String>> {
        Ok(library::load(self.runtime.path(run))?.findings().to_vec())
    }

    fn page(&self, run: &Path) -> Result<String> {
        Ok(library::load(self.runtime.path(run))?.page())
    }

    fn results(&self, quickly: bool) -> Vec<Stored> {
        self.listing.all(quickly)
    }

    fn result(&self, folder: &Path) -> Option<Stored> {
        self.listing.one(folder)
    }
}

impl ForTheBrowser {
    fn bot_in(&self, file: &Path) -> Option<capone_bots::BotSpec> {
        // With a folder in front, no file's name can be taken for another kind of spec.
        let spec = Path::new(".").join(file);
        bots::read(&self.runtime.registry, &self.runtime.base, "--bot", spec.to_str()?).ok()
    }
}
