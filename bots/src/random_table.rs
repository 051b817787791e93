//! The game loop of a table at which every seat is `random` and nobody watches.
//!
//! `random` is so quick that the loop's own work shows. This one leaves out the other bots, and the
//! history that only they read.

use capone_engine::{
    Deal, Dealer, NextCard, Phase, Position, Rules, Seat, Shuffled, State, Stream,
};
use fearless_simd::Level;

use crate::random;
use crate::vectors::vectorised;

/// Plays a game with each seat's stream. It gives the last position and the number of decisions.
#[inline(never)]
pub(crate) fn play(rules: &Rules, deal: Deal, streams: [Stream; 6]) -> (Position<'_>, u32) {
    vectorised!(Level::new(), _simd => {
        let dealer = Shuffled::new(deal);
        let mut table = RandomTable { state: State::undealt(rules, &dealer), dealer, streams };
        let decisions = table.play_years();
        (*table.state.position(), decisions)
    })
}

#[repr(C)]
struct RandomTable<'r> {
    state: State<'r>,
    dealer: Shuffled,
    streams: [Stream; 6],
}

impl RandomTable<'_> {
    #[inline(always)]
    fn play_years(&mut self) -> u32 {
        let mut decisions = 0;
        while self.state.position().ending().is_none() {
            self.state.deal_from(&mut self.dealer, &mut ());
            decisions += self.play_phase(Phase::Exchange);
            decisions += self.play_turns();
            decisions += self.play_phase(Phase::Bail);
            decisions += self.play_phase(Phase::Rehire);
            decisions += self.play_phase(Phase::Invest);
        }
        decisions
    }

    #[inline(always)]
    fn play_phase(&mut self, phase: Phase) -> u32 {
        let mut decisions = 0;
        while self.state.position().phase() == phase {
            let position = self.state.position();
            let (seat, hand) = (position.to_move(), self.state.hand(position.to_move()));
            let mv = random::choose(phase, position, hand, &mut self.streams[seat.index()]);
            self.state.play_quickly(
                mv,
                #[inline(always)]
                |count| self.dealer.draw_hand(count),
                &mut (),
            );
            decisions += 1;
        }
        decisions
    }

    /// [`Phase::Play`], with each seat's card drawn during the turn before.
    #[inline(always)]
    fn play_turns(&mut self) -> u32 {
        let turns = self.state.position().turns_left();
        let mut card = self.card_of(self.state.position().to_move());
        while self.state.position().phase() == Phase::Play {
            let (seat, next) =
                (self.state.position().to_move(), self.state.position().next_to_play());
            let next_card = self.card_of(next);
            self.state.play_sampled_turn(card, &mut self.streams[seat.index()]);
            // A seat that plays twice in a row has another hand and stream by now.
            card = if next == seat { self.card_of(seat) } else { next_card };
        }
        turns.into()
    }

    #[inline(always)]
    fn card_of(&self, seat: Seat) -> NextCard {
        let hand = self.state.hand(seat);
        NextCard::of(self.state.position().rules(), hand, &self.streams[seat.index()])
    }
}
