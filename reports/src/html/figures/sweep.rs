//! Figures of a sweep: curves along one key, heat maps over two, forest plots of named variants.

use std::collections::HashMap;

use super::designers::{WORST_SEAT, tolerated};
use super::figure::{BARS, Figure, MOST_NAMES, Names, Panel};
use super::games::band;
use super::row::{RowView, distinct, rows};
use super::unfinished::Unfinished;
use crate::analysis::statistic::SKILL_GAIN_LABEL;
use crate::column::{self, Column, tables};
use crate::html::charts::{ChartAxis, Heat, Marks, Reference, Scale, Shades, Square};
use crate::measure::metrics;
use crate::report::Report;
use crate::table::{CellName, Field};
use crate::words;

/// These metrics always get a figure, and so do the [`MOST_CHANGED`] that change most clearly.
const ALWAYS: [&str; 2] = ["mean_years", "tiebreak_share"];
const MOST_CHANGED: usize = 3;
/// Parts of the names of metrics that only repeat what the length, the tie-breaks or the worst
/// seat already show.
const REDUNDANT: [&str; 5] = ["turns", "mean_decisions", "cash_tiebreak_share", "opened", "seat_"];
/// The heat maps of one figure show every variant, unless that takes more squares than this.
const MOST_SQUARES: usize = 4000;

/// What one figure measures.
#[derive(Clone)]
struct Subject<'a> {
    title: String,
    about: String,
    rows: Vec<RowView<'a>>,
    column: Column,
    scale: Scale,
    reference: Option<Reference>,
}

/// For each variant of the grid, the index of its value on each axis.
type Places<'a> = HashMap<&'a str, &'a [usize]>;

pub(super) fn figures(report: &Report) -> Vec<Figure> {
    let axes = &report.grid.axes;
    let numbers =
        |values: &[String]| values.iter().map(|it| it.parse().ok()).collect::<Option<Vec<f64>>>();
    // The values of a single key that takes words have no order, so they are drawn as named variants.
    let is_drawn = axes.len() > 1 || axes.first().is_some_and(|axis| numbers(&axis.1).is_some());
    let places = report.grid.points.iter().filter(|(_, place)| {
        is_drawn
            && place.len() == axes.len()
            && place.iter().zip(axes).all(|(&at, axis)| at < axis.1.len())
    });
    let places: Places<'_> = places.map(|(name, place)| (name.as_str(), &place[..])).collect();
    let unfinished = Unfinished::of(report);
    let mut figures = Vec::new();
    for subject in subjects(report) {
        let of_grid = match &axes[..] {
            [] => None,
            [(key, values)] => numbers(values).map(|values| curves(&subject, key, values, &places)),
            _ => Some(heat_maps(&subject, axes, &places, &unfinished)),
        };
        let warning = unfinished.warning(&subject.rows);
        let all = of_grid.into_iter().chain(named(subject, &places, &unfinished));
        figures.extend(all.map(|figure| figure.saying(warning.as_ref())));
    }
    figures
}

fn subjects(report: &Report) -> Vec<Subject<'_>> {
    let mut metrics = words::groups(rows(report, tables::SWEEP), |row| row.text(column::METRIC));
    if metrics.is_empty() {
        return Vec::new();
    }
    // How clearly a metric changes: its largest significant difference, in widths of its interval.
    let clearest = |rows: &[RowView<'_>]| {
        let significant =
            rows.iter().filter(|row| *row.field(column::SIGNIFICANT) == Field::Flag(true));
        let margins = significant.filter_map(|row| {
            let margin = row.number(column::DIFF_HIGH)? - row.number(column::DIFF_LOW)?;
            Some(row.number(column::DIFFERENCE)?.abs() / margin.max(1e-9))
        });
        margins.fold(0.0, f64::max)
    };
    let mut others: Vec<_> = metrics.extract_if(.., |(name, _)| !ALWAYS.contains(name)).collect();
    others.retain(|(name, rows)| {
        !REDUNDANT.iter().any(|echo| name.contains(echo)) && clearest(rows) > 0.0
    });
    others.sort_by(|a, b| clearest(&b.1).total_cmp(&clearest(&a.1)));
    metrics.extend(others.into_iter().take(MOST_CHANGED));
    let fairness = Subject {
        title: "The least fair seat".to_owned(),
        about: WORST_SEAT.to_owned(),
        rows: rows(report, tables::BALANCE),
        column: column::DEVIATION,
        scale: Scale::Gap,
        reference: Some(tolerated(report)),
    };
    let metrics = metrics.into_iter().map(|(name, rows)| Subject {
        title: words::capitalised(metrics::named(name).map_or(SKILL_GAIN_LABEL, |it| it.label)),
        about: metrics::named(name).map_or("", |it| it.about).to_owned(),
        scale: rows
            .iter()
            .find(|it| it.number(column::VALUE).is_some())
            .map_or(Scale::Plain, |it| it.scale()),
        rows,
        column: column::VALUE,
        reference: None,
    });
    let mut all: Vec<_> = [fairness].into_iter().chain(metrics).collect();
    if report.grid.axes.len() < 2 {
        all[0].about.extend(band(report).map(|band| format!(" {band}")));
    }
    all
}

/// At most so many of `count` places, evenly spread, with the first and the last.
fn spread(count: usize, most: usize) -> Vec<usize> {
    let shown = count.min(most);
    (0..shown).map(|place| place * (count - 1) / (shown - 1).max(1)).collect()
}

