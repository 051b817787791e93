//! The rules' amounts in a whole family's yearly earnings, and what each card is good for.

use std::array::from_fn;

use capone_engine::{
    Action, Aim, Card, CardKind, Family, Fate, Member, Members, Money, Only, Rules, StartPlayer,
};

use super::house::HouseTable;
use super::numbers::{flag, padded, softsign, yearly_earnings};
use super::rule_features::{self, RULE_FEATURES};

/// The size of the feature vector of what a card does.
pub const CARD_TRAITS: usize = 16;

/// Under any limit on a stake's members, this many stakes place a whole family.
const STAKES_FOR_ALL: u8 = Member::ALL.len() as u8;

/// What an action card is mainly good for. Hands are counted by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CardPurpose {
    /// Takes every member off a rival's site.
    Clearing,
    /// Takes one member of a rival's.
    Seizing,
    /// Takes cash or levels from rivals.
    Robbing,
    /// Helps the family that plays it, and harms nobody.
    Helping,
}

/// The number of [`CardPurpose`]s.
pub(super) const PURPOSES: usize = 4;

/// Tables for one set of rules. Every amount in them is in a whole family's yearly earnings.
#[derive(Clone, Debug)]
pub struct Scales {
    /// The wealth that reaches the goal.
    pub goal: f32,
    /// By how much a stake must beat a rival's site.
    pub margin: f32,
    /// What a bodyguard adds to a stake.
    pub guard_value: f32,
    /// What a bodyguard on a site earns.
    pub guard_wage: f32,
    per_thousand: f32,
    heirs: Members,
    /// By set of members, the value of the most valuable one.
    heads: [f32; 256],
    /// By the number of stakes and by the members at home, the most value that those put on sites.
    stakeable: [[f32; 256]; STAKES_FOR_ALL as usize + 1],
    traits: [[f32; CARD_TRAITS]; 32],
    /// The action cards in play.
    pub(super) actions: Vec<(Card, CardPurpose)>,
    pub(super) rule_features: [f32; RULE_FEATURES],
    pub(super) house: Option<HouseTable>,
    /// Whether a last year or the limit on steps can decide when the game ends.
    pub(super) has_other_end: bool,
    /// Whether any rule asks who is richest or poorest.
    pub(super) has_ranks: bool,
    /// Whether any of the [lever features](super::levers) can be other than 0.
    pub(super) has_levers: bool,
}

impl Scales {
    /// The tables of `rules`.
    pub fn new(rules: &Rules) -> Self {
        let per_thousand = 1.0 / yearly_earnings(rules);
        let amount = |money: Money| money.thousands() as f32 * per_thousand;
        let set = |bits: usize| Members::from_bits(bits as u8);
        let mut traits = [[0.0; CARD_TRAITS]; 32];
        let mut actions = Vec::new();
        for card in rules.cards() {
            traits[card.index()] = card_traits(rules, card, amount);
            actions.extend(rules.action(card).map(|action| (card, purpose(action))));
        }
        let has_other_end = rules.after_years().is_some() || rules.max_steps() < rules.goal();
        let has_ranks = rules.grant() + rules.tax() > Money::ZERO
            || matches!(rules.start_player(), StartPlayer::Leader | StartPlayer::Trailer)
            || rules
                .house_rules()
                .iter()
                .any(|it| matches!(it.only, Only::Richest | Only::Poorest));
        Self {
            house: HouseTable::new(rules, amount),
            has_other_end,
            has_ranks,
            has_levers: has_other_end
                || has_ranks
                || rules.has_house_rules()
                || !rules.heirs().is_empty(),
            goal: amount(rules.invest_price() * rules.goal()),
            margin: amount(rules.takeover_margin()),
            guard_value: amount(rules.bodyguard_value()),
            guard_wage: amount(rules.bodyguard_earnings()),
            per_thousand,
            heirs: rules.heirs(),
            heads: from_fn(|bits| {
                set(bits)
                    .iter()
                    .map(|member| amount(rules.member_value(member)))
                    .fold(0.0, f32::max)
            }),
            stakeable: stakeable(rules).map(|by_home| by_home.map(amount)),
            traits,
            actions,
            rule_features: rule_features::of(rules),
        }
    }

    /// The years in which a family that loses nothing earns the goal.
    pub fn years_for_the_goal(rules: &Rules) -> f32 {
        (rules.invest_price() * rules.goal()).thousands() as f32 / yearly_earnings(rules)
    }

