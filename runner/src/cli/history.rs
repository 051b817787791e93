//! `capone history`.

use std::path::PathBuf;

use capone_reports::report::Report;
use serde_json::json;

use super::console;
use super::exit::{Exit, print_summary};
use crate::error::Result;
use crate::runtime::Runtime;
use crate::shell::quoted;
use crate::store::PAGE;
use crate::study::flags::{DialectFlag, SummaryFlags};
use crate::tracking::history::{self, TABLE};

/// Follow each figure over many nights, and name the night on which one moved
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone history results --out progress")]
pub(crate) struct Args {
    /// The folders of runs or batches, or folders that hold such folders
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// Write history.csv and the page into this folder, replacing an earlier history [default: a
    /// new one under results/]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    dialect: DialectFlag,
    #[command(flatten)]
    summary: SummaryFlags,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let dirs = Vec::from_iter(self.dirs.iter().map(|dir| runtime.path(dir)));
        let out = self.out.map(|out| runtime.path(runtime.dated(&out)));
        let (out, found) = history::write(&dirs, out.as_deref(), self.dialect.dialect(), runtime)?;
        if self.summary.json {
            let summary = json!({"kind": "history", "headline": found.headline,
                                 "findings": found.findings, "notes": found.notes,
                                 "out": out.to_string_lossy(), "files": [TABLE, PAGE]});
            console::print(format_args!("{summary:#}\n"))?;
        } else {
            // The latest come first, since a screen may not hold them all.
            let findings =
                found.findings.into_iter().chain(found.notes.into_iter().rev()).collect();
            let report = Report { headline: found.headline, findings, ..Report::default() };
            let footer = format!("Files in {}: {TABLE}, {PAGE}", quoted(out.display()));
            print_summary(&report, &footer, &self.summary)?;
        }
        Ok(Exit::Done)
    }
}
