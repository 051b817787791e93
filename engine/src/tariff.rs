//! What all house rules together pay and charge for one trigger, so that no bot needs to know them one
//! by one.

use crate::{Money, Rules, Status, Trigger};

/// The sum of the house rules that hold for one trigger, family and round.
///
/// It leaves out that each rule rounds its share down, and that a family pays no more than it has.
/// [`View::cash_flow`](crate::View::cash_flow) is exact, and slower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tariff {
    /// What the bank pays.
    pub gain: Money,
    /// The share of the trigger's value that it pays on top.
    pub percent: u16,
    /// What it charges.
    pub cost: Money,
}

impl Rules {
    /// The tariff of a trigger in a round, from 1, for a family of this status.
    #[doc(hidden)]
    pub fn tariff(&self, trigger: Trigger, round: u8, status: Status) -> Tariff {
        let set_off = self.house_rules().iter().filter(|rule| rule.when == trigger);
        let holding = set_off.filter(|rule| rule.holds_in(round) && rule.holds_for(status));
        holding.fold(Tariff::default(), |sum, rule| Tariff {
            gain: sum.gain + rule.gain,
            percent: sum.percent + u16::from(rule.percent),
            cost: sum.cost + rule.cost,
        })
    }
}
