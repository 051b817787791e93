//! The calls of the browser's server, each answered as the command line would.

use std::path::Path;

use capone_bots::Registry;
use capone_engine::record::Record;
use capone_engine::{PlayerCount, Rules};
use capone_reports::story::Commentary;
use capone_web::{Library, Refusal};

use crate::error::Error;
use crate::input::rules::Rulebook;
use crate::library::{self, Request};
use crate::replay::{self, stand_ins};
use crate::runtime::Runtime;
use crate::store::{RECORDS, Run, write_atomically};

/// A runtime whose base is the served folder.
pub(super) struct ForTheBrowser(pub(super) Runtime);

fn refusal(error: Error) -> Refusal {
    match error {
        Error::Failed(why) => Refusal::Failed(why),
        bad_input => Refusal::BadInput(bad_input.to_string()),
    }
}

impl Library for ForTheBrowser {
    fn registry(&self) -> &Registry {
        &self.0.registry
    }

    fn read_rules(&self, file: &Path, players: PlayerCount) -> Result<Rules, Refusal> {
        Rulebook::read(&[self.0.path(file)], &[])
            .and_then(|book| book.rules(players))
            .map_err(refusal)
    }

    fn read_record(&self, folder: &Path) -> Result<Record, Refusal> {
        let file = self.0.path(folder.join(RECORDS));
        let mut records = replay::each_record(&file).map_err(refusal)?;
        match (records.next(), records.next()) {
            (Some(only), None) => only.map(|(_, record)| record).map_err(refusal),
            _ => {
                Err(Refusal::BadInput(format!("{} does not hold exactly one game", file.display())))
            }
        }
    }

    fn write_record(&self, folder: &Path, record: &Record) -> Result<(), Refusal> {
        write_atomically(&self.0.path(folder.join(RECORDS)), |file| {
            serde_json::to_writer(&mut *file, record)?;
            writeln!(file)
        })
        .map_err(refusal)
    }

    fn commentary(&self, record: &Record) -> Result<Commentary, Refusal> {
        stand_ins::commentary(record, &[], &self.0.registry, &self.0.cancel).map_err(refusal)
    }

    fn review(&self, folder: &Path, player: &str, out: &Path) -> Result<(), Refusal> {
        // A rating changes the record, so the same request would no longer be the same run.
        let reviewed = if Run::is_in(&self.0.path(out)) {
            library::resume(out, None, &self.0)
        } else {
            let [folder, out] = [folder, out].map(|path| path.to_string_lossy());
            Request::from_keywords("review", [("dir", &*folder), ("bot", player), ("out", &*out)])
                .and_then(|request| library::run(&request, &self.0))
        };
        reviewed.map(drop).map_err(refusal)
    }

    fn warn(&self, message: &str) {
        self.0.warn(message);
    }
}
