//! The player that has learned the game by self-play: its features, its network and its model files.
//!
//! What is public here is so for `capone-training` and the runner.
//!
//! - `features` describe each family, the table with the own hand, and how the rules depart from the
//!   standard, with money in a family's yearly earnings. They include how each rival has exchanged, staked
//!   and hit. In the exchange and at the year's end, a summary of 16 numbers takes their place.
//! - `options` split a move into stages: card and target, one of at most 16 parties, bodyguards; the
//!   exchange and bail one card or prisoner at a time.
//! - In the `network`, one layer of 32 units embeds each family, and two of 64 read the whole. Each option
//!   gets 32 hidden units, which that trunk biases and weights. The same layers guess the rivals' cards.
//!   The critic sees all hands, and gives each seat's chance of winning.
//!
//! Matrix crates choose fused or reordered sums by processor, which would change games. So the network has
//! a few small kernels of its own that add in a fixed order.

mod bot;
mod chances;
pub mod features;
mod guesses;
mod loaded;
mod migration;
pub mod model;
pub mod network;
mod options;
mod precedent;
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
pub(crate) use precedent::Precedent;
pub use sampler::{Actor, Decision, RuleTables, SampledStage, Sampler};
pub use second_opinion::SecondOpinion;
