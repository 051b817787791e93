//! A game that people played, as a designer noted it.

use capone_engine::{PlayerCount, Seat};
use serde::{Deserialize, Serialize};

/// One row of a playtest sheet. Anything but the player count may be missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Playtest {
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
