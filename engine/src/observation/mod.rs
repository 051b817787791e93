//! What a learner sees: one seat's view as numbers of about the size of 1.
//!
//! Money is counted in a whole family's yearly earnings, and families are listed from the mover
//! clockwise, so that one learner can play any seat under any rules. A trained network depends on
//! every feature and on its place, so they belong to [`VERSION`].

mod appraisal;
mod encode;
mod habits;
mod numbers;
mod rule_features;
mod scales;
mod secrets;

pub use appraisal::{Appraisal, FamilyFigures, Perspective};
pub use encode::{FAMILY_FEATURES, Observation, TABLE_FEATURES};
pub use habits::Habits;
pub use numbers::{flag, padded, squashed};
pub use rule_features::RULE_FEATURES;
pub use scales::{CARD_TRAITS, Scales};
pub use secrets::{SECRET_FEATURES, Secrets};

/// The version of the features.
pub const VERSION: u32 = 1;
