//! What the stakes of one turn share: each party's earnings, its risk, and what it leaves at home.

use std::hint::select_unpredictable;

use capone_engine::{Card, Members, Position, Site, Stake};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::cards::Cards;
use super::families::Families;
use super::house::{HouseTerms, RoundTerms};
use super::outlook::Outlook;
use super::parties::{CARDS_FOR_ALL, Parties};
use super::policy::Policy;
use super::units::USUAL_YIELD;
use crate::card_sets::{ILLEGAL, bit};

/// The score of a stake that the rules forbid. Any discard beats it.
pub(super) const FORBIDDEN: f32 = -1e30;

/// Whether a score is that of a legal move.
#[inline(always)]
pub(super) fn is_allowed(score: f32) -> bool {
    score > FORBIDDEN / 2.0
}

/// What the stakes of one turn share, party by party.
pub(super) struct Staking<'a, S: Simd> {
    pub(super) parties: &'a Parties,
    /// The bodyguards that go along even if the site does not need them: all that are spare, if this
    /// is the family's last stake of the year, or a house rule pays well for it.
    pub(super) escort: u8,
    /// Each party's value with its escort.
    pub(super) value: f32x8<S>,
    /// Each party's value with every bodyguard.
    pub(super) reach: f32x8<S>,
    /// The score on a site that no business card threatens. Until [`Self::weigh_risks`] it allows for
    /// no risk at all.
    pub(super) score: f32x8<S>,
    /// The expected loss that this score allows for, which a shield spares.
    pub(super) risk: f32x8<S>,
    /// What the takeover card scores on top, as it leaves the business cards in the hand.
    pub(super) spared: f32x8<S>,
    /// The expected loss for each unseen card of the site's business.
    pub(super) danger: f32x8<S>,
    /// The score of each point of bodyguards that a minimum asks for beyond the escort.
    pub(super) extra_guard_score: f32,
    /// What is lost by discarding a business card.
    pub(super) waste: f32,
    /// The bodyguards that no legal business needs.
    spare: u8,
    /// The stakes that can still follow if this turn keeps its business cards, and if it spends one.
    later_stakes: [usize; 2],
}

