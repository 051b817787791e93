//! Scoring stakes: what eight parties would earn on a site, against the risk that they run there.

use capone_engine::{Business, Card, Members, Position, Seat, Site, Stake};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use super::cards::{Cards, ILLEGAL, bit};
use super::outlook::Outlook;
use super::parties::{CARDS_FOR_ALL, Parties};
use super::policy::Policy;
use super::scale::points;
use super::sketch::Sketch;
use super::turn::Turn;

/// The score of a stake that the rules forbid. Any discard beats it.
pub(super) const FORBIDDEN: f32 = -1e30;

/// Whether a score is that of a legal move.
#[inline(always)]
pub(super) fn is_allowed(score: f32) -> bool {
    score > FORBIDDEN / 2.0
}

/// What the stakes of one turn share, party by party.
pub(super) struct Staking<'a, S: Simd> {
    parties: &'a Parties,
    /// The bodyguards that go along unasked. They go with the year's last stake.
    escort: u8,
    /// Each party's value with its escort.
    value: f32x8<S>,
    /// Each party's value with every bodyguard.
    reach: f32x8<S>,
    /// The score on a site that no business card threatens.
    score: f32x8<S>,
    /// The expected loss that this score allows for, which a shield spares.
    risk: f32x8<S>,
    /// What the takeover card scores on top, as it leaves the business cards in the hand.
    spared: f32x8<S>,
    /// The expected loss for each unseen card of the site's business.
    danger: f32x8<S>,
    /// The score of each point of bodyguards that a minimum asks for beyond the escort.
    topping_up: f32,
    /// What is lost by discarding a business card.
    waste: f32,
}

