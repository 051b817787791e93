//! Sorting the cells of a diagnosis by what each is for.

use std::collections::BTreeMap;

use capone_engine::PlayerCount;
use serde::{Deserialize, Serialize};

use super::suspect::Suspect;
use super::worth::Worth;
use capone_reports::analysis::CellResult;
use capone_reports::cell::Detail;
use capone_reports::stats::ALPHA;
use capone_reports::words;

/// What the variants and the denied bots of a diagnosis stand for. A run stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Roles {
    /// By variant, the suspect that it switches off.
    pub(super) suspects: BTreeMap<String, Suspect>,
    /// By the label of a denied bot, what it is denied, as `never=` takes it.
    pub(super) denials: BTreeMap<String, String>,
}

/// All that was played with one kind of player at one player count.
#[derive(Clone)]
pub(super) struct Case<'a> {
    /// The user's rules, as they are.
    pub(super) base: CellResult<'a>,
    /// The same deals, with one suspect switched off.
    pub(super) variants: Vec<(&'a Suspect, CellResult<'a>)>,
    /// One player who is denied something, among the others.
    pub(super) denials: Vec<Denial<'a>>,
}

/// One player who must do without a mechanism, among others of its kind.
#[derive(Clone, Copy)]
pub(super) struct Denial<'a> {
    /// As `never=` takes it.
    pub(super) denied: &'a str,
    pub(super) played: CellResult<'a>,
    pub(super) worth: Option<Worth>,
}

impl Roles {
    pub(super) fn cases<'a>(&'a self, cells: &[CellResult<'a>]) -> Vec<Case<'a>> {
        // The last side is the case's own bot in all its cells, also where one player is denied.
        let groups =
            words::groups(cells.iter().copied(), |it| (it.players(), it.cell.sides.last()));
        let case = |(_, cells): (_, Vec<CellResult<'a>>)| {
            let variant = |&it: &CellResult<'a>| Some((self.suspects.get(&it.name().variant)?, it));
            let denied = |&it: &CellResult<'a>| {
                Some((self.denials.get(it.cell.sides.first()?)?.as_str(), it))
            };
            let denied = Vec::from_iter(cells.iter().filter_map(denied));
            let denial = |&(denied_one, played): &(&'a str, CellResult<'a>)| Denial {
                denied: denied_one,
                played,
                worth: Worth::of(&[played], alpha_among(denied.len())),
            };
            Some(Case {
                base: *cells.iter().find(|it| it.cell.detail == Detail::Course)?,
                variants: cells.iter().filter_map(variant).collect(),
                denials: denied.iter().map(denial).collect(),
            })
        };
        groups.into_iter().filter_map(case).collect()
    }
}

/// The level at which the intervals of so many mechanisms are simultaneous.
pub(super) fn alpha_among(mechanisms: usize) -> f64 {
    ALPHA / mechanisms.max(1) as f64
}

impl Case<'_> {
    pub(super) fn players(&self) -> PlayerCount {
        self.base.players()
    }

    /// Its kind of player in a word, as `cautious` or `learned`.
    pub(super) fn kind(&self) -> String {
        words::kind(&self.base.name().lineup)
    }
}

/// `cautious and learned players`, each kind once.
pub(super) fn kinds_of_player<'a>(cases: impl IntoIterator<Item = &'a Case<'a>>) -> String {
    words::kinds_of_player(cases.into_iter().map(|case| case.base.name().lineup.as_str()))
}

/// The lowest and the highest of some fractions, in whole percent: `38% to 46%`.
pub(super) fn rough_range(fractions: impl IntoIterator<Item = f64>) -> String {
    words::range(Vec::from_iter(fractions).into_iter(), words::whole_percent)
}
