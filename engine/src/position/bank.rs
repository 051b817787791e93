//! Money that goes between a family and the bank.

use super::Position;
use crate::{Event, Expense, Income, Money, Observer, Seat};

impl Position<'_> {
    /// Takes money from a family for the bank. The family has that much.
    #[inline(never)]
    pub(super) fn charge(
        &mut self,
        seat: Seat,
        amount: Money,
        reason: Expense,
        to: &mut impl Observer,
    ) {
        self.families[seat.index()].cash -= amount;
        to.see(Event::Charged { seat, amount, reason }, self);
    }

    #[inline]
    pub(super) fn pay(
        &mut self,
        seat: Seat,
        amount: Money,
        source: Income,
        to: &mut impl Observer,
    ) {
        self.families[seat.index()].cash += amount;
        to.see(Event::Paid { seat, amount, source }, self);
    }
}
