//! One game of a sheet, read from its row.

use crate::input::sheet::playtest::Playtest;

use super::cells::{self, CellError};
use super::columns::Column;
use super::layout::Layout;
use super::minutes;
use super::row::Row;

/// A game, with the row that a message about it must name.
#[derive(Debug)]
pub(super) struct Entry<'a> {
    pub(super) row: &'a Row,
    pub(super) game: Playtest,
    /// The cell under `rules` as it was typed, unless it is blank.
    pub(super) rules: Option<&'a str>,
}

impl<'a> Entry<'a> {
    /// The game of a row, or a message for each bad cell; `None` if no result was noted.
    pub(super) fn read(layout: &Layout, row: &'a Row) -> Result<Option<Self>, Vec<String>> {
        let cell = |column| layout.cell(row, column);
        let players = cells::players(&cell(Column::Players).unwrap_or_default());
        // Which seats there are depends on the player count.
        let winners = cell(Column::Winner).zip(players.as_ref().ok());
        let winners = winners.map(|(cell, &players)| cells::winners(&cell, players)).transpose();
        let years = cell(Column::Years).map(|cell| cells::years(&cell)).transpose();
        let seconds = cell(Column::Minutes).map(|it| minutes::seconds(&it, layout.unit()));
        let fun = cell(Column::Fun).map(|cell| cells::fun(&cell)).transpose();
        match (players, winners, years, seconds.transpose(), fun) {
            (Ok(_), Ok(None), Ok(None), Ok(None), Ok(_)) => Ok(None),
            (Ok(players), Ok(winners), Ok(years), Ok(seconds), Ok(fun)) => {
                let (winners, fun) = (winners.unwrap_or_default(), Vec::from_iter(fun));
                let game = Playtest { winners, years, seconds, fun, ..Playtest::of(players) };
                let rules = cell(Column::Rules).map(|_| layout.typed(row, Column::Rules));
                Ok(Some(Self { row, game, rules }))
            }
            (players, winners, years, seconds, fun) => {
                let advice = [
                    (Column::Players, players.err()),
                    (Column::Winner, winners.err()),
                    (Column::Years, years.err()),
                    (Column::Minutes, seconds.err()),
                    (Column::Fun, fun.err()),
                ];
                let fault = |(column, advice): (Column, Option<CellError>)| {
                    Some(layout.about(row, column, advice?))
                };
                Err(advice.into_iter().filter_map(fault).collect())
            }
        }
    }
}
