//! `capone report`.

use std::path::PathBuf;

use capone_reports::export::csv::Dialect;
use capone_reports::length::Pace;

use super::console;
use super::exit::{Exit, announce};
use crate::error::Result;
use crate::input::numbers;
use crate::runtime::Runtime;
use crate::shell::quoted;
use crate::store::{BriefOptions, holds_batch};
use crate::study::flags::{self, SummaryFlags};
use crate::{batch, library};

/// Write the tables and the page of a stored run again, and print its summary; a run that is still
/// playing shows its results so far
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone report results/mine --csv-dialect excel-de\n\
                        Or, for a publisher: capone report edition --brief --title \"Capone II\"")]
pub(crate) struct Args {
    /// The folder of a run, or of a batch for its index.html
    dir: PathBuf,
    /// Also write brief.html, a page for a publisher that prints on A4, from a run of rebalance,
    /// sweep or balance
    #[arg(long)]
    brief: bool,
    /// Make the brief of this edition of a rebalance: fairest, closest or simplest [default: the one
    /// in rules.toml]
    #[arg(long, value_name = "KIND", requires = "brief")]
    edition: Option<String>,
    /// Give the brief this title
    #[arg(long, value_name = "TEXT", requires = "brief", value_parser = BriefOptions::read_title)]
    title: Option<String>,
    /// Give the brief's lengths at this many seconds a turn [default: as last given, or as in the run]
    #[arg(long, value_name = "N", requires = "brief", value_parser = numbers::pace, allow_negative_numbers = true)]
    seconds_per_turn: Option<Pace>,
    /// Write CSV as plain, excel or excel-de, now and when the run goes on [default: as it is]
    #[arg(long, value_name = "DIALECT", value_parser = flags::dialect, help_heading = "Output")]
    csv_dialect: Option<Dialect>,
    #[command(flatten)]
    summary: SummaryFlags,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let dir = &runtime.path(&self.dir);
        let only_looks = !self.brief && self.csv_dialect.is_none();
        if only_looks && holds_batch(dir) {
            let summary = batch::rewrite_index(dir, runtime)?;
            return super::batch::print_summary(&summary, &self.summary).map(|()| Exit::Done);
        } else if only_looks && library::is_running(dir) {
            return announce(&library::report_so_far(dir, runtime)?, &self.summary)
                .map(|_| Exit::Done);
        }
        let options = BriefOptions {
            title: self.title,
            seconds_per_turn: self.seconds_per_turn,
            edition: self.edition,
        };
        let brief = self.brief.then_some(options);
        let report = library::rewrite(dir, self.csv_dialect, brief, runtime)?;
        match report.brief().filter(|_| self.brief && !self.summary.json && !self.summary.quiet) {
            Some((headline, file)) => console::print(format_args!(
                "{headline}\n\nTo print the brief or save it as PDF, open it in a browser:\n  {}\n",
                quoted(file.display())
            ))?,
            // The run's own check was not asked for here, so it does not set the exit status.
            None => announce(&report, &self.summary).map(drop)?,
        }
        Ok(Exit::Done)
    }
}
