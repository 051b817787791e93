//! Repeating a decision without running the network again.

use capone_engine::{Move, Stream};

use super::sampler::{Decision, Sampler};

/// The stages of a turn: a card, a party and its bodyguards.
const MOST_STAGES: usize = 3;

/// More than rounding can move the border between two options.
const SLACK: f32 = 1e-4;

/// A move that was sampled, with the draws that would sample it again from the same view.
#[derive(Clone, Copy)]
pub(crate) struct Precedent {
    mv: Move,
    /// By stage, the bounds of the draws that surely choose the same option.
    draws: [(f32, f32); MOST_STAGES],
    stages: u8,
}

impl Precedent {
    /// That of a decision which `sampler` has made, unless it had too many stages.
    pub(crate) fn of(sampler: &Sampler, decision: &Decision) -> Option<Self> {
        let (stages, probabilities) = (sampler.stages(decision), &sampler.scored().probabilities);
        let mut draws = [(0.0, 0.0); MOST_STAGES];
        for (bounds, stage) in draws.get_mut(..stages.len())?.iter_mut().zip(stages) {
            let before: f32 = probabilities[stage.options.start..stage.chosen].iter().sum();
            *bounds = (before + SLACK, before + probabilities[stage.chosen] - SLACK);
        }
        Some(Self { mv: decision.mv, draws, stages: stages.len() as u8 })
    }

    /// The move, if [`Sampler::decide`] would surely sample it with `stream`. Only then are its draws
    /// taken from the stream.
    pub(crate) fn follow(self, stream: &mut Stream) -> Option<Move> {
        let mut after = stream.clone();
        let is_drawn = |&(least, most): &(f32, f32)| (least..most).contains(&(after.unit() as f32));
        self.draws[..self.stages.into()].iter().all(is_drawn).then(|| {
            *stream = after;
            self.mv
        })
    }
}
