//! Networks of format 1 in today's format.
//!
//! Format 2 has the same layers, and puts its new features into inputs that were always 0. The
//! weights of those inputs were never trained. Set to 0, they make the network play as it did.

use super::features::{
    FAMILY_LEVERS, OPPONENT_CODE, PRIVILEGED_FEATURES, RULE_FEATURES, RULE_LEVERS,
    SUMMARY_FEATURES, TABLE_LEVERS,
};
use super::network::layout::*;
use super::network::{Matrices, Shape};
use super::options::{CARD_HOUSE_FEATURES, STAKE_LEVERS};

pub(super) fn from_format_1(weights: &mut Matrices) {
    let summary_levers = SUMMARY_FEATURES - RULE_FEATURES + RULE_LEVERS;
    for (shape, first) in [
        (FAMILY.shape(), FAMILY_LEVERS),
        (CRITIC_FAMILY.shape(), FAMILY_LEVERS),
        (CRITIC_PRIVILEGED.shape(), PRIVILEGED_FEATURES - OPPONENT_CODE),
        (TABLE.shape(), TABLE_LEVERS),
        (CRITIC_TABLE.shape(), TABLE_LEVERS),
        (RULES.shape(), RULE_LEVERS),
        (CRITIC_RULES.shape(), RULE_LEVERS),
        (EXCHANGE_QUERY.shape(), summary_levers),
        (YEAR_END_QUERY.shape(), summary_levers),
        (STAKE_OPTION.shape(), STAKE_LEVERS),
    ] {
        silence(weights, shape, first..shape.inputs);
    }
    silence(weights, CARD_OPTION.shape(), CARD_HOUSE_FEATURES);
}

fn silence(weights: &mut Matrices, shape: Shape, inputs: impl IntoIterator<Item = usize>) {
    for input in inputs {
        weights.of_mut(shape)[input * shape.outputs..][..shape.outputs].fill(0.0);
    }
}