    /// An amount of money.
    #[inline(always)]
    pub fn amount(&self, money: Money) -> f32 {
        // A signed integer converts in one instruction, and no game reaches 2^31 thousands.
        money.thousands() as i32 as f32 * self.per_thousand
    }

    /// The value of some members.
    #[inline(always)]
    pub fn value(&self, members: Members) -> f32 {
        self.stakeable(members, STAKES_FOR_ALL)
    }

    /// The value of a family's members who are alive, or have an heir.
    #[inline(always)]
    pub fn lasting(&self, family: &Family) -> f32 {
        self.value(family.alive() | (family.harbour() & self.heirs))
    }

    /// The value of those of some members who have no heir, and so are lost for good if they die.
    #[inline(always)]
    pub fn mortal(&self, members: Members) -> f32 {
        self.value(members - self.heirs)
    }

    /// The value of the most valuable of some members.
    #[inline(always)]
    pub fn head(&self, members: Members) -> f32 {
        self.heads[usize::from(members.bits())]
    }

    /// The most value of members that so many stakes from `home` can put on sites.
    #[inline(always)]
    pub fn stakeable(&self, home: Members, stakes: u8) -> f32 {
        self.stakeable[usize::from(stakes.min(STAKES_FOR_ALL))][usize::from(home.bits())]
    }

    /// The largest single stake of these pieces.
    #[inline(always)]
    pub fn strength(&self, home: Members, bodyguards: u8) -> f32 {
        self.stakeable(home, 1) + self.guard_value * f32::from(bodyguards)
    }

    /// What a card does, in the same terms for the printed cards and for cards of one's own.
    #[inline(always)]
    pub fn traits(&self, card: Card) -> &[f32; CARD_TRAITS] {
        &self.traits[card.index()]
    }
}

/// By the number of stakes and by the members at home, the most value that those put on sites.
fn stakeable(rules: &Rules) -> [[Money; 256]; STAKES_FOR_ALL as usize + 1] {
    let set = |bits: usize| Members::from_bits(bits as u8);
    let as_a_party: [Option<Money>; 256] = from_fn(|bits| {
        let is_party =
            set(bits).may_share_a_site() && set(bits).len() <= rules.max_members().into();
        is_party.then(|| rules.members_value(set(bits)))
    });
    let mut table = [[Money::ZERO; 256]; _];
    for stakes in 1..table.len() {
        let fewer = table[stakes - 1];
        table[stakes] = from_fn(|home| {
            let with = |party: Members| {
                Some(
                    as_a_party[usize::from(party.bits())]?
                        + fewer[usize::from((set(home) - party).bits())],
                )
            };
            set(home).subsets().filter_map(with).max().unwrap_or_default()
        });
    }
    table
}

fn purpose(action: &Action) -> CardPurpose {
    match (action.aim, action.send) {
        (Aim::RivalSite, Some(_)) => CardPurpose::Clearing,
        (Aim::RivalMember, Some(_)) => CardPurpose::Seizing,
        (aim, _) if aim.is_hostile() => CardPurpose::Robbing,
        _ => CardPurpose::Helping,
    }
}

fn card_traits(rules: &Rules, card: Card, amount: impl Fn(Money) -> f32) -> [f32; CARD_TRAITS] {
    let Some(action) = rules.action(card) else {
        let business = matches!(card.kind(), CardKind::Illegal(_));
        return padded(
            [business, card.kind() == CardKind::Legal, card == Card::TAKEOVER].map(flag),
        );
    };
    let (purpose, sends) = (purpose(action), |fate| flag(action.send == Some(fate)));
    let victims = if action.aim == Aim::AllRivals { rules.players().get() - 1 } else { 1 } as f32;
    let usual_take = amount(action.take + action.take_per_site * 2);
    padded([
        0.0,
        0.0,
        0.0,
        flag(purpose == CardPurpose::Clearing),
        flag(purpose == CardPurpose::Seizing),
        sends(Fate::Harbour),
        sends(Fate::Jail),
        sends(Fate::Away),
        2.0 * softsign(4.0 * victims * usual_take),
        2.0 * softsign(2.0 * victims * amount(rules.invest_price() * action.demote)),
        2.0 * softsign(4.0 * amount(action.gain)),
        2.0 * softsign(4.0 * amount(action.cost)),
        flag(action.shield),
        flag(action.aim == Aim::OwnPrisoner),
        flag(action.aim == Aim::OwnDead),
        flag(action.aim == Aim::OwnSite) * sends(Fate::Home),
    ])
}
