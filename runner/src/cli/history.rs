//! `capone history`.

use std::path::PathBuf;

use capone_reports::export::terminal;
use capone_reports::words;
use serde_json::json;

use super::console;
use super::exit::Exit;
use crate::error::Result;
use crate::history::{self, TABLE};
use crate::runtime::Runtime;
use crate::shell::quoted;
use crate::store::PAGE;
use crate::study::flags::{DialectFlag, SummaryFlags};

/// The terminal shows at most this many findings, and as many notes: the latest. The page has all.
const MOST_LINES: usize = 15;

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
        } else if !self.summary.quiet {
            let notes = &found.notes[found.notes.len().saturating_sub(MOST_LINES)..];
            let findings = &found.findings[..found.findings.len().min(MOST_LINES)];
            let mut text = terminal::wrapped(&found.headline, "");
            text.extend(findings.iter().map(|finding| terminal::wrapped(finding, "- ")));
            text.push('\n');
            text.extend(notes.iter().map(|note| terminal::wrapped(note, "")));
            let left_out = [
                (found.findings.len() - findings.len(), "earlier finding"),
                (found.notes.len() - notes.len(), "earlier note"),
            ];
            let left_out = left_out.into_iter().filter(|&(count, _)| count > 0);
            let left_out =
                words::list(left_out.map(|(count, noun)| words::counted(count as u64, noun)));
            if !left_out.is_empty() {
                text += &format!("The page has {left_out}.\n");
            }
            console::print(format_args!(
                "{text}Files in {}: {TABLE}, {PAGE}\n",
                quoted(out.display())
            ))?;
        }
        Ok(Exit::Done)
    }
}
