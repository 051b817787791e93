//! How each seat has played so far: this year, which hints at its hand, and in the whole game,
//! which hints at its style. All of it is public.

use super::scales::Scales;
use crate::{Move, Position, PublicMove, Seat, View};

/// Six seats with eight cards each.
const MOST_TURNS: usize = 48;

/// Counts of what one seat has done. Amounts are in a whole family's yearly earnings.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Conduct {
    pub(super) exchanges: f32,
    /// Summed over its exchanges, the share of the hand that it gave up.
    pub(super) exchanged: f32,
    pub(super) turns: f32,
    pub(super) discards: f32,
    pub(super) stakes: f32,
    pub(super) actions: f32,
    /// The value that it staked in the first two rounds of a year.
    pub(super) early_stakes: f32,
}

/// What a seat remembers of a game, beyond what its view shows. A view shows only the present
/// year's moves, so [`Self::follow`] must get one after each year's last card, as a bot does when
/// it invests.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    year: u8,
    /// How many of the year's moves it has taken in.
    moves: usize,
    /// Who plays each turn of the year. The first round is the order of the exchange too.
    turn_order: [Seat; MOST_TURNS],
    pub(super) this_year: [Conduct; 6],
    pub(super) all_years: [Conduct; 6],
    /// By seat, its largest stake of this year.
    largest_stake: [f32; 6],
    /// By seat, the largest stake of a rival's that it has let stand although it was its turn.
    pub(super) passed_up: [f32; 6],
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            year: 0,
            moves: 0,
            turn_order: [Seat::ALL[0]; MOST_TURNS],
            this_year: Default::default(),
            all_years: Default::default(),
            largest_stake: [0.0; 6],
            passed_up: [0.0; 6],
        }
    }
}

impl Habits {
    /// Takes in the moves that `view` shows beyond the last one that it was given.
    #[inline]
    pub fn follow(&mut self, scales: &Scales, view: &View<'_>) {
        let moves = view.history.moves();
        if view.position().year() != self.year || moves.len() < self.moves {
            self.begin_year(view.position());
        }
        moves[self.moves..].iter().for_each(|&mv| self.note(scales, view.position(), mv));
    }

    /// Starts on the year that `position` is in.
    pub fn begin_year(&mut self, position: &Position<'_>) {
        *self = Self { year: position.year(), all_years: self.all_years, ..Self::default() };
        let turns = usize::from(position.rules().turns_a_year());
        for (turn, seat) in self.turn_order[..turns].iter_mut().enumerate() {
            *seat = position.seat_with_turns_left((turns - turn) as u8);
        }
    }

    /// Takes in the year's next move. `position` is any of that year.
    #[inline]
    pub fn note(&mut self, scales: &Scales, position: &Position<'_>, mv: PublicMove) {
        let rules = position.rules();
        let (number, players) = (self.moves, rules.players().get());
        self.moves += 1;
        if let PublicMove::Exchanged(count) = mv {
            let seat = self.turn_order[number].index();
            for conduct in [&mut self.this_year[seat], &mut self.all_years[seat]] {
                conduct.exchanges += 1.0;
                conduct.exchanged += f32::from(count) / f32::from(rules.hand_size());
            }
            return;
        }
        let turn = number - players;
        if turn >= rules.turns_a_year().into() {
            return;
        }
        let seat = self.turn_order[turn].index();
        for conduct in [&mut self.this_year[seat], &mut self.all_years[seat]] {
            conduct.turns += 1.0;
            match mv {
                PublicMove::Open(Move::Stake { stake, .. }) => {
                    let value = scales.amount(rules.stake_value(stake));
                    conduct.stakes += 1.0;
                    conduct.early_stakes += if turn < 2 * players { value } else { 0.0 };
                    self.largest_stake[seat] = self.largest_stake[seat].max(value);
                }
                PublicMove::Open(Move::Action { .. }) => conduct.actions += 1.0,
                PublicMove::FaceDown | PublicMove::Open(Move::Discard(_)) => {
                    conduct.discards += 1.0
                }
                _ => {}
            }
        }
        let rivals = self.largest_stake.iter().enumerate().filter(|&(other, _)| other != seat);
        self.passed_up[seat] = rivals.fold(0.0, |largest, (_, &stake)| stake.max(largest));
    }

    /// Who plays each turn of the year that `position` is in.
    #[inline(always)]
    pub(super) fn turn_order(&self, position: &Position<'_>) -> &[Seat] {
        &self.turn_order[..position.rules().turns_a_year().into()]
    }
}
