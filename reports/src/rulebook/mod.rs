//! A change of rules as the sentences that a rulebook would print. No key is named.

mod cards;
mod house;
pub mod labels;
pub mod primer;
mod wording;

use capone_engine::{Item, ItemKind, Key, PlayerCount, Rules, Settings, Value};

use cards::card_text;
pub use cards::text_of_card;

use crate::{nouns, words};

/// One whole sentence for each rule in which `after` differs from `before`, and one for each card,
/// house rule or family that was added, changed or removed.
///
/// Both lists hold the settings of the same player counts, in the same order. A sentence that does
/// not hold at all of them names its own: `With 6 players, each family …`.
pub fn sentences(before: &[Settings], after: &[Settings]) -> Vec<String> {
    // All keys of an item share one sentence.
    let keys = Settings::keys_of(before.iter().chain(after));
    let topics = words::groups(keys, |key| key.item.ok_or(key.name));
    let of_kind = |kind: Option<ItemKind>| {
        let those = topics.iter().filter(|(topic, _)| topic.ok().map(|item| item.kind) == kind);
        Vec::from_iter(those.flat_map(|(_, keys)| of_topic(keys, before, after)))
    };
    let some_are_plain = after
        .iter()
        .any(|it| (1..it.players().get()).contains(&it.names_of(ItemKind::Family).count()));
    // A house rule may name a family, so the families come first.
    [
        of_kind(None),
        of_kind(Some(ItemKind::Card)),
        by_player_count(before, after, |before, after| lot(before, after, some_are_plain)),
        of_kind(Some(ItemKind::Family)),
        of_kind(Some(ItemKind::HouseRule)),
    ]
    .concat()
}

/// The [`sentences`] that lead from the standard rules to these.
pub fn changes_to_standard(rules: &[Settings]) -> Vec<String> {
    sentences(&Vec::from_iter(rules.iter().map(|it| Settings::standard(it.players()))), rules)
}

/// Those of the [`sentences`] that are about the key with this name.
pub fn sentences_about(key: &str, before: &[Settings], after: &[Settings]) -> Vec<String> {
    Key::find(key).map(|key| of_topic(&[key], before, after)).unwrap_or_default()
}

/// The sentences about one key, or about all keys of one item.
fn of_topic(keys: &[&Key], before: &[Settings], after: &[Settings]) -> Vec<String> {
    by_player_count(before, after, |before, after| {
        let is_changed = keys.iter().any(|key| before.get(key) != after.get(key));
        is_changed.then(|| clause(keys[0], before, after))?
    })
}

/// A sentence for each different clause that some player count has.
fn by_player_count(
    before: &[Settings],
    after: &[Settings],
    clause: impl Fn(&Settings, &Settings) -> Option<Clause>,
) -> Vec<String> {
    let pairs = before.iter().zip(after);
    let clauses =
        pairs.filter_map(|(before, after)| Some((after.players(), clause(before, after)?)));
    let groups = words::groups(clauses, |(_, clause)| clause.rule.clone());
    groups.iter().map(|(rule, clauses)| sentence(rule, clauses, after.len())).collect()
}

/// The clause on the lot, where named families are new.
fn lot(before: &Settings, after: &Settings, some_are_plain: bool) -> Option<Clause> {
    let has_families = |it: &Settings| it.names_of(ItemKind::Family).next().is_some();
    (has_families(after) && !has_families(before))
        .then(|| Clause { rule: house::lot(some_are_plain), former: None })
}

/// A changed rule at one player count.
struct Clause {
    /// It begins in lower case, and has no full stop.
    rule: String,
    /// The number or amount that the rule had before.
    former: Option<String>,
}

fn clause(key: &Key, before: &Settings, after: &Settings) -> Option<Clause> {
    let Some(item) = key.item else {
        let former = match before.get(key) {
            old if key.optional && !key.is_lever_in_force(old) => None,
            Value::Money(amount) => Some(amount.to_string()),
            Value::Count(count) if key.name != "setup.max_exchange" => Some(count.to_string()),
            _ => None,
        };
        // A lever that is switched off again is worded without a number to compare.
        let is_off = key.optional && !key.is_lever_in_force(after.get(key));
        let rule = wording::rule(key, after.get(key))?;
        // Two values may be one rule: a bonus of nothing for every seat is no bonus.
        if wording::rule(key, before.get(key)).is_some_and(|old| old == rule) {
            return None;
        }
        return Some(Clause { rule, former: former.filter(|_| !is_off) });
    };
    let is_in = |settings: &Settings| match item.kind {
        ItemKind::Card => matches!(settings.get(&item.keys()[0]), Value::Count(1..)),
        _ => settings.has(key),
    };
    let rule = match (is_in(before), is_in(after)) {
        (_, true) => added(item, &Rules::new(after.clone()).ok()?)?,
        (true, false) => removed(item),
        // A card that neither deck has is no change, whatever its other keys say.
        (false, false) => return None,
    };
    Some(Clause { rule, former: None })
}

/// What an item of these rules is, and does.
fn added(Item { kind, name }: Item, rules: &Rules) -> Option<String> {
    Some(match kind {
        ItemKind::Card => {
            let card = rules.card_named(name).ok()?;
            let copies = rules.deck()[card];
            format!(
                "the deck has {}, which {}: {}",
                words::counted(copies.into(), &format!("{} card", nouns::title(name))),
                if copies == 1 { "says" } else { "say" },
                card_text(rules.action(card)?, rules).trim_end_matches('.')
            )
        }
        ItemKind::HouseRule => {
            house::rule(rules.house_rules().iter().find(|it| it.name == name)?, rules)
        }
        ItemKind::Family => {
            house::family(rules.named_families().iter().find(|it| it.name == name)?, rules)
        }
    })
}

fn removed(Item { kind, name }: Item) -> String {
    match kind {
        ItemKind::Card => format!("the {} cards are left out", nouns::title(name)),
        ItemKind::HouseRule => format!("the house rule {} no longer holds", nouns::title(name)),
        ItemKind::Family => format!("{} is left out", nouns::family(name)),
    }
}

/// The sentence of a rule that holds at the player counts of `clauses`, of `counts` in all.
fn sentence(rule: &str, clauses: &[(PlayerCount, Clause)], counts: usize) -> String {
    let former = match &words::groups(clauses, |(_, clause)| &clause.former)[..] {
        [(Some(former), _)] => format!(" (it was {former})"),
        _ => String::new(),
    };
    if clauses.len() == counts {
        return format!("{}{former}.", words::capitalised(rule));
    }
    format!("With {} players, {rule}{former}.", words::list(clauses.iter().map(|it| it.0)))
}

#[cfg(test)]
mod tests;
