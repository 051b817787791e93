//! House rules and named families in a rulebook's words. Each clause begins in lower case, and has no
//! full stop.

use capone_engine::{HouseRule, Money, NamedFamily, Only, Rounds, Rules, Trigger};

use super::wording::BY_WEALTH;
use crate::{nouns, words};

/// When a house rule applies, to whom, and what is paid.
pub(super) fn rule(rule: &HouseRule, rules: &Rules) -> String {
    let happens_to_all = matches!(rule.when, Trigger::RoundEnd | Trigger::Deal);
    let family = match rule.only {
        Only::Anyone if happens_to_all => "each family".to_owned(),
        Only::Anyone => "a family".to_owned(),
        Only::Richest => "the richest family".to_owned(),
        Only::Poorest => "the poorest family".to_owned(),
        Only::Family(id) => nouns::family(rules.named_families()[id.index()].name),
    };
    let payments = payments(rule, if happens_to_all { &family } else { "it" });
    let ranking = match rule.only {
        Only::Richest => format!(". The richest is found {BY_WEALTH}"),
        Only::Poorest => format!(". The poorest is found {BY_WEALTH}"),
        Only::Anyone | Only::Family(_) => String::new(),
    };
    format!(
        "under the house rule {}, {}, {payments}{ranking}",
        nouns::title(rule.name),
        occasion(rule, &family)
    )
}

fn occasion(rule: &HouseRule, family: &str) -> String {
    // A rule that names its rounds says them in this way, and one that holds in all says nothing.
    let if_rounds = |before: &str, conjunction, after: &str| {
        ordinals(rule.rounds, conjunction).map(|rounds| format!("{before} {rounds} {after}"))
    };
    let with_card = if_rounds(" with its", "or", "card of the year").unwrap_or_default();
    match rule.when {
        Trigger::Stake => format!("whenever {family} makes a stake{with_card}"),
        Trigger::Outbid => format!("whenever {family} outbids a rival{with_card}"),
        Trigger::Discard => {
            let card = if_rounds("its", "or", "card of the year");
            format!("whenever {family} discards {}", card.as_deref().unwrap_or("a card"))
        }
        Trigger::Loss => {
            let rounds = if_rounds(" in the", "or", "round of cards").unwrap_or_default();
            format!("whenever a move{rounds} sends members of {family} to the harbour")
        }
        Trigger::RoundEnd => if_rounds("after each year's", "and", "round of cards")
            .unwrap_or("after every round of cards".to_owned()),
        Trigger::Deal => "when each year's cards have been dealt".to_owned(),
    }
}

/// `first, second or third`; `None` for no round.
fn ordinals(rounds: Rounds, conjunction: &str) -> Option<String> {
    let places = rounds.iter().map(|round| words::PLACES[usize::from(round - 1)]);
    Some(words::joined(places, conjunction)).filter(|list| !list.is_empty())
}

/// What the bank pays `family`, and what it then takes.
fn payments(rule: &HouseRule, family: &str) -> String {
    let value = match rule.when {
        Trigger::Loss => "those members' value",
        Trigger::RoundEnd => "what its sites would pay now",
        _ => "the value of the pieces staked",
    };
    let gain = (rule.gain > Money::ZERO).then(|| rule.gain.to_string());
    let rounding =
        if rule.percent.is_multiple_of(100) { "" } else { ", rounded down to whole thousands" };
    let share = (rule.percent > 0).then(|| format!("{}% of {value}{rounding}", rule.percent));
    let paid = gain.into_iter().chain(share).reduce(|gain, share| format!("{gain} plus {share}"));
    let charge = |family| format!("{family} pays the bank {}, as far as its cash goes", rule.cost);
    match (paid, rule.cost > Money::ZERO) {
        (Some(paid), true) => format!("the bank pays {family} {paid}, and then {}", charge("it")),
        (Some(paid), false) => format!("the bank pays {family} {paid}"),
        (None, _) => charge(family),
    }
}

/// What a named family starts with, and which house rules are its powers.
pub(super) fn family(family: &NamedFamily, rules: &Rules) -> String {
    let more = |count: u8, noun| (count > 0).then(|| words::counted(count.into(), noun));
    let extras = [
        (family.cash > Money::ZERO).then(|| format!("an extra {}", family.cash)),
        more(family.level, "extra level"),
        more(family.bodyguards, "extra bodyguard"),
    ];
    let extras = Some(words::list(extras.into_iter().flatten())).filter(|list| !list.is_empty());
    let lacking = (!family.without.is_empty()).then(|| nouns::pieces(family.without, 0));
    let start = match (extras, lacking) {
        (Some(extras), Some(lacking)) => {
            Some(format!("starts with {extras}, but plays without {lacking}"))
        }
        (Some(extras), None) => Some(format!("starts with {extras}")),
        (None, lacking) => lacking.map(|lacking| format!("plays without {lacking}")),
    };
    let is_its_own = |rule: &&HouseRule| matches!(rule.only, Only::Family(id) if rules.named_families()[id.index()].name == family.name);
    let powers = Vec::from_iter(
        rules.house_rules().iter().filter(is_its_own).map(|it| nouns::title(it.name)),
    );
    let powers = match powers.len() {
        0 => None,
        1 => Some(format!("has a house rule of its own, {}", powers[0])),
        _ => Some(format!("has house rules of its own, {}", words::list(powers))),
    };
    let all =
        start.into_iter().chain(powers).reduce(|start, powers| format!("{start}, and {powers}"));
    format!(
        "{} {}",
        nouns::family(family.name),
        all.as_deref().unwrap_or("has no advantage and no handicap")
    )
}

/// How the players come by their named families.
pub(super) fn lot(some_are_plain: bool) -> String {
    let plain = if some_are_plain {
        "; if there are too few, plain families make up the number"
    } else {
        ""
    };
    format!("each player draws a named family by lot, and shows it{plain}")
}
