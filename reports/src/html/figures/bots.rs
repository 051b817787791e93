//! Figures that compare bots.

use std::collections::HashMap;

use super::figure::{BARS, Figure, MOST_NAMES, Names, Panel};
use super::games::band;
use super::row::{RowView, base, distinct, rows};
use crate::column::{self, Column, tables};
use crate::html::charts::{ChartAxis, Heat, Marks, Reference, Scale, Shades, Square};
use crate::report::Report;
use crate::words;

/// A forest plot of one column, with a row for each bot.
fn by_bot(
    figure: Figure,
    rows: &[RowView<'_>],
    (column, scale, name): (Column, Scale, &str),
) -> Vec<Figure> {
    let mut ranked = rows.to_vec();
    let strength = |row: &RowView<'_>| row.number(column).unwrap_or(f64::MIN);
    ranked.sort_by(|a, b| a.players().cmp(&b.players()).then(strength(b).total_cmp(&strength(a))));
    let bots = Names::first(MOST_NAMES, distinct(&ranked, |row| row.text(column::BOT)));
    let panels = Panel::by_players(
        rows,
        |row| row.point(0, bots.place(row.text(column::BOT))? as f64, column),
        |row| row.optional(column::FAIR_SHARE).map(Reference::at),
    );
    vec![figure.showing(&bots, "bots").forests(panels, &bots.owned(), scale, name)]
}

pub(super) fn win_rates(report: &Report) -> Vec<Figure> {
    let mut rows = base(rows(report, tables::BOT_WIN_RATES));
    // A bot that holds every seat always wins its fair share, so it is not worth drawing.
    rows.retain(|row| row.text(column::BOT) != row.lineup());
    // A bot that played in several line-ups has several win rates, which one row cannot show.
    if words::groups(&rows, |row| (row.players(), row.text(column::BOT))).len() < rows.len() {
        return Vec::new();
    }
    let caption = "For each seat that the bot holds. The dashed line is the fair share.";
    by_bot(
        Figure::new("Win rate by bot", caption).saying(Some(BARS)),
        &rows,
        (column::WIN_RATE, Scale::Percent, "win rate"),
    )
}

pub(super) fn ratings(report: &Report) -> Vec<Figure> {
    let figure = Figure::new("Ratings", "Further right is stronger.").saying(Some(BARS));
    by_bot(figure, &base(rows(report, tables::RATINGS)), (column::RATING, Scale::Plain, "rating"))
}

pub(super) fn matchups(report: &Report) -> Vec<Figure> {
    let rows = base(rows(report, tables::MATCHUPS));
    // Every bot is the hero of some matchup. Numbers stand for them above the narrow columns.
    let bots = distinct(&rows, |row| row.text(column::HERO));
    let numbers: Vec<String> = (1..=bots.len()).map(|number| number.to_string()).collect();
    let labels: Vec<String> =
        bots.iter().zip(&numbers).map(|(bot, number)| format!("({number}) {bot}")).collect();
    let numbers: Vec<String> = numbers.iter().map(|number| format!("({number})")).collect();
    let caption = "How often the row's bot wins, alone against a table filled with the column's. \
                   Blue is above an even share, and orange below it.";
    let mut figure = Figure::new("Matchups", caption);
    for (players, rows) in words::groups(rows.iter().copied(), |row| row.players()) {
        let rates = rows.iter().filter_map(|row| {
            Some(((row.text(column::HERO), row.text(column::FIELD)), row.number(column::WIN_RATE)?))
        });
        let rates: HashMap<_, _> = rates.collect();
        let shades =
            Shades::over(rates.values().copied(), Some(rows[0].even_share()), Scale::Percent);
        let square = |hero: usize, field: usize| {
            Some(Square { value: *rates.get(&(bots[hero], bots[field]))?, starred: false })
        };
        let names = ["one of", "against a table of"];
        if !rates.is_empty() {
            let heat = Heat { rows: &labels, columns: &numbers, names, square: &square, shades };
            figure = figure.heat_map(&format!("{players} players"), &heat);
        }
    }
    vec![figure]
}

pub(super) fn comparison(report: &Report) -> Vec<Figure> {
    let rows = rows(report, tables::COMPARE);
    let Some(first) = rows.first() else { return Vec::new() };
    let name = |row: &RowView<'_>| format!("{} players", row.players());
    let points =
        rows.iter().zip(0..).filter_map(|(row, at)| row.point(0, at.into(), column::DIFFERENCE));
    let reference = Some(Reference::around(0.0, report.tolerance));
    let panel = Panel { title: String::new(), points: points.collect(), reference };
    let (a, b) = (first.text(column::A), first.text(column::B));
    let caption =
        format!("The win rate of {a} minus that of {b}: right of the line, {a} is ahead.");
    let panels = if panel.points.is_empty() { Vec::new() } else { vec![panel] };
    let names: Vec<String> = rows.iter().map(name).collect();
    let figure = Figure::new("The difference between the two", caption).saying(band(report));
    vec![figure.forests(panels, &names, Scale::Points, "percentage points")]
}

/// The learning curve of `train`.
pub(super) fn training_curve(report: &Report) -> Vec<Figure> {
    let mut rows = rows(report, tables::LEARNING_CURVE);
    rows.retain(|row| row.optional(column::TRAIN_GAMES).is_some());
    let fields = Names::series(&rows, |row| row.text(column::FIELD));
    let panels = Panel::by_players(
        &rows,
        |row| {
            let thousands = row.number(column::TRAIN_GAMES)? / 1000.0;
            row.point(fields.place(row.text(column::FIELD))?, thousands, column::WIN_RATE)
        },
        |row| row.number(column::FAIR_SHARE).map(Reference::at),
    );
    let x = ChartAxis::over(panels.iter().flat_map(Panel::places), Scale::Plain);
    let y = ChartAxis::over(panels.iter().flat_map(Panel::extent), Scale::Percent);
    let caption = "How often the learner wins its training games, alone at a table of each \
                   opponent. The dashed line is the fair share.";
    let figure = Figure::new("Learning curve", caption).saying(Some(BARS)).legend(&fields);
    vec![figure.plots(&panels, Marks::Lines, (x, "thousands of training games"), y)]
}

/// The learning curve of `tune`.
pub(super) fn tuning_curve(report: &Report) -> Vec<Figure> {
    let panels = Panel::by_players(
        &rows(report, tables::LEARNING_CURVE),
        |row| row.point(0, row.optional(column::GENERATION)?, column::WIN_RATE),
        |row| row.number(column::FAIR_SHARE).map(Reference::at),
    );
    let x = ChartAxis::whole(panels.iter().flat_map(Panel::places));
    let y = ChartAxis::over(panels.iter().flat_map(Panel::extent), Scale::Percent);
    let caption = "How often the best bot of each round of the search wins, alone at a table of \
                   the starting bot. The dashed line is the fair share.";
    vec![Figure::new("Learning curve", caption).saying(Some(BARS)).plots(
        &panels,
        Marks::Lines,
        (x, "generation"),
        y,
    )]
}
