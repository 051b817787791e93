//! How far an edition reaches the target: every seat within the tolerance, and the wanted length.

use capone_engine::PlayerCount;
use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::fairness::{self, Fairness};
use capone_reports::length::WantedLength;
use capone_reports::words;
use serde::Serialize;

/// What the fresh deals show about the target, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Attainment {
    Reached,
    Unconfirmed,
    Missed,
}

/// The result at one player count.
#[derive(Serialize)]
pub(crate) struct AtCount {
    pub(crate) players: PlayerCount,
    pub(crate) target: Attainment,
    /// Why the target is missed or not confirmed.
    #[serde(skip)]
    pub(crate) reasons: Vec<String>,
}

impl AtCount {
    pub(super) fn all(edition: &Edition<'_>, wanted: Option<WantedLength>) -> Vec<Self> {
        edition.counts().map(|players| Self::new(edition, players, wanted)).collect()
    }

    fn new(edition: &Edition<'_>, players: PlayerCount, wanted: Option<WantedLength>) -> Self {
        let no_contest = fairness::no_contest_reason(edition.at(players).map(|it| it.played));
        let (mut misses, mut doubts) = (Vec::from_iter(no_contest), Vec::new());
        for table in edition.at(players).filter(|it| it.played.no_contest().is_none()) {
            match table.worst().filter(|_| table.verdict == Fairness::Unfair) {
                Some((seat, it)) => misses.push(format!(
                    "seat {seat} is at {} points among {}",
                    words::points(it.value),
                    table.played.kind_of_player()
                )),
                None => doubts.extend(table.doubt.map(|doubt| doubt.to_string())),
            }
        }
        if let Some(wanted) = wanted {
            let missed = edition.missed_lengths(wanted).into_iter().filter(|it| it.0 == players);
            misses
                .extend(missed.map(|(_, length)| format!("games last {}", wanted.amount(length))));
        }
        doubts.dedup();
        let (target, reasons) = match (misses.is_empty(), doubts.is_empty()) {
            (false, _) => (Attainment::Missed, misses),
            (true, false) => (Attainment::Unconfirmed, doubts),
            (true, true) => (Attainment::Reached, doubts),
        };
        Self { players, target, reasons }
    }
}
