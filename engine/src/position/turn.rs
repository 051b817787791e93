//! What a move does.

use super::{Holding, Phase, Position};
use crate::{
    Card, Event, Fate, Income, Member, Members, Money, Move, Observer, PublicMove, Seat, Site,
    Sites, Stake, Target,
};

impl Position<'_> {
    /// Makes a legal move, and goes on to the next decision. Hands are the caller's business.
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
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, to: &mut impl Observer) {
        self.mover_mut().cards -= 1;
        if !self.pass_on() {
            self.end_play(to);
        }
    }

    /// Gives the move to the next seat, and says whether the phase goes on.
    #[inline]
    pub(super) fn pass_on(&mut self) -> bool {
        self.to_move = self.to_move.next(self.rules.players());
        self.left -= 1;
        self.left > 0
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

    #[inline(always)]
    fn act(&mut self, card: Card, target: Target, to: &mut impl Observer) {
        match target {
            Target::Site(site) => self.clear(site, Fate::Harbour, to),
            Target::Member(victim, member) => {
                let fate = match card {
                    Card::DISTRACTION => Fate::Away,
                    Card::FBI => Fate::Jail,
                    _ => Fate::Harbour,
                };
                self.seize(victim, member, fate, to);
            }
            Target::Payer(payer) => self.collect(payer, to),
            Target::Implied => {
                for payer in self.rules.players().rivals_of(self.to_move) {
                    self.collect(payer, to);
                }
            }
        }
    }

    #[inline]
    fn collect(&mut self, payer: Seat, to: &mut impl Observer) {
        let amount = self.protection_due(payer);
        self.families[payer.index()].cash -= amount;
        self.pay(self.to_move, amount, Income::Protection(payer), to);
    }

    /// Takes every piece off a rival's site.
    #[inline]
    fn clear(&mut self, site: Site, fate: Fate, to: &mut impl Observer) {
        let Holding { owner, members, bodyguards, .. } = self.holding(site);
        self.vacate(Seat::at(owner), site);
        self.hit(Seat::at(owner), Some(site), Stake { members, bodyguards }, fate, to);
    }

    /// Takes one member from his site or his home.
    #[inline(always)]
    fn seize(&mut self, victim: Seat, member: Member, fate: Fate, to: &mut impl Observer) {
        let members = Members::only(member);
        let site = self.site_of(victim, member);
        if let Some(site) = site {
            let holding = &mut self.board[site.index()];
            holding.members -= members;
            if holding.members.is_empty() && holding.bodyguards == 0 {
                self.vacate(victim, site);
            }
        }
        self.hit(victim, site, Stake { members, bodyguards: 0 }, fate, to);
    }

    #[inline]
    fn vacate(&mut self, owner: Seat, site: Site) {
        self.board[site.index()] = Holding::EMPTY;
        self.held -= Sites::only(site);
        self.families[owner.index()].sites -= Sites::only(site);
    }

    #[inline(always)]
    fn hit(
        &mut self,
        victim: Seat,
        site: Option<Site>,
        pieces: Stake,
        fate: Fate,
        to: &mut impl Observer,
    ) {
        let Stake { members, bodyguards } = pieces;
        let family = &mut self.families[victim.index()];
        family.home -= members;
        family.on_sites -= members;
        family.bodyguards_on_sites -= bodyguards;
        match fate {
            Fate::Harbour => {
                family.harbour |= members;
                family.bodyguards_parked += bodyguards;
            }
            Fate::Home => {
                family.home |= members;
                family.bodyguards_home += bodyguards;
            }
            Fate::Away => family.away |= members,
            Fate::Jail => family.jail[usize::from(self.rules.sentence()) - 1] |= members,
        }
        to.see(Event::Hit { by: self.to_move, victim, site, members, bodyguards, fate }, self);
    }
}
