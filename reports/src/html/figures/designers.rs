//! Figures of fairness, of the feel of a game, and of its cards.

use super::figure::{Figure, MOST_NAMES, Names, Panel};
use super::games::band;
use super::row::{RowView, base, distinct, rows};
use crate::column::{self, tables};
use crate::html::charts::{ChartAxis, Guide, Marks, Point, Scale};
use crate::report::Report;

/// The metrics that say most about how a game feels, with their headings.
const TELLING: [(&str, &str); 12] = [
    ("mean_years", "Years in a game"),
    ("tiebreak_share", "Games decided by a tie-break"),
    ("winner_margin", "The winner's margin"),
    ("lead_changes", "Lead changes in a game"),
    ("early_leader_win_rate", "Wins of the leader after year 1"),
    ("early_last_win_rate", "Wins of the last after year 1"),
    ("takeovers", "Takeovers in a game"),
    ("members_lost", "Members lost in a game"),
    ("dons_lost", "Dons lost in a game"),
    ("mean_stake", "The value of a stake"),
    ("income_sites", "A family's income from sites"),
    ("income_legal", "A family's legal income"),
];

/// A metric's heading.
pub(super) fn heading(metric: &str) -> String {
    let known = TELLING.iter().find(|(name, _)| *name == metric);
    known.map_or_else(
        || crate::words::capitalised(&metric.replace("income_", "income from ").replace('_', " ")),
        |known| known.1.to_owned(),
    )
}

pub(super) const WORST_SEAT: &str =
    "The largest gap between a seat's win rate and the fair share, in percentage points.";

/// The band from no gap up to the tolerance.
pub(super) fn tolerated(report: &Report) -> Guide {
    let half = report.tolerance.map(|tolerance| tolerance / 2.0);
    Guide { value: half.unwrap_or(0.0), band: half, dashed: false }
}

pub(super) fn worst_seats(report: &Report) -> Vec<Figure> {
    if report.table(tables::SWEEP).is_some() {
        return Vec::new();
    }
    let rows = rows(report, tables::BALANCE);
    let series = Names::series(&rows, RowView::variant);
    let lineups = Names::first(MOST_NAMES, distinct(&rows, RowView::lineup));
    let point = |row: RowView<'_>| {
        row.point(
            series.place(row.variant())?,
            lineups.place(row.lineup())? as f64,
            column::DEVIATION,
        )
    };
    let guide = tolerated(report);
    let panels = Panel::by_players(&rows, point, |_| Some(guide));
    let figure = Figure::new("The least fair seat", WORST_SEAT).saying(band(report));
    let figure = if series.shown.len() > 1 { figure.legend(&series) } else { figure };
    let figure = figure.showing(&lineups, "line-ups");
    vec![figure.forests(panels, &lineups.owned(), Scale::Gap, "percentage points")]
}

pub(super) fn metrics(report: &Report) -> Vec<Figure> {
    let mut rows = base(rows(report, tables::METRICS));
    rows.retain(|row| TELLING.iter().any(|(name, _)| *name == row.text(column::METRIC)));
    let series = Names::series(&rows, RowView::lineup);
    let panels = TELLING.iter().filter_map(|&(metric, title)| {
        let rows: Vec<_> = rows.iter().filter(|row| row.text(column::METRIC) == metric).collect();
        let point = |row: &&RowView<'_>| {
            row.point(series.place(row.lineup())?, row.players().get() as f64, column::VALUE)
        };
        let points: Vec<_> = rows.iter().filter_map(point).collect();
        points.first()?;
        let panel = Panel { title: title.to_owned(), points, guide: None };
        let y = ChartAxis::over(panel.extent().into_iter().chain([0.0]), rows[0].scale());
        let plot = panel.plot(Marks::Lines, ChartAxis::whole(panel.places()), "players", y);
        Some((panel.title, plot))
    });
    let caption = "Length, tension, violence and money in the base game, with 95% intervals. \
                   `metrics.csv` has more.";
    vec![Figure::new("How the game plays", caption).legend(&series).panels(panels)]
}

pub(super) fn cards(report: &Report) -> Vec<Figure> {
    let seats = base(rows(report, tables::SEAT_WIN_RATES));
    let mut rows = base(rows(report, tables::CARDS));
    let Some(lineup) = rows.first().map(|row| row.lineup()) else { return Vec::new() };
    rows.retain(|row| row.lineup() == lineup);
    let cards = Names::first(MOST_NAMES, distinct(&rows, |row| row.text(column::CARD)));
    let panels = Panel::by_players(
        &rows,
        |row| {
            let point =
                row.point(0, cards.place(row.text(column::CARD))? as f64, column::WIN_RATE)?;
            let same =
                |seat: &&RowView<'_>| (seat.players(), seat.lineup()) == (row.players(), lineup);
            let fair = seats.iter().find(same).and_then(|seat| seat.number(column::FAIR_SHARE));
            let fair = fair.unwrap_or(row.even_share());
            let interval = point.interval.map(|(low, high)| (low - fair, high - fair));
            Some(Point { value: point.value - fair, interval, ..point })
        },
        |_| Some(Guide::at(0.0)),
    );
    let caption = format!(
        "The win rate of a seat that was dealt the card, less the fair share. Played by {lineup}, \
         with 95% intervals."
    );
    let figure = Figure::new("What each card is worth", caption);
    vec![figure.forests(panels, &cards.owned(), Scale::Points, "percentage points")]
}
