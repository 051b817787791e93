//! A cell: one rule set, player count and line-up.

use std::num::NonZeroU32;

use capone_engine::PlayerCount;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

/// The name of a cell: the first three columns of every table.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellName {
    /// [`CellName::BASE`] unless rules are being varied.
    pub variant: String,
    /// The player count.
    pub players: PlayerCount,
    /// A bot's label, several joined by ` + `, or `pool`.
    pub lineup: String,
}

impl CellName {
    /// The name of the variant that plays the user's rules unchanged.
    pub const BASE: &str = "base";
    /// What a game that people played calls the standard rules, in a sheet or in its record.
    pub const STANDARD: &str = "standard";

    /// The names of its columns.
    pub(crate) const COLUMNS: [&str; 3] = ["variant", "players", "lineup"];
}

/// One combination of rules, player count and bots to play games under, and what to measure in
/// them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// Its first three columns in every table.
    #[serde(flatten)]
    pub name: CellName,
    /// The rule values that differ from the run's, by dotted key.
    pub changes: Map<String, Json>,
    /// The labels of its sides. A side is one bot, however many seats it holds; wins are tallied by
    /// side.
    pub sides: Vec<String>,
    /// How the sides are seated.
    pub seating: Seating,
    /// How much is measured.
    pub detail: Detail,
    /// The index of the baseline: an earlier cell that plays the same deals, for paired
    /// differences.
    pub baseline: Option<usize>,
    /// Whether it exists only for one statistic, such as a matchup. Such a cell is left out of the
    /// main tables, `games.csv` and the records.
    pub auxiliary: bool,
    /// In a pool that has grown: how many of the first sides have met in an earlier run. Only the
    /// tables with one of the other sides are played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub veterans: Option<u8>,
    /// For a cell that is too slow to keep up with the others: it plays one game for this many of
    /// theirs. Its baseline must have the same stride, so that the two play the same deals.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stride: Option<NonZeroU32>,
    /// Whether this auxiliary cell is an [audition](crate::analysis::audition) of its first side.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub audition: bool,
    /// Whether the [chances](crate::chances) are followed in a sample of its games. That needs
    /// [`Detail::Metrics`] or more, and its baseline must follow them too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows_chances: bool,
    /// Whether a bot's fault costs it only that game, which a stand-in plays to the end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forfeits: bool,
}

/// How a cell's sides are seated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seating {
    /// One side fills the table, and each game has a fresh deal.
    Alike,
    /// The side of each seat. Each deal is played once in every rotation of that seating.
    Rotated(Vec<u8>),
    /// Each deal takes the next table of a balanced schedule, and is played in every rotation.
    Pool,
    /// Seated as a pool, but for the sake of the seats: no wins are kept by table for ratings.
    Mixed,
}

/// How much is measured in a cell. Each level has all that the one before has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    /// Wins, lengths and outcomes, which need only a game's last position.
    Results,
    /// The designer's metrics too.
    Metrics,
    /// Each card and each year too.
    Everything,
    /// Each place in a year's order, each round of cards and each mechanism too.
    Course,
}

impl Cell {
    /// The name of the line-up of [`Cell::mixed`].
    pub const MIXED: &str = "mixed";
    /// The name of the line-up that stands for the tables of all learners together.
    pub const ADAPTED: &str = "adapted";

    /// What `games.csv` and a record call the player of a seat that this bot has forfeited.
    pub fn stand_in_for(label: &str) -> String {
        format!("stand-in for {label}")
    }

    /// A cell of the base variant. Each label takes one seat, and the last label takes all that
    /// remain.
    pub fn lineup(players: PlayerCount, labels: &[&str]) -> Self {
        let mut sides: Vec<&str> = Vec::new();
        let mut seats = Vec::new();
        for seat in 0..players.get() {
            let label = labels[seat.min(labels.len() - 1)];
            if !sides.contains(&label) {
                sides.push(label);
            }
            seats.extend(sides.iter().position(|&side| side == label).map(|side| side as u8));
        }
        match sides[..] {
            [label] => Self::new(players, label, &sides, Seating::Alike),
            _ => Self::new(players, &labels.join(" + "), &sides, Seating::Rotated(seats)),
        }
    }

    /// A cell in which `hero` is side 0 and holds one seat, even if the field is the same bot.
    pub fn alone(players: PlayerCount, hero: &str, field: &str) -> Self {
        let seats = (0..players.get()).map(|seat| u8::from(seat > 0)).collect();
        Self::new(players, &format!("{hero} + {field}"), &[hero, field], Seating::Rotated(seats))
    }

    /// A tournament's mixed tables.
    pub fn pool(players: PlayerCount, labels: &[&str]) -> Self {
        Self::new(players, "pool", labels, Seating::Pool)
    }

    /// A table that these bots share evenly, in changing seats, whether they are more or fewer than
    /// its seats.
    pub fn mixed(players: PlayerCount, labels: &[&str]) -> Self {
        Self::new(players, Self::MIXED, labels, Seating::Mixed)
    }

    fn new(players: PlayerCount, lineup: &str, sides: &[&str], seating: Seating) -> Self {
        Self {
            name: CellName {
                variant: CellName::BASE.to_owned(),
                players,
                lineup: lineup.to_owned(),
            },
            changes: Map::new(),
            sides: sides.iter().map(|&side| side.to_owned()).collect(),
            seating,
            detail: Detail::Results,
            baseline: None,
            auxiliary: false,
            veterans: None,
            stride: None,
            audition: false,
            follows_chances: false,
            forfeits: false,
        }
    }

    /// The same cell under other rules.
    #[must_use]
    pub fn varied(&self, variant: &str, changes: Map<String, Json>) -> Self {
        let name = CellName { variant: variant.to_owned(), ..self.name.clone() };
        Self { name, changes, ..self.clone() }
    }

    /// The number of games played on each deal: one, or one for each rotation of the seats.
    pub fn games_a_deal(&self) -> u64 {
        match self.seating {
            Seating::Alike => 1,
            _ => self.name.players.get() as u64,
        }
    }

    /// The steps of a run from one of its deals to the next.
    #[inline]
    pub fn steps_a_deal(&self) -> u64 {
        self.games_a_deal() * self.steps_a_game()
    }

    /// The steps of a run that one of its games stands for: 1, unless it has a stride.
    #[inline]
    pub fn steps_a_game(&self) -> u64 {
        self.stride.map_or(1, |stride| stride.get().into())
    }

    /// The number of games that this cell plays during a range of a run's steps.
    ///
    /// A run is one sequence of steps, and a step stands for one game of every cell. A cell whose
    /// deals have four games plays a whole deal at every fourth step.
    pub fn games_in(&self, steps: &std::ops::Range<u64>) -> u64 {
        let each = self.steps_a_deal();
        (steps.end.div_ceil(each) - steps.start.div_ceil(each)) * self.games_a_deal()
    }
}
