//! Sorting the cells of a diagnosis by what each is for.

use std::collections::BTreeMap;

use capone_engine::PlayerCount;
use serde::{Deserialize, Serialize};

use super::Suspect;
use crate::analysis::CellResult;
use crate::cell::Detail;
use crate::words;

/// What the variants and the denied bots of a diagnosis stand for. A run stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roles {
    /// By variant, the suspect that it switches off.
    pub suspects: BTreeMap<String, Suspect>,
    /// By the label of a denied bot, what it is denied, as `never=` takes it.
    pub denials: BTreeMap<String, String>,
}

/// All that was played with one kind of player at one player count.
pub(super) struct Case<'a> {
    /// The user's rules, as they are.
    pub(super) base: CellResult<'a>,
    /// The same deals, with one suspect switched off.
    pub(super) variants: Vec<(&'a Suspect, CellResult<'a>)>,
    /// One player who is denied something, among the others.
    pub(super) denials: Vec<(&'a str, CellResult<'a>)>,
}

impl Roles {
    pub(super) fn cases<'a>(&'a self, cells: &[CellResult<'a>]) -> Vec<Case<'a>> {
        // The last side is the case's own bot in all its cells, also where one player is denied.
        let groups =
            words::groups(cells.iter().copied(), |it| (it.players(), it.cell.sides.last()));
        let case = |(_, cells): (_, Vec<CellResult<'a>>)| {
            let variant = |&it: &CellResult<'a>| Some((self.suspects.get(&it.name().variant)?, it));
            let denial = |&it: &CellResult<'a>| {
                Some((self.denials.get(it.cell.sides.first()?)?.as_str(), it))
            };
            Some(Case {
                base: *cells.iter().find(|it| it.cell.detail == Detail::Course)?,
                variants: cells.iter().filter_map(variant).collect(),
                denials: cells.iter().filter_map(denial).collect(),
            })
        };
        groups.into_iter().filter_map(case).collect()
    }
}

impl Case<'_> {
    pub(super) fn players(&self) -> PlayerCount {
        self.base.players()
    }

    /// Its kind of player in a word, as `cautious` or `learned`.
    pub(super) fn kind(&self) -> String {
        let style = words::style(&self.base.name().lineup);
        style.strip_suffix(" players").unwrap_or(&style).to_owned()
    }
}

/// `cautious and learned players`, each kind once.
pub(super) fn kinds_of_player<'a>(cases: impl IntoIterator<Item = &'a Case<'a>>) -> String {
    let kinds = words::groups(cases, |case| case.kind());
    format!("{} players", words::list(kinds.into_iter().map(|(kind, _)| kind)))
}

/// The lowest and the highest of some fractions, in whole percent: `38% to 46%`.
pub(super) fn rough_range(fractions: impl IntoIterator<Item = f64>) -> String {
    let whole = Vec::from_iter(fractions.into_iter().map(|it| (it * 100.0).round() as i64));
    match (whole.iter().min(), whole.iter().max()) {
        (Some(least), Some(most)) if least < most => format!("{least}% to {most}%"),
        (Some(only), _) => format!("{only}%"),
        _ => String::new(),
    }
}

/// A fraction in whole percent: `38%`.
pub(super) fn rough(fraction: f64) -> String {
    rough_range([fraction])
}
