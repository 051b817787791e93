//! A value for every key, built up in layers and not yet checked as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde_json::{Map, Value as Json};

use super::error::{Fault, ItemFault, KeyError};
use super::value::FromValue;
use super::{Item, ItemKind, KEYS, Key, Kind, RulesError, Value};
use crate::{Money, PlayerCount, names};

/// One key set to one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The one player count that it is for, if it is not for all.
    pub players: Option<PlayerCount>,
    /// The key.
    pub key: &'static Key,
    /// Its new value.
    pub value: Value,
    /// Where the user wrote it, for messages.
    pub place: String,
}

impl Change {
    /// Reads a dotted key, with or without `players.N` in front, and its value.
    pub fn read(dotted: &str, given: &Json, place: &str) -> Result<Self, RulesError> {
        let (place, fail) = (place.to_owned(), |fault| RulesError::about([], fault));
        match Self::find(dotted) {
            Err(error) => Err(fail(Fault::Key { place, error })),
            Ok((players, key)) => match key.read(given) {
                Err(error) => Err(fail(Fault::Value { place, error })),
                Ok(value) => Ok(Self { players, key, value, place }),
            },
        }
    }

    /// The player count and the key that a dotted name stands for.
    pub fn find(dotted: &str) -> Result<(Option<PlayerCount>, &'static Key), KeyError> {
        let folded = names::fold(dotted);
        let (players, name) = match folded.strip_prefix("players.") {
            None => (None, dotted.trim()),
            Some(rest) => {
                let (count, name) = rest.split_once('.').unwrap_or((rest, ""));
                let players = count.parse::<u8>().ok().and_then(|count| count.try_into().ok());
                (Some(players.ok_or_else(|| KeyError::PlayerCount(dotted.to_owned()))?), name)
            }
        };
        Ok((players, Key::find(name)?))
    }

    /// The dotted name, with its `players.N`.
    pub fn name(&self) -> String {
        match self.players {
            Some(players) => format!("players.{players}.{}", self.key),
            None => self.key.to_string(),
        }
    }
}

/// The changes of one rules file, or of all `--set` flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    /// In the order written.
    pub changes: Vec<Change>,
}

impl Layer {
    /// The changes that hold at a player count, the winning ones last.
    pub fn at(&self, players: PlayerCount) -> impl DoubleEndedIterator<Item = &Change> {
        let those_for =
            move |count| self.changes.iter().filter(move |change| change.players == count);
        those_for(None).chain(those_for(Some(players)))
    }

    /// A warning for each plain key that only repeats its standard value, and so erases the
    /// exception at one of these player counts.
    pub fn erased_exceptions(&self, counts: &[PlayerCount]) -> Vec<String> {
        let warn = |change: &Change| {
            let (key, place) = (change.key, &change.place);
            let (players, exception) = key.exception()?;
            let winner = self.at(players).rfind(|other| other.key == key)?;
            let erases = winner == change && change.players.is_none() && counts.contains(&players);
            (erases && change.value == key.plain_standard()).then(|| {
                format!(
                    "{place}: `{key} = {}` repeats the standard value, but also replaces the {exception} \
                     of the {players}-player game; leave it out, or set `players.{players}.{key}` too",
                    change.value
                )
            })
        };
        self.changes.iter().filter_map(warn).collect()
    }
}

/// An item with a value for each of its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ItemSettings {
    pub(super) item: Item,
    /// Both in the order of [`ItemKind::keys`].
    pub(super) keys: &'static [Key],
    values: Vec<Value>,
}

impl ItemSettings {
    fn new(item: Item) -> Self {
        let keys = item.keys();
        Self { item, keys, values: keys.iter().map(Key::plain_standard).collect() }
    }

    /// The value of one of the [`ItemKind::keys`].
    pub(super) fn value(&self, field: &str) -> &Value {
        &self.values[place(self.item.kind.keys(), field)]
    }

    /// Those of its keys whose own name, without the item's, is `wanted`.
    pub(super) fn keys_where(
        &self,
        wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = &'static Key> {
        let keys = self.item.kind.keys().iter().zip(self.keys);
        keys.filter(move |(field, _)| wanted(field.name)).map(|(_, key)| key)
    }

    fn iter(&self) -> impl Iterator<Item = (&'static Key, &Value)> {
        self.keys.iter().zip(&self.values)
    }

