//! Figures of a sweep: curves along one key, heat maps over two, forest plots of named variants.

use std::collections::HashMap;

use super::designers::{WORST_SEAT, heading, tolerated};
use super::figure::{Figure, MOST_NAMES, Names, Panel};
use super::games::band;
use super::row::{RowView, distinct, rows};
use crate::column::{self, Column, tables};
use crate::html::charts::{ChartAxis, Guide, Heat, Marks, Scale, Shades};
use crate::measure::metrics;
use crate::report::Report;
use crate::table::{CellName, Field};
use crate::words;

/// Beside these, the metrics that the variants change most clearly get a figure.
const ALWAYS: [&str; 2] = ["mean_years", "tiebreak_share"];
const MOST_CHANGED: usize = 3;
const INTERVALS: &str = "The bars are 95% intervals.";
/// They say again what the length and the tie-breaks say.
const ECHOES: [&str; 5] = ["turns", "mean_decisions", "cash_tiebreak_share", "opened", "seat_"];

/// What one figure measures.
#[derive(Clone)]
struct Subject<'a> {
    title: String,
    about: String,
    rows: Vec<RowView<'a>>,
    column: Column,
    scale: Scale,
    guide: Option<Guide>,
}

/// Each variant's place on every axis of the grid.
type Places<'a> = HashMap<&'a str, &'a [usize]>;

pub(super) fn figures(report: &Report) -> Vec<Figure> {
    let axes = &report.grid.axes;
    let places = report.grid.points.iter().filter(|(_, place)| {
        place.len() == axes.len() && place.iter().zip(axes).all(|(&at, axis)| at < axis.1.len())
    });
    let places: Places<'_> = places.map(|(name, place)| (name.as_str(), &place[..])).collect();
    let mut figures = Vec::new();
    for subject in subjects(report) {
        match &axes[..] {
            [] => {}
            [axis] => figures.push(curves(&subject, axis, &places)),
            _ => figures.push(heat_maps(&subject, axes, &places)),
        }
        figures.extend(named(subject, &places));
    }
    figures
}

