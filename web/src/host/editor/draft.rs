//! Rules as they stand in the form: as typed, and perhaps wrong.

use std::collections::{BTreeMap, HashMap};

use capone_engine::{
    Change, Item, ItemKind, KEYS, Key, KeyError, Kind, Layer, PlayerCount, Value, names,
};
use capone_reports::rulebook::labels;
use capone_reports::words;

use super::control;

/// The fields of a form that was sent. A list of boxes sends its name once for each.
pub(super) type Fields = HashMap<String, Vec<String>>;

/// Changes to the standard rules, by dotted name.
pub(super) type Changes = BTreeMap<String, Change>;

/// One key, for all player counts or for one.
#[derive(Clone)]
pub(super) struct Entry {
    /// One of [`KEYS`], or of [`ItemKind::keys`].
    pub(super) key: &'static Key,
    pub(super) players: Option<PlayerCount>,
    pub(super) typed: Vec<String>,
}

/// The printed game's keys, or those of one card, house rule or family.
#[derive(Clone)]
pub(super) struct Group {
    /// What its fields' names begin with.
    pub(super) id: String,
    pub(super) kind: Option<ItemKind>,
    /// An item's, as typed.
    pub(super) name: String,
    /// The item that it was when the form was opened.
    pub(super) opened_as: Option<Item>,
    pub(super) entries: Vec<Entry>,
}

/// The printed game's keys first, and then the items.
pub(super) struct Draft(pub(super) Vec<Group>);

/// What a draft says.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) changes: Changes,
    /// By dotted name, the field of each key that has one.
    pub(super) fields: HashMap<String, String>,
    /// By field, what is wrong in it.
    pub(super) faults: BTreeMap<String, String>,
}

const PRINTED: &str = "rules";

fn scopes() -> impl Iterator<Item = Option<PlayerCount>> + Clone {
    [None].into_iter().chain(PlayerCount::ALL.map(Some))
}

impl Group {
    /// A group with the entries for which `typed` has something.
    fn new(
        id: String,
        kind: Option<ItemKind>,
        name: String,
        typed: impl Fn(&Self, &'static Key, Option<PlayerCount>) -> Option<Vec<String>>,
    ) -> Self {
        let mut group = Self { id, kind, name, opened_as: None, entries: Vec::new() };
        for key in kind.map_or(KEYS, ItemKind::keys) {
            for players in scopes() {
                let standard = || players.is_none().then(|| control::typed(&key.plain_standard()));
                if let Some(typed) = typed(&group, key, players).or_else(standard) {
                    group.entries.push(Entry { key, players, typed });
                }
            }
        }
        group
    }

    pub(super) fn field(&self, key: &Key, players: Option<PlayerCount>) -> String {
        format!("{}/{key}{}", self.id, players.map(|it| format!("/{it}")).unwrap_or_default())
    }

    pub(super) fn name_field(&self) -> String {
        format!("{}/name", self.id)
    }

    /// What a menu calls it. Unlike its name, that stays the same while the designer types.
    pub(super) fn handle(&self) -> String {
        format!("#{}", self.id)
    }

    /// Its name as a rules file has it.
    fn plain_name(&self) -> String {
        let words = self.name.replace(['\'', '’'], "");
        names::fold(&Vec::from_iter(words.split_whitespace()).join("_"))
    }

    /// The item that it is, unless it is the printed game's keys.
    pub(super) fn item(&self) -> Result<Option<Item>, String> {
        let name = self.plain_name();
        self.kind.map(|kind| kind.named(&name)).transpose().map_err(|why| match why {
            _ if name.is_empty() => "Give it a name.".to_owned(),
            KeyError::ItemName { .. } => {
                "A name has only the letters from a to z, digits and spaces.".to_owned()
            }
            _ => labels::reworded(&why.to_string()),
        })
    }
}

impl Draft {
    /// The form for a rules file.
    pub(super) fn of(layer: &Layer) -> Self {
        let group = |id: String, item: Option<Item>| {
            let name =
                item.map(|it| words::capitalised(&it.name.replace('_', " "))).unwrap_or_default();
            // A name such as `a__b` must come back as it is.
            let name = item
                .filter(|it| name.split_whitespace().count() != it.name.split('_').count())
                .map_or(name, |it| it.name.to_owned());
            let group = Group::new(id, item.map(|it| it.kind), name, |_, key, players| {
                let is_it = |change: &&Change| {
                    change.players == players && change.key == own_key(item, key)
                };
                layer.changes.iter().rfind(is_it).map(|change| control::typed(&change.value))
            });
            Group { opened_as: item, ..group }
        };
        // What a file only switches off is none of the form's business, and stays in the file.
        let declared = layer
            .changes
            .iter()
            .filter(|it| it.key.kind != Kind::Switch || it.value == Value::Flag(true));
        let items = words::groups(declared.filter_map(|it| it.key.item), |item| *item).into_iter();
        let items =
            items.enumerate().map(|(number, (item, _))| group(number.to_string(), Some(item)));
        Self([group(PRINTED.to_owned(), None)].into_iter().chain(items).collect())
    }

