//! `--mixed`: beside the table of each bot, a study also judges one at which they sit together.

use capone_engine::PlayerCount;
use capone_reports::cell::Cell;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// As in a tournament's pool.
const MOST_BOTS: usize = 32;

#[derive(clap::Args, Clone, Copy, Debug)]
pub(in crate::study) struct MixedFlag {
    /// Also judge a table at which the bots sit together, in changing seats; without --bot they
    /// are the panel
    #[arg(long)]
    mixed: bool,
}

impl MixedFlag {
    /// The mixed table of the bots with these labels; nobody's, unless the flag is given.
    pub(in crate::study) fn plan(self, labels: &[String]) -> Result<MixedTable> {
        let refuse = |why: String| Err(Error::BadInput(format!("--mixed: {why}")).about("--mixed"));
        if !self.mixed {
            Ok(MixedTable::default())
        } else if !(2..=MOST_BOTS).contains(&labels.len()) {
            refuse(format!(
                "a mixed table takes 2 to {MOST_BOTS} bots, not {}; give each with --bot, or give \
                 none for the panel",
                labels.len()
            ))
        } else if labels.iter().any(|label| label == Cell::MIXED) {
            refuse(format!(
                "`{}` is the name of the mixed table; give your bot another with `label=`",
                Cell::MIXED
            ))
        } else {
            Ok(MixedTable(labels.to_vec()))
        }
    }
}

/// The labels of the bots that share the mixed table. It is empty without `--mixed`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::study) struct MixedTable(Vec<String>);

impl MixedTable {
    pub(in crate::study) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names of a study's line-ups: each of `labels`, and then the mixed table's.
    pub(in crate::study) fn lineups(&self, labels: &[String]) -> Vec<String> {
        labels.iter().cloned().chain((!self.is_empty()).then(|| Cell::MIXED.to_owned())).collect()
    }

    /// The cell of one of those line-ups.
    pub(in crate::study) fn cell(&self, players: PlayerCount, lineup: &str) -> Cell {
        if lineup == Cell::MIXED && !self.is_empty() {
            Cell::mixed(players, &Vec::from_iter(self.0.iter().map(String::as_str)))
        } else {
            Cell::lineup(players, &[lineup])
        }
    }
}