impl<'a, S: Simd> Staking<'a, S> {
    /// `None` if the seat lacks the cards or the pieces for any stake.
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        policy: &'a Policy,
        position: &Position<'_>,
        cards: &Cards,
        outlook: &Outlook<'_>,
        own_turns: i32,
        house: Option<&HouseTerms>,
    ) -> Option<Self> {
        let (weights, seat) = (&policy.weights, position.to_move());
        let (wage, guards_value) = (policy.guard_wage, |count| policy.guards_value(count));
        let strength = &outlook.families.strength;
        if (cards.held & (ILLEGAL | bit(Card::TAKEOVER)) == 0)
            | (strength[seat.index()] < policy.least_stake)
        {
            return None;
        }

        // The stakes that can still follow, if this turn keeps its business cards or spends one.
        let later = (own_turns - 1).clamp(0, CARDS_FOR_ALL as i32) as u8;
        let kept = usize::from(cards.illegal.min(later));
        let spent = usize::from(cards.illegal.saturating_sub(1).min(later));

        let family = position.family(seat);
        let parties = &policy.homes.parties[usize::from(family.home().bits())];
        let guards = family.bodyguards_home();
        let spare = guards.saturating_sub(select_unpredictable(family.level() > 0, cards.legal, 0));
        let escort = spare * u8::from((spent == 0) | house.is_some_and(|it| it.own.is_urgent()));
        let members = f32x8::load_array(simd, parties.value);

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
            value: members + guards_value(escort),
            reach: members + guards_value(guards),
            score: members + (wage * f32::from(escort) - waiting) + after,
            risk: f32x8::splat(simd, 0.0),
            spared: promise(kept, spare - escort) - after,
            danger: f32x8::splat(simd, 0.0),
            extra_guard_score: (wage - guard_promise(spent)) * policy.per_guard,
            waste: waiting - promise(spent, spare).to_array()[0],
            spare,
            later_stakes: [kept, spent],
        })
    }

    /// Whether any stake on an empty site could score `least` if it ran no risk.
    #[inline(always)]
    pub(super) fn could_score(&self, least: f32) -> bool {
        let extra_guards = (self.reach - self.value) * self.extra_guard_score.max(0.0);
        (self.score + extra_guards).simd_ge(least).any_true()
    }

    /// Completes the scores with what the rivals' cards may do, and with the house rules.
    #[inline(always)]
    pub(super) fn weigh_risks(
        &mut self,
        policy: &Policy,
        position: &Position<'_>,
        cards: &Cards,
        outlook: &Outlook<'_>,
        house: Option<&HouseTerms>,
    ) {
        let (weights, seat, value) = (&policy.weights, position.to_move(), self.value);
        let (simd, family) = (value.simd, position.family(seat));
        let [members, top_value, mortal] = [
            f32x8::load_array(simd, self.parties.value),
            f32x8::load_array(simd, self.parties.top_value),
            f32x8::load_array(simd, self.parties.mortal_value),
        ];

        // By party, the cards of the rivals who are strong enough to outbid it.
        let (mut threat, to_beat) = (i32x8::splat(simd, 0), value + policy.margin);
        let Families { strength, rival_turns, .. } = outlook.families;
        for (&strength, &turns) in strength.iter().zip(rival_turns) {
            threat += to_beat.simd_le(strength).to_vector() & turns;
        }
        let threat: f32x8<S> = threat.to_float();
        let rival_turns = f32::from(position.turns_left() - family.cards());

        // The chance that an unseen card is played on one rival turn, adjusted by its lead.
        let fear = policy.per_unseen[usize::from(position.turns_left() % 64)]
            * (1.0 + weights.exposure * outlook.lead(seat));
        let mut loss = value + mortal * (weights.mourning * outlook.lifetime);
        if let Some(house) = house {
            // The weights count a death only in part, so the compensation is set against its whole cost.
            let compensation = members * house.own.loss.share + house.own.loss.fixed;
            let at_stake = value + mortal * (USUAL_YIELD * outlook.lifetime);
            let uncovered = ((at_stake - compensation) / at_stake.max(1.0)).max(0.0);
            loss = members.simd_gt(0.0).select(loss * uncovered, loss);
        }
        let loss = loss * fear;
        let offers = cards.unseen(Card::OFFER) * rival_turns;
        let seizures = (cards.unseen(Card::DISTRACTION) + cards.unseen(Card::FBI)) * rival_turns;
        let outbid = loss * threat;
        let mut risk = outbid * (weights.takeover_risk * cards.unseen(Card::TAKEOVER))
            + loss * value * (policy.clearing_risk * offers)
            + top_value * (fear * (policy.seizure_risk * seizures + policy.murder_risk * offers));
        for own in &policy.own_cards {
            let (copies, (to_site, to_member)) =
                (cards.unseen(own.card) * rival_turns, policy.own_card_risks);
            risk += loss * value * (to_site * own.site_threat * copies)
                + top_value * (fear * to_member * own.member_threat * copies);
        }
        (self.risk, self.danger) = (risk, outbid * weights.outbid_risk);
        self.score -= risk;
        if let Some(house) = house {
            self.add_house_terms(policy, &house.own, family.home());
        }
    }

    /// Adds what the house rules pay for a stake now, less what they would have paid for its pieces
    /// later.
    #[inline(always)]
    fn add_house_terms(&mut self, policy: &Policy, terms: &RoundTerms, home: Members) {
        let (spare_guards, [kept, spent]) = (self.spare, self.later_stakes);
        let surplus = terms.later_stake.fixed - terms.later_discard.fixed;
        let later = |members: Members, guards: u8, cards: usize| {
            let (homes, at) = (&policy.homes, usize::from(members.bits()));
            let guards_value = if cards > 0 { policy.guards_value(guards) } else { 0.0 };
            // Where a stake as such pays, each member gets a card of his own. Where it costs, the
            // family makes as few as it can.
            let stakes = match surplus > 0.0 {
                true => {
                    members.len() + usize::from(policy.guards_value(guards) >= policy.least_stake)
                }
                false => homes.stakeable[at].windows(2).filter(|it| it[1] > it[0]).count(),
            };
            terms.later_stake.share * (homes.stakeable[at][cards % 4] + guards_value)
                + surplus * stakes.min(cards) as f32
        };
        let (simd, guards_left) = (self.value.simd, spare_guards - self.escort);
        let after = |cards| {
            let of_party = |party| later(home - party, guards_left, cards);
            f32x8::load_array(simd, self.parties.members.map(of_party))
        };
        let (waiting, after_spending) = (later(home, spare_guards, kept), after(spent));
        self.spared += after(kept) - after_spending;
        self.score +=
            self.value * terms.stake.share + (terms.stake.fixed - waiting) + after_spending;
        self.waste += waiting - later(home, spare_guards, spent);
        self.extra_guard_score +=
            terms.stake.share - terms.later_stake.share * f32::from(spent > 0);
    }

    /// A party with its escort.
    #[inline(always)]
    pub(super) fn escorted(&self, party: usize) -> Stake {
        Stake { members: self.parties.members[party % 8], bodyguards: self.escort }
    }
}

/// An escorted party with as many more bodyguards as `site` asks for.
#[inline(always)]
pub(super) fn sufficient(
    position: &Position<'_>,
    site: Site,
    Stake { members, bodyguards }: Stake,
) -> Stake {
    if position.last_card_limit_applies() {
        return position.stakes(site).largest();
    }
    let rules = position.rules();
    let short = position.minimum_stake(site).saturating_sub(rules.members_value(members));
    Stake { members, bodyguards: (rules.bodyguards_worth(short) as u8).max(bodyguards) }
}
