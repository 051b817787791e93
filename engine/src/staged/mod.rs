//! The game as reinforcement-learning libraries want it: each move is a short sequence of actions
//! from one small, fixed list, and a seat's view is one plain vector of numbers.
//!
//! Users train on both, so the meaning and place of every action and feature belong to [`VERSION`].
//! The shipped network has features of its own in `capone-bots`, which are free to change with it.

mod action;
mod draft;
mod features;
mod rows;

pub use action::{ACTIONS, Mask, StagedAction};
pub use draft::Draft;
pub(crate) use features::cards_of;
pub use features::{BLOCKS, FEATURES, observe, observe_view, win_share};
pub use rows::Rows;

/// The version of the actions and the features.
pub const VERSION: u32 = 1;
