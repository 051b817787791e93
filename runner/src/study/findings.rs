//! What a study's findings must provide, and what they are made from.

use std::cell::OnceCell;

use capone_engine::record::Record;
use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::fairness::Judgement;
use capone_reports::analysis::proposal::Terms;
use capone_reports::analysis::{CellResult, main_cells};
use capone_reports::brief::Brief;
use capone_reports::cell::{Cell, CellName};
use capone_reports::length::WantedLength;
use capone_reports::report::Report;
use capone_reports::stats::Estimate;
use capone_reports::story::Commentary;
use capone_reports::tally::Tally;
use capone_reports::words;
use serde_json::Value as Json;

use crate::error::Result;
use crate::store::{Run, outputs};

/// The one value that holds a study's figures and its verdict. Every output reads it: none reads
/// another's table or text, and none decides anything again.
pub(crate) trait Findings {
    /// The verdict, in a sentence or two.
    fn headline(&self) -> String;

    /// The verdict as data, for `--json` and Python.
    fn verdict(&self) -> Json {
        Json::Null
    }

    /// Whether `--require` holds, if it was given.
    fn check(&self) -> Option<bool> {
        None
    }

    /// The sentences, charts and tables. The caller adds the three answers above, and all that
    /// follows from the run alone, such as its rules and its command.
    fn report(&self) -> Report;

    /// The page for a publisher, if the study judges fairness.
    fn brief(&self) -> Result<Option<Brief<'_>>> {
        Ok(None)
    }

    /// The names of the editions among which a brief can choose.
    fn editions(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The files that it writes for further use, such as the rules that a search found.
    fn own_files(&self) -> Vec<OwnFile> {
        Vec::new()
    }

    /// The pages of single games that its report links to.
    fn replay_pages(&self) -> Vec<ReplayPage> {
        Vec::new()
    }

    /// For a study whose result is a network: the name of that model, once its training is over.
    fn trained_model(&self) -> Option<&str> {
        None
    }

    /// What other runs are compared with, if the study rates a pool of bots.
    fn rated_pool(&self) -> RatedPool {
        RatedPool::default()
    }
}

/// A file that a study writes beside its tables and its page.
#[derive(Clone, Debug)]
pub(crate) struct OwnFile {
    pub(crate) name: &'static str,
    pub(crate) text: String,
}

/// A game's page, beside a study's own. It is rendered only while it is written.
#[derive(Clone, Debug)]
pub(crate) struct ReplayPage {
    pub(crate) name: String,
    pub(crate) record: Record,
    pub(crate) commentary: Commentary,
}

/// The ratings of a pool, and the results that it has beyond its run's own cells.
#[derive(Debug, Default)]
pub(crate) struct RatedPool {
    /// The label of the bot whose rating is 0.
    pub(crate) anchor: Option<String>,
    /// Each rating that is more than a bound, with its pool and the label of its bot.
    pub(crate) ratings: Vec<(CellName, String, Estimate)>,
    /// The matchups that `--add-to` took over from an earlier run.
    pub(crate) inherited_matchups: Vec<(Cell, Tally)>,
}

/// A run with the results of its cells, of which there are none while it is searching.
pub(crate) struct Played<'a> {
    pub(crate) run: &'a Run,
    pub(crate) cells: Vec<CellResult<'a>>,
    /// The cells that the main tables list.
    pub(crate) main: Vec<CellResult<'a>>,
    /// Each [`OwnFile`] that the user has edited, so that the measured one has another name.
    pub(crate) edited_files: Vec<&'static str>,
    /// A place for tables that findings make by adding up others, and must then borrow.
    pub(crate) pooled_tables: OnceCell<Vec<(Cell, Tally)>>,
}

impl<'a> Played<'a> {
    pub(crate) fn new(run: &'a Run) -> Self {
        let cells = run.played();
        Self {
            run,
            main: main_cells(&cells),
            cells,
            edited_files: Vec::new(),
            pooled_tables: OnceCell::new(),
        }
    }

    /// The name by which a sentence or a command must call one of the study's own files.
    pub(crate) fn measured_file(&self, name: &str) -> String {
        if self.edited_files.contains(&name) {
            outputs::measured_name(name)
        } else {
            name.to_owned()
        }
    }

    /// The tables of one variant, with its rules.
    pub(crate) fn edition(&self, tables: Vec<Judgement<'a>>) -> Result<Edition<'a>> {
        let counts = words::groups(&tables, |table| table.played.players()).into_iter();
        let rules = counts.map(|(players, tables)| {
            self.run.experiment().settings(players, &tables[0].played.cell.changes)
        });
        Ok(Edition { rules: rules.collect::<Result<_>>()?, tables })
    }

    /// What a change of the rules is judged by in this run.
    pub(crate) fn terms(&self, tolerance: f64, wanted_length: Option<WantedLength>) -> Terms {
        Terms {
            tolerance,
            wanted_length,
            is_partial: !self.run.is_done(),
            is_change_required: false,
        }
    }
}
