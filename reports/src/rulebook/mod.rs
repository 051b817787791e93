//! A change of rules as the sentences that a rulebook would print. No key is named.

mod wording;

use capone_engine::{Key, PlayerCount, Rules, Settings, Value};

use crate::story::levers;
use crate::words;

/// One whole sentence for each rule in which `after` differs from `before`, and one for each card
/// of one's own that was added, changed or removed.
///
/// Both lists hold the settings of the same player counts, in the same order. A sentence that does
/// not hold at all of them names its own: `With 6 players, each family …`.
pub fn sentences(before: &[Settings], after: &[Settings]) -> Vec<String> {
    of_keys(Settings::keys_of(before.iter().chain(after)), before, after)
}

/// Those of the [`sentences`] that are about the key with this name.
pub fn sentences_about(key: &str, before: &[Settings], after: &[Settings]) -> Vec<String> {
    of_keys(Vec::from_iter(Key::find(key)), before, after)
}

fn of_keys(keys: Vec<&Key>, before: &[Settings], after: &[Settings]) -> Vec<String> {
    // All keys of a card share one sentence.
    let topics = words::groups(keys, |key| key.card.unwrap_or(key.name));
    let mut sentences = Vec::new();
    for (_, keys) in topics {
        let clauses = before.iter().zip(after).filter_map(|(before, after)| {
            let is_changed = keys.iter().any(|key| before.get(key) != after.get(key));
            Some((after.players(), is_changed.then(|| clause(keys[0], before, after))??))
        });
        for (rule, clauses) in words::groups(clauses, |(_, clause)| clause.rule.clone()) {
            sentences.push(sentence(&rule, &clauses, after.len()));
        }
    }
    sentences
}

/// A changed rule at one player count.
struct Clause {
    /// It begins in lower case, and has no full stop.
    rule: String,
    /// The number or amount that the rule had before.
    former: Option<String>,
}

fn clause(key: &Key, before: &Settings, after: &Settings) -> Option<Clause> {
    let Some(card) = key.card else {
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
    // A card that neither deck has is no change, whatever its other keys say.
    let is_in_a_deck = [before, after].iter().any(|it| matches!(it.get(key), Value::Count(1..)));
    Some(Clause { rule: own_card(card, key, after).filter(|_| is_in_a_deck)?, former: None })
}

/// What the deck holds of a card of one's own, and what that card does. `count` is its first key.
fn own_card(name: &str, count: &Key, settings: &Settings) -> Option<String> {
    let title = words::capitalised(name.replace('_', " ").trim());
    let Value::Count(copies @ 1..) = *settings.get(count) else {
        return Some(format!("the “{title}” cards are left out"));
    };
    let rules = Rules::new(settings.clone()).ok()?;
    let action = rules.action(rules.card_named(name).ok()?)?;
    Some(format!(
        "the deck has {}. When you play one, {}",
        words::counted(copies.into(), &format!("“{title}” card")),
        levers::effects(action)
    ))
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
