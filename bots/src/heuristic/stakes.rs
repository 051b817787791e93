//! Scoring stakes: what eight parties would earn on a site, against the risk that they run there.

use capone_engine::{Business, Card, Members, Money, Position, Site, Stake};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use super::house::HouseTerms;
use super::staking::{FORBIDDEN, Staking, is_allowed, sufficient};
use super::turn::Turn;
use super::units::points;
use crate::packed::PackedMove;

impl<S: Simd> Turn<'_, S> {
    /// What a business card is expected to bring if it is kept.
    #[inline(always)]
    fn hold(&self, card: Card) -> f32 {
        self.policy.weights.hold_business * self.policy.unit * self.cards.unseen(card)
    }

    /// The score of a business card's discard.
    #[inline(always)]
    pub(super) fn discard_score(&self, card: Card) -> f32 {
        let idle = self.policy.weights.discard * self.policy.unit - self.hold(card);
        self.staking.as_ref().map_or(idle, |staking| idle - staking.waste)
    }

    /// Scores the discard of a business card, and the best stake on each site that differs.
    #[inline(always)]
    pub(super) fn each_business_option(&self, card: Card, visit: &mut impl FnMut(f32, PackedMove)) {
        visit(self.discard_score(card), PackedMove::discard(card));
        let Some(staking) = &self.staking else { return };
        let (position, hold) = (self.position, self.hold(card));
        let business = Business::ALL[card.index()];
        let sites = position.rules().sites_of(business);
        // The usual case needs no look at the board.
        if let Some(site) = sites.iter().next()
            && (sites & position.held_sites()).is_empty()
            && !position.last_card_limit_applies()
        {
            let (scores, allowed) =
                self.plain_scores(staking, card, position.rules().card_value(business));
            let (score, party) =
                highest(allowed.select(scores, f32x8::splat(self.simd, FORBIDDEN)));
            return visit(score - hold, PackedMove::stake(card, site, party));
        }
        // Empty sites of one business are alike in every way, so the first stands for all.
        let empty = (sites - position.held_sites()).bits();
        let mut differing = sites.bits() & !(empty & empty.wrapping_sub(1));
        while let Some(&site) = Site::ALL.get(differing.trailing_zeros() as usize) {
            differing &= differing - 1;
            let (score, packed) = self.best_stake(staking, card, card, site);
            visit(score - hold, packed);
        }
    }

    #[inline(always)]
    pub(super) fn each_takeover(&self, visit: &mut impl FnMut(f32, PackedMove)) {
        let Some(staking) = &self.staking else { return };
        for site in self.position.rival_sites().iter() {
            let business = Card::illegal(site.business());
            let (score, packed) = self.best_stake(staking, Card::TAKEOVER, business, site);
            visit(score, packed);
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
    ) -> (f32, PackedMove) {
        let position = self.position;
        let (score, party) = if position.last_card_limit_applies() {
            (last_card_score(position, site, self.house), 0)
        } else {
            highest(self.party_scores(staking, card, business, site))
        };
        let packed = PackedMove::stake(card, site, party);
        if !position.holding(site).is_held_against(position.to_move()) {
            return (score, packed);
        }
        let deadly = card != Card::TAKEOVER || !position.rules().takeover_sends_home();
        (score + self.policy.weights.attack * self.judge().worth_of_clearing(site, deadly), packed)
    }

    /// Each party's score on a site of `business` that asks for `minimum`, and whether it reaches that.
    #[inline(always)]
    fn plain_scores(
        &self,
        staking: &Staking<'_, S>,
        business: Card,
        minimum: Money,
    ) -> (f32x8<S>, mask32x8<S>) {
        let (exposure, minimum) =
            (self.cards.unseen(business), f32x8::splat(self.simd, points(minimum)));
        let short = (minimum - staking.value).max(0.0);
        let scores = staking.score - staking.danger * exposure + short * staking.extra_guard_score;
        (scores, staking.reach.simd_ge(minimum))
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
        let (mut scores, mut allowed) =
            self.plain_scores(staking, business, position.minimum_stake(site));
        if card != business {
            scores += staking.spared;
        }
        let holding = position.holding(site);
        if let Some(house) = self.house.filter(|_| holding.is_held_against(position.to_move())) {
            let value = staking.value.max(points(position.minimum_stake(site)));
            scores += value * house.own.outbid.share + house.own.outbid.fixed;
        }
        if holding.is_held_by(position.to_move()) {
            allowed &= self.may_join(staking, holding.members());
            if position.shielded_sites().contains(site) {
                scores += staking.risk + staking.danger * self.cards.unseen(business);
            }
        }
        allowed.select(scores, f32x8::splat(self.simd, FORBIDDEN))
    }

    #[inline(always)]
    fn may_join(&self, staking: &Staking<'_, S>, present: Members) -> mask32x8<S> {
        let shares = |party: Members| self.policy.may_share[usize::from((present | party).bits())];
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
                visit(sufficient(self.position, site, staking.escorted(party)), best - score);
                // The scores know only the escort, so other numbers rank a little below it.
                for bodyguards in [stakes.most_bodyguards(), fewest] {
                    visit(Stake { members, bodyguards }, best - score + self.policy.unit / 100.0);
                }
            }
        }
    }
}

#[inline(never)]
fn last_card_score(position: &Position<'_>, site: Site, house: Option<&HouseTerms>) -> f32 {
    let (rules, stakes) = (position.rules(), position.stakes(site));
    if stakes.is_empty() {
        return FORBIDDEN;
    }
    let stake = stakes.largest();
    let earnings = points(rules.earnings(stake.members, stake.bodyguards));
    let Some(HouseTerms { own, .. }) = house else { return earnings };
    let value = points(rules.stake_value(stake));
    let outbids = position.holding(site).is_held_against(position.to_move());
    earnings + own.stake.at(value) + if outbids { own.outbid.at(value) } else { 0.0 }
}

/// The highest score, and the first party that has it.
#[inline(always)]
fn highest<S: Simd>(scores: f32x8<S>) -> (f32, usize) {
    // Adding zero turns -0 into 0: processors differ in which of the two is the higher.
    let best = scores.reduce_max();
    (best + 0.0, (scores.simd_eq(best).to_bitmask() | 1 << 7).trailing_zeros() as usize)
}
