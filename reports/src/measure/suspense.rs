//! The suspense of one game: what its families' chances went through, and how true they were.

use capone_engine::{Event, Observer, Phase, PlayerCount, Position, Seat, Seats};

use super::score::Score;
use crate::chances::{Chances, Handicaps, Oddsmaker};

/// A game is settled while one family's chance is above this.
const SETTLED: f32 = 0.8;
/// A family is hopeless below this share of its fair share, and far behind below that one.
const HOPELESS: f32 = 0.2;
const FAR_BEHIND: f32 = 0.5;
/// A move that raises a rival's chance by so much makes the king.
const KINGMAKING: f32 = 0.25;

/// The chances before one turn in so many are tested, since neighbours are much alike.
const TEST_SPACING: i64 = 7;
/// Calibration compares chances and outcomes in so many equal bins.
pub const CHANCE_BINS: u8 = 10;
/// Chances, shares of a win and log losses are tallied in this part of 1. Up to six winners divide it.
pub const WHOLE: i64 = 6_000;

/// What one family's chance went through.
#[derive(Clone, Copy, Debug, Default)]
struct Fortunes {
    /// The turns since its chance last passed [`SETTLED`], if it is still above.
    settled_turns: i64,
    was_far_behind: bool,
    /// By bin, the positions in which its chance lay there, and the sum of those chances.
    positions: [i64; CHANCE_BINS as usize],
    chances: [f32; CHANCE_BINS as usize],
    /// Its log loss if it wins, summed over the positions; and that of the logit on wealth alone.
    log_losses: [f32; 2],
}

/// The counts of one game, from the chances before each turn and after each year's last.
#[derive(Clone, Debug)]
pub struct Suspense {
    players: PlayerCount,
    seats: [Fortunes; 6],
    turns: i64,
    tested_turns: i64,
    hopeless_turns: i64,
    had_kingmaker: bool,
    /// The last mover and the chances before its move, if it was hopeless then.
    hopeless_mover: Option<(Seat, Chances)>,
}

impl Suspense {
    fn new(players: PlayerCount) -> Self {
        Self {
            players,
            seats: Default::default(),
            turns: 0,
            tested_turns: 0,
            hopeless_turns: 0,
            had_kingmaker: false,
            hopeless_mover: None,
        }
    }

    /// Takes the chances before a turn of `mover`, or without a mover those after a year's last turn.
    fn note(&mut self, mover: Option<Seat>, chances: Chances) {
        let fair_share = 1.0 / self.players.get() as f32;
        for (seat, chance) in self.seats[..self.players.get()].iter_mut().zip(chances) {
            seat.settled_turns =
                if chance > SETTLED { seat.settled_turns + i64::from(mover.is_some()) } else { 0 };
            seat.was_far_behind |= chance < FAR_BEHIND * fair_share;
        }
        if let Some((kingmaker, before)) = self.hopeless_mover {
            let gain = |rival: Seat| chances[rival.index()] - before[rival.index()];
            self.had_kingmaker |=
                self.players.rivals_of(kingmaker).any(|it| gain(it) >= KINGMAKING);
        }
        let is_hopeless = |mover: &Seat| chances[mover.index()] < HOPELESS * fair_share;
        self.hopeless_mover = mover.filter(is_hopeless).map(|mover| (mover, chances));
        self.turns += i64::from(mover.is_some());
        self.hopeless_turns += i64::from(self.hopeless_mover.is_some());
    }

    /// Keeps the chances of one position, to hold them against the outcome.
    fn test(&mut self, chances: Chances, baseline: Chances) {
        self.tested_turns += 1;
        for (at, seat) in self.seats[..self.players.get()].iter_mut().enumerate() {
            let bin =
                usize::from(((chances[at] * f32::from(CHANCE_BINS)) as u8).min(CHANCE_BINS - 1));
            seat.positions[bin] += 1;
            seat.chances[bin] += chances[at];
            seat.log_losses[0] -= libm::logf(chances[at]);
            seat.log_losses[1] -= libm::logf(baseline[at]);
        }
    }

    fn of(&self, seats: Seats) -> impl Iterator<Item = &Fortunes> {
        seats.iter().map(|seat| &self.seats[seat.index()])
    }

    pub(super) fn settled(&self, winners: Seats) -> Score {
        Score { x: self.of(winners).map(|it| it.settled_turns).sum(), y: self.turns }
    }

    pub(super) fn hopeless(&self, _winners: Seats) -> Score {
        Score { x: self.hopeless_turns, y: self.turns }
    }

    pub(super) fn comeback(&self, winners: Seats) -> Score {
        Score { x: self.of(winners).any(|it| it.was_far_behind).into(), y: 1 }
    }

    pub(super) fn kingmaker(&self, _winners: Seats) -> Score {
        Score { x: self.had_kingmaker.into(), y: 1 }
    }

