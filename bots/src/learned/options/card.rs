//! The first stage of a turn: which card, and at what.

use capone_engine::{Action, Aim, Card, CardKind, Fate, Members, Move, Seat, Site, Target};

use super::stage::{Next, Options, PartialMove, StageOption};
use crate::learned::features::{Appraisal, CARD_TRAITS, flag, larger, padded, payment, softsign};

/// The features: the card's traits if it is discarded, those if it is used, then these two groups.
const STAKING: usize = 2 * CARD_TRAITS;
const CONSEQUENCES: usize = STAKING + 16;
/// The places of what the house rules pay: for the move at once, beyond what its card would earn later,
/// and to its victim.
pub(crate) const HOUSE_FEATURES: [usize; 3] =
    [CONSEQUENCES - 1, CONSEQUENCES + 14, CONSEQUENCES + 15];

#[inline(always)]
pub(super) fn list(known: &Appraisal<'_>, options: &mut Options) {
    let (position, deck) = (known.position, known.position.rules().deck());
    let mut listed_a_lone_legal_card = false;
    for card in known.hand.distinct() {
        // Legal businesses that have one card each differ in nothing but their names.
        if card.kind() == CardKind::Legal
            && deck[card] == 1
            && std::mem::replace(&mut listed_a_lone_legal_card, true)
        {
            continue;
        }
        let (targets, spending) = (position.targets(card), spending(known, card));
        if let Some(action) = position.rules().action(card) {
            for target in targets.iter().filter(|&target| is_notable(known, target)) {
                let choice =
                    add_use(options, known, card, Next::Move(Move::Action { card, target }));
                Consequences::of_action(known, action, target).describe(known, choice);
            }
        } else if card.kind() == CardKind::Legal {
            if !targets.is_empty() {
                let choice = add_use(options, known, card, Next::Move(Move::Legal(card)));
                let outcome =
                    Consequences { cash: known.legal_income(), ..Consequences::default() };
                outcome.describe(known, choice);
            }
        } else {
            // The empty sites of one business are alike in every way, so the first stands for all.
            let first_empty = (targets.sites() - position.held_sites()).iter().next();
            for site in (targets.sites() & position.held_sites()).iter().chain(first_empty) {
                add_stake(options, known, card, site, &spending);
            }
        }
        let discard = options.add(Next::Move(Move::Discard(card)), *known.scales.traits(card));
        discard.features[STAKING..][..spending.len()].copy_from_slice(&spending);
        if let Some(terms) = known.house_terms(known.seat()) {
            add_payments(discard, terms.discard, terms.later_discard);
        }
    }
}

/// Adds the option of using `card`, so far described by the card's traits alone.
#[inline(always)]
fn add_use<'a>(
    options: &'a mut Options,
    known: &Appraisal<'_>,
    card: Card,
    next: Next,
) -> &'a mut StageOption {
    let choice = options.add(next, []);
    choice.features[CARD_TRAITS..STAKING].copy_from_slice(known.scales.traits(card));
    choice
}

/// What it means to part with a card that stakes, whether by a stake or by a discard.
#[inline(always)]
fn spending(known: &Appraisal<'_>, card: Card) -> [f32; 6] {
    let CardKind::Illegal(business) = card.kind() else { return [0.0; 6] };
    let (position, home) = (known.position, known.own_family().home());
    let sites = position.rules().sites_of(business);
    let later_turns = known.own().free_turns.saturating_sub(1);
    let stakeable = |cards: u8| known.scales.stakeable(home, cards.min(later_turns));
    let rivals = (sites & position.rival_sites()).iter().map(|site| known.site_value(site));
    padded([
        f32::from(known.unseen[card]) / 2.0,
        flag(known.unseen[card] == 0),
        flag(known.hand.without(card).contains(card)),
        4.0 * (stakeable(known.business_cards) - stakeable(known.business_cards - 1)),
        2.0 * rivals.fold(0.0, larger),
        10.0 * known.scales.amount(position.rules().card_value(business)),
    ])
}

