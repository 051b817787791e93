//! A report: what a study found, worded and drawn, but not yet in any output format.

use capone_engine::Settings;
use serde_json::Value as Json;

use crate::chart::Figure;
use crate::table::ResultTable;

/// A run's results, in the order in which a reader meets them. The answer, down to `main_table`, is
/// all that a summary and the first screen of a page have.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The question that it answers, as the heading of its page.
    pub title: &'static str,
    /// The verdict, in a sentence or two.
    pub headline: String,
    /// What a reader must know before acting on it, such as that the run is partial.
    pub cautions: Vec<String>,
    /// Why the run could not go on, with the last output of the bot that failed. It may have many lines.
    pub failure: Option<String>,
    /// What to do about the verdict and what it rests on, the most important first.
    pub findings: Vec<String>,
    /// The chart that shows the verdict. It must fit a phone's screen below the headline.
    pub main_chart: Option<Figure>,
    /// The table that does so in a terminal.
    pub main_table: Option<Overview>,

    /// The further findings.
    pub details: Vec<String>,
    /// The further small tables for people to read.
    pub overviews: Vec<Overview>,
    /// The further charts. One without data is left out.
    pub charts: Vec<Figure>,
    /// Who plays: a sentence about each built-in bot and style.
    pub introduction: Vec<String>,
    /// The small print: definitions, precision and assumed values.
    pub notes: Vec<String>,
    /// One for each CSV file.
    pub tables: Vec<ResultTable>,
    /// The rules of the base variant, at each player count.
    pub rules: Vec<Settings>,
    /// The keys that the other variants change.
    pub varied_keys: Vec<String>,
    /// The command line that made the run.
    pub command: String,
    /// What to run next. It may name the run's folder, so the page, which can be moved, leaves it out.
    pub next: Option<NextStep>,
    /// The address of the batch's index page, relative to the run's folder, if the run is a job of one.
    pub batch_index: Option<String>,

    /// The name of the study.
    pub kind: String,
    /// The verdict as data, for scripts.
    pub verdict: Json,
    /// The margin within which a seat is fair or two bots are equal, as a fraction.
    pub tolerance: Option<f64>,
    /// Whether the run stopped before all its games were played.
    pub partial: bool,
    /// Whether `--require` held, if it was given.
    pub check: Option<bool>,
}

/// The command that a summary ends with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextStep {
    /// What it is for. It continues the words "Next, ".
    pub purpose: String,
    /// The command line, ready to paste.
    pub command: String,
}

/// A small table for people to read, whose values are already formatted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overview {
    /// Its heading.
    pub title: String,
    /// The headings of its columns.
    pub header: Vec<String>,
    /// Each as wide as the header.
    pub rows: Vec<Vec<String>>,
    /// The number of rows that a page shows at first. It folds the rest away.
    pub fold_after: Option<usize>,
    /// Whether its last column holds addresses of other pages, which a page makes links of.
    pub ends_in_links: bool,
}

impl Overview {
    /// An overview without rows.
    pub fn new(title: impl ToString, header: impl IntoIterator<Item = impl ToString>) -> Self {
        let header = header.into_iter().map(|name| name.to_string()).collect();
        Self {
            title: title.to_string(),
            header,
            rows: Vec::new(),
            fold_after: None,
            ends_in_links: false,
        }
    }

    /// The rows that are shown at first, and those that are folded away.
    pub fn split_rows(&self) -> (&[Vec<String>], &[Vec<String>]) {
        self.rows.split_at(self.fold_after.unwrap_or(usize::MAX).min(self.rows.len()))
    }

    /// Whether a column holds numbers alone, and so is set flush right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().filter_map(|row| row.get(column)).all(|text| {
            let text = text.trim_start_matches(['+', '-', '$']);
            text.is_empty() || text.starts_with(|first: char| first.is_ascii_digit())
        })
    }
}
