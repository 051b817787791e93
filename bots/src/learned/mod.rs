//! The player that learns the game by self-play: its network, its model files, and its training.

mod bot;
mod deliberation;
pub mod features;
mod loaded;
mod model;
mod network;
mod options;
pub mod training;

pub(crate) use bot::{LearnedFactory, WORTH_EXPLAINING};
pub(crate) use deliberation::{Chooser, Deliberation, RuleTables, draw};
pub(crate) use loaded::SIGNATURE;
pub use loaded::{LoadedModels, Model};
pub use model::{MOST_MODEL_BYTES, ModelError};
pub use network::Network;
