//! A value for every key, built up in layers and not yet checked as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde_json::{Map, Value as Json};

use super::error::{Fault, KeyError};
use super::value::FromValue;
use super::{CARD_KEYS, KEYS, Key, RulesError, Value, own_keys};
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

/// A card of one's own, with a value for each of its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OwnCard {
    pub(super) name: &'static str,
    /// Both in the order of [`CARD_KEYS`].
    pub(super) keys: &'static [Key],
    values: Vec<Value>,
}

impl OwnCard {
    fn new(name: &'static str) -> Self {
        let values = CARD_KEYS.iter().map(Key::plain_standard).collect();
        Self { name, keys: own_keys::of_card(name), values }
    }

    /// The value of one of the [`CARD_KEYS`].
    pub(super) fn value(&self, field: &str) -> &Value {
        &self.values[place(CARD_KEYS, field)]
    }
}

/// A value for every key at one player count. [`Rules::new`](super::Rules::new) checks the whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    players: PlayerCount,
    /// In the order of [`KEYS`].
    values: Vec<Value>,
    /// By name, so that the order in which they were written changes no game.
    cards: BTreeMap<&'static str, OwnCard>,
}

impl Settings {
    /// The standard rules.
    pub fn standard(players: PlayerCount) -> Self {
        static STANDARD: LazyLock<[Settings; 4]> = LazyLock::new(|| {
            PlayerCount::ALL.map(|players| Settings {
                players,
                values: KEYS.iter().map(|key| key.standard(players)).collect(),
                cards: BTreeMap::new(),
            })
        });
        STANDARD[players.get() - 3].clone()
    }

    /// These settings with a layer on top.
    #[must_use]
    pub fn with(mut self, layer: &Layer) -> Self {
        for change in layer.at(self.players) {
            let Change { key, value, .. } = change;
            let (keys, values) = match key.card {
                None => (KEYS, &mut self.values),
                Some(name) => {
                    let card = self.cards.entry(name).or_insert_with(|| OwnCard::new(name));
                    (card.keys, &mut card.values)
                }
            };
            values[place(keys, key.name)] = value.clone();
        }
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

    /// Every key with its value: the declared ones, then those of the cards of one's own.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Key, &Value)> {
        let own = self.own_cards().flat_map(|card| card.keys.iter().zip(&card.values));
        KEYS.iter().zip(&self.values).chain(own)
    }

    /// The keys of [`Self::iter`].
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> {
        self.iter().map(|(key, _)| key)
    }

    /// Every key that any of these settings has, in the same order.
    pub fn keys_of<'a>(all: impl IntoIterator<Item = &'a Self>) -> Vec<&'static Key> {
        let names: BTreeSet<_> = all.into_iter().flat_map(|one| one.cards.keys()).collect();
        KEYS.iter().chain(names.into_iter().flat_map(|name| own_keys::of_card(name))).collect()
    }

    /// Whether they have this key. They lack only those of other settings' cards.
    pub fn has(&self, key: &Key) -> bool {
        key.card.is_none_or(|name| self.cards.contains_key(name))
    }

    /// The value of one key. A card that these settings lack has no copies and no effect.
    pub fn get(&self, key: &Key) -> &Value {
        static NO_CARD: LazyLock<Vec<Value>> = LazyLock::new(|| {
            let value =
                |key: &Key| if key.sizes_deck { Value::Count(0) } else { key.plain_standard() };
            CARD_KEYS.iter().map(value).collect()
        });
        let Some(name) = key.card else { return self.named(key.name) };
        let values = self.cards.get(name).map_or(&*NO_CARD, |card| &card.values);
        &values[place(own_keys::of_card(name), key.name)]
    }

    /// Whether a key's value is not the standard one. A card's count never is, since the standard
    /// rules have no such card.
    pub fn has_changed(&self, key: &Key) -> bool {
        let is_card_count = key.card.is_some() && key.sizes_deck;
        self.has(key) && (is_card_count || *self.get(key) != key.standard(self.players))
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
        let changed = self.iter().filter(|&(key, ours)| match other.has(key) {
            true => ours != other.get(key),
            false => *ours != key.plain_standard(),
        });
        changed.map(|(key, value)| (key.to_string(), value.to_json())).collect()
    }

    /// The names of the cards of one's own, in the order of [`Card::OWN`](crate::Card::OWN).
    pub fn own_card_names(&self) -> impl Iterator<Item = &'static str> {
        self.cards.keys().copied()
    }

    pub(super) fn own_cards(&self) -> impl Iterator<Item = &OwnCard> {
        self.cards.values()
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
