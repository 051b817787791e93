//! The charts of a tournament.

use std::collections::HashMap;

use capone_reports::analysis::CellResult;
use capone_reports::chart::{BARS, Figure, Heat, Mark, Scale, Shades, Square};
use capone_reports::measure::Measure;
use capone_reports::words;

use super::ratings::Leaderboard;

/// The bots that fit the first screen of a page.
pub(super) const MAIN_ROWS: usize = 6;

/// The ratings of the first `most` of the `ranked` bots.
pub(super) fn ratings(boards: &[Leaderboard], ranked: &[usize], most: usize) -> Figure {
    let marks = ranked.iter().take(most).flat_map(|&side| {
        boards.iter().filter_map(move |board| {
            let mark = Mark::new(words::bot(&board.bots[side].label), board.bots[side].rating?);
            Some(mark.in_series(format_args!("{} players", board.pool.players)))
        })
    });
    let title = if most < ranked.len() { "Ratings of the strongest bots" } else { "Ratings" };
    Figure::new(title, "Further right is stronger.").saying([BARS]).forests(
        marks,
        Scale::Plain,
        "rating",
    )
}

pub(super) fn matchups(cells: &[CellResult<'_>]) -> Figure {
    // Every bot is the hero of some matchup. Numbers stand for them above the narrow columns.
    let bots =
        Vec::from_iter(words::groups(cells, |it| &it.cell.sides[0]).into_iter().map(|it| it.0));
    let columns = Vec::from_iter((1..=bots.len()).map(|number| format!("({number})")));
    let rows =
        columns.iter().zip(&bots).map(|(number, bot)| format!("{number} {}", words::bot(bot)));
    let rows = Vec::from_iter(rows);
    let caption = "How often the row's bot wins, alone against a table filled with the column's. \
                   Blue is above an even share, and orange below it.";
    let mut figure = Figure::new("Matchups", caption);
    let played = cells.iter().filter_map(|it| Some((it, it.value(Measure::HERO)?)));
    for (players, rates) in words::groups(played, |(it, _)| it.players()) {
        let rates = rates.iter().map(|&(it, rate)| ((&it.cell.sides[0], &it.cell.sides[1]), rate));
        let rates: HashMap<_, _> = rates.collect();
        let even_share = 1.0 / players.get() as f64;
        let shades = Shades::over(rates.values().copied(), Some(even_share), Scale::Percent);
        let square = |hero: usize, field: usize| {
            Some(Square { value: *rates.get(&(bots[hero], bots[field]))?, starred: false })
        };
        let names = ["one of", "against a table of"];
        let heat = Heat { rows: &rows, columns: &columns, names, square: &square, shades };
        figure = figure.heat_map(&format!("{players} players"), &heat);
    }
    figure
}
