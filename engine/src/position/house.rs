//! Applying the house rules.

use std::cmp::Reverse;

use super::Position;
use crate::{
    Expense, HouseRuleId, Income, Money, Move, Observer, Phase, Rank, Seat, Status, Tariff, Trigger,
};

/// House rules pay a family no further than to this much cash, a trillion dollars. All else that a
/// game can pay adds less than that again, so cash stays within 31 bits.
const MOST_CASH: Money = Money::from_thousands(1_000_000_000);

/// What has just happened: by trigger and by seat, the value, if it happened to that family.
#[derive(Default)]
struct Occasions([[Option<Money>; 6]; Trigger::ALL.len()]);

impl Occasions {
    fn add(&mut self, trigger: Trigger, seat: Seat, value: Money) {
        self.0[trigger.index()][seat.index()] = Some(value);
    }
}

impl Position<'_> {
    /// The round of cards that is being played, from 1; before the first card it is 1, and after the
    /// last it is the last. Round k is everybody's k-th card of the year.
    #[inline]
    pub fn round(&self) -> u8 {
        let rounds = self.rules.hand_size();
        match self.phase {
            Phase::Deal | Phase::Exchange => 1,
            Phase::Play => rounds + 1 - self.mover().cards,
            _ => rounds,
        }
    }

    /// By seat, what decides which house rules hold for its family now.
    #[doc(hidden)]
    #[inline]
    pub fn statuses(&self) -> [Status; 6] {
        let all = self.rules.players().all();
        let poorest = all.highest(|seat| Reverse(self.wealth(seat)));
        let richest = all.highest(|seat| self.wealth(seat));
        Seat::ALL.map(|seat| {
            let rank = match (richest.contains(seat), poorest.contains(seat)) {
                (true, false) => Rank::Richest,
                (false, true) => Rank::Poorest,
                _ => Rank::Between,
            };
            Status { family: self.cast.family(seat), rank }
        })
    }

    /// What the house rules would pay and charge a family if `trigger` happened to it now.
    #[doc(hidden)]
    pub fn tariff(&self, trigger: Trigger, seat: Seat) -> Tariff {
        self.rules.tariff(trigger, self.round(), self.statuses()[seat.index()])
    }

    /// Plays the card of a turn, and then applies the house rules that this sets off. `None` is a
    /// discard whose card is not known.
    #[cold]
    #[inline(never)]
    pub(super) fn play_under_house_rules(&mut self, mv: Option<Move>, to: &mut impl Observer) {
        let (rules, mover, mut occasions) = (self.rules, self.to_move, Occasions::default());
        match mv {
            Some(Move::Stake { site, stake, .. }) => {
                occasions.add(Trigger::Stake, mover, rules.stake_value(stake));
                if self.holding(site).is_held_against(mover) {
                    occasions.add(Trigger::Outbid, mover, rules.stake_value(stake));
                }
            }
            Some(Move::Discard(_)) | None => occasions.add(Trigger::Discard, mover, Money::ZERO),
            Some(_) => {}
        }
        let dead_before = self.families.map(|family| family.harbour);
        if let Some(mv) = mv {
            self.play_card(mv, to);
        }
        for rival in rules.players().rivals_of(mover) {
            let killed = self.family(rival).harbour - dead_before[rival.index()];
            if !killed.is_empty() {
                occasions.add(Trigger::Loss, rival, rules.members_value(killed));
            }
        }
        self.settle(&occasions, to);
    }

    /// Applies the house rules of a round's end, if the card just played was the round's last.
    #[inline(never)]
    pub(super) fn end_round_if_due(&mut self, to: &mut impl Observer) {
        if (self.left - 1).is_multiple_of(self.rules.players().into()) {
            self.settle_for_all(Trigger::RoundEnd, to);
        }
    }

    /// Applies the house rules of a trigger that happens to every family.
    #[inline(never)]
    pub(super) fn settle_for_all(&mut self, trigger: Trigger, to: &mut impl Observer) {
        let mut occasions = Occasions::default();
        self.order().for_each(|seat| occasions.add(trigger, seat, self.income(seat)));
        self.settle(&occasions, to);
    }

    /// Applies each house rule in turn to the families that its trigger has happened to.
    fn settle(&mut self, occasions: &Occasions, to: &mut impl Observer) {
        // They are fixed before the first rule applies. Most moves set off none, and need none.
        let mut statuses = None;
        for (rule, id) in self.rules.house_rules().iter().zip((0..).map(HouseRuleId)) {
            let values = &occasions.0[rule.when.index()];
            if *values == [None; 6] || !rule.holds_in(self.round()) {
                continue;
            }
            let statuses = *statuses.get_or_insert_with(|| self.statuses());
            for seat in self.order().filter(|seat| rule.holds_for(statuses[seat.index()])) {
                let Some(value) = values[seat.index()] else { continue };
                let gain =
                    rule.payment(value).min(MOST_CASH.saturating_sub(self.family(seat).cash));
                if gain > Money::ZERO {
                    self.pay(seat, gain, Income::HouseRule(id), to);
                }
                let cost = rule.cost.min(self.family(seat).cash);
                if cost > Money::ZERO {
                    self.charge(seat, cost, Expense::HouseRule(id), to);
                }
            }
        }
    }
}
