//! Players for the board game Capone: the [`Bot`] trait, the built-in bots, and the [`Registry`]
//! that turns a spec such as `mcts:iterations=5000` into a bot.

mod best;
mod bot;
mod card_sets;
mod context;
mod denial;
mod error;
mod factory;
mod game_loop;
mod greedy;
mod heuristic;
mod mcts;
mod packed;
mod parameter;
mod payment;
mod prepared;
mod random;
mod random_table;
mod reflex;
mod registry;

#[doc(hidden)]
pub mod batched;
#[doc(hidden)]
pub mod learned;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod vectors;
#[doc(hidden)]
pub mod what_if;

pub use bot::Bot;
pub use context::{Alternative, Cancel, Context, Worth};
pub use error::BotError;
#[doc(hidden)]
pub use error::FaultKind;
pub use factory::Factory;
pub use parameter::{Parameter, Params};
pub use prepared::Prepared;
pub use registry::Registry;
#[doc(hidden)]
pub use registry::{BotSpec, SpecError};
