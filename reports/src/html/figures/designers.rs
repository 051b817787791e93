//! Figures of fairness, of the feel of a game, and of its cards.

use super::figure::{Figure, MOST_NAMES, Names, Panel};
use super::games::band;
use super::line::{Line, base, distinct, lines};
use crate::html::charts::{Axis, Guide, Marks, Point, Scale};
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
        || crate::story::capitalised(&metric.replace("income_", "income from ").replace('_', " ")),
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
    if report.table("sweep").is_some() {
        return Vec::new();
    }
    let lines = lines(report, "balance");
    let series = Names::series(&lines, Line::variant);
    let lineups = Names::first(MOST_NAMES, distinct(&lines, Line::lineup));
    let point = |line: Line<'_>| {
        line.point(series.place(line.variant())?, lineups.place(line.lineup())? as f64, "deviation")
    };
    let guide = tolerated(report);
    let panels = Panel::by_players(&lines, point, |_| Some(guide));
    let figure = Figure::new("The least fair seat", WORST_SEAT).saying(band(report));
    let figure = if series.shown.len() > 1 { figure.legend(&series) } else { figure };
    let figure = figure.showing(&lineups, "line-ups");
    vec![figure.forests(panels, &lineups.owned(), Scale::Gap, "percentage points")]
}

pub(super) fn metrics(report: &Report) -> Vec<Figure> {
    let mut lines = base(lines(report, "metrics"));
    lines.retain(|line| TELLING.iter().any(|(name, _)| *name == line.text("metric")));
    let series = Names::series(&lines, Line::lineup);
    let panels = TELLING.iter().filter_map(|&(metric, title)| {
        let lines: Vec<_> = lines.iter().filter(|line| line.text("metric") == metric).collect();
        let point = |line: &&Line<'_>| {
            line.point(series.place(line.lineup())?, line.players().get() as f64, "value")
        };
        let points: Vec<_> = lines.iter().filter_map(point).collect();
        points.first()?;
        let panel = Panel { title: title.to_owned(), points, guide: None };
        let y = Axis::over(panel.extent().into_iter().chain([0.0]), lines[0].scale());
        let plot = panel.plot(Marks::Lines, Axis::whole(panel.places()), "players", y);
        Some((panel.title, plot))
    });
    let caption = "Length, tension, violence and money in the base game, with 95% intervals. \
                   `metrics.csv` has more.";
    vec![Figure::new("How the game plays", caption).legend(&series).panels(panels)]
}

pub(super) fn cards(report: &Report) -> Vec<Figure> {
    let seats = base(lines(report, "seat_win_rates"));
    let mut lines = base(lines(report, "cards"));
    let Some(lineup) = lines.first().map(|line| line.lineup()) else { return Vec::new() };
    lines.retain(|line| line.lineup() == lineup);
    let cards = Names::first(MOST_NAMES, distinct(&lines, |line| line.text("card")));
    let panels = Panel::by_players(
        &lines,
        |line| {
            let point = line.point(0, cards.place(line.text("card"))? as f64, "win_rate")?;
            let same =
                |seat: &&Line<'_>| (seat.players(), seat.lineup()) == (line.players(), lineup);
            let fair = seats.iter().find(same).and_then(|seat| seat.number("fair_share"));
            let fair = fair.unwrap_or(line.even_share());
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