/// The subject along the values of one key, with a line for each line-up.
fn curves(subject: &Subject<'_>, key: &str, values: Vec<f64>, places: &Places<'_>) -> Figure {
    let shown = spread(values.len(), 60);
    let series = Names::series(&subject.rows, RowView::lineup);
    let point = |row: RowView<'_>| {
        let place = places.get(row.variant())?[0];
        shown.binary_search(&place).ok()?;
        row.point(series.place(row.lineup())?, values[place], subject.column)
    };
    let mut panels = Panel::by_players(&subject.rows, point, |_| subject.reference);
    for panel in &mut panels {
        panel.points.sort_by(|a, b| a.at.total_cmp(&b.at));
    }
    let thinned = (shown.len() < values.len()).then(|| {
        format!("It shows {} of {} values.", shown.len(), words::count(values.len() as u64))
    });
    let is_money = values.iter().any(|&value| value >= 1000.0);
    let x =
        if is_money { ChartAxis::over(values, Scale::Dollars) } else { ChartAxis::whole(values) };
    let y = ChartAxis::over(panels.iter().flat_map(Panel::extent), subject.scale);
    Figure::new(&subject.title, &subject.about)
        .saying(Some(BARS))
        .saying(thinned)
        .legend(&series)
        .plots(&panels, Marks::Lines, (x, key), y)
}

/// The subject over the first two keys. There is a map for each player count, line-up and
/// combination of the other keys' values.
fn heat_maps(
    subject: &Subject<'_>,
    axes: &[(String, Vec<String>)],
    places: &Places<'_>,
    unfinished: &Unfinished<'_>,
) -> Figure {
    let is_thinned = subject.rows.len() > MOST_SQUARES;
    let shown: Vec<Vec<usize>> = (axes.iter().zip([14, 6].into_iter().chain(std::iter::repeat(1))))
        .map(|((_, values), most)| spread(values.len(), if is_thinned { most } else { usize::MAX }))
        .collect();
    let squares = subject.rows.iter().filter_map(|&row| {
        let among_shown = places
            .get(row.variant())?
            .iter()
            .zip(&shown)
            .map(|(at, shown)| shown.binary_search(at).ok());
        let place = among_shown.collect::<Option<Vec<usize>>>()?;
        let square = Square {
            value: row.point(0, 0.0, subject.column)?.value,
            starred: unfinished.has(row),
        };
        Some((row, place, square))
    });
    let squares: Vec<_> = squares.collect();
    let values = squares.iter().map(|(.., square)| square.value);
    let shades = Shades::over(values, subject.reference.map(|_| 0.0), subject.scale);
    let label = |axis: usize, at: usize| words::compact_value(&axes[axis].1[shown[axis][at]]);
    let [rows, columns] =
        [0, 1].map(|axis| Vec::from_iter((0..shown[axis].len()).map(|at| label(axis, at))));

    let lineups = distinct(&subject.rows, RowView::lineup);
    let mut figure = Figure::new(&subject.title, &subject.about)
        .saying(is_thinned.then_some("It shows only some of the values of the keys; the tables under Findings have every variant."))
        .saying(squares.iter().any(|(.., square)| square.starred).then_some("An asterisk marks many unfinished games."));
    let maps =
        words::groups(&squares, |(row, place, _)| (row.players(), row.lineup(), &place[2..]));
    for ((players, lineup, others), squares) in maps {
        let squares: HashMap<_, _> =
            squares.iter().map(|(_, at, square)| ((at[0], at[1]), *square)).collect();
        let mut title = vec![format!("{players} players")];
        title.extend((lineups.len() > 1).then(|| lineup.to_owned()));
        title.extend(
            (2..).zip(others).map(|(axis, &at)| format!("{}={}", axes[axis].0, label(axis, at))),
        );
        let square = |row, column| squares.get(&(row, column)).copied();
        let names = [axes[0].0.as_str(), &axes[1].0];
        figure = figure.heat_map(
            &title.join(", "),
            &Heat { rows: &rows, columns: &columns, names, square: &square, shades },
        );
    }
    figure
}

/// A forest plot of the variants that are not on the grid. A metric is shown as its change from the base game.
fn named(
    mut subject: Subject<'_>,
    places: &Places<'_>,
    unfinished: &Unfinished<'_>,
) -> Option<Figure> {
    subject.rows.retain(|row| !places.contains_key(row.variant()));
    subject.rows.iter().find(|row| row.variant() != CellName::BASE)?;
    let (column, what) = match subject.reference {
        Some(_) => (subject.column, "percentage points"),
        None if subject.scale == Scale::Percent => {
            (column::DIFFERENCE, "change in percentage points")
        }
        None => (column::DIFFERENCE, "change from the base game"),
    };
    subject.rows.retain(|row| row.number(column).is_some());
    let mut by_size = subject.rows.clone();
    if distinct(&by_size, RowView::variant).len() > MOST_NAMES {
        let size = |row: &RowView<'_>| row.number(column).unwrap_or_default().abs();
        by_size.sort_by(|a, b| size(b).total_cmp(&size(a)));
    }
    let variants = Names::first(MOST_NAMES, distinct(&by_size, RowView::variant));
    let series = Names::series(&subject.rows, RowView::lineup);
    let point = |row: RowView<'_>| {
        row.point(series.place(row.lineup())?, variants.place(row.variant())? as f64, column)
    };
    let panels =
        Panel::by_players(&subject.rows, point, |_| subject.reference.or(Some(Reference::at(0.0))));
    let figure = Figure::new(format!("{}, by variant", subject.title), subject.about)
        .saying(Some(BARS))
        .showing(&variants, "variants, those furthest from zero")
        .legend(&series);
    let name = |&variant: &&str| {
        let is_marked =
            subject.rows.iter().any(|&row| row.variant() == variant && unfinished.has(row));
        words::compact(variant) + if is_marked { " (many unfinished)" } else { "" }
    };
    let names: Vec<String> = variants.shown.iter().map(name).collect();
    Some(figure.forests(panels, &names, subject.scale.of_differences(), what))
}