fn subjects(report: &Report) -> Vec<Subject<'_>> {
    let mut metrics = words::groups(rows(report, tables::SWEEP), |row| row.text(column::METRIC));
    if metrics.is_empty() {
        return Vec::new();
    }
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
        !ECHOES.iter().any(|echo| name.contains(echo)) && clearest(rows) > 0.0
    });
    others.sort_by(|a, b| clearest(&b.1).total_cmp(&clearest(&a.1)));
    metrics.extend(others.into_iter().take(MOST_CHANGED));
    let fairness = Subject {
        title: "The least fair seat".to_owned(),
        about: WORST_SEAT.to_owned(),
        rows: rows(report, tables::BALANCE),
        column: column::DEVIATION,
        scale: Scale::Gap,
        guide: Some(tolerated(report)),
    };
    let metrics = metrics.into_iter().map(|(name, rows)| Subject {
        title: heading(name),
        about: metrics::all().find(|it| it.name == name).map_or("", |it| it.about).to_owned(),
        scale: rows
            .iter()
            .find(|it| it.number(column::VALUE).is_some())
            .map_or(Scale::Plain, |it| it.scale()),
        rows,
        column: column::VALUE,
        guide: None,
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

/// A value or a variant's name, short enough for a chart: `50k` for 50000, and no section twice.
fn compact(name: &str) -> String {
    let section = name.split('=').next().and_then(|key| key.rsplit_once('.')).unwrap_or_default().0;
    let name = name.replace(&format!(" {section}."), " ");
    let parts = name.split_inclusive(['=', ' ', ',', '[', ']']).map(|part| {
        let (word, mark) = part.split_at(part.trim_end_matches([' ', ',', ']']).len());
        match word.parse::<u64>() {
            Ok(dollars @ 1000..) if dollars % 1000 == 0 => format!("{}k{mark}", dollars / 1000),
            _ => part.to_owned(),
        }
    });
    parts.collect()
}

fn curves(
    subject: &Subject<'_>,
    (key, values): &(String, Vec<String>),
    places: &Places<'_>,
) -> Figure {
    let numbers: Option<Vec<f64>> = values.iter().map(|value| value.parse().ok()).collect();
    let shown = spread(values.len(), if numbers.is_some() { 60 } else { 12 });
    let series = Names::series(&subject.rows, RowView::lineup);
    let point = |row: RowView<'_>| {
        let place = places.get(row.variant())?[0];
        let among_shown = shown.binary_search(&place).ok()?;
        let at = numbers.as_ref().map_or(among_shown as f64, |numbers| numbers[place]);
        row.point(series.place(row.lineup())?, at, subject.column)
    };
    let mut panels = Panel::by_players(&subject.rows, point, |_| subject.guide);
    for panel in &mut panels {
        panel.points.sort_by(|a, b| a.at.total_cmp(&b.at));
    }
    let (marks, x) = match numbers {
        Some(all) if all.iter().any(|&n| n >= 1000.0) => {
            (Marks::Lines, ChartAxis::over(all, Scale::Dollars))
        }
        Some(all) => (Marks::Lines, ChartAxis::whole(all)),
        None => {
            let names: Vec<String> = shown.iter().map(|&place| compact(&values[place])).collect();
            (Marks::Dots, ChartAxis::named(&names))
        }
    };
    let y = ChartAxis::over(panels.iter().flat_map(Panel::extent), subject.scale);
    let thinned =
        format!("It shows {} of {} values.", shown.len(), words::count(values.len() as u64));
    Figure::new(&subject.title, &subject.about)
        .saying(Some(INTERVALS))
        .saying((shown.len() < values.len()).then_some(thinned))
        .legend(&series)
        .plots(&panels, marks, (x, key), y)
}

fn heat_maps(subject: &Subject<'_>, axes: &[(String, Vec<String>)], places: &Places<'_>) -> Figure {
    let lineup = subject.rows.first().map_or("", |row| row.lineup());
    let shown = [spread(axes[0].1.len(), 14), spread(axes[1].1.len(), Heat::MOST_COLUMNS)];
    let ticks = |axis: usize| shown[axis].iter().map(|&at| compact(&axes[axis].1[at])).collect();
    let (rows, columns): (Vec<String>, Vec<String>) = (ticks(0), ticks(1));
    let cells = subject.rows.iter().filter(|row| row.lineup() == lineup).filter_map(|row| {
        let [down, across, rest @ ..] = *places.get(row.variant())? else { return None };
        let at = (shown[0].binary_search(down).ok()?, shown[1].binary_search(across).ok()?);
        let point = row.point(0, 0.0, subject.column).filter(|_| rest.iter().all(|&at| at == 0))?;
        Some((row.players(), at, point.value))
    });
    let cells: Vec<_> = cells.collect();
    let middle = subject.guide.map(|_| 0.0);
    let shades = Shades::over(cells.iter().map(|cell| cell.2), middle, subject.scale);
    let panels = words::groups(&cells, |cell| cell.0).into_iter().map(|(players, cells)| {
        let value = |row, column| cells.iter().find(|it| it.1 == (row, column)).map(|it| it.2);
        let names = [axes[0].0.as_str(), &axes[1].0];
        let heat = Heat { rows: &rows, columns: &columns, names, value: &value, shades };
        (format!("{players} players"), heat.svg())
    });
    let fixed =
        axes[2..].iter().filter_map(|(key, values)| Some(format!("`{key}={}`", values.first()?)));
    let thinned = rows.len() < axes[0].1.len() || columns.len() < axes[1].1.len();
    Figure::new(&subject.title, &subject.about)
        .saying(Some(format!("Played by {lineup}.")))
        .saying((axes.len() > 2).then(|| format!("With {}.", words::list(fixed))))
        .saying(thinned.then_some("It shows only some of the values of the keys."))
        .panels(panels)
}

/// The variants that are no points of the grid. A metric is shown as its change from the base game.
fn named(mut subject: Subject<'_>, places: &Places<'_>) -> Option<Figure> {
    subject.rows.retain(|row| !places.contains_key(row.variant()));
    subject.rows.iter().find(|row| row.variant() != CellName::BASE)?;
    let (column, what) = match subject.guide {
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
        Panel::by_players(&subject.rows, point, |_| subject.guide.or(Some(Guide::at(0.0))));
    let figure = Figure::new(format!("{}, by variant", subject.title), subject.about)
        .saying(Some(INTERVALS))
        .showing(&variants, "variants, those furthest from zero")
        .legend(&series);
    let names: Vec<String> = variants.shown.iter().map(|name| compact(name)).collect();
    Some(figure.forests(panels, &names, subject.scale.of_differences(), what))
}