#[inline(always)]
fn add_stake(
    options: &mut Options,
    known: &Appraisal<'_>,
    card: Card,
    site: Site,
    spending: &[f32; 6],
) {
    let (scales, position, rules) = (known.scales, known.position, known.position.rules());
    let (holding, stakes) = (position.holding(site), position.stakes(site));
    let (own, rivals) = (holding.is_held_by(known.seat()), holding.is_held_against(known.seat()));
    let present = known.site_value(site) * flag(own);
    let least = present + scales.amount(stakes.minimum());
    let most = present + scales.amount(rules.stake_value(stakes.largest()));
    let copies = f32::from(known.unseen[Card::illegal(site.business())]);
    let prospects: [f32; 9] = padded([
        flag(!own && !rivals),
        flag(own),
        flag(rivals),
        2.0 * present,
        2.0 * scales.amount(stakes.minimum()),
        2.0 * (most - present),
        2.0 * softsign(known.threat(least) * copies),
        2.0 * softsign(known.threat(most) * copies),
        // Whether the site is worth guarding: a stake that makes it safe saves what stands there.
        8.0 * present * copies * (known.threat(present) - known.threat(most)),
    ]);
    let choice = add_use(options, known, card, Next::Partial(PartialMove::Party { card, site }));
    choice.features[STAKING..][..spending.len()].copy_from_slice(spending);
    choice.features[STAKING + spending.len()..][..prospects.len()].copy_from_slice(&prospects);
    if let (true, Some(owner)) = (rivals, holding.owner()) {
        let spared = card == Card::TAKEOVER && rules.takeover_sends_home();
        let mut outcome = Consequences { victim: Some(owner), ..Consequences::default() };
        outcome.hit_site(known, site, if spared { Fate::Home } else { Fate::Harbour });
        outcome.describe(known, choice);
    }
    if let Some(terms) = known.house_terms(known.seat()) {
        let staked = most - present;
        let now = terms.stake.at(staked)
            + terms.standing * staked
            + terms.outbid.at(staked) * flag(rivals);
        add_payments(choice, now, terms.later_stake.at(staked));
    }
}

/// Describes what the house rules pay for a move `now`, and what they would pay for it `later`.
#[inline(always)]
fn add_payments(choice: &mut StageOption, now: f32, later: f32) {
    choice.features[HOUSE_FEATURES[0]] = payment(now);
    choice.features[HOUSE_FEATURES[1]] = payment(now - later);
}

/// Of the members who stand together, be it on a site, at home, in jail or in the harbour, only the
/// most valuable is worth aiming at.
#[inline(always)]
fn is_notable(known: &Appraisal<'_>, target: Target) -> bool {
    let Target::Member(seat, member) = target else { return true };
    let (position, family) = (known.position, known.position.family(seat));
    let on_site = position.site_of(seat, member).map(|site| position.holding(site).members());
    let elsewhere = [family.home(), family.prisoners(), family.harbour()];
    let company = on_site.or_else(|| elsewhere.into_iter().find(|set| set.contains(member)));
    let company = company.unwrap_or(Members::only(member)).iter();
    company.max_by_key(|&other| position.rules().member_value(other)) == Some(member)
}

/// What a move does at once. Amounts are in a whole family's yearly earnings.
#[derive(Default)]
struct Consequences {
    /// Nobody, if it harms no rival or all of them.
    victim: Option<Seat>,
    /// What the mover's cash gains.
    cash: f32,
    /// The cash and the levels that rivals lose.
    wealth_lost: f32,
    /// The income of this year that the victim loses.
    income_lost: f32,
    /// The victim's members who go to the harbour, and those of them who have no heir.
    sunk: f32,
    killed: f32,
    jailed: f32,
    /// The victim's pieces that go home, from where they may be staked again.
    sent_home: f32,
    /// The site that the mover's hand can outbid only now that a member is gone from it.
    opened: f32,
    /// The mover's own pieces that are shielded or called back from a site.
    saved: f32,
    /// The mover's own members who return from jail or from the harbour.
    regained: f32,
}

