//! A tariff of the house rules in a bot's own unit of money.

use capone_engine::{Money, Tariff};

/// A payment that may grow with a value. Below 0 it is a charge.
#[derive(Clone, Copy, Debug, Default)]
pub struct Payment {
    /// What is paid whatever the value.
    pub fixed: f32,
    /// The share of the value that comes on top.
    pub share: f32,
}

impl Payment {
    /// `amount` turns money into the bot's unit.
    pub(crate) fn new(tariff: Tariff, amount: impl Fn(Money) -> f32) -> Self {
        let share = f32::from(tariff.percent) / 100.0;
        Self { fixed: amount(tariff.gain) - amount(tariff.cost), share }
    }

    /// What is paid for `value`.
    #[inline(always)]
    pub fn at(self, value: f32) -> f32 {
        self.fixed + self.share * value
    }
}
