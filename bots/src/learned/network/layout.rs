//! The network's layers and their sizes. They belong to the model file's format.

use super::linear::{Linear, Matrices, Shape};
use crate::learned::features::{
    FAMILY_FEATURES, PRIVILEGED_FEATURES, RULE_FEATURES, TABLE_FEATURES,
};
use crate::learned::options::OPTION_FEATURES;

/// The width of a family's embedding.
pub const EMBEDDING: usize = 32;
/// The width of the trunk's two layers.
pub const TRUNK: usize = 64;
/// The width of an option's hidden layer.
pub const HIDDEN: usize = 32;
/// The width of a head's query: a bias for the options' hidden units, and their output weights.
pub const QUERY: usize = 2 * HIDDEN;
/// The width of the critic's hidden layers.
pub const CRITIC: usize = 64;

/// Declares each layer as a constant, with its weights behind those of the one before.
macro_rules! layers {
    ($($constant:ident = $name:literal: $inputs:expr => $outputs:expr;)+) => {
        layers!(@after Shape::NOTHING; $($constant $name $inputs, $outputs;)+);
        /// Every layer, in the order of their weights.
        pub const LAYERS: &[Shape] = &[$($constant.0),+];
    };
    (@after $previous:expr;) => {};
    (@after $previous:expr; $constant:ident $name:literal $inputs:expr, $outputs:expr; $($rest:tt)*) => {
        pub const $constant: Linear<{ $inputs }, { $outputs }> = Linear::after($previous, $name);
        layers!(@after $constant.0; $($rest)*);
    };
}

layers! {
    FAMILY = "policy.family": FAMILY_FEATURES => EMBEDDING;
    OWN_FAMILY = "policy.own_family": EMBEDDING => TRUNK;
    MEAN_RIVAL = "policy.mean_rival": EMBEDDING => TRUNK;
    MAX_RIVAL = "policy.max_rival": EMBEDDING => TRUNK;
    TABLE = "policy.table": TABLE_FEATURES => TRUNK;
    RULES = "policy.rules": RULE_FEATURES => TRUNK;
    SECOND = "policy.second": TRUNK => TRUNK;
    VICTIM = "policy.victim": EMBEDDING => HIDDEN;

    EXCHANGE_QUERY = "policy.exchange.query": TRUNK => QUERY;
    EXCHANGE_OPTION = "policy.exchange.option": OPTION_FEATURES => HIDDEN;
    CARD_QUERY = "policy.card.query": TRUNK => QUERY;
    CARD_OPTION = "policy.card.option": OPTION_FEATURES => HIDDEN;
    STAKE_QUERY = "policy.stake.query": TRUNK => QUERY;
    STAKE_OPTION = "policy.stake.option": OPTION_FEATURES => HIDDEN;
    YEAR_END_QUERY = "policy.year_end.query": TRUNK => QUERY;
    YEAR_END_OPTION = "policy.year_end.option": OPTION_FEATURES => HIDDEN;
    GUESS_QUERY = "policy.guess.query": TRUNK => QUERY;
    GUESS_OPTION = "policy.guess.option": OPTION_FEATURES => HIDDEN;

    CRITIC_FAMILY = "critic.family": FAMILY_FEATURES => CRITIC;
    CRITIC_PRIVILEGED = "critic.secrets": PRIVILEGED_FEATURES => CRITIC;
    CRITIC_MEAN_FAMILY = "critic.mean_family": CRITIC => CRITIC;
    CRITIC_TABLE = "critic.table": TABLE_FEATURES => CRITIC;
    CRITIC_RULES = "critic.rules": RULE_FEATURES => CRITIC;
    CRITIC_BIAS = "critic.bias": CRITIC => CRITIC;
    CRITIC_SEAT = "critic.seat": CRITIC => CRITIC;
    CRITIC_OUTPUT = "critic.output": CRITIC => CRITIC;
}

impl Matrices {
    /// A zero for each weight.
    pub fn zeros() -> Self {
        Self::zeros_through(LAYERS[LAYERS.len() - 1])
    }
}
