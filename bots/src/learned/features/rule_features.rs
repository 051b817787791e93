//! The rules in force, as departures from the standard game. Under the standard rules all are 0.

use capone_engine::{CardKind, Money, Rules, StartPlayer, Status, TieBreak, TurnOrder};

use super::house::HouseTerms;
use super::numbers::{flag, padded, softsign, yearly_earnings};

/// The size of the rules' feature vector.
pub const RULE_FEATURES: usize = 48;

/// Where those begin that are about a stake's members, heirs and house rules.
pub(crate) const RULE_LEVERS: usize = 41;

pub(super) fn of(rules: &Rules) -> [f32; RULE_FEATURES] {
    let (given, standard) = (measures(rules), measures(&Rules::standard(rules.players())));
    std::array::from_fn(|at| 2.0 * softsign(given[at] - standard[at]))
}

/// Each is scaled so that a change that a designer might try moves it by about 1. What the cards
/// do and how many there are shows in the features of the hand and of the unseen cards.
fn measures(rules: &Rules) -> [f32; RULE_FEATURES] {
    let earnings = yearly_earnings(rules);
    let amount = |money: Money| money.thousands() as f32 / earnings;
    let deck = rules.deck();
    let share = |is: fn(CardKind) -> bool| {
        deck.cards().filter(|card| is(card.kind())).count() as f32 / deck.total() as f32
    };
    let card_values = rules.sites().iter().map(|site| amount(rules.card_value(site.business())));
    let mean_card_value = card_values.sum::<f32>() / rules.sites().len().max(1) as f32;
    let opener = |rule| flag(rules.start_player() == rule);
    let order = |rule| flag(rules.turn_order() == rule);
    let tie_break = |first| flag(rules.tie_breaks().first() == Some(&first));
    let bonus = |place: usize| rules.order_bonus().get(place).map_or(0.0, |&bonus| amount(bonus));
    let [first_round, last_round] = [1, rules.hand_size()]
        .map(|round| HouseTerms::new(rules, round, Status::default(), amount));
    padded([
        libm::logf(amount(rules.invest_price() * rules.goal())) * 2.0,
        4.0 * amount(rules.invest_price()),
        f32::from(rules.hand_size()) / 2.0,
        f32::from(rules.max_exchange().min(rules.hand_size())) / f32::from(rules.hand_size()),
        flag(rules.discard_face_up()),
        8.0 * amount(rules.bodyguard_value() * rules.bodyguards()),
        flag(rules.bodyguard_earnings() == Money::ZERO),
        20.0 * amount(rules.rehire_price()),
        15.0 * amount(rules.takeover_margin()),
        flag(rules.last_card_limit()),
        f32::from(rules.sites_per_business()),
        deck.total() as f32 / 20.0,
        4.0 * share(|kind| matches!(kind, CardKind::Illegal(_))),
        8.0 * share(|kind| kind == CardKind::Legal),
        20.0 * mean_card_value,
        15.0 * amount(rules.legal_income(rules.goal().div_ceil(2))),
        flag(rules.reach_anywhere()),
        f32::from(rules.sentence()) / 2.0,
        12.0 * amount(rules.bail_per_block()),
        flag(rules.takeover_sends_home()),
        flag(rules.offer_clears_site()),
        opener(StartPlayer::Fixed),
        opener(StartPlayer::Leader),
        opener(StartPlayer::Trailer),
        opener(StartPlayer::Random),
        order(TurnOrder::Alternating),
        order(TurnOrder::RichestFirst),
        order(TurnOrder::PoorestFirst),
        order(TurnOrder::Snake),
        order(TurnOrder::Shifting),
        10.0 * (bonus(0) - bonus(rules.players().get() - 1)),
        flag(rules.after_years().is_some()),
        flag(rules.tie_breaks().is_empty()),
        tie_break(TieBreak::Cash),
        tie_break(TieBreak::Family) + tie_break(TieBreak::Members),
        tie_break(TieBreak::Bodyguards),
        tie_break(TieBreak::Income),
        tie_break(TieBreak::First) - tie_break(TieBreak::Last),
        f32::from(rules.goal().div_ceil(rules.max_steps())) / 3.0,
        8.0 * amount(rules.grant()),
        8.0 * amount(rules.tax()),
        // No party has more than six members.
        4.0 / f32::from(rules.max_members().min(6)),
        2.0 * amount(rules.members_value(rules.heirs())),
        first_round.stake.share + first_round.standing,
        2.0 * (first_round.stake.share + first_round.standing
            - last_round.stake.share
            - last_round.standing),
        10.0 * (first_round.later_stake.fixed - first_round.later_discard),
    ])
}
