//! Figures of seats, lengths and wealth.

use super::figure::{BARS, Figure, Names, Panel};
use super::row::{RowView, base, distinct, rows};
use super::unfinished::Unfinished;
use crate::column::{self, tables};
use crate::html::charts::{ChartAxis, Marks, Reference, Scale};
use crate::report::Report;
use crate::words;

/// The table rows behind one figure, and the name (variant or line-up) that splits them into
/// series.
struct Slice<'a> {
    /// What to add to the title.
    suffix: String,
    rows: Vec<RowView<'a>>,
    series: fn(RowView<'a>) -> &'a str,
}

impl<'a> Slice<'a> {
    /// With two or three variants, each line-up gets a figure that compares them. With more, only
    /// the base game is drawn here, since the sweep has figures of its own.
    fn all(rows: Vec<RowView<'a>>) -> Vec<Self> {
        match distinct(&rows, RowView::variant).len() {
            0 => Vec::new(),
            2..=3 => (words::groups(rows, |row| row.lineup()).into_iter().take(6))
                .map(|(lineup, rows)| Self {
                    suffix: format!(", among {}", words::style(lineup)),
                    rows,
                    series: RowView::variant,
                })
                .collect(),
            variants => {
                let suffix = if variants > 1 { ", in the base game" } else { "" }.to_owned();
                vec![Self { suffix, rows: base(rows), series: RowView::lineup }]
            }
        }
    }
}

/// A caption's sentence about the tolerance band, if the report has a tolerance.
pub(super) fn band(report: &Report) -> Option<String> {
    report.tolerance.map(|it| {
        format!(
            "The green band is the tolerance: a gap of up to {} counts as none.",
            words::tolerance(it)
        )
    })
}

pub(super) fn seats(report: &Report) -> Vec<Figure> {
    // In other commands the tolerance is about two bots, not about seats.
    let judged = report.table(tables::BALANCE).is_some();
    let figure = |slice: Slice<'_>| {
        let series = Names::series(&slice.rows, slice.series);
        let panels = Panel::by_players(
            &slice.rows,
            |row| {
                row.point(
                    series.place((slice.series)(row))?,
                    row.number(column::SEAT)?,
                    column::WIN_RATE,
                )
            },
            |row| {
                let band = report.tolerance.filter(|_| judged);
                Some(Reference::around(row.number(column::FAIR_SHARE)?, band))
            },
        );
        // Every panel is centred on its fair share and spans the same range, so gaps can be
        // compared by eye.
        let fair = |panel: &Panel| {
            panel.reference.map_or(panel.points[0].value, |reference| reference.value)
        };
        let gaps = |panel: &Panel| {
            let fair = fair(panel);
            panel.extent().into_iter().map(move |value| (value - fair).abs())
        };
        let reach = panels.iter().flat_map(gaps).fold(0.005, f64::max);
        let plots = panels.iter().map(|panel| {
            let ends = [(fair(panel) - reach).max(0.0), (fair(panel) + reach).min(1.0)];
            let (x, y) = (ChartAxis::whole(panel.places()), ChartAxis::over(ends, Scale::Percent));
            (panel.title.clone(), panel.plot(Marks::Dots, x, "seat", y))
        });
        let caption = "The dashed line is the fair share.";
        Figure::new(format!("Win rate by seat{}", slice.suffix), caption)
            .saying(Some(BARS))
            .saying(band(report).filter(|_| judged))
            .saying(fair_shares_differ(&slice.rows).then_some(
                "Unfinished games lower the fair share; the line is that of the first series.",
            ))
            .legend(&series)
            .panels(plots)
    };
    Slice::all(rows(report, tables::SEAT_WIN_RATES)).into_iter().map(figure).collect()
}

fn fair_shares_differ(rows: &[RowView<'_>]) -> bool {
    words::groups(rows, |row| row.players()).iter().any(|(_, rows)| {
        let fair = |row: &RowView<'_>| row.number(column::FAIR_SHARE).unwrap_or_default();
        rows.iter().any(|row| (fair(row) - fair(rows[0])).abs() > 0.002)
    })
}

pub(super) fn lengths(report: &Report) -> Vec<Figure> {
    const VISIBLE: f64 = 0.015;
    let figure = |slice: Slice<'_>| {
        let series = Names::series(&slice.rows, slice.series);
        let visible = slice.rows.iter().filter(|row| row.number(column::SHARE) >= Some(VISIBLE));
        let longest = visible.filter_map(|row| row.number(column::YEARS)).fold(0.0, f64::max);
        let point = |row| {
            let years = RowView::number(row, column::YEARS).filter(|&years| years <= longest)?;
            row.point(series.place((slice.series)(row))?, years, column::SHARE)
        };
        let panels = Panel::by_players(&slice.rows, point, |_| None);
        let x = ChartAxis::whole(panels.iter().flat_map(Panel::places));
        let y = ChartAxis::over(panels.iter().flat_map(Panel::extent).chain([0.0]), Scale::Percent);
        let crowded = series.shown.len() > 1 && longest * series.shown.len() as f64 > 28.0;
        let longer = slice.rows.iter().filter(|row| row.number(column::YEARS) > Some(longest));
        let cells = words::groups(longer, |row| (row.players(), (slice.series)(**row)));
        let tails = cells
            .iter()
            .map(|(_, rows)| rows.iter().filter_map(|it| it.number(column::SHARE)).sum());
        let cut = tails.reduce(f64::max).map(|share| {
            let share = words::percent(share.max(0.001));
            format!("Up to {share} take more than {longest} years, and are not shown.")
        });
        Figure::new(format!("Length of a game{}", slice.suffix), "The share of the finished games.")
            .saying(cut)
            .saying(Unfinished::of(report).warning(&slice.rows))
            .legend(&series)
            .plots(&panels, if crowded { Marks::Lines } else { Marks::Bars }, (x, "years"), y)
    };
    Slice::all(rows(report, tables::GAME_LENGTHS)).into_iter().take(1).map(figure).collect()
}

pub(super) fn wealth(report: &Report) -> Vec<Figure> {
    let mut rows = base(rows(report, tables::WEALTH_BY_YEAR));
    let Some(lineup) = rows.first().map(|row| row.lineup()) else { return Vec::new() };
    let games = |row: &RowView<'_>| row.number(column::GAMES).unwrap_or_default();
    let most = rows.iter().map(games).fold(0.0, f64::max);
    rows.retain(|row| row.lineup() == lineup && games(row) >= most * 0.05);
    let points = |row: RowView<'_>| {
        let columns = [column::WINNER_WEALTH, column::OTHERS_WEALTH].into_iter().enumerate();
        let point = |(series, column)| row.point(series, row.number(column::YEAR)?, column);
        columns.filter_map(point).collect::<Vec<_>>()
    };
    let panels = Panel::by_players(&rows, points, |_| None);
    let x = ChartAxis::whole(panels.iter().flat_map(Panel::places));
    let y = ChartAxis::over(panels.iter().flat_map(Panel::extent).chain([0.0]), Scale::Dollars);
    let caption = format!(
        "Mean cash plus investments at each year's end in the base game, among {}. A \
         year counts only the games that reach it, and is left out if few do.",
        words::style(lineup)
    );
    let series = Names::first(2, vec!["the family that goes on to win", "the other families"]);
    let figure = Figure::new("Wealth by year", caption).legend(&series);
    vec![figure.plots(&panels, Marks::Lines, (x, "year"), y)]
}