    /// The form as it was sent.
    pub(super) fn sent(fields: &Fields) -> Self {
        let first = |name: String| fields.get(&name).and_then(|values| values.first()).cloned();
        let group = |id: &str, kind| {
            let name = first(format!("{id}/name")).unwrap_or_default();
            let group = Group::new(id.to_owned(), kind, name, |group, key, players| {
                fields.get(&group.field(key, players)).cloned()
            });
            let opened_as = kind.zip(first(format!("{id}/opened")));
            Group { opened_as: opened_as.and_then(|(kind, name)| kind.named(&name).ok()), ..group }
        };
        let item = |id: &String| {
            let section = first(format!("{id}/kind"))?;
            Some(group(id, Some(ItemKind::ALL.into_iter().find(|kind| kind.section() == section)?)))
        };
        let items = fields.get("items").into_iter().flatten().take(MOST_ITEMS).filter_map(item);
        let mut groups = Vec::from_iter([group(PRINTED, None)].into_iter().chain(items));
        let names: HashMap<_, _> = groups.iter().map(|it| (it.handle(), it.plain_name())).collect();
        let entries = groups.iter_mut().flat_map(|group| &mut group.entries);
        for typed in entries.filter(|it| it.key.kind == Kind::Only).flat_map(|it| &mut it.typed) {
            names.get(typed).inspect(|name| typed.clone_from(name));
        }
        Self(groups)
    }

    /// Obeys one of the form's buttons: `add/KIND`, `drop/GROUP`, `split/FIELD` or `join/FIELD`.
    pub(super) fn obey(&mut self, command: &str) {
        let (verb, object) = command.split_once('/').unwrap_or_default();
        if let Some(kind) =
            ItemKind::ALL.into_iter().find(|kind| (verb, object) == ("add", kind.section()))
        {
            self.add(kind);
        }
        self.0.retain(|group| group.kind.is_none() || (verb, object) != ("drop", &group.id));
        for group in &mut self.0 {
            let mut entries = group.entries.clone();
            entries.retain(|it| {
                it.players.is_none() || (verb, object) != ("join", &group.field(it.key, it.players))
            });
            for plain in group.entries.iter().filter(|it| it.players.is_none()) {
                let is_new = |players: &_| {
                    group.entries.iter().all(|it| (it.key, it.players) != (plain.key, *players))
                };
                let wanted = scopes()
                    .filter(is_new)
                    .find(|&it| (verb, object) == ("split", &group.field(plain.key, it)));
                entries.extend(wanted.map(|players| Entry { players, ..plain.clone() }));
            }
            group.entries = entries;
        }
    }

    /// Adds an item that is valid as it is, so that its text shows at once.
    fn add(&mut self, kind: ItemKind) {
        let start: &[(&str, &str)] = match kind {
            ItemKind::Card => &[("count", "2"), ("aim", "rival"), ("take", "$20,000")],
            ItemKind::HouseRule => &[("when", "stake"), ("gain", "$10,000")],
            ItemKind::Family => &[],
        };
        let free = |used: &dyn Fn(&Group, usize) -> bool| {
            (1..).find(|&it| !self.0.iter().any(|group| used(group, it))).unwrap_or_default()
        };
        let name = |number: usize| format!("New {} {number}", kind.noun());
        let (id, name) = (
            free(&|group, it| group.id == it.to_string()),
            name(free(&|group, it| group.name == name(it))),
        );
        self.0.push(Group::new(id.to_string(), Some(kind), name, |_, key, players| {
            start
                .iter()
                .find(|it| it.0 == key.name && players.is_none())
                .map(|it| vec![it.1.to_owned()])
        }));
    }

    pub(super) fn read(&self) -> Reading {
        let (mut reading, mut items) = (Reading::default(), Vec::new());
        for group in &self.0 {
            match group.item() {
                Ok(Some(item)) if items.contains(&item) => {
                    reading.faults.insert(
                        group.name_field(),
                        format!("Another {} has this name.", item.kind.noun()),
                    );
                }
                Ok(item) => {
                    items.extend(item);
                    reading.add(group, item);
                }
                Err(why) => _ = reading.faults.insert(group.name_field(), why),
            }
        }
        reading
    }
}

/// More than any rules can have, so that the form can say what is too much.
const MOST_ITEMS: usize = 64;

/// A key of [`ItemKind::keys`] under an item's name. Without an item it is the key itself.
fn own_key(item: Option<Item>, key: &'static Key) -> &'static Key {
    item.and_then(|item| counterpart(key, item.kind.keys(), item)).unwrap_or(key)
}

/// The key of `item` that has the place which `key` has among `keys`.
pub(super) fn counterpart(key: &Key, keys: &[Key], item: Item) -> Option<&'static Key> {
    item.keys().get(keys.iter().position(|it| it == key)?)
}

impl Reading {
    fn add(&mut self, group: &Group, item: Option<Item>) {
        let mut keep = |players, key, value| {
            let change = Change { players, key, value, place: String::new() };
            self.changes.insert(change.name(), change);
        };
        // A family needs no key, and a card is declared by its count.
        if let Some(family) = item.filter(|it| it.kind == ItemKind::Family) {
            keep(None, family.switch(), Value::Flag(true));
        }
        for &Entry { key, players, ref typed } in &group.entries {
            let (field, key) = (group.field(key, players), own_key(item, key));
            let declares = item.is_some_and(|it| it.kind == ItemKind::Card && *key == it.keys()[0]);
            match control::read(key, typed) {
                Ok(value) if players.is_none() && value == key.plain_standard() && !declares => {}
                Ok(value) => keep(players, key, value),
                Err(why) => {
                    _ = self.faults.insert(field.clone(), labels::reworded(&why.to_string()))
                }
            }
            let name = Change { players, key, value: Value::Unset, place: String::new() }.name();
            self.fields.insert(name, field);
        }
    }
}
