//! The last stage of a turn: which pieces can go on a site.

use std::hint::select_unpredictable;

use super::Position;
use crate::company::Company;
use crate::stream::Dice;
use crate::{Members, Money, Rules, Site, Stake, Stream};

/// More than any stake is worth, and still within the range of [`Rules::bodyguards_worth`].
const BEYOND_REACH: Money = Money::from_thousands(1 << 22);

/// Every legal stake on one site, without listing them.
///
/// A stake is one of the [`parties`](Self::parties) with enough bodyguards to reach the
/// [`minimum`](Self::minimum).
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// let stakes = game.position().stakes("bank_1".parse()?);
/// assert_eq!(stakes.minimum().dollars(), 30_000);
/// assert!(stakes.iter().all(|stake| rules.stake_value(stake) >= stakes.minimum()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Stakes<'r> {
    rules: &'r Rules,
    company: Company,
    pool: Members,
    bodyguards: u8,
    minimum: Money,
    /// The value of the most valuable party.
    best: Money,
}

impl<'r> Position<'r> {
    /// What the seat to move can stake on `site`, given a card that may be staked there.
    #[inline(always)]
    pub fn stakes(&self, site: Site) -> Stakes<'r> {
        match self.last_card_limit_applies() {
            true => self.last_card_stakes(site),
            false => self.stakes_from(site, self.minimum_stake(site)),
        }
    }

    /// The least that a stake of the seat to move on `site` must be worth. On a rival's
    /// shielded site it is more than any stake can reach.
    #[inline(always)]
    pub fn minimum_stake(&self, site: Site) -> Money {
        self.minimum_against(site, BEYOND_REACH * self.shielded.contains(site).into())
    }

    /// The minimum, if a rival's pieces on `site` are harder to beat by `shield`.
    #[inline(always)]
    fn minimum_against(&self, site: Site, shield: Money) -> Money {
        let against = self.holding(site).is_held_against(self.to_move);
        let to_beat = self.site_value(site) + self.rules.takeover_margin() + shield;
        select_unpredictable(against, to_beat, Money::ZERO).max(self.rules.card_value_at(site))
    }

    /// The members whom a stake of the seat to move would join on `site`.
    #[inline(always)]
    pub(super) fn own_members(&self, site: Site) -> Members {
        let holding = self.holding(site);
        select_unpredictable(holding.is_held_by(self.to_move), holding.members, Members::NONE)
    }

    /// The largest stake of the seat to move where it joins no members of its own, unless the limit
    /// on the last card applies. It may fall short of every site's minimum.
    #[doc(hidden)]
    #[inline(always)]
    pub fn largest_fresh_stake(&self) -> Stake {
        let family = self.mover();
        Stake {
            members: self.rules.strongest_party(family.home),
            bodyguards: family.bodyguards_home,
        }
    }

    /// Whether neither the limit on the last card nor any shield is in the way of a stake.
    #[inline(always)]
    pub(super) fn stakes_are_plain(&self) -> bool {
        !self.last_card_limit_applies() && self.shielded.is_empty()
    }

    /// [`Self::stakes`], a little faster, where [`Self::stakes_are_plain`].
    #[inline(always)]
    pub(super) fn plain_stakes(&self, site: Site) -> Stakes<'r> {
        self.stakes_from(site, self.minimum_against(site, Money::ZERO))
    }

    /// All stakes on `site` that are worth `minimum` or more.
    #[inline(always)]
    fn stakes_from(&self, site: Site, minimum: Money) -> Stakes<'r> {
        let (company, family) = (Company::of(self.own_members(site)), self.mover());
        Stakes::new(self.rules, company, family.home, family.bodyguards_home, minimum)
    }

    #[inline]
    fn last_card_stakes(&self, site: Site) -> Stakes<'r> {
        let (rules, family, minimum) = (self.rules, self.mover(), self.minimum_stake(site));
        let exact = rules.exact_bodyguards(site);
        if exact <= family.bodyguards_home {
            // Fewer would not reach the card value, so the minimum rules them out.
            return Stakes::new(rules, Company::Full, Members::NONE, exact, minimum);
        }
        let pool = rules.lowest_reaching(family.home, site)
            & Company::of(self.own_members(site)).singles();
        Stakes::new(rules, Company::LastCard, pool, 0, minimum)
    }
}

impl<'r> Stakes<'r> {
    #[inline(always)]
    fn new(
        rules: &'r Rules,
        company: Company,
        pool: Members,
        bodyguards: u8,
        minimum: Money,
    ) -> Self {
        let best = rules.best_value(company, pool);
        Self { rules, company, pool, bodyguards, minimum, best }
    }

    /// The least that a stake must be worth.
    #[inline]
    pub fn minimum(&self) -> Money {
        self.minimum
    }

    /// The most bodyguards that a stake can have.
    #[inline]
    pub fn most_bodyguards(&self) -> u8 {
        self.bodyguards
    }

    /// The sets of members that may go together, whether or not they can reach the minimum.
    #[inline]
    pub fn parties(&self) -> &'static [Members] {
        self.rules.parties(self.company, self.pool)
    }

    /// The most valuable party with every bodyguard. It is legal unless there is no stake at all.
    #[inline]
    pub fn largest(&self) -> Stake {
        let members = self.rules.best_party(self.company, self.pool);
        Stake { members, bodyguards: self.bodyguards }
    }

    /// Whether there is no legal stake.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.best + self.rules.bodyguard_value() * self.bodyguards < self.minimum
    }

    /// The fewest bodyguards with which `party` reaches the minimum, if there are that many.
    #[inline]
    pub fn bodyguards_needed(&self, party: Members) -> Option<u8> {
        let short = self.minimum.saturating_sub(self.rules.members_value(party));
        let needed = self.rules.bodyguards_worth(short);
        (needed <= self.bodyguards.into()).then_some(needed as u8)
    }

    /// Every legal stake: by party, then from the fewest bodyguards up.
    pub fn iter(&self) -> impl Iterator<Item = Stake> {
        self.parties().iter().flat_map(|&members| {
            let fewest = self.bodyguards_needed(members).unwrap_or(u8::MAX);
            (fewest..=self.bodyguards).map(move |bodyguards| Stake { members, bodyguards })
        })
    }

    /// A legal stake drawn uniformly, if there is one.
    #[inline]
    pub fn sample(&self, stream: &mut Stream) -> Option<Stake> {
        (!self.is_empty()).then(|| self.draw(stream.dice(), stream))
    }

    /// As [`Self::sample`], where there is a stake. The first try uses `dice`.
    #[inline(always)]
    pub(super) fn draw(&self, mut dice: Dice, stream: &mut Stream) -> Stake {
        // Leaving out bodyguard counts with which even the best party falls short keeps the
        // draw uniform, and saves most of the rejections.
        let fewest = self.rules.bodyguards_worth(self.minimum.saturating_sub(self.best)) as u8;
        let (parties, counts) = (self.parties(), usize::from(self.bodyguards - fewest) + 1);
        loop {
            let members = parties[dice.below(parties.len())];
            let stake = Stake { members, bodyguards: fewest + dice.below(counts) as u8 };
            if self.rules.stake_value(stake) >= self.minimum {
                return stake;
            }
            dice = stream.dice();
        }
    }
}
