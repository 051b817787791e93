//! Marks for the values that come from cells with many unfinished games.

use std::collections::HashMap;

use super::row::{RowView, rows};
use crate::analysis::MOST_UNFINISHED;
use crate::column::{self, tables};
use crate::report::Report;
use crate::table::CellName;
use crate::words;

/// The share of unfinished games, for each cell in which it is too large to pass over.
pub(super) struct Unfinished<'a>(HashMap<&'a CellName, f64>);

impl<'a> Unfinished<'a> {
    pub fn of(report: &'a Report) -> Self {
        let shares = rows(report, tables::SUMMARY).into_iter().filter_map(|row| {
            Some((row.cell(), row.number(column::UNFINISHED)? / row.number(column::GAMES)?))
        });
        Self(shares.filter(|&(_, share)| share > MOST_UNFINISHED).collect())
    }

    pub fn has(&self, row: RowView<'_>) -> bool {
        self.0.contains_key(row.cell())
    }

    /// A caption's warning about those of `rows` that have many unfinished games, if any have.
    pub fn warning(&self, rows: &[RowView<'_>]) -> Option<String> {
        let affected = rows.iter().filter_map(|row| Some((row.cell(), *self.0.get(row.cell())?)));
        let places = words::groups(affected, |(cell, _)| (&cell.variant, cell.players));
        let places = places.iter().map(|((variant, players), shares)| {
            let most = words::percent(shares.iter().map(|(_, share)| *share).fold(0.0, f64::max));
            match variant.as_str() {
                CellName::BASE => format!("{most} with {players} players"),
                _ => format!("{most} with {players} players under `{}`", words::compact(variant)),
            }
        });
        let places = Some(words::some(places, 4)).filter(|places| !places.is_empty())?;
        Some(format!("Beware of unfinished games, which these figures leave out: {places}."))
    }
}
