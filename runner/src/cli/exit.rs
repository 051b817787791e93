//! The end of a command: its summary and its exit status.

use capone_reports::export::terminal;
use capone_reports::report::Report;

use super::console;
use super::signals::Signals;
use crate::error::Result;
use crate::library::StudyReport;
use crate::shell::resume_command;
use crate::study::flags::SummaryFlags;

/// How a command ended. Of several, the greatest is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Done,
    /// A requested check did not hold.
    CheckFailed,
    BadInput,
    Failed,
    /// Stopped by the signal with this number.
    Interrupted(u8),
}

impl Exit {
    /// A signal counts only if it left the run unfinished.
    pub(super) fn of_run(is_complete: bool, check: Option<bool>, signal: Option<u8>) -> Self {
        match signal {
            Some(signal) if !is_complete => Self::Interrupted(signal),
            _ if check == Some(false) => Self::CheckFailed,
            _ => Self::Done,
        }
    }

    pub(super) fn status(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Failed => 1,
            Self::BadInput => 2,
            Self::CheckFailed => 3,
            Self::Interrupted(signal) => 128 + signal,
        }
    }
}

/// Prints a run's summary as the flags ask, and returns the exit status of its check.
pub(super) fn announce(report: &StudyReport, flags: &SummaryFlags) -> Result<Exit> {
    if flags.json {
        console::print(format_args!("{:#}\n", report.to_json()))?;
    } else if flags.verbose && !flags.quiet {
        console::print(format_args!("{report:#}"))?;
    } else if !flags.quiet {
        console::print(report)?;
    }
    Ok(Exit::of_run(report.is_complete(), report.check(), None))
}

/// Prints the summary of a command that is no study, unless the flags ask for none.
pub(super) fn print_summary(report: &Report, footer: &str, flags: &SummaryFlags) -> Result<()> {
    match (flags.quiet, flags.verbose) {
        (true, _) => Ok(()),
        (_, true) => console::print(terminal::verbose(report, footer)),
        _ => console::print(terminal::summary(report, footer)),
    }
}

/// Like [`announce`], for a run that this process has played and a signal may have stopped.
pub(super) fn after_play(
    report: &StudyReport,
    flags: &SummaryFlags,
    signals: &Signals,
) -> Result<Exit> {
    if !report.is_complete() {
        let resume = resume_command(report.folder());
        console::tell(format_args!("stopped before the end; to go on: {resume}"));
    }
    // After a hang-up there is no terminal to print to, and the status must still name the signal.
    if let (Err(error), None) = (announce(report, flags), signals.received()) {
        return Err(error);
    }
    Ok(Exit::of_run(report.is_complete(), report.check(), signals.received()))
}
