//! Training a network by self-play in a league: policy gradient, with a critic that sees all hands.
//!
//! An update of training has a fixed number of minibatches, which a [`SelfPlay`] plays on any threads. The
//! [`Learner`] then takes them in, in their order. The thread pool and the files are the caller's business.

mod episode;
mod league;
mod learner;
mod minibatch;
mod optimiser;
mod schedule;
mod self_play;
mod state;
#[cfg(test)]
mod tests;
mod variety;

pub use learner::{Diverged, Learner};
pub use minibatch::{GameAlone, Minibatch};
pub use schedule::Schedule;
pub use self_play::{Opponent, OpponentFailure, SelfPlay, TrainingSetup, Workspace};
