//! Scoring stakes: what eight parties would earn on a site, against the risk that they run there.

use capone_engine::{Business, Card, Members, Position, Seat, Site, Stake};
use wide::{f32x4, f32x8};

use super::outlook::Outlook;
use super::parties::{CARDS_FOR_ALL, Parties};
use super::policy::{Policy, closes_the_year, points};
use super::turn::{Cards, Sketch, Turn};

/// The score of a stake that the rules forbid. Any discard beats it.
pub(crate) const FORBIDDEN: f32 = -1e30;

/// What the stakes of one turn share, party by party.
pub(super) struct Staking<'a> {
    parties: &'a Parties,
    /// The bodyguards that go along unasked.
    escort: u8,
    /// Each party's value with its escort.
    value: f32x8,
    /// Each party's value with every bodyguard.
    reach: f32x8,
    /// The score on a site that no business card threatens.
    score: f32x8,
    /// What the takeover card scores on top, as it leaves the business cards in the hand.
    spared: f32x8,
    /// The expected loss for each unseen card of the site's business.
    danger: f32x8,
    /// The score of each point of bodyguards that a minimum asks for beyond the escort.
    topping_up: f32,
    /// The score of discarding a business card.
    discard: f32,
    /// The score for each unseen card of the business whose card is used up.
    relief: f32,
}

impl<'a> Staking<'a> {
    #[inline(always)]
    pub(super) fn new(
        policy: &'a Policy,
        position: &Position<'_>,
        cards: &Cards,
        outlook: &Outlook<'_>,
    ) -> Self {
        let (rules, weights, seat) = (position.rules(), &policy.weights, position.to_move());
        let family = position.family(seat);
        let parties = &policy.parties[usize::from(family.home().bits())];
        let usable = |seat: Seat| {
            let limited = rules.last_card_limit() & closes_the_year(position, seat);
            position.family(seat).cards().saturating_sub(limited.into())
        };

        // The stakes that can still follow, if this turn keeps its business cards or spends one.
        let later = usable(seat).saturating_sub(1).min(CARDS_FOR_ALL as u8);
        let kept = usize::from(cards.illegal.min(later));
        let spent = usize::from(cards.illegal.saturating_sub(1).min(later));

        let guards = family.bodyguards_home();
        let spare = guards.saturating_sub(cards.legal * u8::from(family.level() > 0));
        let escort = policy.escorts[usize::from(spent > 0)][usize::from(spare % 16)];
        let (guard, wage) = (points(rules.bodyguard_value()), points(rules.bodyguard_earnings()));
        let value = parties.value + guard * f32::from(escort);

        let (mut threat, mut menace) = (f32x8::ZERO, 0.0);
        let to_beat = value + points(rules.takeover_margin());
        for rival in rules.players().rivals_of(seat) {
            let family = position.family(rival);
            let best = policy.parties[usize::from(family.home().bits())].stakeable[1];
            let strength = best + guard * f32::from(family.bodyguards_home());
            let cards = f32x8::splat(policy.menace[usize::from(usable(rival) % 16)]);
            threat += f32x8::splat(strength).simd_ge(to_beat) & cards;
            menace += policy.menace[usize::from(family.cards() % 16)];
        }

        let unseen = |card: Card| f32::from(cards.unseen[card]);
        let fear = policy.per_unseen[usize::from(position.turns_left() % 64)]
            * (1.0 + weights.exposure * outlook.lead(seat));
        let mourning = weights.mourning * outlook.future;
        let loss = (value + parties.value * mourning) * fear;
        let offers = weights.offer_risk * unseen(Card::OFFER) * menace;
        let mut seizures = weights.seizure_risk * (unseen(Card::DISTRACTION) + unseen(Card::FBI));
        let mut clearing = offers * policy.years_per_point;
        if !rules.offer_clears_site() {
            seizures += weights.offer_risk * unseen(Card::OFFER) * (1.0 + mourning) / 4.0;
            clearing = 0.0;
        }
        // Where home is no shelter, a site adds no risk of seizure.
        let seizures = if rules.reach_anywhere() { 0.0 } else { seizures * menace * fear };
        let outbid = loss * threat;
        let risk = outbid * (weights.takeover_risk * unseen(Card::TAKEOVER))
            + loss * value * clearing
            + parties.head * seizures;

        let patience = 1.0 - weights.early_haste * outlook.future;
        let guard_promise = |cards: usize| weights.guard_patience * wage * f32::from(cards > 0);
        let promise = |cards: usize, guards: u8| {
            (parties.promise[cards % 4] + guard_promise(cards) * f32::from(guards)) * patience
        };
        let waiting = promise(kept, spare).to_array()[0];
        let after = promise(spent, spare - escort);
        Self {
            parties,
            escort,
            value,
            reach: parties.value + guard * f32::from(guards),
            score: parties.value + (wage * f32::from(escort) - waiting) + after - risk,
            spared: promise(kept, spare - escort) - after,
            danger: outbid * weights.outbid_risk,
            topping_up: (wage - guard_promise(spent) * patience) * policy.per_guard
                - mourning * 0.05,
            discard: promise(spent, spare).to_array()[0] - waiting
                + weights.discard * policy.unit * f32::from(later > 0),
            relief: weights.safe_card * policy.unit,
        }
    }
}

