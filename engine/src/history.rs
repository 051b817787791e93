//! What a game remembers beyond its position. A search copies only the position, not this.

use crate::{CardCounts, Event, Feuds, Hand, Move, Observer, Position, PublicMove};

/// Six seats, each with an exchange, eight turns, bail, rehiring and an investment.
const MOST_MOVES_A_YEAR: usize = 72;

/// What everybody at the table has seen.
#[derive(Clone, Debug)]
pub(crate) struct History<'r> {
    pub(crate) year_start: Position<'r>,
    moves: [PublicMove; MOST_MOVES_A_YEAR],
    len: usize,
    pub(crate) feuds: Feuds,
    pub(crate) feuds_at_year_start: Feuds,
}

impl<'r> History<'r> {
    #[inline]
    pub(crate) fn new(position: Position<'r>) -> Self {
        Self {
            year_start: position,
            moves: [PublicMove::FaceDown; MOST_MOVES_A_YEAR],
            len: 0,
            feuds: Feuds::default(),
            feuds_at_year_start: Feuds::default(),
        }
    }

    #[inline]
    pub(crate) fn begin_year(&mut self, position: &Position<'r>) {
        (self.year_start, self.feuds_at_year_start) = (*position, self.feuds);
        self.len = 0;
    }

    #[inline]
    pub(crate) fn moves(&self) -> &[PublicMove] {
        &self.moves[..self.len]
    }
}

/// The observer that keeps the history. Face-down cards go to their seat's memory alone.
pub(crate) struct Memory<'a, 'r> {
    pub(crate) history: &'a mut History<'r>,
    pub(crate) face_down: &'a mut [FaceDown; 6],
}

/// The cards that one seat has laid face down this year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FaceDown {
    pub(crate) exchanged: Hand,
    pub(crate) discarded: Hand,
    /// Both together, counted as they are laid down, since bots ask at every turn.
    pub(crate) counts: CardCounts,
}

impl FaceDown {
    #[inline(always)]
    pub(crate) fn new(exchanged: Hand, discarded: Hand) -> Self {
        let mut counts = exchanged.counts();
        discarded.iter().for_each(|card| counts[card] += 1);
        Self { exchanged, discarded, counts }
    }
}

impl Observer for Memory<'_, '_> {
    #[inline(always)]
    fn see(&mut self, event: Event, position: &Position<'_>) {
        let history = &mut *self.history;
        match event {
            Event::Chose { seat, mv } => {
                let seen = position.seen_of(mv);
                if let (Move::Discard(card), PublicMove::FaceDown) = (mv, seen) {
                    let face_down = &mut self.face_down[seat.index()];
                    face_down.discarded = face_down.discarded.with(card);
                    face_down.counts[card] += 1;
                }
                history.moves[history.len] = seen;
                history.len += 1;
            }
            Event::Exchanged { seat, gave, .. } => {
                self.face_down[seat.index()] = FaceDown::new(gave, Hand::EMPTY);
            }
            _ => history.feuds.see(event, position),
        }
    }
}