    /// The keys that declare it where it is new: those that are not standard, or else its first.
    fn declaration(&self) -> Vec<(&'static Key, &Value)> {
        let changed = Vec::from_iter(self.iter().filter(|(key, it)| **it != key.plain_standard()));
        if changed.is_empty() { self.iter().take(1).collect() } else { changed }
    }
}

/// A value for every key at one player count. [`Rules::new`](super::Rules::new) checks the whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    players: PlayerCount,
    /// In the order of [`KEYS`].
    values: Vec<Value>,
    /// By kind and name, so that the order in which they were written changes no game.
    items: BTreeMap<Item, ItemSettings>,
}

impl Settings {
    /// The standard rules.
    pub fn standard(players: PlayerCount) -> Self {
        static STANDARD: LazyLock<[Settings; 4]> = LazyLock::new(|| {
            PlayerCount::ALL.map(|players| Settings {
                players,
                values: KEYS.iter().map(|key| key.standard(players)).collect(),
                items: BTreeMap::new(),
            })
        });
        STANDARD[players.get() - 3].clone()
    }

    /// These settings with a layer on top.
    #[must_use]
    pub fn with(self, layer: &Layer) -> Self {
        self.with_all(std::slice::from_ref(layer))
    }

    /// These settings with some layers on top, a later one winning.
    ///
    /// An item that is switched off keeps its values, and comes back if a later layer switches it on
    /// or sets one of its keys. A plain key does not bring back what is off for this player count alone.
    #[must_use]
    pub fn with_all(mut self, layers: &[Layer]) -> Self {
        // Each with the layer that switched it off, and whether that was for this player count alone.
        let mut left_out: BTreeMap<Item, (usize, bool)> = BTreeMap::new();
        let players = self.players;
        let numbered = layers.iter().enumerate();
        for (layer, change) in
            numbered.flat_map(|(at, it)| it.at(players).map(move |one| (at, one)))
        {
            let (Change { key, value, .. }, is_for_count) = (change, change.players.is_some());
            let Some(item) = key.item else {
                self.values[place(KEYS, key.name)] = value.clone();
                continue;
            };
            let own = self.items.entry(item).or_insert_with(|| ItemSettings::new(item));
            match (key.kind, value) {
                (Kind::Switch, Value::Flag(false)) => {
                    _ = left_out.insert(item, (layer, is_for_count))
                }
                (Kind::Switch, _) => _ = left_out.remove(&item),
                _ => {
                    own.values[place(own.keys, key.name)] = value.clone();
                    let overrules = |&(off_in, off_for_count): &(usize, bool)| {
                        off_in < layer && (is_for_count || !off_for_count)
                    };
                    if left_out.get(&item).is_some_and(overrules) {
                        left_out.remove(&item);
                    }
                }
            }
        }
        // A family takes its powers with it.
        let is_power_of = |own: &ItemSettings, family: &Item| {
            (own.item.kind, family.kind) == (ItemKind::HouseRule, ItemKind::Family)
                && *own.value("only") == Value::Only(family.name.to_owned())
        };
        self.items
            .retain(|_, own| !left_out.keys().any(|it| own.item == *it || is_power_of(own, it)));
        self
    }

    /// The standard rules changed by a map from dotted keys to values, as records hold it.
    pub fn from_json(players: PlayerCount, map: &Map<String, Json>) -> Result<Self, RulesError> {
        let changes = map.iter().map(|(key, given)| Change::read(key, given, "rules"));
        Ok(Self::standard(players).with(&Layer { changes: changes.collect::<Result<_, _>>()? }))
    }

    /// The player count that they are for.
    pub fn players(&self) -> PlayerCount {
        self.players
    }

