//! The positions to which an oddsmaker is fitted, and the observer that takes them from games.

use capone_engine::{Event, Observer, Phase, Position, Seat};

use super::logit::Observed;
use super::prospects::{Handicaps, Prospects};

/// One position in so many is taken, since neighbours are much alike. No number of players divides it.
const SPACING: u32 = 7;
/// A long game is thinned out to so many samples. It still has only one outcome to learn from.
const MOST_OF_A_GAME: usize = 32;

/// One position, and how its game ended.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub(super) prospects: Prospects,
    pub(super) was_last_year: bool,
    /// By seat, its share of the win.
    wins: [f32; 6],
}

impl Sample {
    /// As an observation of who wins, with these features for the seats.
    pub(super) fn with<const N: usize>(&self, features: [[f32; N]; 6]) -> Observed<N> {
        Observed { features, alternatives: self.prospects.players, shares: self.wins }
    }
}

/// Watches one game after another. A game that nobody wins gives no sample.
#[derive(Clone, Debug)]
pub struct Sampler {
    /// Those of the game that is watched next.
    pub handicaps: Handicaps,
    /// The samples of all finished games.
    pub samples: Vec<Sample>,
    /// The present game's positions so far, each with its year.
    pending: Vec<(Prospects, u8)>,
    seen: u32,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { handicaps: Handicaps::BY_SEAT, samples: Vec::new(), pending: Vec::new(), seen: 0 }
    }
}

impl Observer for Sampler {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        match event {
            Event::Chose { .. } if position.phase() == Phase::Play => self.offer(position),
            Event::PlayEnded => self.offer(position),
            Event::YearEnded => self.end_year(position),
            _ => {}
        }
    }
}

impl Sampler {
    fn offer(&mut self, position: &Position<'_>) {
        self.seen += 1;
        if self.seen.is_multiple_of(SPACING) {
            self.pending.push((Prospects::of(position, self.handicaps), position.year()));
        }
    }

    fn end_year(&mut self, position: &Position<'_>) {
        let Some(winners) = position.ending().map(|ending| ending.winners) else { return };
        if !winners.is_empty() {
            let wins = Seat::ALL.map(|it| f32::from(winners.contains(it)) / winners.len() as f32);
            let spacing = self.pending.len().div_ceil(MOST_OF_A_GAME).max(1);
            self.samples.extend(self.pending.iter().step_by(spacing).map(|&(prospects, year)| {
                Sample { prospects, was_last_year: year == position.year(), wins }
            }));
        }
        self.pending.clear();
        // Games of equal length must not all be sampled at the same turns.
        self.seen += u32::from(winners.bits());
    }
}