    /// The mean of the chances that lay in a bin, and how often those families won.
    pub(super) fn calibration(&self, bin: u8, winners: Seats) -> [Score; 2] {
        let (bin, all) = (usize::from(bin), self.players.all());
        let positions = |seats| self.of(seats).map(|it| it.positions[bin]).sum::<i64>() * WHOLE;
        let chances: f32 = self.of(all).map(|it| it.chances[bin]).sum();
        [in_parts(chances), positions(winners) / winners.len() as i64]
            .map(|x| Score { x, y: positions(all) })
    }

    /// The mean log loss of the chances, and that of the logit on wealth alone.
    pub(super) fn log_losses(&self, winners: Seats) -> [Score; 2] {
        [0, 1].map(|which| {
            let total: f32 = self.of(winners).map(|it| it.log_losses[which]).sum();
            Score { x: in_parts(total / winners.len() as f32), y: self.tested_turns * WHOLE }
        })
    }
}

fn in_parts(number: f32) -> i64 {
    (number * WHOLE as f32).round() as i64
}

/// The observer that follows the chances through one game.
#[derive(Clone, Debug)]
pub struct SuspenseObserver {
    oddsmaker: Oddsmaker,
    handicaps: Handicaps,
    /// What it has counted.
    pub suspense: Suspense,
}

impl SuspenseObserver {
    /// An observer for a game that has these sides in its seats.
    pub fn new(oddsmaker: Oddsmaker, players: PlayerCount, sides: &[u8]) -> Self {
        Self { oddsmaker, handicaps: Handicaps::of_sides(sides), suspense: Suspense::new(players) }
    }
}

impl Observer for SuspenseObserver {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        let mover = match event {
            Event::Chose { seat, .. } if position.phase() == Phase::Play => Some(seat),
            Event::PlayEnded => None,
            _ => return,
        };
        let chances = self.oddsmaker.chances(position, self.handicaps);
        if mover.is_some() && self.suspense.turns % TEST_SPACING == 0 {
            self.suspense.test(chances, self.oddsmaker.baseline(position));
        }
        self.suspense.note(mover, chances);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game of four in which the seats move in turn, before each of these chances but the last.
    fn game(chances: &[[f32; 4]]) -> Suspense {
        let mut suspense = Suspense::new(PlayerCount::FOUR);
        for (turn, &[a, b, c, d]) in chances.iter().enumerate() {
            let mover = (turn + 1 < chances.len()).then_some(Seat::ALL[turn % 4]);
            suspense.note(mover, [a, b, c, d, 0.0, 0.0]);
        }
        suspense
    }

    const EVEN: [f32; 4] = [0.25; 4];
    const FIRST_AHEAD: [f32; 4] = [0.85, 0.04, 0.04, 0.07];
    const FIRST: Seats = Seats::only(Seat::ALL[0]);
    const LAST: Seats = Seats::only(Seat::ALL[3]);

    #[test]
    fn only_the_turns_after_the_winners_last_passing_of_80_percent_are_settled() {
        let settled = game(&[EVEN, FIRST_AHEAD, EVEN, FIRST_AHEAD, FIRST_AHEAD, FIRST_AHEAD]);
        assert_eq!(settled.settled(FIRST), Score { x: 2, y: 5 });
        assert_eq!(settled.settled(LAST), Score { x: 0, y: 5 });
        assert_eq!(game(&[FIRST_AHEAD, FIRST_AHEAD, EVEN]).settled(FIRST), Score { x: 0, y: 2 });
    }

    #[test]
    fn a_turn_is_hopeless_by_its_movers_chance_and_a_comeback_by_the_winners() {
        let game = game(&[FIRST_AHEAD; 5]);
        assert_eq!(game.hopeless(FIRST), Score { x: 2, y: 4 });
        assert_eq!([FIRST, LAST].map(|winners| game.comeback(winners).x), [0, 1]);
    }

    #[test]
    fn only_a_hopeless_mover_who_gives_a_rival_25_points_makes_the_king() {
        let kingmakers = |before, after| game(&[before, after]).kingmaker(LAST).x;
        assert_eq!(kingmakers([0.04, 0.56, 0.1, 0.3], [0.04, 0.3, 0.1, 0.56]), 1);
        assert_eq!(kingmakers([0.04, 0.56, 0.1, 0.3], [0.04, 0.32, 0.1, 0.54]), 0);
        assert_eq!(kingmakers([0.06, 0.54, 0.1, 0.3], [0.06, 0.28, 0.1, 0.56]), 0);
        assert_eq!(kingmakers([0.04, 0.56, 0.1, 0.3], [0.5, 0.1, 0.1, 0.3]), 0);
    }

    #[test]
    fn calibration_sets_the_chances_of_a_bin_against_its_wins() {
        let mut game = game(&[]);
        (0..2).for_each(|_| game.test([0.85, 0.04, 0.04, 0.07, 0.0, 0.0], [0.25; 6]));
        let ratios = |scores: [Score; 2]| scores.map(|it| (1000 * it.x + it.y / 2) / it.y);
        assert_eq!(ratios(game.calibration(8, FIRST)), [850, 1000]);
        assert_eq!(ratios(game.calibration(0, FIRST | LAST)), [50, 167]);
        // −ln 0.85 and −ln 0.25.
        assert_eq!(ratios(game.log_losses(FIRST)), [163, 1386]);
    }
}
