//! Playing an action card, printed or the designer's own, and taking pieces off the board.

use super::{Holding, Position};
use crate::{
    Action, Aim, Card, Event, Expense, Fate, Income, Member, Members, Money, Observer, Seat, Seats,
    Site, Sites, Stake, Target,
};

impl Position<'_> {
    /// The rivals who suffer if the seat to move aims `action` at `target`.
    #[inline]
    pub fn victims(&self, action: &Action, target: Target) -> Seats {
        let aimed_at = match target {
            Target::Site(site) => self.holding(site).owner().map_or(Seats::NONE, Seats::only),
            Target::Member(seat, _) | Target::Payer(seat) => Seats::only(seat),
            Target::Implied if action.aim == Aim::AllRivals => self.rules.players().all(),
            Target::Implied => Seats::NONE,
        };
        aimed_at - Seats::only(self.to_move)
    }

    /// What `action` would take from a victim now.
    #[inline]
    pub fn due(&self, action: &Action, victim: Seat) -> Money {
        let family = self.family(victim);
        (action.take + action.take_per_site * family.sites.len() as u8).min(family.cash)
    }

    /// Applies each effect of an action card in turn.
    #[inline(always)]
    pub(super) fn act(&mut self, card: Card, target: Target, to: &mut impl Observer) {
        let action = self.rules.action(card).expect("a legal action has an action card");
        if action.cost > Money::ZERO {
            self.charge(self.to_move, action.cost, Expense::Card, to);
        }
        if action.collects || action.demote > 0 {
            self.take_and_demote(action, target, to);
        }
        match (action.send, target) {
            (Some(_), _) if !action.aim.is_hostile() => self.recall(target, to),
            (Some(fate), Target::Site(site)) => self.clear(site, fate, to),
            (Some(fate), Target::Member(victim, member)) => self.seize(victim, member, fate, to),
            (None, Target::Site(site)) if action.shield => {
                self.shielded |= Sites::only(site);
                to.see(Event::Shielded { seat: self.to_move, site }, self);
            }
            _ => {}
        }
        if action.gain > Money::ZERO {
            self.pay(self.to_move, action.gain, Income::Card, to);
        }
    }

    #[inline]
    fn take_and_demote(&mut self, action: &Action, target: Target, to: &mut impl Observer) {
        let (by, victims) = (self.to_move, self.victims(action, target));
        if action.collects {
            // Clockwise from the player: those in later seats, and then those in earlier ones.
            let later = Seats(victims.0 & u8::MAX << by.index());
            for victim in later.iter().chain((victims - later).iter()) {
                let amount = self.due(action, victim);
                self.families[victim.index()].cash -= amount;
                self.pay(by, amount, Income::Protection(victim), to);
            }
        }
        if action.demote > 0 {
            for victim in victims.iter() {
                let level = &mut self.families[victim.index()].level;
                let levels = action.demote.min(*level);
                *level -= levels;
                to.see(Event::Demoted { by, victim, levels }, self);
            }
        }
    }

    /// Brings the mover's own pieces home: all on a site, a prisoner, or one of the dead.
    #[inline(never)]
    fn recall(&mut self, target: Target, to: &mut impl Observer) {
        let seat = self.to_move;
        let (members, bodyguards) = match target {
            Target::Site(site) => {
                let Holding { members, bodyguards, .. } = self.holding(site);
                self.vacate(seat, site);
                self.shielded -= Sites::only(site);
                (members, bodyguards)
            }
            Target::Member(_, member) => (Members::only(member), 0),
            Target::Payer(_) | Target::Implied => return,
        };
        let family = self.mover_mut();
        family.on_sites -= members;
        family.harbour -= members;
        family.jail.iter_mut().for_each(|block| *block -= members);
        family.home |= members;
        family.bodyguards_on_sites -= bodyguards;
        family.bodyguards_home += bodyguards;
        to.see(Event::Recalled { seat, members, bodyguards }, self);
    }

    /// Takes every piece off a rival's site.
    #[inline]
    pub(super) fn clear(&mut self, site: Site, fate: Fate, to: &mut impl Observer) {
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
            Fate::Harbour => family.harbour |= members,
            Fate::Home => family.home |= members,
            Fate::Away => family.away |= members,
            Fate::Jail => family.jail[usize::from(self.rules.sentence()) - 1] |= members,
        }
        match fate {
            Fate::Home => family.bodyguards_home += bodyguards,
            _ => family.bodyguards_parked += bodyguards,
        }
        to.see(Event::Hit { by: self.to_move, victim, site, members, bodyguards, fate }, self);
    }
}
