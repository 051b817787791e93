//! The weights, and the tables that follow from them under one set of rules.

use std::array::from_fn;
use std::sync::Arc;

use capone_engine::{CardKind, Member, Members, Position, Rules, TieBreak};
use fearless_simd::Level;

use super::Weights;
use super::bounds::Bounds;
use super::house::{self, HouseTable, HouseTerms};
use super::keeping::Keeping;
use super::own_cards::OwnCardWorth;
use super::parties::{CARDS_FOR_ALL, Homes};
use super::units::{USUAL_YIELD, Units, points, usual_due};

/// A family's yearly earnings divided by its [`usual_due`], under the standard rules.
const STANDARD_DUES_A_YEAR: f32 = 20.5;

/// The years' earnings that a member's life is worth on top if living members break a tie.
const TIE_BREAK_YEARS: f32 = 4.0;

/// A way to play under one set of rules.
pub(crate) struct Policy {
    pub(super) weights: Weights,
    /// The vector instructions that it scores with.
    pub(super) level: Level,
    /// What a whole family earns in a year, if all of it is staked.
    pub(super) unit: f32,
    /// The wealth that reaches the goal.
    pub(super) goal: f32,
    /// One over a family's usual yearly earnings.
    pub(super) years_per_point: f32,
    /// One over `envy_width`, in points.
    pub(super) per_lead: f32,
    /// The worth of harm to a rival who is level with the table.
    pub(super) usual_spite: f32,
    /// By set of members, their value.
    pub(super) value: [f32; 256],
    /// By set of members, the most valuable one.
    pub(super) best_member: [Option<(Member, f32)>; 256],
    /// By set of members, whether they may share a site.
    pub(super) may_share: [bool; 256],
    /// The lowest card value of any business in play.
    pub(super) least_stake: f32,
    /// One over the number of players.
    pub(super) per_seat: f32,
    /// The weights of the risks that the rules allow: an offer on the site, an offer on a member,
    /// and a member's seizure.
    pub(super) clearing_risk: f32,
    pub(super) murder_risk: f32,
    pub(super) seizure_risk: f32,
    /// How dear protection is for a family's earnings, against the standard rules.
    pub(super) protection_scale: f32,
    /// What a bodyguard adds to a stake, and what he earns.
    pub(super) guard_value: f32,
    pub(super) guard_wage: f32,
    /// By their number, what some bodyguards add to a stake. A family has at most 15.
    pub(super) guards_value: [f32; 16],
    /// By the cards left to stake with, what a bodyguard who stays home still promises.
    pub(super) guard_promise: [f32; CARDS_FOR_ALL + 1],
    /// One over a bodyguard's value.
    pub(super) per_guard: f32,
    /// The legal businesses' cards in an average hand.
    pub(super) legal_cards: f32,
    pub(super) homes: Arc<Homes>,
    /// `illegal.takeover_margin`.
    pub(super) margin: f32,
    /// By the turns left in the year, the chance that an unseen card is one given card in a rival's hand.
    pub(super) per_unseen: [f32; 64],
    pub(super) bounds: Bounds,
    pub(super) keeping: Keeping,
    pub(super) own_cards: Vec<OwnCardWorth>,
    /// The weights of the risks from a card of one's own that hits a site, and one that hits a member.
    pub(super) own_card_risks: (f32, f32),
    /// [`TIE_BREAK_YEARS`] if living members break a tie first, and otherwise 0.
    pub(super) tie_break_years: f32,
    /// Whether bodyguards break a tie before cash does.
    pub(super) bodyguards_break_ties: bool,
    /// `family.heirs`.
    pub(super) heirs: Members,
    /// The weight `killing`, for a rival's member of whom it is not yet known whether he has an heir.
    pub(super) usual_killing: f32,
    pub(super) house: Option<HouseTable>,
}