impl<'a, S: Simd> Staking<'a, S> {
    /// Nothing, if the seat lacks the cards or the pieces for any stake.
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        policy: &'a Policy,
        position: &Position<'_>,
        cards: &Cards,
        outlook: &Outlook<'_>,
    ) -> Option<Self> {
        let (rules, weights, seat) = (position.rules(), &policy.weights, position.to_move());
        let (guard, wage) = (policy.guard_value, policy.guard_wage);
        let strength = |seat: Seat| {
            let family = position.family(seat);
            let best_party = policy.stakeable[usize::from(family.home().bits())][1];
            best_party + guard * f32::from(family.bodyguards_home())
        };
        if (cards.held & (ILLEGAL | bit(Card::TAKEOVER)) == 0)
            | (strength(seat) < policy.least_stake)
        {
            return None;
        }
        // The year's last card makes no stake worth counting.
        let closer = position.last_to_play();
        let usable = |seat: Seat| {
            let closes = rules.last_card_limit() & (seat == closer);
            position.family(seat).cards().saturating_sub(closes.into())
        };

        // The stakes that can still follow, if this turn keeps its business cards or spends one.
        let later = usable(seat).saturating_sub(1).min(CARDS_FOR_ALL as u8);
        let kept = usize::from(cards.illegal.min(later));
        let spent = usize::from(cards.illegal.saturating_sub(1).min(later));

        let family = position.family(seat);
        let parties = &policy.parties[usize::from(family.home().bits())];
        let guards = family.bodyguards_home();
        let spare = guards.saturating_sub(cards.legal * u8::from(family.level() > 0));
        let escort = spare * u8::from(spent == 0);
        let (members, head) =
            (f32x8::load_array(simd, parties.value), f32x8::load_array(simd, parties.head));
        let value = members + guard * f32::from(escort);

        // By party, the cards of the rivals who are strong enough to outbid it.
        let none = f32x8::splat(simd, 0.0);
        let mut threat = none;
        let to_beat = value + policy.margin;
        for other in Seat::ALL.into_iter().take(rules.players().get()) {
            let cards = f32x8::splat(simd, (usable(other) * u8::from(other != seat)).into());
            threat += to_beat.simd_le(strength(other)).select(cards, none);
        }
        let menace = f32::from(position.turns_left() - family.cards());

        let fear = policy.per_unseen[usize::from(position.turns_left() % 64)]
            * (1.0 + weights.exposure * outlook.lead(seat));
        let loss = (value + members * (weights.mourning * outlook.lifetime)) * fear;
        let offers = cards.unseen(Card::OFFER) * menace;
        let seizures = (cards.unseen(Card::DISTRACTION) + cards.unseen(Card::FBI)) * menace;
        let outbid = loss * threat;
        let mut risk = outbid * (weights.takeover_risk * cards.unseen(Card::TAKEOVER))
            + loss * value * (policy.clearing_risk * offers)
            + head * (fear * (policy.seizure_risk * seizures + policy.murder_risk * offers));
        for own in &policy.own_cards {
            let (copies, (to_site, to_member)) =
                (cards.unseen(own.card) * menace, policy.own_card_risks);
            risk += loss * value * (to_site * own.site_threat * copies)
                + head * (fear * to_member * own.member_threat * copies);
        }

        let patience = 1.0 + weights.early_patience * outlook.future;
        let guard_promise = |cards: usize| policy.guard_promise[cards % 4] * patience;
        let promise = |cards: usize, guards: u8| {
            f32x8::load_array(simd, parties.promise[cards % 4]) * patience
                + guard_promise(cards) * f32::from(guards)
        };
        let waiting = promise(kept, spare).to_array()[0];
        let after = promise(spent, spare - escort);
        Some(Self {
            parties,
            escort,
            value,
            reach: members + guard * f32::from(guards),
            score: members + (wage * f32::from(escort) - waiting) + after - risk,
            risk,
            spared: promise(kept, spare - escort) - after,
            danger: outbid * weights.outbid_risk,
            topping_up: (wage - guard_promise(spent)) * policy.per_guard,
            waste: waiting - promise(spent, spare).to_array()[0],
        })
    }

    /// A party with its escort, or with as many more bodyguards as `site` asks for.
    #[inline(always)]
    pub(super) fn stake(&self, position: &Position<'_>, site: Site, party: usize) -> Stake {
        if position.last_card_limit_applies() {
            return position.stakes(site).largest();
        }
        let (rules, members) = (position.rules(), self.parties.members[party % 8]);
        let short = position.minimum_stake(site).saturating_sub(rules.members_value(members));
        Stake { members, bodyguards: (rules.bodyguards_worth(short) as u8).max(self.escort) }
    }
}

