//! Cash that is kept back from investing, to pay for the cards that have a cost.
//!
//! The printed game has no such card. There a family can do no better than to invest all it can.

use capone_engine::{Card, Money, Position, Rules};

/// The cost of each card that has one, and its copies in the deck.
fn costs(rules: &Rules) -> impl Iterator<Item = (Money, u8)> {
    let cost = |card| Some((rules.action(card)?.cost, rules.deck()[card]));
    Card::OWN
        .into_iter()
        .filter_map(cost)
        .filter(|&(cost, copies)| cost > Money::ZERO && copies > 0)
}

/// How many cards with a cost an average hand holds that `cash` can pay for, each by itself.
#[inline]
pub(super) fn affordable_cards(rules: &Rules, cash: Money) -> f32 {
    let in_hand = |copies| f32::from(copies * rules.hand_size()) / rules.deck().total() as f32;
    costs(rules).filter(|&(cost, _)| cost <= cash).map(|(_, copies)| in_hand(copies)).sum()
}

/// For each card with a cost, the highest investment that leaves the seat to move enough cash for
/// it. That may be a sale.
pub(super) fn investments(position: &Position<'_>) -> impl Iterator<Item = i8> {
    let (rules, cash) = (position.rules(), position.family(position.to_move()).cash());
    let cash_after = move |steps: i8| match steps {
        0.. => cash - rules.invest_price() * steps.unsigned_abs(),
        _ => cash + rules.invest_refund() * steps.unsigned_abs(),
    };
    let allowed = position.investments();
    costs(rules)
        .filter_map(move |(cost, _)| allowed.clone().rfind(|&steps| cash_after(steps) >= cost))
}
