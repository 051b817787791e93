//! What sets one kind of run apart from another, once its cells are planned.

use capone_reports::analysis::Played;
use capone_reports::report::Report;

use crate::error::Error;
use crate::executor::Halt;
use crate::job::Driver;
use crate::store::{Found, Run};

/// A command's own part in a run. Threads, checkpoints, shards and files are not its business.
pub(crate) trait Study {
    /// Adds the tables and sentences. It must cope with any number of games, even none, and with no
    /// cells while a search is unfinished.
    fn describe(&self, run: &Run, cells: &[Played<'_>], report: &mut Report);

    /// For a command that plans no cells: plays rounds until it knows which cells to measure.
    fn search(&self, _driver: &mut Driver<'_>) -> Result<Found, Halt> {
        Err(Error::bad_input("the run has no cells").into())
    }

    /// For a command that can stop early: the first step after `cursor` at which it looks.
    fn next_look(&self, _cursor: u64) -> Option<u64> {
        None
    }

    /// At a look: for each cell, whether it plays on.
    fn still_open(&self, cells: &[Played<'_>]) -> Vec<bool> {
        vec![true; cells.len()]
    }

    /// The names and texts of the files that it writes beside the tables and the page.
    fn files(&self, _run: &Run) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}
