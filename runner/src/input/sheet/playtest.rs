//! A game that people played, as a designer noted it or as the table recorded it.

use std::collections::BTreeMap;

use capone_engine::{PlayerCount, Seat};
use serde::{Deserialize, Serialize};

/// One row of a playtest sheet. Anything but the player count may be missing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Playtest {
    /// How many played.
    pub(crate) players: PlayerCount,
    /// The winning seat, or several that shared the win.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) winners: Vec<Seat>,
    /// Its length in years of the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) years: Option<u8>,
    /// Its length by the clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) seconds: Option<u32>,
    /// The turns that `seconds` cover, where that is only the people's share of a game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) turns: Option<u32>,
    /// The ratings, from 1 to 5.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) fun: Vec<f64>,
    /// Only a recorded game has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) choices: Option<Choices>,
}

/// The people's decisions in one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choices {
    /// Those that left a choice.
    pub(crate) decisions: u32,
    /// By a bot's label, how many of them it would have decided alike.
    pub(crate) alike: BTreeMap<String, u32>,
}

impl Playtest {
    /// A game of which nothing else is known.
    pub(crate) fn of(players: PlayerCount) -> Self {
        let (winners, fun) = Default::default();
        Self { players, winners, years: None, seconds: None, turns: None, fun, choices: None }
    }

    /// A seat's share of the win, if the winner was noted.
    pub(crate) fn win_of(&self, seat: Seat) -> Option<f64> {
        let won = f64::from(u8::from(self.winners.contains(&seat)));
        (!self.winners.is_empty()).then(|| won / self.winners.len() as f64)
    }
}

/// The games of one player count.
pub(crate) fn with_players(
    games: &[Playtest],
    players: PlayerCount,
) -> impl Iterator<Item = &Playtest> + Clone {
    games.iter().filter(move |game| game.players == players)
}
