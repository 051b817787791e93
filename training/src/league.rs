//! The league: sampling who sits at a training game's table.

use capone_engine::{PlayerCount, Stream};

/// A member of the league.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeagueMember {
    Learner,
    /// A frozen snapshot of the learner, by its index.
    PastSelf(usize),
    /// One of the given opponents, by its index.
    Opponent(usize),
}

/// The members that a table is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct League {
    pub(crate) opponents: usize,
    pub(crate) past_selves: usize,
    /// Whether the learner always sits alone among the opponents, to become their best response.
    pub(crate) exploits: bool,
}

/// The share of the tables at which the learner has every seat. Pure self-play would make it strong
/// only at its own table, and twice this share already costs much strength at the others.
const SELF_PLAY: f64 = 0.2;
/// Of the other tables, the share at which it has a single seat.
const ALONE: f64 = 0.7;
/// Of those tables, the share at which each other seat is drawn anew, so that styles mix.
const MIXED: f64 = 0.2;
/// The chance that a rival is a past self, and not one of the given opponents.
const PAST: f64 = 0.1;

impl League {
    /// A table, by seat. The learner has at least one seat.
    pub(crate) fn draw(self, players: PlayerCount, stream: &mut Stream) -> Vec<LeagueMember> {
        let seats = players.get() as u32;
        let nobody_else = self.opponents + self.past_selves == 0;
        let learners = if self.exploits {
            1
        } else if nobody_else || stream.unit() < SELF_PLAY {
            seats
        } else if stream.unit() < ALONE {
            1
        } else {
            2 + stream.below(seats - 2)
        };
        let mut table = vec![LeagueMember::Learner; learners as usize];
        let mixed = stream.unit() < MIXED;
        while table.len() < players.get() {
            let last = table[table.len() - 1];
            table.push(if mixed || last == LeagueMember::Learner {
                self.rival(stream)
            } else {
                last
            });
        }
        stream.shuffle(&mut table);
        table
    }

    fn rival(self, stream: &mut Stream) -> LeagueMember {
        let from_the_past = self.opponents == 0 || stream.unit() < PAST;
        if from_the_past && self.past_selves > 0 && !self.exploits {
            LeagueMember::PastSelf(stream.below(self.past_selves as u32) as usize)
        } else {
            LeagueMember::Opponent(stream.below(self.opponents as u32) as usize)
        }
    }
}

/// The opponent that has more than half of a table's seats, if one has.
pub(crate) fn majority(table: &[LeagueMember]) -> Option<usize> {
    table.iter().find_map(|member| {
        let &LeagueMember::Opponent(index) = member else { return None };
        (2 * table.iter().filter(|&it| it == member).count() > table.len()).then_some(index)
    })
}
