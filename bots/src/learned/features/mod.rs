//! The network's input features: one seat's view, normalised to a scale of about 1.
//!
//! Money is counted in a whole family's yearly earnings, and families are listed from the mover
//! clockwise, so that one learner can play any seat under any rules. A trained network depends on
//! every feature and on its place, so they belong to the model file's format.

mod appraisal;
mod encode;
mod habits;
mod house;
mod levers;
mod numbers;
mod privileged;
mod race;
mod rule_features;
mod scales;
mod summary;

pub use appraisal::{Appraisal, FamilyFigures, Perspective};
pub use encode::{FAMILY_FEATURES, Observation, TABLE_FEATURES};
pub(crate) use encode::{FAMILY_LEVERS, TABLE_LEVERS};
pub use habits::Habits;
pub(crate) use levers::payment;
pub(crate) use numbers::{flag, larger, padded, softsign};
pub use privileged::{OPPONENT_CODE, PRIVILEGED_FEATURES, Privileged};
pub use rule_features::RULE_FEATURES;
pub(crate) use rule_features::RULE_LEVERS;
pub(crate) use scales::CARD_TRAITS;
pub use scales::Scales;
pub(crate) use summary::{SUMMARY_FEATURES, summary};
