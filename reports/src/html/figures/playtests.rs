//! Figures of real games beside simulated ones.

use super::figure::{Figure, MOST_NAMES, Names, Panel};
use super::row::{RowView, distinct, rows};
use crate::column::{self, tables};
use crate::html::charts::{Point, Reference, Scale};
use crate::measure::metrics;
use crate::report::Report;
use crate::table::CellName;
use crate::words;

const RANGE: &str =
    "The line through a simulated figure shows where a sheet as long as yours can fall by chance.";

/// The real wins of each seat, against those of the bot that fits best.
pub(super) fn seats(report: &Report) -> Vec<Figure> {
    by_rules(report, "Your winners against the best fit", seat_figure)
}

/// The real mean length, against each bot's.
pub(super) fn lengths(report: &Report) -> Vec<Figure> {
    by_rules(report, "Your lengths against each bot's", length_figure)
}

/// One figure for each set of rules that the sheet has.
fn by_rules(
    report: &Report,
    title: &str,
    figure: fn(String, Vec<RowView<'_>>) -> Figure,
) -> Vec<Figure> {
    let variants = words::groups(rows(report, tables::PLAYTESTS), |row| row.variant());
    let titled = |(variant, rows)| match variant {
        CellName::BASE => figure(title.to_owned(), rows),
        _ => figure(format!("{title}, under {variant}"), rows),
    };
    variants.into_iter().map(titled).collect()
}

fn seat_figure(title: String, mut rows: Vec<RowView<'_>>) -> Figure {
    let best = rows.first().map_or("", |row| row.lineup());
    let seat = |row: RowView<'_>| -> Option<f64> {
        row.text(column::FIGURE).strip_prefix("seat_")?.split('_').next()?.parse().ok()
    };
    rows.retain(|row| row.lineup() == best);
    let points = |row: RowView<'_>| {
        let simulated = seat(row).and_then(|seat| row.point(0, seat - 1.0, column::SIMULATED));
        let real = simulated.zip(row.number(column::OBSERVED));
        let real = real.map(|(beside, value)| Point { series: 1, value, interval: None, ..beside });
        simulated.into_iter().chain(real)
    };
    let style = words::style(best);
    let series = Names::first(2, vec![style.as_str(), "your games"]);
    let names: Vec<String> = (1..=6).map(|seat| format!("seat {seat}")).collect();
    let panels = Panel::by_players(&rows, points, |_| None);
    let figure = Figure::new(title, RANGE).legend(&series);
    figure.forests(panels, &names, Scale::Percent, "share of the wins")
}

fn length_figure(title: String, mut rows: Vec<RowView<'_>>) -> Figure {
    rows.retain(|row| row.text(column::FIGURE) == metrics::YEARS.name);
    let lineups = Names::first(MOST_NAMES, distinct(&rows, RowView::lineup));
    let panels = Panel::by_players(
        &rows,
        |row| row.point(0, lineups.place(row.lineup())? as f64, column::SIMULATED),
        |row| row.number(column::OBSERVED).map(Reference::at),
    );
    let names: Vec<String> = lineups.shown.iter().map(|label| words::style(label)).collect();
    let figure = Figure::new(title, "The dashed line is your average.");
    figure.saying(Some(RANGE)).forests(panels, &names, Scale::Plain, "years in a game")
}
