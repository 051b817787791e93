//! Whether a move is legal. This follows the wording of the rules and is separate from the move
//! generator on purpose, so that the tests can hold each against the other.

use super::Position;
use crate::{
    Aim, Card, CardKind, Hand, Illegal, Members, Money, Move, Phase, Seat, Site, Stake, Target,
};

#[inline]
fn require(holds: bool, otherwise: Illegal) -> Result<(), Illegal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Position<'_> {
    /// Says whether the seat to move, holding `hand`, may make this move, and why not.
    ///
    /// ```
    /// # use capone_engine::{Deal, Game, PlayerCount, Rules};
    /// use capone_engine::{Move, Picks};
    ///
    /// # let rules = Rules::standard(PlayerCount::FOUR);
    /// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
    /// let (position, hand) = (game.position(), game.view().hand());
    /// assert!(position.check(hand, Move::Exchange(Picks::NONE.with(4))).is_ok());
    /// assert!(position.check(hand, Move::Exchange(Picks::NONE.with(5))).is_err());
    /// ```
    #[inline(always)]
    pub fn check(&self, hand: Hand, mv: Move) -> Result<(), Illegal> {
        if let (Phase::Play, Some(card)) = (self.phase, mv.card()) {
            require(hand.contains(card), Illegal::NotInHand(card))?;
        }
        let family = self.mover();
        match (self.phase, mv) {
            (Phase::Exchange, Move::Exchange(picks)) => {
                require(u32::from(picks.bits()) >> hand.len() == 0, Illegal::NoSuchPick)?;
                let limit = self.exchange_limit();
                require(picks.count() <= limit, Illegal::TooManyExchanged(limit))
            }
            (Phase::Play, Move::Discard(_)) => Ok(()),
            (Phase::Play, Move::Legal(card)) => {
                require(card.kind() == CardKind::Legal, Illegal::WrongUse(card))?;
                self.check_legal_business(card)
            }
            (Phase::Play, Move::Stake { card, site, stake }) => self.check_stake(card, site, stake),
            (Phase::Play, Move::Action { card, target }) => self.check_action(card, target),
            (Phase::Bail, Move::Bail(members)) => {
                match (members - family.prisoners()).iter().next() {
                    Some(free) => Err(Illegal::NotInJail(free)),
                    None => self.check_cash(self.bail(members)),
                }
            }
            (Phase::Rehire, Move::Rehire(count)) => {
                let parked = family.bodyguards_parked;
                require(count <= parked, Illegal::NotParked(parked))?;
                self.check_cash(self.rules.rehire_price() * count)
            }
            (Phase::Invest, Move::Invest(steps)) => {
                let goal = self.rules.goal();
                let level = family.level.checked_add_signed(steps);
                require(level.is_some_and(|level| level <= goal), Illegal::LevelOutOfRange(goal))?;
                let most = self.rules.max_steps();
                require(steps <= most as i8, Illegal::TooManyLevels(most))?;
                self.check_cash(self.rules.invest_price() * steps.max(0) as u8)
            }
            (phase, _) => Err(Illegal::WrongPhase(phase)),
        }
    }

    #[inline]
    fn check_cash(&self, cost: Money) -> Result<(), Illegal> {
        require(cost <= self.mover().cash, Illegal::TooDear(cost, self.mover().cash))
    }

    #[inline]
    fn check_legal_business(&self, card: Card) -> Result<(), Illegal> {
        require(self.mover().level > 0, Illegal::NoInvestment)?;
        require(self.mover().bodyguards_home > 0, Illegal::NoBodyguard)?;
        require(!self.is_used(card), Illegal::AlreadyUsed(card))
    }

    #[inline(always)]
    fn check_stake(&self, card: Card, site: Site, stake: Stake) -> Result<(), Illegal> {
        let sites = match card.kind() {
            CardKind::Illegal(business) => self.rules.sites_of(business),
            CardKind::Takeover => self.held - self.mover().sites,
            _ => return Err(Illegal::WrongUse(card)),
        };
        require(sites.contains(site), Illegal::WrongSite(card, site))?;
        self.check_shield(site)?;
        let family = self.mover();
        let at_home = (stake.members - family.home).is_empty();
        require(at_home && stake.bodyguards <= family.bodyguards_home, Illegal::NotAtHome)?;
        require((self.own_members(site) | stake.members).may_share_a_site(), Illegal::BadCompany)?;
        let most = self.rules.max_members();
        require(stake.members.len() <= most.into(), Illegal::TooManyMembers(most))?;
        if self.last_card_limit_applies() {
            require(self.is_last_card_stake(site, stake), Illegal::LastCard)?;
        }
        let (value, minimum) = (self.rules.stake_value(stake), self.minimum_stake(site));
        require(value >= minimum, Illegal::TooLow(value, minimum))
    }

    fn is_last_card_stake(&self, site: Site, stake: Stake) -> bool {
        let (rules, family) = (self.rules, self.mover());
        let card_value = rules.card_value(site.business());
        let exact = |&count: &u8| rules.bodyguard_value() * count == card_value;
        if let Some(bodyguards) = (1..=family.bodyguards_home).find(exact) {
            return stake == Stake { members: Members::NONE, bodyguards };
        }
        let values = family.home.iter().map(|member| rules.member_value(member));
        let lowest = values.filter(|&value| value >= card_value).min();
        stake.members.len() == 1
            && stake.bodyguards == 0
            && Some(rules.stake_value(stake)) == lowest
    }

    #[inline(always)]
    fn check_shield(&self, site: Site) -> Result<(), Illegal> {
        let shielded = self.shielded.contains(site) && !self.holding(site).is_held_by(self.to_move);
        require(!shielded, Illegal::Shielded(site))
    }

    fn check_action(&self, card: Card, target: Target) -> Result<(), Illegal> {
        let action = self.rules.action(card).ok_or(Illegal::WrongUse(card))?;
        let (me, players) = (self.to_move, self.rules.players());
        let is_rival = |seat: Seat| seat != me && seat.index() < players.get();
        let fits = match (action.aim, target) {
            (Aim::None | Aim::AllRivals, Target::Implied) => true,
            (Aim::Rival, Target::Payer(seat)) => is_rival(seat),
            (Aim::RichestRival, Target::Payer(seat)) => {
                is_rival(seat)
                    && players.rivals_of(me).all(|other| self.wealth(other) <= self.wealth(seat))
            }
            (Aim::RivalMember, Target::Member(seat, member)) => {
                if !self.shielded.is_empty() {
                    self.site_of(seat, member).map_or(Ok(()), |site| self.check_shield(site))?;
                }
                is_rival(seat) && self.within_reach(seat).contains(member)
            }
            (Aim::RivalSite, Target::Site(site)) => {
                self.check_shield(site)?;
                self.holding(site).is_held_against(me)
            }
            (Aim::OwnSite, Target::Site(site)) => self.holding(site).is_held_by(me),
            (Aim::OwnPrisoner, Target::Member(seat, member)) => {
                seat == me && self.mover().prisoners().contains(member)
            }
            (Aim::OwnDead, Target::Member(seat, member)) => {
                seat == me && self.mover().harbour.contains(member)
            }
            _ => false,
        };
        require(fits, Illegal::WrongTarget(card))?;
        self.check_cash(action.cost)
    }
}
