//! A game in the words that a player would use: as text, and as a page to step through.

mod narrator;
mod page;
mod passage;
pub mod phrase;
mod scene;
pub mod sight;

use capone_engine::Move;
use capone_engine::record::{Record, RecordError};

pub use narrator::Narrator;
pub use page::{is_page, page};
pub use passage::Passage;

use crate::table::CellName;
use crate::words;

/// A move that a bot weighed, and what it made of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weighed {
    /// The move.
    pub mv: Move,
    /// Its estimated chance of winning if it was searched, or else its score. More is better.
    pub value: f64,
    /// If it was searched, the iterations that tried it.
    pub visits: Option<u32>,
}

/// A whole game as text. `weighed` has what the bots weighed at each decision, or is empty.
pub fn text(record: &Record, weighed: Vec<Vec<Weighed>>) -> Result<String, RecordError> {
    let mut narrator = Narrator::new(&record.bots, None).explaining(weighed);
    record.replay(&mut narrator)?;
    let mut passages: Vec<Passage> = introduction(record).map(Passage::Remark).collect();
    passages.extend(narrator.take());
    passages.extend(record.abandoned.then(|| Passage::Ending(ABANDONED.to_owned())));
    Ok(passages.iter().map(Passage::to_string).collect())
}

const ABANDONED: &str = "The game was abandoned here.";

/// Which game it is, who plays it, and by which rules.
pub fn introduction(record: &Record) -> impl Iterator<Item = String> {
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
    [game, rules].into_iter().map(|sentence| printable(&sentence))
}

/// A user's text without the characters that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}
