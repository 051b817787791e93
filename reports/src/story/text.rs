//! A whole game as text.

use capone_engine::Rules;
use capone_engine::record::{Record, RecordError};

use super::names::Names;
use super::narrator::{Narrator, Reasons};
use super::passage::Passage;
use crate::cell::CellName;
use crate::rulebook;
use crate::words::{self, printable};

/// A whole game as text. `reasons` may be empty.
pub fn text(record: &Record, reasons: impl Into<Reasons>) -> Result<String, RecordError> {
    let mut narrator = Narrator::of(record).explaining(reasons);
    record.replay(&mut narrator)?;
    let mut passages: Vec<Passage> = introduction(record)?;
    passages.extend(narrator.take());
    passages.extend(record.abandoned.then(|| Passage::Ending(ABANDONED.to_owned())));
    Ok(passages.iter().map(Passage::to_string).collect())
}

pub(super) const ABANDONED: &str = "The game was abandoned here.";

pub(super) const STANDARD_RULES: &str = "The rules are the standard ones.";

/// Which game it is, who plays it, and by which rules.
pub fn introduction(record: &Record) -> Result<Vec<Passage>, RecordError> {
    Ok(vec![Passage::Remark(which_game(record)), rules_passage(&record.compile_rules()?)])
}

/// How some rules differ from the standard ones, in a rulebook's words.
pub fn rules_passage(rules: &Rules) -> Passage {
    match rulebook::changes_to_standard(std::slice::from_ref(rules.settings())) {
        changes if changes.is_empty() => Passage::Remark(STANDARD_RULES.to_owned()),
        changes => Passage::Rules(changes),
    }
}

pub(super) fn which_game(record: &Record) -> String {
    let Record { game, seed, players, variant, .. } = record;
    let variant =
        if variant == CellName::BASE { String::new() } else { format!(", variant {variant}") };
    let names = Names::of(record);
    let seated = players
        .seats()
        .zip(&record.bots)
        .map(|(seat, bot)| (names.given(seat).unwrap_or(bot), seat));
    let bots = words::groups(seated, |seated| seated.0);
    let seats = bots.iter().map(|(bot, seated)| {
        let seats = if seated.len() == 1 { "seat" } else { "seats" };
        format!("{bot} in {seats} {}", words::list(seated.iter().map(|seated| seated.1)))
    });
    printable(&format!(
        "Game {game} of seed {seed}{variant}, with {players} players: {}.",
        Vec::from_iter(seats).join("; ")
    ))
}
