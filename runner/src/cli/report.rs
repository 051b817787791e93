//! `capone report`.

use std::path::PathBuf;

use capone_reports::export::csv::Dialect;

use super::exit::{Exit, announce};
use crate::error::Result;
use crate::library;
use crate::runtime::Runtime;
use crate::study::flags::{self, SummaryFlags};

/// Write the tables and the page of a stored run again, and print its summary
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone report results/mine --csv-dialect excel-de")]
pub(crate) struct Args {
    /// The folder of a run
    dir: PathBuf,
    /// Write CSV as plain, excel or excel-de, now and when the run goes on [default: as it is]
    #[arg(long, value_name = "DIALECT", value_parser = flags::dialect, help_heading = "Output")]
    csv_dialect: Option<Dialect>,
    #[command(flatten)]
    summary: SummaryFlags,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        // The run's own check was not asked for here, so it does not set the exit status.
        announce(&library::rewrite(&self.dir, self.csv_dialect, runtime)?, &self.summary)
            .map(|_| Exit::Done)
    }
}
