//! Figures that compare bots.

use super::figure::{Figure, MOST_NAMES, Names, Panel};
use super::games::band;
use super::row::{RowView, base, distinct, rows};
use crate::column::{self, Column, tables};
use crate::html::charts::{ChartAxis, Guide, Heat, Marks, Scale, Shades};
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
        |row| row.optional(column::FAIR_SHARE).map(Guide::at),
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
    let caption = "Per seat held, with 95% intervals. The dashed line is the fair share.";
    by_bot(
        Figure::new("Win rate by bot", caption),
        &rows,
        (column::WIN_RATE, Scale::Percent, "win rate"),
    )
}

pub(super) fn ratings(report: &Report) -> Vec<Figure> {
    let figure = Figure::new("Ratings", "With 95% intervals. Further right is stronger.");
    by_bot(figure, &base(rows(report, tables::RATINGS)), (column::RATING, Scale::Plain, "rating"))
}

pub(super) fn matchups(report: &Report) -> Vec<Figure> {
    let rows = base(rows(report, tables::MATCHUPS));
    let mut bots = distinct(&rows, |row| row.text(column::HERO));
    let fields = distinct(&rows, |row| row.text(column::FIELD));
    bots.extend(fields.into_iter().filter(|field| !bots.contains(field)).collect::<Vec<_>>());
    let bots = Names::first(12, bots);
    let letters: Vec<String> = ('A'..).take(bots.shown.len()).map(String::from).collect();
    let labels = bots.shown.iter().zip(&letters).map(|(bot, letter)| format!("{bot}  {letter}"));
    let labels: Vec<String> = labels.collect();
    let groups = words::groups(rows.iter().copied(), |row| row.players());
    let panels = groups.into_iter().filter_map(|(players, rows)| {
        let rates: Vec<f64> = rows.iter().filter_map(|row| row.number(column::WIN_RATE)).collect();
        rates.first()?;
        let shades = Shades::over(rates, Some(rows[0].even_share()), Scale::Percent);
        let value = |hero: usize, field: usize| {
            let pair = (bots.shown[hero], bots.shown[field]);
            let row =
                rows.iter().find(|row| (row.text(column::HERO), row.text(column::FIELD)) == pair);
            row?.number(column::WIN_RATE)
        };
        let names = ["one of", "against a table of"];
        let heat = Heat { rows: &labels, columns: &letters, names, value: &value, shades };
        Some((format!("{players} players"), heat.svg()))
    });
    let caption = "The win rate of the row's bot, alone against a table of the column's. Blue is \
                   above an even share, and orange below it.";
    vec![Figure::new("Matchups", caption).showing(&bots, "bots").panels(panels)]
}

pub(super) fn comparison(report: &Report) -> Vec<Figure> {
    let rows = rows(report, tables::COMPARE);
    let Some(first) = rows.first() else { return Vec::new() };
    let name = |row: &RowView<'_>| format!("{} players", row.players());
    let points =
        rows.iter().zip(0..).filter_map(|(row, at)| row.point(0, at.into(), column::DIFFERENCE));
    let guide = Some(Guide::around(0.0, report.tolerance));
    let panel = Panel { title: String::new(), points: points.collect(), guide };
    let (a, b) = (first.text(column::A), first.text(column::B));
    let caption = format!("The win rate of {a} less that of {b}: right of the line, {a} is ahead.");
    let panels = if panel.points.is_empty() { Vec::new() } else { vec![panel] };
    let names: Vec<String> = rows.iter().map(name).collect();
    let figure = Figure::new("The difference between the two", caption).saying(band(report));
    vec![figure.forests(panels, &names, Scale::Points, "percentage points")]
}

pub(super) fn learning_curve(report: &Report) -> Vec<Figure> {
    let panels = Panel::by_players(
        &rows(report, tables::LEARNING_CURVE),
        |row| row.point(0, row.number(column::GENERATION)?, column::WIN_RATE),
        |row| row.number(column::FAIR_SHARE).map(Guide::at),
    );
    let x = ChartAxis::whole(panels.iter().flat_map(Panel::places));
    let y = ChartAxis::over(panels.iter().flat_map(Panel::extent), Scale::Percent);
    let caption = "The win rate of each generation's champion, alone at a table of the starting \
                   bot, with 95% intervals. The dashed line is the fair share.";
    vec![Figure::new("Learning curve", caption).plots(&panels, Marks::Lines, (x, "generation"), y)]
}
