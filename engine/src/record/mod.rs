//! A game written out in full, so that it replays without its seed or its bots.

mod card_name;
mod error;
mod format;
mod recorder;
mod replay;
mod sitting;
mod written;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

pub use card_name::CardName;
pub use error::{DealError, MoveError, RecordError};
pub use format::FORMAT;
pub use recorder::Recorder;
pub use sitting::{MoveTime, Mover, Sitter, Sitting};
pub use written::WrittenMove;

use crate::{Members, PlayerCount, Position, Rules, Seat, Seats, Settings};

/// One line of `records.jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are those of the documented format")]
pub struct Record {
    pub format: u32,
    pub variant: String,
    pub players: PlayerCount,
    pub lineup: String,
    /// Text, since many JSON readers lose the low digits of a large number.
    pub seed: String,
    pub game: u64,
    pub deal: u64,
    pub rules: Map<String, Json>,
    pub bots: Vec<String>,
    /// The name of the family in each seat, if the rules have named families.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub families: Vec<String>,
    pub years: Vec<Year>,
    pub winners: Seats,
    /// Whether play stopped before the game's end, as when a person quits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub abandoned: bool,
    /// Only a game that people played has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sitting: Option<Sitting>,
}

impl Record {
    /// The record of game 0 of the base variant under these rules, before anything is dealt.
    pub fn blank(rules: &Rules, seed: u64, lineup: String, bots: Vec<String>) -> Self {
        Self {
            format: FORMAT,
            variant: "base".to_owned(),
            players: rules.players(),
            lineup,
            seed: seed.to_string(),
            game: 0,
            deal: 0,
            rules: rules.settings().differences(&Settings::standard(rules.players())),
            bots,
            families: Vec::new(),
            years: Vec::new(),
            winners: Seats::NONE,
            abandoned: true,
            sitting: None,
        }
    }

    /// For each move, whether a bot made it in a person's seat.
    pub fn made_by_stand_ins(&self) -> Vec<bool> {
        let is_stand_in = |(number, made): (usize, &SeatMove)| {
            let sitting = self.sitting.as_ref()?;
            Some(
                sitting.times.get(number)?.by == Mover::Bot
                    && sitting.seats.get(made.seat.index())?.person,
            )
        };
        self.moves().enumerate().map(|it| is_stand_in(it).unwrap_or_default()).collect()
    }

    /// The moves of all years, in order.
    pub fn moves(&self) -> impl Iterator<Item = &SeatMove> + Clone {
        self.years.iter().flat_map(|year| &year.moves)
    }
}

/// The fields that identify a record's game.
#[derive(Deserialize)]
#[expect(missing_docs, reason = "the fields are those of the documented format")]
pub struct Heading {
    pub game: u64,
    pub variant: String,
    pub players: PlayerCount,
    pub lineup: String,
}

impl Heading {
    /// Reads them from a line, which is far quicker than [`Record::parse`].
    #[inline(never)]
    pub fn of(line: &str) -> Option<Self> {
        serde_json::from_str(line).ok()
    }
}

/// One year of a record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Year {
    /// The start player, where the rules draw lots for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Seat>,
    /// As dealt, by seat.
    pub hands: Vec<Vec<CardName>>,
    /// In order.
    pub moves: Vec<SeatMove>,
    /// By seat, after the investments; none, if the game was abandoned in this year.
    pub standings: Vec<Standing>,
}

/// A move and who made it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatMove {
    /// Who made it.
    pub seat: Seat,
    /// The move.
    #[serde(flatten)]
    pub mv: WrittenMove,
}

/// A family at a year's end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// In dollars.
    pub cash: u64,
    /// The investment level.
    pub level: u8,
    /// The living members, prisoners included.
    pub alive: Members,
    /// The bodyguards still employed.
    pub bodyguards: u8,
}

fn standings(position: &Position<'_>) -> Vec<Standing> {
    let families = position.rules().players().seats().map(|seat| position.family(seat));
    families
        .map(|family| Standing {
            cash: family.cash().dollars(),
            level: family.level(),
            alive: family.alive(),
            bodyguards: family.bodyguards(),
        })
        .collect()
}
