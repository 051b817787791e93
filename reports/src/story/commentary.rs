//! What a replay page says beyond the moves: the chances, the turning points and the mistakes.

use std::collections::BTreeMap;

use capone_engine::record::{Record, RecordError};
use capone_engine::{Event, Observer, Phase, Position, Seat};

use super::narrator::Narrator;
use crate::chances::{Chances, Handicaps, Oddsmaker};

/// A step is a turning point if it moves some family's chance by this much.
const TURNING: f32 = 0.15;
/// In a game without one, the largest swing stands in if it is at least this.
const LEAST_SWING: f32 = 0.05;
const MOST_TURNING_POINTS: usize = 8;

/// The comments on a game's steps, which count from 0. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Commentary {
    /// The chances after each step, or none at all.
    pub chances: Vec<Chances>,
    /// A sentence on the players for whom those hold.
    pub basis: String,
    /// By step, what a review says of the move.
    pub mistakes: BTreeMap<usize, String>,
    /// The address of that review's page.
    pub review: Option<&'static str>,
}

impl Commentary {
    /// The steps that moved the chances most, in their order. Neither the ending nor any of the `deals`
    /// is one, since no move is made there.
    pub(super) fn turning_points(&self, deals: &[usize]) -> Vec<usize> {
        let before_the_end = self.chances.split_last().map_or(&[][..], |it| it.1);
        let swing = |pair: &[Chances]| {
            pair[0]
                .iter()
                .zip(pair[1])
                .map(|(before, after)| (after - before).abs())
                .fold(0.0, f32::max)
        };
        let mut swings = Vec::from_iter(before_the_end.windows(2).map(swing).zip(1..));
        swings.retain(|(_, step)| !deals.contains(step));
        swings.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = swings.first().map_or(TURNING, |largest| largest.0.clamp(LEAST_SWING, TURNING));
        let largest = swings.into_iter().take(MOST_TURNING_POINTS).filter(|it| it.0 >= least);
        let mut steps = Vec::from_iter(largest.map(|(_, step)| step));
        steps.sort_unstable();
        steps
    }
}

/// The step of each of a game's moves.
pub fn steps_of_moves(record: &Record) -> Result<Vec<usize>, RecordError> {
    follow(record, None).map(|it| it.steps_of_moves)
}

/// The chances after each step of a game, by an oddsmaker that was fitted with everybody in these seats.
pub fn chances_by_step(
    record: &Record,
    oddsmaker: &Oddsmaker,
) -> Result<Vec<Chances>, RecordError> {
    let mut follower = follow(record, Some(oddsmaker))?;
    follower.catch_up();
    let Follower { mut chances, latest, .. } = follower;
    if record.abandoned {
        chances.push(latest);
    } else if let (Some(last), winners @ 1..) = (chances.last_mut(), record.winners.len()) {
        *last = Seat::ALL.map(|seat| f32::from(record.winners.contains(seat)) / winners as f32);
    }
    Ok(chances)
}

fn follow<'a>(
    record: &Record,
    oddsmaker: Option<&'a Oddsmaker>,
) -> Result<Follower<'a>, RecordError> {
    let narrator = Narrator::of(record);
    let mut follower = Follower {
        narrator,
        oddsmaker,
        latest: [0.0; 6],
        chances: Vec::new(),
        steps_of_moves: Vec::new(),
    };
    record.replay(&mut follower).map(|()| follower)
}

/// An observer that counts the steps, as the passages of a narrator.
struct Follower<'a> {
    narrator: Narrator,
    oddsmaker: Option<&'a Oddsmaker>,
    latest: Chances,
    chances: Vec<Chances>,
    steps_of_moves: Vec<usize>,
}

impl Follower<'_> {
    /// Gives the latest chances to the steps that have none yet.
    fn catch_up(&mut self) {
        self.chances.resize(self.narrator.passages.len(), self.latest);
    }
}

impl Observer for Follower<'_> {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        let is_a_move = matches!(event, Event::Chose { .. });
        if is_a_move || matches!(event, Event::PlayEnded | Event::YearBegan) {
            // From a year's last card to the next deal the chances stand still.
            let is_open = matches!(position.phase(), Phase::Exchange | Phase::Play);
            if let Some(oddsmaker) = self.oddsmaker.filter(|_| is_open && event != Event::YearBegan)
            {
                self.latest = oddsmaker.chances(position, Handicaps::BY_SEAT);
            }
            self.catch_up();
        }
        self.steps_of_moves.extend(is_a_move.then_some(self.narrator.passages.len()));
        self.narrator.see(event, position);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turning_points(of_seat_1: &[f32]) -> Vec<usize> {
        let chances = of_seat_1.iter().map(|&it| [it, 1.0 - it, 0.0, 0.0, 0.0, 0.0]).collect();
        Commentary { chances, ..Commentary::default() }.turning_points(&[0, 5])
    }

    #[test]
    fn the_turning_points_are_the_large_swings_of_moves() {
        assert_eq!(turning_points(&[0.5, 0.3, 0.35, 0.7, 0.6, 0.2, 1.0]), [1, 3]);
        assert_eq!(turning_points(&[0.5, 0.52, 0.6, 0.66, 1.0]), [2]);
        assert!(turning_points(&[0.5, 0.52, 1.0]).is_empty() && turning_points(&[]).is_empty());
    }
}
