//! Figures of fairness, of the feel of a game, and of its cards.

use capone_engine::PlayerCount;

use super::figure::{BARS, Figure, MOST_NAMES, Names, Panel};
use super::games::band;
use super::row::{RowView, base, distinct, rows};
use super::unfinished::Unfinished;
use crate::analysis::cards::{self, CardWorth};
use crate::column::{self, tables};
use crate::html::charts::{ChartAxis, Marks, Point, Reference, Scale};
use crate::measure::metrics;
use crate::report::Report;
use crate::stats::Estimate;
use crate::words;

/// The metrics that say most about how a game feels.
const TELLING: [&str; 12] = [
    "mean_years",
    "tiebreak_share",
    "winner_margin",
    "lead_changes",
    "early_leader_win_rate",
    "early_last_win_rate",
    "takeovers",
    "members_lost",
    "dons_lost",
    "mean_stake",
    "income_sites",
    "income_legal",
];

pub(super) const WORST_SEAT: &str = "How far the worst seat's chance of winning is from an even share. A point is one win in a hundred games.";

/// The band from no gap up to the tolerance.
pub(super) fn tolerated(report: &Report) -> Reference {
    let half = report.tolerance.map(|tolerance| tolerance / 2.0);
    Reference { value: half.unwrap_or(0.0), band: half, dashed: false }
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
    let reference = tolerated(report);
    let panels = Panel::by_players(&rows, point, |_| Some(reference));
    let figure = Figure::new("The least fair seat", WORST_SEAT)
        .saying(band(report))
        .saying(Unfinished::of(report).warning(&rows));
    let figure = if series.shown.len() > 1 { figure.legend(&series) } else { figure };
    let figure = figure.showing(&lineups, "line-ups");
    vec![figure.forests(panels, &lineups.owned(), Scale::Gap, "percentage points")]
}

pub(super) fn metrics(report: &Report) -> Vec<Figure> {
    let mut rows = base(rows(report, tables::METRICS));
    rows.retain(|row| TELLING.iter().any(|name| *name == row.text(column::METRIC)));
    let series = Names::series(&rows, RowView::lineup);
    let panels = TELLING.iter().filter_map(|&metric| {
        let title = words::capitalised(metrics::named(metric).expect("it is a metric").label);
        let rows: Vec<_> = rows.iter().filter(|row| row.text(column::METRIC) == metric).collect();
        let point = |row: &&RowView<'_>| {
            row.point(series.place(row.lineup())?, row.players().get() as f64, column::VALUE)
        };
        let points: Vec<_> = rows.iter().filter_map(point).collect();
        points.first()?;
        let panel = Panel { title, points, reference: None };
        let y = ChartAxis::over(panel.extent().into_iter().chain([0.0]), rows[0].scale());
        let plot = panel.plot(Marks::Lines, ChartAxis::whole(panel.places()), "players", y);
        Some((panel.title, plot))
    });
    let caption = "Length, tension, violence and money in the base game; `metrics.csv` has more.";
    let warning = Unfinished::of(report).warning(&rows);
    vec![
        Figure::new("How the game plays", caption)
            .saying(Some(BARS))
            .saying(warning)
            .legend(&series)
            .panels(panels),
    ]
}

pub(super) fn cards(report: &Report) -> Vec<Figure> {
    let mut rows = base(rows(report, tables::CARDS));
    let Some(lineup) = rows.first().map(|row| row.lineup()) else { return Vec::new() };
    rows.retain(|row| row.lineup() == lineup);
    let (mut names, mut panels, mut exchanged) = (Vec::<String>::new(), Vec::new(), Vec::new());
    let mut own_exchanged = Vec::new();
    for (players, rows) in words::groups(rows, |row| row.players()) {
        let (ranked, unranked) = cards::rankable(rows.into_iter().filter_map(card_worth));
        // The designer looks for a card of their own, so it is drawn even if it has no rank.
        let (own, left_out): (Vec<_>, Vec<_>) = unranked.into_iter().partition(CardWorth::is_own);
        exchanged.extend(left_out.into_iter().map(|card| (card.name, players)));
        own_exchanged.extend(own.iter().map(|card| (card.name.clone(), players)));
        let points = ranked.into_iter().chain(own).map(|CardWorth { name, gain, .. }| {
            let at = names.iter().position(|known| *known == name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            });
            Point {
                series: 0,
                at: at as f64,
                value: gain.value,
                interval: Some((gain.low, gain.high)),
            }
        });
        let (title, reference) = (format!("{players} players"), Some(Reference::at(0.0)));
        panels.push(Panel { title, points: points.collect(), reference });
    }
    panels.retain(|panel| !panel.points.is_empty());
    let caption = format!(
        "How much being dealt the card adds to a seat's chance of winning, among {}.",
        words::style(lineup)
    );
    let own_note = (!own_exchanged.is_empty()).then(|| {
        format!(
            "Your own cards are always shown. These are nearly always exchanged, so their figure is \
             what the replacement is worth: {}.",
            words::list(with_their_counts(own_exchanged))
        )
    });
    let figure = Figure::new("What each card is worth", caption)
        .saying(Some(BARS))
        .saying(own_note)
        .saying(cards::exchanged_note(&with_their_counts(exchanged)));
    vec![figure.forests(panels, &names, Scale::Points, "percentage points")]
}

/// Each card once, with its player counts: `raid (3 and 4 players)`.
fn with_their_counts(cards: Vec<(String, PlayerCount)>) -> Vec<String> {
    let each = words::groups(cards, |(name, _)| name.clone()).into_iter();
    each.map(|(name, all)| format!("{name} ({} players)", words::list(all.iter().map(|it| it.1))))
        .collect()
}

fn card_worth(row: RowView<'_>) -> Option<CardWorth> {
    let fair = row.number(column::FAIR_SHARE).filter(|&fair| fair > 0.0)?;
    let gain = |column| Some(row.number(column)? - fair);
    Some(CardWorth {
        name: row.text(column::CARD).to_owned(),
        dealt: row.number(column::DEALT)?,
        exchanged: row.number(column::EXCHANGED)?,
        gain: Estimate {
            value: gain(column::WIN_RATE)?,
            low: gain(column::CI_LOW)?,
            high: gain(column::CI_HIGH)?,
        },
    })
}
