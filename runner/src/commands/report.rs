//! `capone report`.

use std::path::PathBuf;

use capone_reports::export::csv::Dialect;

use crate::cli::flags::{self, SummaryFlags};
use crate::error::{Exit, Result};
use crate::job::{self, Finished};
use crate::store::convert_games_csv;

/// Write the tables and the page of a stored run again, and print its summary
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone report results/mine --csv-dialect excel-de")]
pub(crate) struct Args {
    /// The folder of a run
    dir: PathBuf,
    /// Write CSV as plain, excel or excel-de [default: as the run was started]
    #[arg(long, value_name = "DIALECT", value_parser = flags::dialect, help_heading = "Output")]
    csv_dialect: Option<Dialect>,
    #[command(flatten)]
    summary: SummaryFlags,
}

impl Args {
    pub(super) fn execute(self) -> Result<Exit> {
        let (folder, mut run) = job::open(&self.dir)?;
        let dialect = self.csv_dialect.unwrap_or(run.manifest.csv_dialect);
        convert_games_csv(&folder, &mut run, dialect)?;
        // The run's own check was not asked for here, so it does not set the exit status.
        Finished::publish(&folder, run, dialect)?.announce(&self.summary).map(|_| Exit::Done)
    }
}
