//! Finding games to tell or to review: in a file of records, or by playing them again from a stored run.

mod choice;
mod evidence;
mod games_of;
mod recorded;
pub(crate) mod stand_ins;
mod stored;

use std::path::Path;

pub(crate) use choice::{Choice, FoundGame, weighed};
pub(crate) use games_of::{GamesOf, PERSON, Wanted, cell_of};
pub(crate) use recorded::each_record;

use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::store::{RECORDS, Run};

/// The chosen game of a run's folder or a records file. With `explain` its bots give their reasons.
pub(crate) fn find(
    path: &Path,
    choice: &Choice,
    explain: bool,
    runtime: &Runtime,
) -> Result<FoundGame> {
    let records = path.join(RECORDS);
    if Run::is_in(path) || path.is_dir() && !records.exists() {
        return stored::find(&Run::load(path)?, choice, explain, runtime);
    }
    if explain {
        return Err(Error::bad_input(
            "--explain: a record holds the moves, but not the bots that made them; name the \
             folder of a run instead",
        ));
    }
    recorded::find(if path.is_dir() { &records } else { path }, choice)
}