impl Turn<'_> {
    /// Scores the discard of a business card, and the best stake on each site that differs.
    #[inline(always)]
    pub(super) fn each_business_option(&self, card: Card, visit: &mut impl FnMut(f32, Sketch)) {
        let position = self.position;
        let relief = self.staking.relief * f32::from(self.cards.unseen[card]);
        visit(self.staking.discard + relief, Sketch::discard(card));
        let sites = position.rules().sites_of(Business::ALL[card.index()]);
        // Empty sites of one business are alike in every way.
        let twins = (sites - position.held_sites()).iter().skip(1).collect();
        for site in (sites - twins).iter() {
            visit(self.site_score(card, site) + relief, Sketch::stake(card, site));
        }
    }

    #[inline(always)]
    pub(super) fn each_takeover(&self, visit: &mut impl FnMut(f32, Sketch)) {
        for site in self.position.rival_sites().iter() {
            visit(self.site_score(Card::TAKEOVER, site), Sketch::stake(Card::TAKEOVER, site));
        }
    }

    #[inline(always)]
    fn site_score(&self, card: Card, site: Site) -> f32 {
        let position = self.position;
        let own = if position.last_card_limit_applies() {
            self.last_card_score(site)
        } else {
            highest(self.party_scores(card, site))
        };
        if !position.holding(site).is_held_against(position.to_move()) {
            return own;
        }
        let deadly = card != Card::TAKEOVER || !position.rules().takeover_sends_home();
        own + self.policy.weights.attack * self.ruin(site, deadly)
    }

    fn last_card_score(&self, site: Site) -> f32 {
        let stakes = self.position.stakes(site);
        let Stake { members, bodyguards } = stakes.largest();
        match stakes.is_empty() {
            true => FORBIDDEN,
            false => points(self.position.rules().earnings(members, bodyguards)),
        }
    }

    #[inline(always)]
    fn party_scores(&self, card: Card, site: Site) -> f32x8 {
        let (position, staking) = (self.position, &self.staking);
        let business = site.business();
        let empty = position.rules().sites_of(business) - position.held_sites();
        let crowded = empty.bits() & !(1 << site.index()) == 0;
        let unseen = f32::from(self.cards.unseen[Card::illegal(business)]);
        let exposure = unseen * (1.0 + self.policy.weights.crowding * f32::from(crowded));
        let minimum = f32x8::splat(points(position.minimum_stake(site)));
        let short = (minimum - staking.value).fast_max(f32x8::ZERO);
        let mut scores = staking.score - staking.danger * exposure + short * staking.topping_up;
        let mut allowed = staking.reach.simd_ge(minimum);
        if card == Card::TAKEOVER {
            scores += staking.spared;
        }
        let holding = position.holding(site);
        if holding.is_held_by(position.to_move()) {
            allowed &= self.may_join(holding.members());
        }
        allowed.select(scores, f32x8::splat(FORBIDDEN))
    }

    fn may_join(&self, present: Members) -> f32x8 {
        let joins =
            |party: Members| f32::from(self.policy.shares[usize::from((present | party).bits())]);
        f32x8::from(self.staking.parties.members.map(joins)).simd_gt(f32x8::ZERO)
    }

    /// The stake behind the score of `card` on `site`.
    #[inline(always)]
    pub(super) fn best_stake(&self, card: Card, site: Site) -> Stake {
        let position = self.position;
        if position.last_card_limit_applies() {
            return position.stakes(site).largest();
        }
        let scores = self.party_scores(card, site);
        let best = scores.simd_eq(f32x8::splat(highest(scores))).to_bitmask();
        self.stake_of(self.staking.parties.members[best.trailing_zeros() as usize % 8], site)
    }

    /// Hands `visit` the stakes of every party on `site`, with how far each scores below the best.
    pub(super) fn each_stake(&self, card: Card, site: Site, mut visit: impl FnMut(Stake, f32)) {
        let (scores, stakes) = (self.party_scores(card, site), self.position.stakes(site));
        for (members, score) in self.staking.parties.members.into_iter().zip(scores.to_array()) {
            let Some(fewest) = stakes.bodyguards_needed(members) else { continue };
            if score > FORBIDDEN / 2.0 {
                let (usual, shortfall) = (self.stake_of(members, site), highest(scores) - score);
                visit(usual, shortfall);
                // The scores know only the escort, so other numbers rank a little below it.
                for bodyguards in [stakes.most_bodyguards(), fewest] {
                    visit(Stake { members, bodyguards }, shortfall + self.policy.unit / 100.0);
                }
            }
        }
    }

    /// A party with its escort, or with as many more bodyguards as `site` asks for.
    #[inline(always)]
    fn stake_of(&self, members: Members, site: Site) -> Stake {
        let rules = self.position.rules();
        let short = self.position.minimum_stake(site).saturating_sub(rules.members_value(members));
        Stake {
            members,
            bodyguards: (rules.bodyguards_worth(short) as u8).max(self.staking.escort),
        }
    }
}

#[inline(always)]
fn highest(scores: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = scores.to_array();
    let half = f32x4::from([a, b, c, d]).fast_max(f32x4::from([e, f, g, h]));
    let [a, b, c, d] = half.to_array();
    let [a, b, ..] = half.fast_max(f32x4::from([c, d, a, b])).to_array();
    if a > b { a } else { b }
}
