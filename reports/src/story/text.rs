//! A whole game as text.

use capone_engine::record::{Record, RecordError};

use super::narrator::{Narrator, Reasons};
use super::passage::Passage;
use crate::cell::CellName;
use crate::words::{self, printable};

/// A whole game as text. `reasons` may be empty.
pub fn text(record: &Record, reasons: impl Into<Reasons>) -> Result<String, RecordError> {
    let mut narrator = Narrator::new(&record.bots, None).explaining(reasons);
    record.replay(&mut narrator)?;
    let mut passages: Vec<Passage> = introduction(record).map(Passage::Remark).collect();
    passages.extend(narrator.take());
    passages.extend(record.abandoned.then(|| Passage::Ending(ABANDONED.to_owned())));
    Ok(passages.iter().map(Passage::to_string).collect())
}

pub(super) const ABANDONED: &str = "The game was abandoned here.";

/// Which game it is, who plays it, and by which rules.
pub fn introduction(record: &Record) -> impl Iterator<Item = String> {
    game_and_rules(record).into_iter()
}

/// The two sentences of the [`introduction`].
pub(super) fn game_and_rules(record: &Record) -> [String; 2] {
    let Record { game, seed, players, variant, .. } = record;
    let variant =
        if variant == CellName::BASE { String::new() } else { format!(", variant {variant}") };
    let bots = words::groups(record.bots.iter().zip(1..), |seated| seated.0);
    let seats = bots.iter().map(|(bot, seated)| {
        let seats = if seated.len() == 1 { "seat" } else { "seats" };
        format!("{bot} in {seats} {}", words::list(seated.iter().map(|seated| seated.1)))
    });
    let changes = record.rules.iter().map(|(key, value)| format!("{key} = {value}"));
    let rules = match changes.len() {
        0 => "The rules are the standard ones.".to_owned(),
        _ => format!("Changed rules: {}.", words::list(changes)),
    };
    let game = format!(
        "Game {game} of seed {seed}{variant}, with {players} players: {}.",
        Vec::from_iter(seats).join("; ")
    );
    [game, rules].map(|sentence| printable(&sentence))
}
