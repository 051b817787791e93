//! The turn of the year: income, bail, rehiring, investment, and the end of the game.

use std::hint::select_unpredictable;

use super::{Family, Holding, Phase, Position};
use crate::{
    CardCounts, Ending, Event, Income, Members, Money, Observer, Outcome, Seat, Seats, Sites,
    StartPlayer,
};

impl Position<'_> {
    #[inline(always)]
    pub(crate) fn begin_year(&mut self) {
        self.year += 1;
        self.shown = CardCounts::default();
        self.stock = self.rules.pile.cards().len() as u8 - self.rules.turns_a_year();
        for seat in self.rules.players().seats() {
            self.families[seat.index()].cards = self.rules.hand_size();
        }
        self.begin_round(Phase::Exchange);
    }

    #[inline(always)]
    fn begin_round(&mut self, phase: Phase) {
        self.phase = phase;
        self.to_move = self.start_player;
        self.left = self.rules.players().into();
    }

    #[inline(never)]
    pub(super) fn end_play(&mut self, to: &mut impl Observer) {
        to.see(Event::PlayEnded, self);
        for seat in self.rules.players().round_from(self.start_player) {
            self.pay(seat, self.income(seat), Income::Sites, to);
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
        self.legal_used = 0;
        self.begin_round(Phase::Bail);
        self.find_bail();
    }

    /// Goes on to the next family with a prisoner, or else to the rehiring.
    #[inline(always)]
    fn find_bail(&mut self) {
        if !self.skip_to(|family| !family.prisoners().is_empty()) {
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
        // One bit a seat, so that the processor has no guess to make at each.
        let bit = |(seat, family)| u32::from(decides(family)) << seat;
        let deciding: u32 = self.families.iter().enumerate().map(bit).sum();
        let (players, first) = (u8::from(self.rules.players()), self.to_move.index() as u8);
        let skipped = ((deciding | deciding << players) >> first).trailing_zeros() as u8;
        if skipped >= self.left {
            return false;
        }
        let seat = first + skipped;
        self.to_move = Seat::at(seat - select_unpredictable(seat >= players, players, 0));
        self.left -= skipped;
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
            self.start_player = self.next_start_player();
            self.to_move = self.start_player;
        }
    }

    fn judge(&self) -> Option<Ending> {
        let seats = self.rules.players().seats();
        let at_goal: Seats =
            seats.filter(|&seat| self.family(seat).level == self.rules.goal()).collect();
        if at_goal.is_empty() {
            let unfinished = Ending { outcome: Outcome::Unfinished, winners: Seats::NONE };
            return (self.year == self.rules.max_years()).then_some(unfinished);
        }
        let richest = best(at_goal, |seat| self.family(seat).cash);
        let winners = best(richest, |seat| self.rules.members_value(self.family(seat).alive()));
        let outcome = match (at_goal.len(), richest.len(), winners.len()) {
            (1, _, _) => Outcome::Outright,
            (_, 1, _) => Outcome::Cash,
            (_, _, 1) => Outcome::Family,
            _ => Outcome::Shared,
        };
        Some(Ending { outcome, winners })
    }

    fn next_start_player(&self) -> Seat {
        let players = self.rules.players();
        let next = self.start_player.next(players);
        // `min_by_key` keeps the first among equals.
        let round = players.round_from(next);
        let chosen = match self.rules.start_player {
            StartPlayer::Rotate => None,
            StartPlayer::Fixed => Some(Seat::ALL[0]),
            StartPlayer::Leader => round.min_by_key(|&seat| std::cmp::Reverse(self.wealth(seat))),
            StartPlayer::Trailer => round.min_by_key(|&seat| self.wealth(seat)),
        };
        chosen.unwrap_or(next)
    }
}

fn best(seats: Seats, measure: impl Fn(Seat) -> Money) -> Seats {
    let most = seats.iter().map(&measure).max();
    seats.iter().filter(|&seat| Some(measure(seat)) == most).collect()
}
