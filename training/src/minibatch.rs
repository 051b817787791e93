//! A minibatch: the gradient and the results of a few training games.

use capone_engine::PlayerCount;

use crate::episode::Gradient;
use crate::league::LeagueMember;

/// A training game in which the learner sat alone among one of the given opponents.
#[derive(Clone, Copy, Debug)]
pub struct GameAlone {
    /// The player count.
    pub players: PlayerCount,
    /// The opponent's index in the setup.
    pub opponent: usize,
    /// The learner's share of the win.
    pub won: f32,
}

/// The gradient and the results of a few games under one set of rules.
pub struct Minibatch {
    pub(crate) gradient: Gradient,
    pub(crate) games_alone: Vec<GameAlone>,
}

impl Minibatch {
    /// The games that show how strong the learner is.
    pub fn games_alone(&self) -> &[GameAlone] {
        &self.games_alone
    }
}

impl GameAlone {
    /// Nothing, unless the table is of that kind. `outcome` is by seat.
    pub(crate) fn of(
        players: PlayerCount,
        table: &[LeagueMember],
        outcome: [f32; 6],
    ) -> Option<Self> {
        let seat = table.iter().position(|&member| member == LeagueMember::Learner)?;
        let rival = table[(seat + 1) % table.len()];
        let LeagueMember::Opponent(opponent) = rival else { return None };
        let rivals = table.iter().filter(|&&member| member == rival).count();
        (rivals + 1 == table.len()).then_some(Self { players, opponent, won: outcome[seat] })
    }
}
