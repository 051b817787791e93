//! What a draft comes to, once it is merged with its file as that is now.
//!
//! Only what the designer changed in the form is written. So whatever was changed elsewhere since the form
//! was opened stays, unless it is the very same key, which is a conflict.

use std::collections::BTreeMap;
use std::path::Path;

use capone_engine::{Change, Item, Kind, Layer, PlayerCount, Rules, Settings, Value};
use capone_reports::rulebook::labels;
use capone_reports::words;
use serde_json::Value as Json;

use super::draft::{Changes, Draft, Reading, counterpart};
use crate::library::{Edits, Library};
use crate::refusal::Result;

/// By dotted name, the values with which the form was opened.
pub(super) type Opened = BTreeMap<String, Json>;

pub(super) struct Outcome {
    /// The form's own changes.
    pub(super) changes: Changes,
    /// By field, what is wrong. A fault that belongs to none has an empty name.
    pub(super) faults: BTreeMap<String, String>,
    /// The values that were changed elsewhere and here too, as the file has them now.
    pub(super) conflicts: Vec<(String, Option<Json>)>,
    /// Whether the form differs from what it was opened with.
    pub(super) is_edited: bool,
    /// The file as it would be saved.
    pub(super) text: String,
    /// Its rules at each player count, unless something is wrong in them.
    pub(super) rules: Option<Vec<Rules>>,
    pub(super) warnings: Vec<String>,
}

pub(super) fn values(changes: &Changes) -> Opened {
    changes.iter().map(|(name, change)| (name.clone(), change.value.to_json())).collect()
}

impl Outcome {
    pub(super) fn of(
        draft: &Draft,
        opened: &Opened,
        file: Option<&Path>,
        library: &dyn Library,
    ) -> Result<Self> {
        let Reading { changes, fields, mut faults } = draft.read();
        let edits = edits(opened, &changes);
        let in_file = library.edit_rules(file, &Edits::default())?.layer;
        let on_disk = Draft::of(&in_file).read().changes;
        let edited = library.edit_rules(file, &with_renaming(draft, &edits, &in_file))?;
        let field_of = |name: &str| fields.get(name).cloned().unwrap_or_default();

        let settings =
            PlayerCount::ALL.map(|players| Settings::standard(players).with(&edited.layer));
        let compiled = settings.map(|settings| (settings.players(), Rules::new(settings)));
        for (players, error) in
            compiled.iter().filter_map(|(players, rules)| Some((players, rules.as_ref().err()?)))
        {
            // A field that cannot be read counts as unchanged, which may set off faults that are none.
            if faults.is_empty() {
                let names = error
                    .keys()
                    .iter()
                    .flat_map(|key| [format!("players.{players}.{key}"), key.to_string()]);
                let names = Vec::from_iter(names.filter(|name| fields.contains_key(name)));
                let blamed =
                    names.iter().rfind(|name| changes.contains_key(*name)).or(names.first());
                faults.insert(
                    blamed.map(|name| field_of(name)).unwrap_or_default(),
                    labels::reworded(&error.to_string()),
                );
            }
        }
        let rules =
            faults.is_empty().then(|| Vec::from_iter(compiled.into_iter().flat_map(|it| it.1)));

        let mut conflicts = Vec::new();
        for edit in &edits {
            let (name, now) = (edit.name(), on_disk.get(&edit.name()).map(|it| &it.value));
            let as_json = now.map(Value::to_json);
            if as_json.as_ref() != opened.get(&name) && now.unwrap_or(&Value::Unset) != &edit.value
            {
                let now = now.map_or("its standard value".to_owned(), words::rule_value);
                let label = labels::label(edit.key);
                faults
                    .entry(field_of(&name))
                    .or_insert(format!("“{label}” has meanwhile been set to {now} in the file."));
                conflicts.push((name, as_json));
            }
        }
        let doubts = rules.iter().flatten().flat_map(Rules::warnings);
        let warnings = words::groups(doubts, String::clone)
            .into_iter()
            .map(|it| labels::reworded(&it.0))
            .collect();
        let is_edited = !edits.is_empty() || !faults.is_empty();
        Ok(Self { changes, faults, conflicts, is_edited, text: edited.text, rules, warnings })
    }
}

/// The edits, with which a renamed item's sections are renamed in place, unless the file has that name already.
fn with_renaming(draft: &Draft, edits: &[Change], in_file: &Layer) -> Edits {
    let is_free = |item: Item| in_file.changes.iter().all(|it| it.key.item != Some(item));
    let is_gone = |item: Item| draft.0.iter().all(|group| group.item() != Ok(Some(item)));
    let renamed = draft.0.iter().filter_map(|group| group.opened_as.zip(group.item().ok()?));
    let renamed = Vec::from_iter(renamed.filter(|&(old, new)| is_gone(old) && is_free(new)));
    // A value that was taken out along with the renaming would otherwise live on under the new name.
    let taken_out = edits.iter().filter_map(|edit| {
        let &(old, new) = renamed.iter().find(|(old, _)| edit.key.item == Some(*old))?;
        let moved = Change { key: counterpart(edit.key, old.keys(), new)?, ..edit.clone() };
        edits.iter().all(|it| it.name() != moved.name()).then_some(moved)
    });
    Edits { changes: edits.iter().cloned().chain(taken_out).collect(), renamed }
}

/// What turns the values that were opened into the wanted ones. A family is declared before its keys are set,
/// and taken out after they are.
fn edits(opened: &Opened, wanted: &Changes) -> Vec<Change> {
    let gone = opened.keys().filter(|name| !wanted.contains_key(*name)).filter_map(|name| {
        let (players, key) = Change::find(name).ok()?;
        Some(Change { players, key, value: Value::Unset, place: String::new() })
    });
    let new =
        wanted.iter().filter(|(name, change)| opened.get(*name) != Some(&change.value.to_json()));
    let mut edits = Vec::from_iter(new.map(|it| it.1.clone()).chain(gone));
    edits.sort_by_key(|edit| {
        let place =
            edit.key.item.and_then(|item| item.keys().iter().position(|key| key == edit.key));
        let is_removal = edit.value == Value::Unset;
        (
            is_removal,
            is_removal && edit.key.kind == Kind::Switch,
            edit.players,
            edit.key.item,
            place,
        )
    });
    edits
}
