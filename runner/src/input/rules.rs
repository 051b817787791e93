//! The layers of rules that a user gives.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use capone_engine::{
    Change, Item, ItemKind, KEYS, Key, Kind, Layer, PlayerCount, Rules, Settings, Value, names,
};

use super::document::{Document, loose_value};
use crate::error::{Error, Result};

/// What goes on top of the standard rules, a later layer winning.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rulebook {
    pub(crate) layers: Vec<Layer>,
}

impl Rulebook {
    /// Each `--rules` file, then all `--set` flags.
    pub(crate) fn read(files: &[PathBuf], sets: &[String]) -> Result<Self> {
        let mut layers = files.iter().map(|path| read_file(path)).collect::<Result<Vec<_>>>()?;
        layers
            .push(Layer { changes: sets.iter().map(|set| read_set(set)).collect::<Result<_>>()? });
        Ok(Self { layers })
    }

    /// These rules with one more layer.
    pub(crate) fn with(&self, layer: Layer) -> Self {
        Self { layers: [&self.layers[..], &[layer]].concat() }
    }

    pub(crate) fn settings(&self, players: PlayerCount) -> Settings {
        Settings::standard(players).with_all(&self.layers)
    }

    /// The change that gives a key its value, unless the value is the standard one.
    pub(crate) fn origin(&self, players: PlayerCount, key: &Key) -> Option<&Change> {
        self.layers
            .iter()
            .flat_map(|layer| layer.at(players))
            .rfind(|change| change.key.name == key.name)
    }

    /// The checked rules. An error names where the keys at fault were set.
    pub(crate) fn rules(&self, players: PlayerCount) -> Result<Rules> {
        self.check_item_names()?;
        Rules::new(self.settings(players)).map_err(|error| {
            let changes = error.keys().iter().filter_map(|key| self.origin(players, key));
            let mut places: Vec<&str> = changes.map(|change| change.place.as_str()).collect();
            places.dedup();
            Error::BadInput(format!("{}: {error}", places.join(", ")))
        })
    }

    /// Refuses the two slips in a name that would otherwise make a valid game, but not the one meant:
    /// switching off what does not exist, and giving a value to a new family that is named nearly as
    /// one of an earlier layer.
    fn check_item_names(&self) -> Result<()> {
        let mut earlier: BTreeSet<Item> = BTreeSet::new();
        for layer in &self.layers {
            let items = layer.changes.iter().filter_map(|change| Some((change.key.item?, change)));
            let is_off =
                |it: &Change| it.key.kind == Kind::Switch && it.value == Value::Flag(false);
            let declared =
                BTreeSet::from_iter(items.clone().filter(|it| !is_off(it.1)).map(|it| it.0));
            let is_named =
                |item| items.clone().any(|it| it.0 == item && it.1.key.kind == Kind::Switch);
            for (item, change) in items.clone().filter(|it| !earlier.contains(&it.0)) {
                let (Item { kind, name }, place) = (item, &change.place);
                let names_in = |all: &BTreeSet<Item>| {
                    Vec::from_iter(all.iter().filter(|it| it.kind == kind).map(|it| it.name))
                };
                if !declared.contains(&item) {
                    let known = [names_in(&earlier), names_in(&declared)].concat();
                    let meant =
                        names::similar(name, known).map(|it| format!("; did you mean `{it}`?"));
                    return Err(Error::BadInput(format!(
                        "{place}: there is no {} `{name}` to leave out{}",
                        kind.noun(),
                        meant.unwrap_or_default()
                    )));
                }
                let similar = names::similar(name, names_in(&earlier));
                if let Some(meant) = similar.filter(|_| kind == ItemKind::Family && !is_named(item))
                {
                    return Err(Error::BadInput(format!(
                        "{place}: there is no family `{name}`; did you mean `{meant}`? To add another \
                         family, also set `families.{name} = true`"
                    )));
                }
            }
            earlier.extend(declared);
        }
        Ok(())
    }

    /// Warnings about these rules at these player counts.
    pub(crate) fn warnings(&self, counts: &[PlayerCount]) -> Vec<String> {
        let valid = counts.iter().filter_map(|&players| self.rules(players).ok());
        let doubts: BTreeSet<String> = valid.flat_map(|rules| rules.warnings()).collect();
        self.layers.iter().flat_map(|layer| layer.erased_exceptions(counts)).chain(doubts).collect()
    }
}

/// The layer of one rules file.
pub(crate) fn read_file(path: &Path) -> Result<Layer> {
    layer_of(&Document::read(path)?)
}

/// The layer of a rules file with this text. Messages call the file `path`.
pub(crate) fn read_text(path: &Path, text: &str) -> Result<Layer> {
    layer_of(&Document::from_text(path, text)?)
}

fn layer_of(document: &Document) -> Result<Layer> {
    let is_empty_section = |key: &str, value: &serde_json::Value| {
        let sections = PlayerCount::ALL.map(|players| format!("players.{players}."));
        let key = format!("{key}.");
        let within = sections.iter().find_map(|section| key.strip_prefix(section)).unwrap_or(&key);
        value.is_object()
            && (matches!(within, "players." | "cards." | "house." | "families.")
                || KEYS.iter().any(|it| it.name.starts_with(within)))
    };
    let entries =
        document.entries.iter().filter(|entry| !is_empty_section(&entry.key, &entry.value));
    let changes =
        entries.map(|entry| Change::read(&entry.key, &entry.parsed, &document.place(entry.line)));
    Ok(Layer { changes: changes.collect::<Result<_, _>>().map_err(Error::bad_input)? })
}

fn read_set(set: &str) -> Result<Change> {
    let place = format!("--set {}", names::excerpt(set));
    let Some((key, value)) = set.split_once('=') else {
        return Err(Error::BadInput(format!("{place}: write KEY=VALUE, such as invest.goal=12")));
    };
    Change::read(key, &loose_value(value), &place).map_err(Error::bad_input)
}
