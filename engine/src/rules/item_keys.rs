//! The keys of an [`Item`], such as `cards.raid.cost`, which no list can declare ahead.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::error::KeyError;
use super::keys::{CARD_KEYS, FAMILY_KEYS, HOUSE_KEYS, SWITCH};
use super::{Item, ItemKind, Key};
use crate::{Card, CardKind, NamedFamily, Only, names};

impl ItemKind {
    /// The keys that every item of this kind has, without the item's name in front.
    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Card => CARD_KEYS,
            Self::HouseRule => HOUSE_KEYS,
            Self::Family => FAMILY_KEYS,
        }
    }

    /// The item of this kind with this name, if it may have that name.
    pub fn named(self, name: &str) -> Result<Item, KeyError> {
        if !names::is_designers_name(name) {
            return Err(KeyError::ItemName {
                kind: self,
                name: names::excerpt(name.escape_debug()),
            });
        }
        let printed = Card::ALL.into_iter().find(|card| card.plain_name() == name);
        match (self, printed) {
            (Self::Card, Some(card)) => {
                let count_key = match card.kind() {
                    CardKind::Illegal(_) => "illegal.cards_per_business".to_owned(),
                    CardKind::Legal => "legal.cards_per_business".to_owned(),
                    _ => format!("actions.{card}.cards"),
                };
                Err(KeyError::PrintedCard { name: name.to_owned(), count_key })
            }
            (Self::Family, _) if name == NamedFamily::PLAIN || Only::WORDS.contains(&name) => {
                Err(KeyError::ReservedName(name.to_owned()))
            }
            _ => Ok(interned(self, name)[0].item.expect("it is the key of an item")),
        }
    }

    /// The key that follows this kind's section in a dotted name, as `raid.cost` follows `cards`.
    pub(super) fn find_key(self, rest: &str) -> Result<&'static Key, KeyError> {
        let (name, field) = match rest.split_once('.') {
            Some(name_and_field) => name_and_field,
            None if self == Self::Card => return Err(KeyError::NoCardKey(names::excerpt(rest))),
            None => return Ok(self.named(rest)?.switch()),
        };
        let item = self.named(name)?;
        let field = names::find(&format!("key of {item}:"), field, self.keys());
        let field = field.map_err(KeyError::UnknownItemKey)?;
        let place = self.keys().iter().position(|key| key == field).expect("it was found there");
        Ok(&item.keys()[place])
    }
}

impl Item {
    /// Its keys under their full names, in the order of [`ItemKind::keys`].
    pub fn keys(self) -> &'static [Key] {
        &interned(self.kind, self.name)[1..]
    }

    /// The key `house.NAME` or `families.NAME`, which says whether the item is in the rules at all.
    /// A card needs none, since a `count` of 0 leaves it out.
    pub fn switch(self) -> &'static Key {
        &interned(self.kind, self.name)[0]
    }
}

/// An item's switch, and then its other keys.
///
/// They are interned: made once for each item and never freed, so that they can be passed around as
/// freely as the declared keys.
fn interned(kind: ItemKind, name: &str) -> &'static [Key] {
    type ByName = BTreeMap<&'static str, &'static [Key]>;
    static INTERNED: Mutex<[ByName; 3]> = Mutex::new([const { BTreeMap::new() }; 3]);
    let interned = &mut INTERNED.lock().unwrap_or_else(PoisonError::into_inner)[kind as usize];
    if let Some(keys) = interned.get(name) {
        return keys;
    }
    let item = Item { kind, name: name.to_owned().leak() };
    let prefix: &str = format!("{}.{name}", kind.section()).leak();
    let named = |field: &Key| field.of_item(item, format!("{prefix}.{field}").leak());
    let keys = [SWITCH.of_item(item, prefix)].into_iter().chain(kind.keys().iter().map(named));
    let keys = Vec::from_iter(keys).leak();
    interned.insert(item.name, keys);
    keys
}
