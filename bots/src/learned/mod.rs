//! The player that has learned the game by self-play: its features, its network and its model files.
//!
//! What is public here is so for `capone-training` and the runner.

mod bot;
mod chances;
pub mod features;
mod guesses;
mod loaded;
mod migration;
pub mod model;
pub mod network;
mod options;
mod sampler;
mod second_opinion;

pub(crate) use bot::LearnedFactory;
pub use chances::chances;
pub(crate) use guesses::Guesses;
pub(crate) use loaded::SIGNATURE;
pub use loaded::{LoadedModels, Model};
pub use model::{MOST_MODEL_BYTES, ModelError};
pub use network::Network;
pub use options::{Head, StageOption};
pub use sampler::{Actor, Decision, RuleTables, SampledStage, Sampler};
pub use second_opinion::SecondOpinion;