impl Consequences {
    #[inline(always)]
    fn of_action(known: &Appraisal<'_>, action: &Action, target: Target) -> Self {
        let (scales, position) = (known.scales, known.position);
        let cash = scales.amount(action.gain) - scales.amount(action.cost);
        let aimed_at = match target {
            Target::Site(site) => position.holding(site).owner(),
            Target::Member(seat, _) | Target::Payer(seat) => Some(seat),
            _ => None,
        };
        let victim = aimed_at.filter(|&seat| seat != known.seat());
        let mut outcome = Self { victim, cash, ..Self::default() };
        if action.aim == Aim::AllRivals {
            let rivals = position.rules().players().rivals_of(known.seat());
            rivals.for_each(|rival| outcome.rob(known, action, rival));
        } else if let Some(victim) = victim {
            outcome.rob(known, action, victim);
        }
        match (target, victim, action.send) {
            (Target::Site(site), Some(_), Some(fate)) => outcome.hit_site(known, site, fate),
            (Target::Site(site), None, _) => outcome.saved = known.site_value(site),
            (Target::Member(seat, member), Some(_), Some(fate)) => {
                let (value, site) =
                    (scales.value(Members::only(member)), position.site_of(seat, member));
                let would_earn = site.is_some() || known.standing(seat).free_turns > 0;
                outcome.hit(known, Members::only(member), value * flag(would_earn), fate);
                if let Some(site) = site {
                    let open = |value| known.can_outbid(known.seat(), known.hand, site, value);
                    let before = known.site_value(site);
                    outcome.opened = (before - value) * flag(open(before - value) && !open(before));
                }
            }
            (Target::Member(_, member), None, _) => {
                outcome.regained = scales.value(Members::only(member))
            }
            _ => {}
        }
        outcome
    }

    #[inline(always)]
    fn rob(&mut self, known: &Appraisal<'_>, action: &Action, victim: Seat) {
        let (family, price) =
            (known.position.family(victim), known.position.rules().invest_price());
        let (taken, demoted) =
            (known.position.due(action, victim), price * action.demote.min(family.level()));
        self.cash += known.scales.amount(taken);
        self.wealth_lost += known.scales.amount(taken + demoted);
    }

    #[inline(always)]
    fn hit_site(&mut self, known: &Appraisal<'_>, site: Site, fate: Fate) {
        let (holding, scales) = (known.position.holding(site), known.scales);
        let wages = scales.guard_wage * f32::from(holding.bodyguards());
        self.hit(known, holding.members(), scales.value(holding.members()) + wages, fate);
    }

    #[inline(always)]
    fn hit(&mut self, known: &Appraisal<'_>, members: Members, income: f32, fate: Fate) {
        self.income_lost = income;
        match fate {
            Fate::Harbour => {
                (self.sunk, self.killed) =
                    (known.scales.value(members), known.scales.mortal(members))
            }
            Fate::Jail => self.jailed = known.scales.value(members),
            Fate::Home => self.sent_home = income,
            Fate::Away => {}
        }
    }

    #[inline(always)]
    fn describe(&self, known: &Appraisal<'_>, choice: &mut StageOption) {
        let (goal, own) = (known.scales.goal, known.own());
        let loss = self.wealth_lost + self.income_lost;
        let victim = self.victim.map(|victim| known.standing(victim));
        let about_victim = |feature: &dyn Fn(f32, u8) -> f32| {
            victim.map_or(0.0, |victim| feature(victim.prospect, victim.free_turns))
        };
        let features: [f32; 16] = padded([
            3.0 * softsign(3.0 * self.cash),
            3.0 * softsign(2.0 * self.wealth_lost),
            3.0 * self.income_lost,
            3.0 * self.killed,
            3.0 * self.jailed,
            about_victim(&|_, free_turns| 3.0 * self.sent_home * flag(free_turns > 0)),
            3.0 * self.opened,
            3.0 * self.saved,
            4.0 * self.regained,
            flag(own.prospect < goal && own.prospect + self.cash >= goal),
            about_victim(&|prospect, _| flag(prospect >= goal && prospect - loss < goal)),
            about_victim(&|prospect, _| {
                flag(prospect >= own.prospect && prospect - loss < own.prospect)
            }),
            about_victim(&|prospect, _| 3.0 * loss * flag(prospect == known.best_rival_prospect)),
            about_victim(&|prospect, _| 4.0 * loss * softsign(2.0 * (prospect - own.prospect))),
        ]);
        choice.features[CONSEQUENCES..].copy_from_slice(&features);
        if let Some(terms) = self.victim.and_then(|victim| known.house_terms(victim)) {
            choice.features[HOUSE_FEATURES[2]] =
                payment(terms.loss.at(self.sunk) * flag(self.sunk > 0.0));
        }
        choice.victim = self.victim.map(|victim| known.distance_to(victim));
    }
}
