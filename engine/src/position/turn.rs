//! Making a move, and going on to the next decision.

use super::Position;
use crate::{CashFlow, Move, Observer, Phase, PublicMove, Seat};

impl Position<'_> {
    /// Makes a legal move, and goes on to the next decision. The caller updates the hands.
    ///
    /// A caller that knows of no house rule sets `HOUSE_RULES` to false. Merely asking for them would
    /// slow `random` by 5%, since every move would have to be put together in memory.
    #[inline(always)]
    pub(crate) fn apply<const HOUSE_RULES: bool>(&mut self, mv: Move, to: &mut impl Observer) {
        debug_assert!(HOUSE_RULES || !self.rules.has_house_rules());
        match mv {
            Move::Exchange(picks) => self.exchange(picks.count()),
            Move::Bail(members) => self.pay_bail(members),
            Move::Rehire(count) => self.rehire(count),
            Move::Invest(steps) => self.invest(steps, to),
            _ => self.take_turn::<HOUSE_RULES>(Some(mv), to),
        }
    }

    /// Makes a legal move of which only the public part is known.
    #[doc(hidden)]
    pub fn apply_public(&mut self, mv: PublicMove, to: &mut impl Observer) {
        match mv {
            PublicMove::Exchanged(count) => self.exchange(count),
            PublicMove::FaceDown => self.take_turn::<true>(None, to),
            PublicMove::Open(mv) => self.apply::<true>(mv, to),
        }
    }

    /// What the whole table sees of a move. Only the rules decide it, so the move may be an earlier one.
    #[doc(hidden)]
    #[inline(always)]
    pub fn seen_of(&self, mv: Move) -> PublicMove {
        match mv {
            Move::Exchange(picks) => PublicMove::Exchanged(picks.count()),
            Move::Discard(_) if !self.rules.discard_face_up() => PublicMove::FaceDown,
            _ => PublicMove::Open(mv),
        }
    }

    /// What a legal move of the seat to move would pay or cost at once.
    #[doc(hidden)]
    pub fn cash_flow(&self, mv: Move) -> CashFlow {
        let mut after = *self;
        match mv.card() {
            Some(_) => after.play_under_house_rules(Some(mv), &mut ()),
            None => after.apply::<true>(mv, &mut ()),
        }
        let dollars = |position: &Self, seat| position.family(seat).cash.dollars() as i64;
        CashFlow(Seat::ALL.map(|seat| dollars(&after, seat) - dollars(self, seat)))
    }

    /// `None` is a discard whose card is not known.
    #[inline(always)]
    fn take_turn<const HOUSE_RULES: bool>(&mut self, mv: Option<Move>, to: &mut impl Observer) {
        if HOUSE_RULES && self.rules.has_house_rules() {
            self.play_under_house_rules(mv, to);
            self.end_round_if_due(to);
        } else if let Some(mv) = mv {
            self.play_card(mv, to);
        }
        self.end_turn(to);
    }

    #[inline]
    fn exchange(&mut self, count: u8) {
        self.stock -= count;
        if !self.pass_on() {
            self.phase = Phase::Play;
            self.left = self.rules.turns_a_year();
            self.next_to_play = self.seat_with_turns_left(self.left - 1);
        }
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self, to: &mut impl Observer) {
        self.mover_mut().cards -= 1;
        self.left -= 1;
        self.to_move = self.next_to_play;
        match self.left {
            0 => self.end_play(to),
            left => self.next_to_play = self.seat_with_turns_left(left - 1),
        }
    }
}
