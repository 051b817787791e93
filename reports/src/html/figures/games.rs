//! Figures of seats, lengths and wealth.

use super::figure::{Figure, Names, Panel};
use super::line::{Line, base, distinct, lines};
use crate::html::charts::{Axis, Guide, Marks, Scale};
use crate::report::Report;
use crate::words;

/// The rows of one figure, and what tells its series apart.
struct Slice<'a> {
    /// What to add to the title.
    suffix: String,
    lines: Vec<Line<'a>>,
    series: fn(Line<'a>) -> &'a str,
}

impl<'a> Slice<'a> {
    /// A few variants are compared line-up by line-up. Of many, the sweep's figures tell.
    fn all(lines: Vec<Line<'a>>) -> Vec<Self> {
        match distinct(&lines, Line::variant).len() {
            0 => Vec::new(),
            2..=3 => (words::groups(lines, |line| line.lineup()).into_iter().take(6))
                .map(|(lineup, lines)| Self {
                    suffix: format!(", played by {lineup}"),
                    lines,
                    series: Line::variant,
                })
                .collect(),
            variants => {
                let suffix = if variants > 1 { ", in the base game" } else { "" }.to_owned();
                vec![Self { suffix, lines: base(lines), series: Line::lineup }]
            }
        }
    }
}

/// Says what the band of a guide is, if there is one.
pub(super) fn band(report: &Report) -> Option<String> {
    report.tolerance.map(|it| format!("The band is the tolerance, {}.", words::tolerance(it)))
}

pub(super) fn seats(report: &Report) -> Vec<Figure> {
    // In other commands the tolerance is about two bots, not about seats.
    let judged = report.table("balance").is_some();
    let figure = |slice: Slice<'_>| {
        let series = Names::series(&slice.lines, slice.series);
        let panels = Panel::by_players(
            &slice.lines,
            |line| {
                line.point(series.place((slice.series)(line))?, line.number("seat")?, "win_rate")
            },
            |line| {
                let band = report.tolerance.filter(|_| judged);
                Some(Guide::around(line.number("fair_share")?, band))
            },
        );
        // Every panel has the fair share in its middle and the same reach, so gaps compare.
        let fair = |panel: &Panel| panel.guide.map_or(panel.points[0].value, |guide| guide.value);
        let gaps = |panel: &Panel| {
            let fair = fair(panel);
            panel.extent().into_iter().map(move |value| (value - fair).abs())
        };
        let reach = panels.iter().flat_map(gaps).fold(0.005, f64::max);
        let plots = panels.iter().map(|panel| {
            let ends = [(fair(panel) - reach).max(0.0), (fair(panel) + reach).min(1.0)];
            let (x, y) = (Axis::whole(panel.places()), Axis::over(ends, Scale::Percent));
            (panel.title.clone(), panel.plot(Marks::Dots, x, "seat", y))
        });
        let caption = "The dashed line is the fair share, and the bars are 95% intervals.";
        Figure::new(format!("Win rate by seat{}", slice.suffix), caption)
            .saying(band(report).filter(|_| judged))
            .saying(fair_shares_differ(&slice.lines).then_some(
                "Unfinished games lower the fair share; the line is that of the first series.",
            ))
            .legend(&series)
            .panels(plots)
    };
    Slice::all(lines(report, "seat_win_rates")).into_iter().map(figure).collect()
}

fn fair_shares_differ(lines: &[Line<'_>]) -> bool {
    words::groups(lines, |line| line.players()).iter().any(|(_, lines)| {
        let fair = |line: &Line<'_>| line.number("fair_share").unwrap_or_default();
        lines.iter().any(|line| (fair(line) - fair(lines[0])).abs() > 0.002)
    })
}

pub(super) fn lengths(report: &Report) -> Vec<Figure> {
    const VISIBLE: f64 = 0.015;
    let figure = |slice: Slice<'_>| {
        let series = Names::series(&slice.lines, slice.series);
        let visible = slice.lines.iter().filter(|line| line.number("share") >= Some(VISIBLE));
        let longest = visible.filter_map(|line| line.number("years")).fold(0.0, f64::max);
        let point = |line| {
            let years = Line::number(line, "years").filter(|&years| years <= longest)?;
            line.point(series.place((slice.series)(line))?, years, "share")
        };
        let panels = Panel::by_players(&slice.lines, point, |_| None);
        let x = Axis::whole(panels.iter().flat_map(Panel::places));
        let y = Axis::over(panels.iter().flat_map(Panel::extent).chain([0.0]), Scale::Percent);
        let crowded = series.shown.len() > 1 && longest * series.shown.len() as f64 > 28.0;
        let longer = slice.lines.iter().filter(|line| line.number("years") > Some(longest));
        let cells = words::groups(longer, |line| (line.players(), (slice.series)(**line)));
        let tails =
            cells.iter().map(|(_, lines)| lines.iter().filter_map(|it| it.number("share")).sum());
        let cut = tails.reduce(f64::max).map(|share| {
            let share = words::percent(share.max(0.001));
            format!("Up to {share} take more than {longest} years, and are not shown.")
        });
        Figure::new(format!("Length of a game{}", slice.suffix), "The share of the finished games.")
            .saying(cut)
            .legend(&series)
            .plots(&panels, if crowded { Marks::Lines } else { Marks::Bars }, (x, "years"), y)
    };
    Slice::all(lines(report, "game_lengths")).into_iter().take(1).map(figure).collect()
}

pub(super) fn wealth(report: &Report) -> Vec<Figure> {
    let mut lines = base(lines(report, "wealth_by_year"));
    let Some(lineup) = lines.first().map(|line| line.lineup()) else { return Vec::new() };
    let games = |line: &Line<'_>| line.number("games").unwrap_or_default();
    let most = lines.iter().map(games).fold(0.0, f64::max);
    lines.retain(|line| line.lineup() == lineup && games(line) >= most * 0.05);
    let points = |line: Line<'_>| {
        let columns = ["winner_wealth", "others_wealth"].into_iter().enumerate();
        let point = |(series, column)| line.point(series, line.number("year")?, column);
        columns.filter_map(point).collect::<Vec<_>>()
    };
    let panels = Panel::by_players(&lines, points, |_| None);
    let x = Axis::whole(panels.iter().flat_map(Panel::places));
    let y = Axis::over(panels.iter().flat_map(Panel::extent).chain([0.0]), Scale::Dollars);
    let caption = format!(
        "Mean cash plus investments at each year's end in the base game, played by {lineup}. A \
         year counts only the games that reach it, and is left out if few do."
    );
    let series = Names::first(2, vec!["the family that goes on to win", "the other families"]);
    let figure = Figure::new("Wealth by year", caption).legend(&series);
    vec![figure.plots(&panels, Marks::Lines, (x, "year"), y)]
}
