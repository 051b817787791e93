//! Training the network of the bot `learned` by self-play in a league: an on-policy actor-critic, whose
//! critic sees all hands.
//!
//! An update has a fixed number of minibatches, which a `SelfPlay` plays on any threads. The `Learner`
//! then sums their gradients in their order. The thread pool and the files are the caller's business.
//!
//! A fifth of the tables are all the learner's. At the others it mostly sits alone, among one opponent, a
//! past self or a mix. A game that has stalled is broken off after 15 to 60 years, and nobody wins it.
//!
//! The loss is the policy gradient with λ-returns, an entropy bonus, the cross-entropy from any teacher,
//! and a small cost for each active unit, since the kernels skip silent ones. The optimiser is Muon with
//! weight decay, and the learning rate falls to 0.
//!
//! The crate serves `capone train`, and all of it may change in any release.

mod backward;
mod episode;
mod league;
mod learner;
mod loss;
mod minibatch;
mod optimiser;
mod schedule;
mod self_play;
mod state;
#[cfg(test)]
mod tests;
mod variety;

#[doc(hidden)]
pub use learner::{Diverged, Learner};
#[doc(hidden)]
pub use minibatch::{GameAlone, Minibatch};
#[doc(hidden)]
pub use schedule::Schedule;
#[doc(hidden)]
pub use self_play::{Opponent, OpponentFailure, SelfPlay, TrainingSetup, Workspace};

/// It changes whenever the same setup would train another network, so that no training goes on by another
/// method than began it. A golden test shows when.
#[doc(hidden)]
pub const SIGNATURE: &str = "method 3";
