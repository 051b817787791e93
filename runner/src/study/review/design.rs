//! The options of a review, as it stores them.

use std::collections::BTreeMap;

use capone_engine::record::Record;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// Its bots are named by their labels in the experiment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ReviewDesign {
    /// Whose moves are reviewed, by the label in the records.
    pub(super) player: String,
    /// The bot that proposes better moves.
    pub(super) judge: String,
    /// The bot that plays on in the reviewed seat after each move that is tried.
    pub(super) successor: String,
    /// Whether that is a learned bot which cannot play the rules of these games.
    pub(super) is_judge_lost: bool,
    /// The bot that stands in for any player who cannot stand in for itself.
    pub(super) substitute: String,
    /// The learned bot whose network guesses at the hidden cards, unless the judge has one.
    pub(super) network: String,
    /// By the label in the records, the bots that can stand in for themselves.
    pub(super) own_bots: BTreeMap<String, String>,
    /// The games, each as its line of a records file. With them the review needs its source no more.
    pub(super) records: Vec<String>,
}

impl ReviewDesign {
    pub(super) fn record(&self, number: usize) -> Result<Record> {
        Record::parse(&self.records[number]).map_err(Error::bad_input)
    }

    /// The bot that stands in for the player with this label in a record.
    pub(super) fn stand_in(&self, label: &str) -> &str {
        self.own_bots.get(label).unwrap_or(&self.substitute)
    }
}

/// How many moves the player with this label made in a game, in all its seats.
pub(super) fn moves_of(player: &str, record: &Record) -> usize {
    record.moves().filter(|it| record.bots[it.seat.index()] == player).count()
}
