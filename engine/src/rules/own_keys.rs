//! The keys of a card of one's own, such as `cards.raid.cost`, which no list can declare ahead.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::Key;
use super::keys::CARD_KEYS;
use crate::{Card, CardKind, UnknownName, names};

/// What the key of a card of one's own starts with.
pub(super) const SECTION: &str = "cards.";

const LONGEST_NAME: usize = 40;

/// The key that `cards.` followed by `rest` names, as `raid.cost` does.
pub(super) fn find(rest: &str) -> Result<&'static Key, UnknownName> {
    let Some((name, field)) = rest.split_once('.') else {
        return Err(UnknownName::worded(format!(
            "`{SECTION}{}` sets none of a card's keys; give the card an effect, as in \
             `cards.raid.gain = 20_000`",
            names::excerpt(rest)
        )));
    };
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(allowed) {
        return Err(UnknownName::worded(format!(
            "`{}` cannot name a card; use 1 to {LONGEST_NAME} lower-case letters, digits and `_`",
            names::excerpt(name.escape_debug())
        )));
    } else if let Ok(card) = name.parse::<Card>() {
        let its_count = match card.kind() {
            CardKind::Illegal(_) => "illegal.cards_per_business".to_owned(),
            CardKind::Legal => "legal.cards_per_business".to_owned(),
            _ => format!("actions.{card}.cards"),
        };
        return Err(UnknownName::worded(format!(
            "`{name}` is a printed card, whose copies `{its_count}` sets; give a card of your own \
             another name"
        )));
    }
    let field = names::find(&format!("key of the card `{name}`:"), field, CARD_KEYS)?;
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
