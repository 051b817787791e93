//! The last two stages of a stake: its members, and its bodyguards.

use capone_engine::{Card, Member, Members, Move, Site, Stake};

use super::parties::PartyTable;
use super::stage::{Next, Options, PartialMove};
use crate::learned::features::{Appraisal, flag, larger, padded, softsign};

/// Where the features of heirs and house rules begin.
pub(crate) const LEVERS: usize = 25;

/// What all stakes of one card on one site have in common. Amounts are in yearly earnings.
struct StakeSite<'a> {
    known: &'a Appraisal<'a>,
    /// The value of the mover's pieces that already stand there.
    present: f32,
    /// The unseen copies of the site's card.
    copies: f32,
    /// How many more stakes the hand and the remaining turns allow.
    later_stakes: u8,
    /// The largest value on any other site, which competes for the rivals' offers.
    largest_elsewhere: f32,
    /// The rival's site that the rest of the hand could go for, if it has a card for one.
    prey: Option<f32>,
    outbids: bool,
}

impl<'a> StakeSite<'a> {
    #[inline(always)]
    fn new(known: &'a Appraisal<'a>, card: Card, site: Site) -> Self {
        let (position, seat) = (known.position, known.seat());
        let holding = position.holding(site);
        let rest = known.hand.without(card);
        let (mut largest_elsewhere, mut prey) = (0.0f32, None::<f32>);
        for other in
            (position.held_sites() - position.shielded_sites()).iter().filter(|&it| it != site)
        {
            let value = known.site_value(other);
            largest_elsewhere = larger(largest_elsewhere, value);
            let has_card =
                rest.contains(Card::illegal(other.business())) || rest.contains(Card::TAKEOVER);
            let within_means = value + known.scales.margin <= known.own().strength;
            if has_card && within_means && position.holding(other).is_held_against(seat) {
                prey = Some(prey.map_or(value, |prey| prey.max(value)));
            }
        }
        let business_cards = known.business_cards - u8::from(card != Card::TAKEOVER);
        Self {
            known,
            present: if holding.is_held_by(seat) { known.site_value(site) } else { 0.0 },
            copies: known.unseen[Card::illegal(site.business())].into(),
            later_stakes: business_cards.min(known.own().free_turns.saturating_sub(1)),
            largest_elsewhere,
            prey,
            outbids: holding.is_held_against(seat),
        }
    }

    /// Adds the option of staking `stake`, to which up to `optional` more bodyguards may yet be added.
    #[inline(always)]
    fn add(&self, options: &mut Options, stake: Stake, optional: u8, next: Next) {
        let (known, scales) = (self.known, self.known.scales);
        let family = known.own_family();
        let (home, guards_home) =
            (family.home() - stake.members, family.bodyguards_home() - stake.bodyguards);
        let members = scales.value(stake.members);
        let total = self.present + members + scales.guard_value * f32::from(stake.bodyguards);
        let fullest = total + scales.guard_value * f32::from(optional);
        let earned = members + scales.guard_wage * f32::from(stake.bodyguards + optional);
        let secured = known.own().secured + earned;
        let later = scales.stakeable(home, self.later_stakes);
        let strength = scales.strength(home, guards_home);
        let (threat, threat_at_fullest) = (known.threat(total), known.threat(fullest));
        let outbid = softsign(threat * self.copies);
        let is_last = self.later_stakes == 0;
        let choice = options.add(
            next,
            [
                flag(matches!(next, Next::Partial(_))),
                flag(self.outbids),
                flag(is_last),
                // What goes.
                2.0 * members,
                2.0 * total,
                4.0 * scales.head(stake.members),
                flag(stake.members.contains(Member::Don)),
                flag(stake.members.contains(Member::Mama)),
                f32::from(stake.bodyguards) / 4.0,
                // What it risks.
                2.0 * outbid,
                4.0 * outbid * total,
                2.0 * softsign(threat_at_fullest * self.copies),
                4.0 * threat * f32::from(known.unseen[Card::TAKEOVER]) * total,
                2.0 * known.rivals_clearing * total,
                4.0 * larger(total - self.largest_elsewhere, 0.0),
                flag(total > self.largest_elsewhere),
                // What stays at home: to be staked later, or not at all this year.
                2.0 * later,
                2.0 * (scales.value(home) - later),
                2.0 * strength,
                flag(is_last) * f32::from(guards_home - optional) / 4.0,
                flag(known.legal_cards > guards_home && family.level() > 0),
                self.prey.map_or(0.0, |prey| 2.0 * prey * flag(prey + scales.margin <= strength)),
                // Where it puts the family.
                flag(secured >= scales.goal),
                flag(secured + later >= scales.goal),
                softsign(4.0 * (secured + later - known.best_rival_prospect)),
            ],
        );
        choice.features[LEVERS] = 3.0 * (members - scales.mortal(stake.members));
        if let Some(terms) = known.house_terms(known.seat()) {
            let staked = total - self.present;
            let at_once = terms.stake.at(staked) + terms.outbid.at(staked) * flag(self.outbids);
            let now = at_once + terms.standing * staked;
            choice.features[LEVERS + 1..][..4].copy_from_slice(&padded::<4, 4>([
                2.0 * now,
                2.0 * (now - terms.later_stake.at(staked) * flag(!is_last)),
                2.0 * terms.loss.at(members) * flag(members > 0.0),
                flag(secured + at_once >= scales.goal) - flag(secured >= scales.goal),
            ]));
        }
    }
}

#[inline(always)]
pub(super) fn list_parties(
    known: &Appraisal<'_>,
    parties: &PartyTable,
    card: Card,
    site: Site,
    options: &mut Options,
) {
    let (position, stakes) = (known.position, known.position.stakes(site));
    if position.last_card_limit_applies() {
        let only = Move::Stake { card, site, stake: stakes.largest() };
        options.add(Next::Move(only), []);
        return;
    }
    let at_site = StakeSite::new(known, card, site);
    let holding = position.holding(site);
    let present = if holding.is_held_by(known.seat()) { holding.members() } else { Members::NONE };
    for &members in parties.at_home(known.own_family().home()) {
        if let Some(bodyguards) = stakes.bodyguards_needed(members)
            && (present | members).may_share_a_site()
        {
            let next = Next::Partial(PartialMove::Bodyguards { card, site, members });
            let optional = stakes.most_bodyguards() - bodyguards;
            at_site.add(options, Stake { members, bodyguards }, optional, next);
        }
    }
}

#[inline(always)]
pub(super) fn list_bodyguards(
    known: &Appraisal<'_>,
    card: Card,
    site: Site,
    members: Members,
    options: &mut Options,
) {
    let (at_site, stakes) = (StakeSite::new(known, card, site), known.position.stakes(site));
    let fewest = stakes.bodyguards_needed(members).expect("the party was listed");
    let most = stakes.most_bodyguards();
    let threat = |bodyguards: u8| {
        let added = known.scales.value(members) + known.scales.guard_value * f32::from(bodyguards);
        known.threat(at_site.present + added)
    };
    for bodyguards in fewest..=most {
        // A number in between is worth a thought if it leaves just one for each legal business, or
        // if its last bodyguard puts the stake beyond a rival's means.
        let notable = bodyguards == fewest
            || bodyguards + 1 >= most
            || bodyguards + known.legal_cards == most
            || bodyguards == fewest.midpoint(most)
            || threat(bodyguards) < threat(bodyguards - 1);
        if notable {
            let stake = Stake { members, bodyguards };
            at_site.add(options, stake, 0, Next::Move(Move::Stake { card, site, stake }));
        }
    }
}
