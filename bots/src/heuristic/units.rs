//! The units in which the heuristic counts.

use capone_engine::{Members, Money, Rules};

use super::Weights;

/// The share of its pieces' value that a family is taken to earn in a year.
pub(super) const USUAL_YIELD: f32 = 0.8;

/// Money as the scores count it: in thousands.
#[inline(always)]
pub(crate) fn points(money: Money) -> f32 {
    // Signed integers convert in one instruction. Amounts too large for one wrap harmlessly.
    money.thousands() as i32 as f32
}

/// What a whole family earns in a year if all of it is staked, as a mean over the seats.
pub(crate) fn yearly_earnings(rules: &Rules) -> f32 {
    let whole =
        |seat| rules.earnings(Members::ALL - rules.left_out(seat), rules.start_bodyguards(seat));
    points(rules.players().seats().map(whole).sum()) / rules.players().get() as f32
}

/// What a family with two sites pays for protection.
pub(super) fn usual_due(rules: &Rules) -> f32 {
    points(rules.protection_flat() + rules.protection_per_site() * 2)
}

/// The figures that the worth of every card is measured against.
#[derive(Clone, Copy)]
pub(super) struct Units {
    /// The [`yearly_earnings`].
    pub(super) unit: f32,
    /// The worth of a point of harm to a rival who is level with the table.
    pub(super) usual_spite: f32,
    /// The number of rivals.
    pub(super) rivals: f32,
}

impl Units {
    pub(super) fn new(rules: &Rules, weights: &Weights) -> Self {
        let rivals = rules.players().get() as f32 - 1.0;
        let usual_spite = weights.spite / rivals + weights.envy / 2.0;
        Self { unit: yearly_earnings(rules), usual_spite, rivals }
    }
}
