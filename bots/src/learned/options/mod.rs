//! The factored action space: a move as a short series of stages, and the features of each stage's options.
//!
//! A turn can have thousands of moves. The network chooses a card with its target, then a party,
//! then its bodyguards, and never has more than a few dozen options. Equivalent and dominated options
//! are pruned. The features belong to the model file's format.

mod card;
mod exchange;
mod guess;
mod list;
mod parties;
mod stage;
mod stake;
mod year_end;

pub(crate) use card::HOUSE_FEATURES as CARD_HOUSE_FEATURES;
pub(crate) use guess::candidates as guessable_cards;
pub(crate) use parties::PartyTable;
pub use stage::{Head, OPTION_FEATURES, Options, StageOption};
pub(crate) use stage::{MOST_OPTIONS, MOST_STAGES, Next, PartialMove};
pub(crate) use stake::LEVERS as STAKE_LEVERS;