    /// Every key with its value: the declared ones, then those of the items.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Key, &Value)> {
        KEYS.iter().zip(&self.values).chain(self.items.values().flat_map(ItemSettings::iter))
    }

    /// The keys of [`Self::iter`].
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> {
        self.iter().map(|(key, _)| key)
    }

    /// Every key that any of these settings has, in the same order.
    pub fn keys_of<'a>(all: impl IntoIterator<Item = &'a Self>) -> Vec<&'static Key> {
        let items: BTreeSet<Item> = all.into_iter().flat_map(Self::items).collect();
        KEYS.iter().chain(items.into_iter().flat_map(Item::keys)).collect()
    }

    /// Whether they have this key. They lack only those of other settings' items.
    pub fn has(&self, key: &Key) -> bool {
        key.item.is_none_or(|item| self.items.contains_key(&item))
    }

    /// The value of one key. A card that these settings lack has no copies and no effect.
    pub fn get(&self, key: &Key) -> &Value {
        static NO_CARD: LazyLock<Vec<Value>> = LazyLock::new(|| {
            let value =
                |key: &Key| if key.sizes_deck { Value::Count(0) } else { key.plain_standard() };
            ItemKind::Card.keys().iter().map(value).collect()
        });
        let Some(item) = key.item else { return self.named(key.name) };
        match self.items.get(&item) {
            Some(_) if key.kind == Kind::Switch => &Value::Flag(true),
            None if key.kind == Kind::Switch => &Value::Flag(false),
            Some(own) => &own.values[place(own.keys, key.name)],
            None if item.kind == ItemKind::Card => &NO_CARD[place(item.keys(), key.name)],
            None => &Value::Unset,
        }
    }

    /// Whether a key must be written to get these settings from the standard ones. A card's count
    /// always is, since the standard rules have no such card.
    pub fn has_changed(&self, key: &Key) -> bool {
        match key.item.map(|item| self.items.get(&item)) {
            None => *self.get(key) != key.standard(self.players),
            Some(None) => false,
            Some(Some(own)) => key.sizes_deck || own.declaration().iter().any(|it| it.0 == key),
        }
    }

    /// The levers in force, with their values; see [`Key::is_lever_in_force`].
    pub fn levers(&self) -> impl Iterator<Item = (&'static Key, &Value)> {
        self.iter().filter(|(key, value)| key.is_lever_in_force(value))
    }

    /// The values by dotted key. An optional key is left out unless it is in force.
    pub fn to_json(&self) -> Map<String, Json> {
        let stored =
            self.iter().filter(|(key, value)| !key.optional || key.is_lever_in_force(value));
        stored.map(|(key, value)| (key.to_string(), value.to_json())).collect()
    }

    /// The changes, by dotted key, that turn `other` into these settings.
    pub fn differences(&self, other: &Self) -> Map<String, Json> {
        let differs = |&(key, ours): &(&Key, &Value)| ours != other.get(key);
        let mut changed = Vec::from_iter(KEYS.iter().zip(&self.values).filter(differs));
        for item in BTreeSet::from_iter(self.items().chain(other.items())) {
            match (self.items.get(&item), other.items.contains_key(&item)) {
                (Some(own), true) => changed.extend(own.iter().filter(differs)),
                (Some(own), false) => changed.extend(own.declaration()),
                (None, _) => {
                    let is_card = item.kind == ItemKind::Card;
                    let leaves_out = if is_card { &item.keys()[0] } else { item.switch() };
                    changed.extend(Some((leaves_out, self.get(leaves_out))).filter(differs));
                }
            }
        }
        changed.into_iter().map(|(key, value)| (key.to_string(), value.to_json())).collect()
    }

    /// The cards, house rules and families that they add, each kind in alphabetical order.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.items.keys().copied()
    }

    /// The names of the items of one kind, in that order.
    pub fn names_of(&self, kind: ItemKind) -> impl Iterator<Item = &'static str> {
        self.each(kind).map(|own| own.item.name)
    }

    pub(super) fn each(&self, kind: ItemKind) -> impl Iterator<Item = &ItemSettings> {
        self.items.values().filter(move |own| own.item.kind == kind)
    }

    /// The error for one of their items, which names the keys at fault.
    pub(super) fn refusal_of(&self, own: &ItemSettings, fault: ItemFault) -> RulesError {
        let item = own.item;
        // A misspelt name makes a second item, which seldom makes sense.
        let others = self.names_of(item.kind).filter(|&name| name != item.name);
        let similar = names::similar(item.name, others);
        let at_fault = Vec::from_iter(own.keys_where(|field| fault.involves(field)));
        let at_fault = at_fault.into_iter().chain([item.switch()]);
        RulesError::about(at_fault, Fault::Item { item, fault, similar })
    }

    pub(super) fn named(&self, name: &str) -> &Value {
        &self.values[place(KEYS, name)]
    }

    /// The value of one of the [`KEYS`], in the type that play uses.
    pub(super) fn typed<T: FromValue>(&self, name: &str) -> T {
        self.named(name).get()
    }

    pub(super) fn money(&self, name: &str) -> Money {
        self.typed(name)
    }

    pub(super) fn count(&self, name: &str) -> u8 {
        self.typed(name)
    }

    pub(super) fn is(&self, name: &str, word: &'static str) -> bool {
        *self.named(name) == Value::Word(word)
    }
}

fn place(keys: &[Key], name: &str) -> usize {
    keys.iter().position(|key| key.name == name).expect("the key is declared")
}
