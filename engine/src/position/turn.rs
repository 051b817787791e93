//! What a move does.

use super::{Holding, Position};
use crate::{
    Card, Event, Expense, Fate, Income, Money, Move, Observer, Phase, PublicMove, Seat, Site,
    Sites, Stake,
};

impl Position<'_> {
    /// Makes a legal move, and goes on to the next decision. The caller updates the hands.
    #[inline(always)]
    pub(crate) fn apply(&mut self, mv: Move, to: &mut impl Observer) {
        match mv {
            Move::Stake { card, site, stake } => {
                self.shown[card] += 1;
                self.stake(card, site, stake, to);
            }
            Move::Discard(card) => self.shown[card] += u8::from(self.rules.discard_face_up()),
            Move::Legal(card) => {
                self.shown[card] += 1;
                self.open_legal_business(card, to);
            }
            Move::Action { card, target } => {
                self.shown[card] += 1;
                self.act(card, target, to);
            }
            Move::Exchange(picks) => return self.exchange(picks.count()),
            Move::Bail(members) => return self.pay_bail(members),
            Move::Rehire(count) => return self.rehire(count),
            Move::Invest(steps) => return self.invest(steps, to),
        }
        self.end_turn(to);
    }

    /// Makes a legal move of which only the public part is known.
    #[doc(hidden)]
    pub fn apply_public(&mut self, mv: PublicMove, to: &mut impl Observer) {
        match mv {
            PublicMove::Exchanged(count) => self.exchange(count),
            PublicMove::FaceDown => self.end_turn(to),
            PublicMove::Open(mv) => self.apply(mv, to),
        }
    }

    #[inline]
    fn exchange(&mut self, count: u8) {
        self.stock -= count;
        if !self.pass_on() {
            self.phase = Phase::Play;
            self.left = self.rules.turns_a_year();
            self.next_to_play = self.seat_with_turns_left(self.left - 1);
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, to: &mut impl Observer) {
        self.mover_mut().cards -= 1;
        self.left -= 1;
        self.to_move = self.next_to_play;
        match self.left {
            0 => self.end_play(to),
            left => self.next_to_play = self.seat_with_turns_left(left - 1),
        }
    }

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

    #[inline]
    fn open_legal_business(&mut self, card: Card, to: &mut impl Observer) {
        self.legal_used |= 1 << card.index();
        let family = self.mover_mut();
        family.bodyguards_home -= 1;
        family.bodyguards_legal += 1;
        self.pay(self.to_move, self.rules.legal_income(self.mover().level), Income::Legal, to);
    }

    #[inline(always)]
    fn stake(&mut self, card: Card, site: Site, stake: Stake, to: &mut impl Observer) {
        let seat = self.to_move;
        if self.holding(site).is_held_against(seat) {
            let spared = card == Card::TAKEOVER && self.rules.takeover_sends_home();
            self.clear(site, if spared { Fate::Home } else { Fate::Harbour }, to);
        }
        let holding = self.holding(site);
        self.board[site.index()] = Holding {
            owner: seat.index() as u8,
            members: holding.members | stake.members,
            bodyguards: holding.bodyguards + stake.bodyguards,
            spare: 0,
        };
        self.held |= Sites::only(site);
        let family = self.mover_mut();
        family.sites |= Sites::only(site);
        family.home -= stake.members;
        family.on_sites |= stake.members;
        family.bodyguards_home -= stake.bodyguards;
        family.bodyguards_on_sites += stake.bodyguards;
    }
}
