//! The keys of a card of one's own, such as `cards.raid.cost`, which no list can declare ahead.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::Key;
use super::error::{KeyError, LONGEST_NAME};
use super::keys::CARD_KEYS;
use crate::{Card, CardKind, names};

/// What the key of a card of one's own starts with.
pub(super) const SECTION: &str = "cards.";

/// The key that `cards.` followed by `rest` names, as `raid.cost` does.
pub(super) fn find(rest: &str) -> Result<&'static Key, KeyError> {
    let Some((name, field)) = rest.split_once('.') else {
        return Err(KeyError::NoCardKey(names::excerpt(rest)));
    };
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(allowed) {
        return Err(KeyError::CardName(names::excerpt(name.escape_debug())));
    } else if let Some(card) = Card::ALL.into_iter().find(|card| card.plain_name() == name) {
        let count_key = match card.kind() {
            CardKind::Illegal(_) => "illegal.cards_per_business".to_owned(),
            CardKind::Legal => "legal.cards_per_business".to_owned(),
            _ => format!("actions.{card}.cards"),
        };
        return Err(KeyError::PrintedCard { name: name.to_owned(), count_key });
    }
    let field = names::find(&format!("key of the card `{name}`:"), field, CARD_KEYS);
    let field = field.map_err(KeyError::UnknownCardKey)?;
    let place = CARD_KEYS.iter().position(|key| key == field).expect("it was found there");
    Ok(&of_card(name)[place])
}

/// All keys of the card with this name, in the order of [`CARD_KEYS`].
///
/// They are interned: made once for each name and never freed, so that they can be passed around as
/// freely as the declared keys.
pub(super) fn of_card(name: &str) -> &'static [Key] {
    static INTERNED: Mutex<BTreeMap<&str, &[Key]>> = Mutex::new(BTreeMap::new());
    let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(keys) = interned.get(name) {
        return keys;
    }
    let name: &'static str = name.to_owned().leak();
    let key = |field: &Key| field.of_card(name, format!("{SECTION}{name}.{field}").leak());
    let keys = CARD_KEYS.iter().map(key).collect::<Vec<_>>().leak();
    interned.insert(name, keys);
    keys
}
