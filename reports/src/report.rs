//! A run's findings and tables, independent of any output format.

use capone_engine::Settings;

use crate::length::WantedLength;
use crate::table::ResultTable;

/// A run's results.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The command that made it: `run`, `sweep` and so on.
    pub kind: String,
    /// The one sentence that stands for the run in a list.
    pub headline: String,
    /// Whether a terminal's summary opens with the headline. A long summary needs that.
    pub leads_with_headline: bool,
    /// Who plays: a sentence about each built-in bot and style, shown before they are first named.
    pub introduction: Vec<String>,
    /// What was found, in sentences, the most important first.
    pub findings: Vec<String>,
    /// Small tables for a person to read at a glance.
    pub overviews: Vec<Overview>,
    /// Caveats and small print: precision, assumed values, a partial run.
    pub notes: Vec<String>,
    /// One for each CSV file.
    pub tables: Vec<ResultTable>,
    /// The rules of the base variant, at each player count.
    pub rules: Vec<Settings>,
    /// The keys that a sweep varies.
    pub grid: Grid,
    /// The margin within which a seat is fair or two bots are equal, as a fraction.
    pub tolerance: Option<f64>,
    /// The length that `--years` or `--minutes` asked for.
    pub wanted_length: Option<WantedLength>,
    /// The command line that reproduces the run.
    pub command: String,
    /// Whether the run stopped before all its games were played.
    pub partial: bool,
    /// Whether `--require` held, if it was given.
    pub check: Option<bool>,
    /// Why the run could not go on, with the last output of the bot that failed. It may have many lines.
    pub failure: Option<String>,
    /// The address of the batch's index page, relative to the run's folder, if the run is a job of one.
    pub batch_index: Option<String>,
    /// What to run next. It may name the run's folder, so the page, which can be moved, leaves it out.
    pub next: Option<NextStep>,
}

/// The command that a summary ends with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextStep {
    /// What it is for. It continues the words "Next, ".
    pub purpose: String,
    /// The command line, ready to paste.
    pub command: String,
}

impl Report {
    /// The table of one CSV file, by its name without `.csv`.
    pub fn table(&self, name: &str) -> Option<&ResultTable> {
        self.tables.iter().find(|table| table.name == name)
    }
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
    /// The number of rows to show at first. A page folds the rest away, and a terminal omits them.
    pub fold_after: Option<usize>,
}

impl Overview {
    /// An overview without rows.
    pub fn new(title: impl ToString, header: impl IntoIterator<Item = impl ToString>) -> Self {
        let header = header.into_iter().map(|name| name.to_string()).collect();
        Self { title: title.to_string(), header, rows: Vec::new(), fold_after: None }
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

/// The grid of variants that `--vary` makes: one axis for each key.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Grid {
    /// Each varied key, with its values as `--set` takes them.
    pub axes: Vec<(String, Vec<String>)>,
    /// Each variant's name, with the index of its value on each axis.
    pub points: Vec<(String, Vec<usize>)>,
}
