//! How each seat has played so far: this year, which hints at its hand, and in the whole game,
//! which hints at its style. All of it is public.

use capone_engine::{Move, Position, PublicMove, Seat, View};

use super::numbers::{flag, larger};
use super::scales::Scales;

/// Six seats with eight cards each.
const MOST_TURNS: usize = 48;

/// What one seat has done this year.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct YearsConduct {
    /// 1 once it has exchanged.
    pub(super) exchanges: f32,
    /// The share of its hand that it gave up.
    pub(super) exchanged: f32,
    pub(super) discards: f32,
    pub(super) stakes: f32,
    pub(super) actions: f32,
}

/// What one seat has done in the whole game.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GamesConduct {
    pub(super) exchanges: f32,
    /// Summed over its exchanges, the share of the hand that it gave up.
    pub(super) exchanged: f32,
    pub(super) turns: f32,
    pub(super) discards: f32,
    /// What it staked in the first two rounds of each year, in a whole family's yearly earnings.
    pub(super) early_stakes: f32,
}

/// What a seat remembers of a game, beyond what its view shows. A view shows only the present
/// year's moves, so [`Self::follow`] must get one after each year's last card, as a bot does when
/// it invests.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    year: u8,
    /// How many of the year's moves it has counted.
    moves: usize,
    /// Who plays each turn of the year. The first round is the order of the exchange too. The
    /// position can tell each entry, but every decision reads many, so they are listed once a year.
    seat_by_turn: [Seat; MOST_TURNS],
    pub(super) this_year: [YearsConduct; 6],
    pub(super) all_years: [GamesConduct; 6],
    /// By seat, how many turns of the year follow its last one.
    pub(super) turns_after: [u8; 6],
    /// By seat, the largest stake that any of its rivals has made this year.
    rivals_largest_stake: [f32; 6],
    /// By seat, the largest stake of a rival's that it has let stand although it was its turn.
    pub(super) passed_up: [f32; 6],
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            year: 0,
            moves: 0,
            seat_by_turn: [Seat::ALL[0]; MOST_TURNS],
            this_year: Default::default(),
            all_years: Default::default(),
            turns_after: [0; 6],
            rivals_largest_stake: [0.0; 6],
            passed_up: [0.0; 6],
        }
    }
}

impl Habits {
    /// Updates the statistics with the moves that are new in `view`.
    #[inline]
    pub fn follow(&mut self, scales: &Scales, view: &View<'_>) {
        let moves = view.public_moves();
        if view.position().year() != self.year || moves.len() < self.moves {
            self.begin_year(view.position());
        }
        moves[self.moves..].iter().for_each(|&mv| self.note(scales, view.position(), mv));
    }

    /// Starts on the year that `position` is in.
    fn begin_year(&mut self, position: &Position<'_>) {
        *self = Self { year: position.year(), all_years: self.all_years, ..Self::default() };
        let turns = usize::from(position.rules().turns_a_year());
        for (turn, seat) in self.seat_by_turn[..turns].iter_mut().enumerate() {
            *seat = position.seat_with_turns_left((turns - turn) as u8);
        }
        // Every seat moves in the year's last round.
        let last_round =
            self.seat_by_turn[..turns].iter().rev().take(position.rules().players().get());
        last_round.zip(0..).for_each(|(seat, after)| self.turns_after[seat.index()] = after);
    }

    /// Updates the statistics with the year's next move. `position` is any of that year.
    #[inline]
    pub fn note(&mut self, scales: &Scales, position: &Position<'_>, mv: PublicMove) {
        let rules = position.rules();
        let (number, players) = (self.moves, rules.players().get());
        self.moves += 1;
        if let PublicMove::Exchanged(count) = mv {
            let seat = self.seat_by_turn[number].index();
            let share = f32::from(count) / f32::from(rules.hand_size());
            (self.this_year[seat].exchanges, self.this_year[seat].exchanged) = (1.0, share);
            self.all_years[seat].exchanges += 1.0;
            self.all_years[seat].exchanged += share;
            return;
        }
        let turn = number - players;
        if turn >= rules.turns_a_year().into() {
            return;
        }
        let seat = self.seat_by_turn[turn].index();
        let (now, ever) = (&mut self.this_year[seat], &mut self.all_years[seat]);
        ever.turns += 1.0;
        self.passed_up[seat] = self.rivals_largest_stake[seat];
        match mv {
            PublicMove::Open(Move::Stake { stake, .. }) => {
                let value = scales.amount(rules.stake_value(stake));
                now.stakes += 1.0;
                ever.early_stakes += value * flag(turn < 2 * players);
                for (other, largest) in self.rivals_largest_stake.iter_mut().enumerate() {
                    *largest = larger(*largest, value * flag(other != seat));
                }
            }
            PublicMove::Open(Move::Action { .. }) => now.actions += 1.0,
            PublicMove::FaceDown | PublicMove::Open(Move::Discard(_)) => {
                now.discards += 1.0;
                ever.discards += 1.0;
            }
            _ => {}
        }
    }

    /// Who plays each turn of the year that `position` is in.
    #[inline(always)]
    pub(super) fn seat_by_turn(&self, position: &Position<'_>) -> &[Seat] {
        &self.seat_by_turn[..position.rules().turns_a_year().into()]
    }
}
