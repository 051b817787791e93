//! The turn of the year: the deal, income, bail, rehiring and investment.

use super::{Family, Holding, Position};
use crate::{
    CardCounts, Event, Expense, Income, Members, Money, Observer, Phase, Rank, Seat, Seats, Sites,
    Trigger,
};

impl Position<'_> {
    #[inline(always)]
    pub(crate) fn begin_year(&mut self) {
        if self.year == 0 {
            // Each later order is fixed at the end of the year before.
            self.open_with(Seat::ALL[0]);
        }
        self.year += 1;
        self.shown = CardCounts::default();
        self.stock = self.rules.pile.cards().len() as u8 - self.rules.turns_a_year();
        for seat in self.rules.players().seats() {
            self.families[seat.index()].cards = self.rules.hand_size();
        }
        self.begin_round(Phase::Exchange);
    }

    /// Pays `setup.order_bonus` once the year's order is fixed, and applies the house rules of the deal.
    #[inline(always)]
    pub(crate) fn pay_for_the_deal(&mut self, to: &mut impl Observer) {
        let rules = self.rules;
        for (&amount, seat) in rules.order_bonus().iter().zip(self.order()) {
            if amount > Money::ZERO {
                self.pay(seat, amount, Income::OrderBonus, to);
            }
        }
        if rules.has_house_rules() {
            self.settle_for_all(Trigger::Deal, to);
        }
    }

    #[inline(never)]
    pub(super) fn end_play(&mut self, to: &mut impl Observer) {
        to.see(Event::PlayEnded, self);
        for seat in self.order() {
            let income = self.income(seat);
            self.last_income[seat.index()] = income;
            self.pay(seat, income, Income::Sites, to);
            let family = &mut self.families[seat.index()];
            let [released, a, b, c, d] = family.jail;
            family.jail = [a, b, c, d, Members::NONE];
            family.home |= family.on_sites | family.away | released;
            family.bodyguards_home += family.bodyguards_on_sites + family.bodyguards_legal;
            (family.on_sites, family.away) = (Members::NONE, Members::NONE);
            (family.bodyguards_on_sites, family.bodyguards_legal) = (0, 0);
            family.sites = Sites::NONE;
            if !released.is_empty() {
                to.see(Event::Released { seat, members: released }, self);
            }
        }
        self.board = [Holding::EMPTY; 32];
        self.held = Sites::NONE;
        self.shielded = Sites::NONE;
        self.legal_used = 0;
        if self.rules.grant() + self.rules.tax() > Money::ZERO {
            self.catch_up(to);
        }
        if !self.rules.heirs().is_empty() {
            self.call_heirs(to);
        }
        self.begin_round(Phase::Bail);
        self.find_bail();
    }

    /// Pays the poorest families their grant and taxes the richest, unless all are equal.
    #[inline(never)]
    fn catch_up(&mut self, to: &mut impl Observer) {
        let (statuses, grant, tax) = (self.statuses(), self.rules.grant(), self.rules.tax());
        for seat in self.order() {
            match statuses[seat.index()].rank {
                Rank::Poorest if grant > Money::ZERO => self.pay(seat, grant, Income::Grant, to),
                Rank::Richest if tax > Money::ZERO => {
                    self.charge(seat, tax.min(self.family(seat).cash), Expense::Tax, to);
                }
                _ => {}
            }
        }
    }

    /// Replaces the dead members who have an heir.
    #[inline(never)]
    fn call_heirs(&mut self, to: &mut impl Observer) {
        for seat in self.order() {
            let family = &mut self.families[seat.index()];
            let members = family.harbour & self.rules.heirs();
            family.harbour -= members;
            family.home |= members;
            if !members.is_empty() {
                to.see(Event::Replaced { seat, members }, self);
            }
        }
    }

    /// Goes on to the next family with a prisoner, or else to the rehiring.
    #[inline(always)]
    fn find_bail(&mut self) {
        if !self.skip_to(|family| family.jail != [Members::NONE; _]) {
            self.begin_round(Phase::Rehire);
            self.find_rehire();
        }
    }

    /// Goes on to the next family with a parked bodyguard, or else to the investments.
    #[inline(always)]
    fn find_rehire(&mut self) {
        if !self.skip_to(|family| family.bodyguards_parked > 0) {
            self.begin_round(Phase::Invest);
        }
    }

    /// Passes over the families that have nothing to decide, and says whether this round has another.
    #[inline(always)]
    fn skip_to(&mut self, decides: impl Fn(&Family) -> bool) -> bool {
        // All seats are tested at once, which avoids an unpredictable branch for each.
        let bit = |(seat, family)| u8::from(decides(family)) << seat;
        let deciding = Seats(self.families.iter().enumerate().map(bit).sum());
        let players = u8::from(self.rules.players());
        let Some(place) = self.order.first_place_of(deciding, players - self.left) else {
            return false;
        };
        (self.to_move, self.left) = (self.order.seat(place), players - place);
        true
    }

    #[inline(always)]
    pub(super) fn pay_bail(&mut self, members: Members) {
        let bail = self.bail(members);
        let family = self.mover_mut();
        family.cash -= bail;
        family.home |= members;
        family.jail.iter_mut().for_each(|block| *block -= members);
        self.pass_on();
        self.find_bail();
    }

    #[inline(always)]
    pub(super) fn rehire(&mut self, count: u8) {
        let cost = self.rules.rehire_price() * count;
        let family = self.mover_mut();
        family.cash -= cost;
        family.bodyguards_home += count;
        family.bodyguards_parked = 0;
        self.pass_on();
        self.find_rehire();
    }

    #[inline(always)]
    pub(super) fn invest(&mut self, steps: i8, to: &mut impl Observer) {
        let rules = self.rules;
        let family = self.mover_mut();
        family.level = family.level.wrapping_add_signed(steps);
        if steps >= 0 {
            family.cash -= rules.invest_price() * steps.unsigned_abs();
        } else {
            self.pay(self.to_move, rules.invest_refund() * steps.unsigned_abs(), Income::Sale, to);
        }
        if !self.pass_on() {
            self.end_year(to);
        }
    }

    fn end_year(&mut self, to: &mut impl Observer) {
        self.ending = self.judge();
        self.phase = if self.ending.is_some() { Phase::Over } else { Phase::Deal };
        to.see(Event::YearEnded, self);
        if self.ending.is_none() {
            self.open_with(self.next_start_player());
        }
    }
}