impl<S: Simd> Turn<'_, S> {
    /// Scores the discard of a business card, and the best stake on each site that differs.
    #[inline(always)]
    pub(super) fn each_business_option(&self, card: Card, visit: &mut impl FnMut(f32, Sketch)) {
        let (policy, position) = (self.policy, self.position);
        let hold = policy.weights.hold_business * policy.unit * self.cards.unseen(card);
        let idle = policy.weights.discard * policy.unit - hold;
        let Some(staking) = &self.staking else { return visit(idle, Sketch::discard(card)) };
        visit(idle - staking.waste, Sketch::discard(card));
        let sites = position.rules().sites_of(Business::ALL[card.index()]);
        // Empty sites of one business are alike in every way, so the first stands for all.
        let empty = (sites - position.held_sites()).bits();
        let mut differing = sites.bits() & !(empty & empty.wrapping_sub(1));
        while let Some(&site) = Site::ALL.get(differing.trailing_zeros() as usize) {
            differing &= differing - 1;
            let (score, sketch) = self.best_stake(staking, card, card, site);
            visit(score - hold, sketch);
        }
    }

    #[inline(always)]
    pub(super) fn each_takeover(&self, visit: &mut impl FnMut(f32, Sketch)) {
        let Some(staking) = &self.staking else { return };
        for site in self.position.rival_sites().iter() {
            let business = Card::illegal(site.business());
            let (score, sketch) = self.best_stake(staking, Card::TAKEOVER, business, site);
            visit(score, sketch);
        }
    }

    /// The best party for `card` on `site`, whose own card is `business`.
    #[inline(always)]
    fn best_stake(
        &self,
        staking: &Staking<'_, S>,
        card: Card,
        business: Card,
        site: Site,
    ) -> (f32, Sketch) {
        let position = self.position;
        let (score, party) = if position.last_card_limit_applies() {
            (self.last_card_score(site), 0)
        } else {
            highest(self.party_scores(staking, card, business, site))
        };
        let sketch = Sketch::stake(card, site, party);
        if !position.holding(site).is_held_against(position.to_move()) {
            return (score, sketch);
        }
        let deadly = card != Card::TAKEOVER || !position.rules().takeover_sends_home();
        (score + self.policy.weights.attack * self.judge().ruin(site, deadly), sketch)
    }

    #[inline(never)]
    fn last_card_score(&self, site: Site) -> f32 {
        let stakes = self.position.stakes(site);
        let Stake { members, bodyguards } = stakes.largest();
        match stakes.is_empty() {
            true => FORBIDDEN,
            false => points(self.position.rules().earnings(members, bodyguards)),
        }
    }

    #[inline(always)]
    fn party_scores(
        &self,
        staking: &Staking<'_, S>,
        card: Card,
        business: Card,
        site: Site,
    ) -> f32x8<S> {
        let position = self.position;
        let exposure = self.cards.unseen(business);
        let minimum = f32x8::splat(self.simd, points(position.minimum_stake(site)));
        let short = (minimum - staking.value).max(0.0);
        let mut scores = staking.score - staking.danger * exposure + short * staking.topping_up;
        let mut allowed = staking.reach.simd_ge(minimum);
        if card != business {
            scores += staking.spared;
        }
        let holding = position.holding(site);
        if holding.is_held_by(position.to_move()) {
            allowed &= self.may_join(staking, holding.members());
            if position.shielded_sites().contains(site) {
                scores += staking.risk + staking.danger * exposure;
            }
        }
        allowed.select(scores, f32x8::splat(self.simd, FORBIDDEN))
    }

    #[inline(always)]
    fn may_join(&self, staking: &Staking<'_, S>, present: Members) -> mask32x8<S> {
        let shares = |party: Members| self.policy.shares[usize::from((present | party).bits())];
        let bits = staking
            .parties
            .members
            .iter()
            .enumerate()
            .map(|(at, &party)| u64::from(shares(party)) << at);
        mask32x8::from_bitmask(self.simd, bits.sum())
    }

    /// Hands `visit` the stakes of every party on `site`, with how far each scores below the best.
    #[inline(always)]
    pub(super) fn each_stake(&self, card: Card, site: Site, mut visit: impl FnMut(Stake, f32)) {
        let Some(staking) = &self.staking else { return };
        let scores = self.party_scores(staking, card, Card::illegal(site.business()), site);
        let (stakes, (best, _)) = (self.position.stakes(site), highest(scores));
        for (party, score) in scores.to_array().into_iter().enumerate() {
            let members = staking.parties.members[party];
            if let (true, Some(fewest)) = (is_allowed(score), stakes.bodyguards_needed(members)) {
                visit(staking.stake(self.position, site, party), best - score);
                // The scores know only the escort, so other numbers rank a little below it.
                for bodyguards in [stakes.most_bodyguards(), fewest] {
                    visit(Stake { members, bodyguards }, best - score + self.policy.unit / 100.0);
                }
            }
        }
    }
}

/// The highest score, and the first party that has it.
#[inline(always)]
fn highest<S: Simd>(scores: f32x8<S>) -> (f32, usize) {
    // Adding zero turns -0 into 0: processors differ in which of the two is the higher.
    let best = scores.reduce_max() + 0.0;
    (best, (scores.simd_eq(best).to_bitmask() | 1 << 7).trailing_zeros() as usize)
}