impl Policy {
    pub(crate) fn new(rules: &Rules, weights: Weights) -> Self {
        let units = Units::new(rules, &weights);
        let Units { unit, usual_spite, rivals } = units;
        let own_cards = OwnCardWorth::all(rules, &weights, &units);
        let lives_count = matches!(rules.tie_breaks(), [TieBreak::Family | TieBreak::Members, ..]);
        // Cash is hardly ever equal, and a place in the order never is, so nothing after them counts.
        let settles =
            |it: &&TieBreak| matches!(it, TieBreak::Cash | TieBreak::First | TieBreak::Last);
        let mut tried = rules.tie_breaks().iter().take_while(|it| !settles(it));
        let set = |bits: usize| Members::from_bits(bits as u8);
        let value: [f32; 256] = from_fn(|bits| points(rules.members_value(set(bits))));
        let legal = rules.deck().cards().filter(|card| card.kind() == CardKind::Legal).count();
        let hidden = rules.deck().total() - usize::from(rules.turns_a_year());
        let guard_wage = points(rules.bodyguard_earnings());
        // Where home is no shelter, a site adds nothing to a member's risk.
        let exposed = f32::from(!rules.reach_anywhere());
        // An action card hits only one of its holder's rivals.
        let (offer_risk, seizure_risk) =
            (weights.offer_risk / rivals, weights.seizure_risk / rivals);
        let mortal_share = value[usize::from((Members::ALL - rules.heirs()).bits())]
            / value[usize::from(Members::ALL.bits())];
        let usual_income = USUAL_YIELD * unit + house::usual_income(rules, unit);
        Self {
            weights,
            level: Level::new(),
            unit,
            goal: points(rules.invest_price() * rules.goal()),
            years_per_point: 1.0 / usual_income.max(unit / 10.0),
            per_lead: 1.0 / (weights.envy_width * unit),
            usual_spite,
            homes: Homes::of(rules, &value, &weights),
            value,
            best_member: from_fn(|bits| {
                let top_value = set(bits).iter().max_by_key(|&member| rules.member_value(member));
                top_value.map(|member| (member, points(rules.member_value(member))))
            }),
            may_share: from_fn(|bits| set(bits).may_share_a_site()),
            least_stake: points(rules.lowest_card_value().unwrap_or_default()),
            per_seat: 1.0 / (rivals + 1.0),
            clearing_risk: offer_risk / unit * f32::from(rules.offer_clears_site()),
            murder_risk: offer_risk / 4.0 * f32::from(!rules.offer_clears_site()) * exposed,
            seizure_risk: seizure_risk * exposed,
            protection_scale: usual_due(rules) * STANDARD_DUES_A_YEAR / unit,
            guard_value: points(rules.bodyguard_value()),
            guard_wage,
            guards_value: from_fn(|count| points(rules.bodyguard_value()) * count as f32),
            guard_promise: from_fn(|cards| {
                weights.guard_patience * guard_wage * f32::from(cards > 0)
            }),
            per_guard: 1.0 / points(rules.bodyguard_value()),
            legal_cards: (legal * usize::from(rules.hand_size())) as f32
                / rules.deck().total() as f32,
            margin: points(rules.takeover_margin()),
            per_unseen: from_fn(|turns| 1.0 / (hidden + turns).max(1) as f32),
            bounds: Bounds::new(rules, &weights, unit),
            keeping: Keeping::new(rules, &weights, unit, &own_cards),
            own_cards,
            own_card_risks: (offer_risk / unit, seizure_risk * exposed),
            tie_break_years: if lives_count { TIE_BREAK_YEARS } else { 0.0 },
            bodyguards_break_ties: tried.any(|&it| it == TieBreak::Bodyguards),
            heirs: rules.heirs(),
            usual_killing: weights.killing * mortal_share,
            house: HouseTable::new(rules),
        }
    }

    /// What a whole family earns in a year, which is the scale of the scores.
    #[inline(always)]
    pub(crate) fn unit(&self) -> f32 {
        self.unit
    }

    /// The value of some members.
    #[inline(always)]
    pub(crate) fn value(&self, members: Members) -> f32 {
        self.value[usize::from(members.bits())]
    }

    /// The value of those of some members who have no heir, and so are lost for good if they die.
    #[inline(always)]
    pub(super) fn mortal_value(&self, members: Members) -> f32 {
        self.value(members - self.heirs)
    }

    /// What so many bodyguards add to a stake.
    #[inline(always)]
    pub(super) fn guards_value(&self, count: u8) -> f32 {
        self.guards_value[usize::from(count % 16)]
    }

    /// What the house rules pay in the turn that is due, if there are any.
    #[inline(always)]
    pub(super) fn house_terms(&self, position: &Position<'_>) -> Option<HouseTerms> {
        self.house.as_ref().map(|table| table.terms(position))
    }

    /// The years that it expects to follow one that the richest family ends with `wealth`.
    #[inline(always)]
    pub(super) fn years_after(&self, position: &Position<'_>, wealth: f32) -> f32 {
        let guess = (self.goal - wealth) * self.years_per_point + self.weights.horizon;
        // Beyond a few years a piece is likely to be lost anyway.
        let most = f32::from((position.rules().last_year() - position.year()).min(3));
        let fewest = f32::from(fewest_years_to_goal(position) - 1);
        let guess = if guess > fewest { guess } else { fewest };
        if guess < most { guess } else { most }
    }
}

/// The years, this one included, that `invest.max_steps` makes the leader take to reach the goal.
#[inline(always)]
pub(crate) fn fewest_years_to_goal(position: &Position<'_>) -> u8 {
    let rules = position.rules();
    if rules.max_steps() >= rules.goal() {
        return 1;
    }
    let highest = rules.players().seats().map(|seat| position.family(seat).level()).max();
    (rules.goal() - highest.unwrap_or_default()).div_ceil(rules.max_steps()).max(1)
}
