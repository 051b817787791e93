//! The figures of a diagnosis: causes, places in the order, rounds of cards and mechanisms.

use super::designers::{WORST_SEAT, tolerated};
use super::figure::{BARS, Figure, MOST_NAMES, Names, Panel};
use super::games::band;
use super::row::{RowView, distinct, rows};
use super::unfinished::Unfinished;
use crate::column::{self, Column, tables};
use crate::html::charts::{ChartAxis, Marks, Point, Reference, Scale};
use crate::report::Report;
use crate::table::Field;

pub(super) fn causes(report: &Report) -> Vec<Figure> {
    let rows = rows(report, tables::CAUSES);
    let caption = format!(
        "{WORST_SEAT} The top row has your rules, and each other row one change to them. Where a \
         mark moves left, the suspect is a cause."
    );
    let figure = Figure::new("What causes the seat advantage?", caption)
        .saying(Some(BARS))
        .saying(band(report))
        .saying(Unfinished::of(report).warning(&rows));
    let columns = [column::CHANGE, column::DEVIATION];
    vec![by_name(figure, &rows, columns, tolerated(report), Scale::Gap)]
}

pub(super) fn mechanisms(report: &Report) -> Vec<Figure> {
    let rows = rows(report, tables::MECHANISMS);
    let caption = "How many more games in 100 a player wins with the mechanism than when it alone \
                   must do without. Further right is more important.";
    let figure = Figure::new("Which mechanisms matter?", caption).saying(Some(BARS));
    let columns = [column::MECHANISM, column::DIFFERENCE];
    vec![by_name(figure, &rows, columns, Reference::at(0.0), Scale::Points)]
}

pub(super) fn positions(report: &Report) -> Vec<Figure> {
    let in_year = |year: Field| {
        let mut rows = rows(report, tables::POSITIONS);
        rows.retain(|row| *row.field(column::YEAR) == year);
        rows
    };
    let wins = Figure::new(
        "Which place in the order wins?",
        "The games won by whoever moves first, second and so on in the game's last year. The \
         dashed line is an even share.",
    );
    let income = Figure::new(
        "What each place earns in year 1",
        "The mean income of whoever moves first, second and so on in the first year.",
    );
    let place = (column::POSITION, "place in the order");
    vec![
        along(wins.saying(Some(BARS)), &in_year("last".into()), place, column::WIN_RATE),
        along(income, &in_year(Field::Count(1)), place, column::MEAN_INCOME),
    ]
}

pub(super) fn rounds(report: &Report) -> Vec<Figure> {
    let rows = rows(report, tables::ROUNDS);
    let stakes = Figure::new(
        "When do players stake?",
        "The share of turns that put pieces on a site. A line that starts low shows players who wait.",
    );
    let discards = Figure::new(
        "When do players discard?",
        "The share of turns in which the card is laid aside unused.",
    );
    let round = (column::ROUND, "round of cards");
    vec![
        along(stakes, &rows, round, column::STAKE_SHARE),
        along(discards, &rows, round, column::DISCARD_SHARE),
    ]
}

/// For each player count, a forest plot with a row for each name and a series for each line-up.
fn by_name(
    figure: Figure,
    rows: &[RowView<'_>],
    [name, value]: [Column; 2],
    reference: Reference,
    scale: Scale,
) -> Figure {
    let series = Names::series(rows, RowView::lineup);
    let names = Names::first(MOST_NAMES, distinct(rows, |row| row.text(name)));
    let point = |row: RowView<'_>| {
        row.point(series.place(row.lineup())?, names.place(row.text(name))? as f64, value)
    };
    let panels = Panel::by_players(rows, point, |_| Some(reference));
    let figure = figure.legend(&series).showing(&names, "rows");
    figure.forests(panels, &names.owned(), scale, "percentage points")
}

/// For each player count, a line for each line-up over the whole numbers in the column `x`.
fn along(figure: Figure, rows: &[RowView<'_>], (x, x_name): (Column, &str), y: Column) -> Figure {
    let series = Names::series(rows, RowView::lineup);
    // The interval and the even share belong to the win rate, and to no other column of its table.
    let is_win_rate = y == column::WIN_RATE;
    let point = |row: RowView<'_>| {
        let point = row.point(series.place(row.lineup())?, row.number(x)?, y)?;
        Some(Point { interval: point.interval.filter(|_| is_win_rate), ..point })
    };
    let even_share = |row: RowView<'_>| is_win_rate.then(|| Reference::at(row.even_share()));
    let panels = Panel::by_players(rows, point, even_share);
    let scale = if y == column::MEAN_INCOME { Scale::Dollars } else { Scale::Percent };
    let values = ChartAxis::over(panels.iter().flat_map(Panel::extent).chain([0.0]), scale);
    let plots = panels.iter().map(|panel| {
        let plot =
            panel.plot(Marks::Lines, ChartAxis::whole(panel.places()), x_name, values.clone());
        (panel.title.clone(), plot)
    });
    figure.legend(&series).panels(plots)
}
