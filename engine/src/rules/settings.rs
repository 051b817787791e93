//! A value for every key, built up in layers and not yet checked as a whole.

use std::sync::LazyLock;

use serde_json::{Map, Value as Json};

use super::{KEYS, Key, RulesError, Value};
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
        let fail = |what: String| RulesError(format!("{place}: {what}"));
        let (players, key) = Self::find(dotted).map_err(fail)?;
        Ok(Self { players, key, value: key.read(given).map_err(fail)?, place: place.to_owned() })
    }

    /// The player count and the key that a dotted name stands for.
    pub fn find(dotted: &str) -> Result<(Option<PlayerCount>, &'static Key), String> {
        let folded = names::fold(dotted);
        let (players, name) = match folded.strip_prefix("players.") {
            None => (None, dotted.trim()),
            Some(rest) => {
                let (count, name) = rest.split_once('.').unwrap_or((rest, ""));
                let players = count.parse::<u8>().ok().and_then(|count| count.try_into().ok());
                let advice = "a key for one player count starts with players.3, .4, .5 or .6";
                (Some(players.ok_or_else(|| format!("`{dotted}`: {advice}"))?), name)
            }
        };
        let key = Key::find(name)
            .map_err(|error| format!("{error} (`capone rules show` lists the keys)"))?;
        Ok((players, key))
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

/// A value for every key at one player count. [`Rules::new`](super::Rules::new) checks the whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    players: PlayerCount,
    values: Vec<Value>,
}

impl Settings {
    /// The standard rules.
    pub fn standard(players: PlayerCount) -> Self {
        static STANDARD: LazyLock<[Settings; 4]> = LazyLock::new(|| {
            PlayerCount::ALL.map(|players| Settings {
                players,
                values: KEYS.iter().map(|key| key.standard(players)).collect(),
            })
        });
        STANDARD[players.get() - 3].clone()
    }

    /// These settings with a layer on top.
    #[must_use]
    pub fn with(mut self, layer: &Layer) -> Self {
        for change in layer.at(self.players) {
            self.values[place(change.key.name)] = change.value.clone();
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

    /// Every key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Key, &Value)> {
        KEYS.iter().zip(&self.values)
    }

    /// The value of one key.
    pub fn get(&self, key: &Key) -> &Value {
        &self.values[place(key.name)]
    }

    /// Every value, by dotted key.
    pub fn to_json(&self) -> Map<String, Json> {
        self.iter().map(|(key, value)| (key.to_string(), value.to_json())).collect()
    }

    /// The values that differ from those of `other`, by dotted key.
    pub fn differences(&self, other: &Self) -> Map<String, Json> {
        let changed = self.iter().zip(&other.values).filter(|((_, ours), theirs)| ours != theirs);
        changed.map(|((key, value), _)| (key.to_string(), value.to_json())).collect()
    }

    pub(super) fn named(&self, name: &str) -> &Value {
        &self.values[place(name)]
    }

    pub(super) fn money(&self, name: &str) -> Money {
        let Value::Money(amount) = self.named(name) else { unreachable!("{name} is no amount") };
        *amount
    }

    pub(super) fn count(&self, name: &str) -> u8 {
        let Value::Count(count) = self.named(name) else { unreachable!("{name} is no count") };
        *count
    }

    pub(super) fn amounts(&self, name: &str) -> &[Money] {
        let Value::MoneyList(all) = self.named(name) else { unreachable!("{name} is no list") };
        all
    }

    pub(super) fn flag(&self, name: &str) -> bool {
        *self.named(name) == Value::Flag(true)
    }

    pub(super) fn is(&self, name: &str, word: &'static str) -> bool {
        *self.named(name) == Value::Word(word)
    }
}

fn place(name: &str) -> usize {
    KEYS.iter().position(|key| key.name == name).expect("the key is declared")
}
