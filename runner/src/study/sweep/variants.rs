//! The variants of a sweep: from a grid, from files, and from the uncertain standard values.

use std::path::PathBuf;

use capone_engine::{Change, Layer, PlayerCount, assumptions};

use capone_reports::cell::CellName;

use super::design::Grid;
use crate::error::{Error, Result};
use crate::input::rules::{self, Rulebook};
use crate::input::vary::{self, Axis, MOST_VARIANTS};
use crate::runtime::Runtime;

/// One more layer on top of the user's rules.
pub(super) struct Variant {
    pub(super) name: String,
    pub(super) layer: Layer,
}

impl Variant {
    fn named_by_its_changes(changes: Vec<Change>) -> Self {
        let settings: Vec<String> =
            changes.iter().map(|it| format!("{}={}", it.name(), it.value)).collect();
        Self { name: settings.join(" "), layer: Layer { changes } }
    }
}

pub(super) fn too_many() -> Error {
    Error::bad_input("--vary: that is more than 10,000 variants; take fewer values or larger steps")
}

/// Every combination of the axes' values.
pub(super) fn of_grid(axes: &[Axis]) -> Result<(Vec<Variant>, Grid)> {
    let lengths = axes.iter().map(|axis| axis.changes.len());
    if lengths.clone().fold(1, usize::saturating_mul) > MOST_VARIANTS {
        return Err(too_many());
    }
    let points = if axes.is_empty() { Vec::new() } else { vary::grid(lengths) };
    let variant = |point: &Vec<usize>| {
        Variant::named_by_its_changes(
            axes.iter().zip(point).map(|(axis, &at)| axis.changes[at].clone()).collect(),
        )
    };
    let variants: Vec<Variant> = points.iter().map(variant).collect();
    let values = |axis: &Axis| axis.changes.iter().map(|change| change.value.to_string()).collect();
    let grid = Grid {
        axes: axes.iter().map(|axis| (axis.name(), values(axis))).collect(),
        points: variants.iter().map(|variant| variant.name.clone()).zip(points).collect(),
    };
    Ok((variants, grid))
}

/// One variant for each file, named by the file's stem where that is unambiguous.
pub(super) fn of_files(paths: &[PathBuf], runtime: &Runtime) -> Result<Vec<Variant>> {
    let stem = |path: &PathBuf| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let variant = |path: &PathBuf| {
        let shared = paths.iter().any(|other| other != path && stem(other) == stem(path));
        let name = if shared || stem(path) == CellName::BASE {
            path.display().to_string()
        } else {
            stem(path)
        };
        Ok(Variant { name, layer: rules::read_file(&runtime.path(path))? })
    };
    paths.iter().map(variant).collect()
}

/// Each other reading of an uncertain value that the user has not set, with what it is about.
pub(super) fn of_assumptions(
    rulebook: &Rulebook,
    counts: &[PlayerCount],
) -> Vec<(Variant, &'static str)> {
    let variant = |assumption: capone_engine::Assumption| {
        let mut changes = Vec::new();
        for (key, value) in assumption.changes {
            // Where the user has set a key for some player counts, it is tried at the others.
            let open: Vec<_> =
                counts.iter().filter(|&&players| rulebook.origin(players, key).is_none()).collect();
            let places = if open.len() == counts.len() {
                vec![None]
            } else {
                open.into_iter().copied().map(Some).collect()
            };
            let change = |players| Change {
                players,
                key,
                value: value.clone(),
                place: "--assumptions".into(),
            };
            changes.extend(places.into_iter().map(change));
        }
        let first = changes.first()?.clone();
        let mut variant = Variant::named_by_its_changes(changes);
        let changes = &variant.layer.changes;
        if changes.len() > 1 && changes.iter().all(|change| change.value == first.value) {
            let which = if assumption.topic == first.key.name { "" } else { ".assumed" };
            variant.name = format!("{}{which}={}", assumption.topic, first.value);
        }
        Some((variant, assumption.topic))
    };
    assumptions().into_iter().filter_map(variant).collect()
}
