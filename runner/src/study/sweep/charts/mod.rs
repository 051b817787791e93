//! The charts of a sweep: curves along one key, heat maps over two, forest plots of named variants.

use std::collections::HashMap;

use capone_reports::analysis::CellResult;
use capone_reports::analysis::fairness::WORST_SEAT;
use capone_reports::analysis::games_charts::unfinished_warning;
use capone_reports::chart::{
    Across, BARS, Figure, Heat, MOST_ROWS, Mark, Reference, Scale, Shades, Span, Square, Style,
};
use capone_reports::measure::{Measure, metrics};
use capone_reports::stats::Estimate;
use capone_reports::words;

use super::design::Grid;
use super::findings::SweepFindings;
use super::shifts::Reading;

/// The length and the tie-breaks always get a figure, and so do this many that change most clearly.
const MOST_CHANGED: usize = 3;
/// A curve has at most so many points.
const MOST_VALUES: usize = 60;
/// The heat maps of one figure show every variant, unless that takes more squares than this.
const MOST_SQUARES: usize = 4000;

/// The figures of the worst seat and of the most telling statistics, over all variants.
pub(super) fn by_figure(findings: &SweepFindings<'_>) -> Vec<Figure> {
    let gaps = findings
        .tables
        .iter()
        .filter_map(|it| Some(Value { played: it.played, value: it.distance()?, change: None }));
    let fairness = Subject {
        title: "The least fair seat".to_owned(),
        about: WORST_SEAT,
        values: gaps.collect(),
        scale: Scale::Gap,
        tolerance: Some(findings.design.tolerance),
    };
    let subjects = [fairness].into_iter().chain(telling_statistics(&findings.readings));
    subjects.flat_map(|subject| subject.figures(&findings.design.grid)).collect()
}

/// What one figure measures.
struct Subject<'a> {
    title: String,
    about: &'static str,
    values: Vec<Value<'a>>,
    scale: Scale,
    /// Only the worst seat has one.
    tolerance: Option<f64>,
}

/// A subject at one table, and its change from the base game.
struct Value<'a> {
    played: CellResult<'a>,
    value: Estimate,
    change: Option<Estimate>,
}

/// For each variant of the grid, the index of its value on each axis.
type Places<'a> = HashMap<&'a str, &'a [usize]>;

fn telling_statistics<'a>(readings: &[Reading<'a>]) -> Vec<Subject<'a>> {
    // The worst seat has a figure of its own.
    let telling =
        readings.iter().filter(|it| !it.statistic.is_redundant() && !it.statistic.is_of_a_seat());
    let statistics = words::groups(telling, |it| it.statistic.name()).into_iter().map(|it| it.1);
    let (always, mut others): (Vec<_>, Vec<_>) = statistics.partition(|all| {
        [&metrics::YEARS, &metrics::TIEBREAKS].iter().any(|metric| all[0].statistic.is(metric))
    });
    // How clearly it changes: its largest significant difference, in widths of its interval.
    let clearness = |all: &[&Reading<'_>]| {
        let changes = all.iter().filter_map(|it| it.shift).filter(|shift| shift.is_significant());
        let widths = changes.map(|it| it.difference.value.abs() / it.difference.margin().max(1e-9));
        widths.fold(0.0, f64::max)
    };
    others.retain(|all| clearness(all) > 0.0);
    others.sort_by(|a, b| clearness(b).total_cmp(&clearness(a)));
    let subject = |all: Vec<&Reading<'a>>| {
        let values = all.iter().filter_map(|&&Reading { played, statistic, shift }| {
            let change = shift.map(|shift| shift.difference);
            Some(Value { played, value: statistic.estimate(&played)?, change })
        });
        let measure = all[0].statistic.measure();
        Subject {
            title: words::capitalised(&all[0].statistic.label()),
            about: if let Measure::Metric(metric) = measure { metric.about } else { "" },
            values: values.collect(),
            scale: measure.unit().into(),
            tolerance: None,
        }
    };
    always.into_iter().chain(others.into_iter().take(MOST_CHANGED)).map(subject).collect()
}

/// At most so many of `count` places, evenly spread, with the first and the last.
fn spread(count: usize, most: usize) -> Vec<usize> {
    let shown = count.min(most);
    (0..shown).map(|place| place * (count - 1) / (shown - 1).max(1)).collect()
}

impl Value<'_> {
    fn variant(&self) -> &str {
        &self.played.name().variant
    }

    fn mark<At>(&self, at: At, value: Estimate, reference: Option<Reference>) -> Mark<At> {
        let mark = Mark::new(at, value).with_players(self.played.players());
        reference.into_iter().fold(mark.in_series(self.played.kind_of_player()), Mark::against)
    }
}

impl Subject<'_> {
    /// One figure for the variants of the grid, and one for all others.
    fn figures(&self, grid: &Grid) -> Vec<Figure> {
        let on_grid = grid.points.iter().map(|(name, place)| (name.as_str(), &place[..]));
        let mut places: Places<'_> = on_grid.collect();
        let of_grid = match &grid.axes[..] {
            [] => None,
            // The values of a key that takes words have no order, so they are drawn as named variants.
            [(key, values)] => {
                (values.iter().map(|it| it.parse().ok()).collect::<Option<Vec<f64>>>())
                    .map(|values| self.curves(key, &values, &places))
            }
            axes => Some(self.heat_maps(axes, &places)),
        };
        places.retain(|_, _| of_grid.is_some());
        let warning = unfinished_warning(self.values.iter().map(|it| &it.played));
        of_grid.into_iter().chain(self.named(&places)).map(|it| it.saying(&warning)).collect()
    }

    /// Along the values of one key, with a line for each line-up.
    fn curves(&self, key: &str, values: &[f64], places: &Places<'_>) -> Figure {
        let shown = spread(values.len(), MOST_VALUES);
        let marks = self.values.iter().filter_map(|it| {
            let place = places.get(it.variant())?[0];
            shown.binary_search(&place).ok()?;
            Some(it.mark(values[place], it.value, self.tolerance.map(Reference::up_to)))
        });
        let thinned = (shown.len() < values.len()).then(|| {
            format!("It shows {} of {} values.", shown.len(), words::count(values.len() as u64))
        });
        let is_money = values.iter().any(|&value| value >= 1000.0);
        let across =
            if is_money { Across::Scaled(key, Scale::Dollars) } else { Across::Whole(key) };
        Figure::new(&self.title, self.about)
            .saying(self.tolerance.map(words::tolerance_band))
            .saying([BARS])
            .saying(thinned)
            .plots(marks, Style::Lines, across, Span::Values(self.scale))
    }

    /// Over the first two keys. There is a map for each player count, line-up and combination of the
    /// other keys' values.
    fn heat_maps(&self, axes: &[(String, Vec<String>)], places: &Places<'_>) -> Figure {
        let is_thinned = self.values.len() > MOST_SQUARES;
        let shown: Vec<Vec<usize>> = (axes
            .iter()
            .zip([14, 6].into_iter().chain(std::iter::repeat(1))))
        .map(|((_, values), most)| spread(values.len(), if is_thinned { most } else { usize::MAX }))
        .collect();
        let squares = Vec::from_iter(self.values.iter().filter_map(|it| {
            let place = places.get(it.variant())?.iter().zip(&shown);
            let place: Option<Vec<usize>> =
                place.map(|(at, shown)| shown.binary_search(at).ok()).collect();
            let starred = it.played.many_unfinished().is_some();
            Some((it.played, place?, Square { value: it.value.value, starred }))
        }));
        let values = squares.iter().map(|(.., square)| square.value);
        let shades = Shades::over(values, self.tolerance.map(|_| 0.0), self.scale);
        let label = |axis: usize, at: usize| words::compact_value(&axes[axis].1[shown[axis][at]]);
        let [rows, columns] =
            [0, 1].map(|axis| Vec::from_iter((0..shown[axis].len()).map(|at| label(axis, at))));
        let has_several_kinds =
            words::groups(&self.values, |it| &it.played.name().lineup).len() > 1;
        let thinned =
            "It shows only some of the values of the keys; the tables have every variant.";
        let is_starred = squares.iter().any(|(.., square)| square.starred);
        let mut figure = Figure::new(&self.title, self.about)
            .saying(is_thinned.then_some(thinned))
            .saying(is_starred.then_some("An asterisk marks many unfinished games."));
        let maps = words::groups(&squares, |(it, place, _)| {
            (it.players(), &it.name().lineup, &place[2..])
        });
        for ((players, lineup, others), squares) in maps {
            let squares: HashMap<_, _> =
                squares.iter().map(|(_, at, square)| ((at[0], at[1]), *square)).collect();
            let mut title = vec![format!("{players} players")];
            title.extend(has_several_kinds.then(|| words::kind_of_player(lineup)));
            title.extend(
                (2..)
                    .zip(others)
                    .map(|(axis, &at)| format!("{}={}", axes[axis].0, label(axis, at))),
            );
            let square = |row, column| squares.get(&(row, column)).copied();
            let names = [axes[0].0.as_str(), &axes[1].0];
            let heat = Heat { rows: &rows, columns: &columns, names, square: &square, shades };
            figure = figure.heat_map(&title.join(", "), &heat);
        }
        figure
    }

    /// A forest plot of the variants that are not among `places`. A statistic is shown as its change
    /// from the base game.
    fn named(&self, places: &Places<'_>) -> Option<Figure> {
        let off_grid = self.values.iter().filter(|it| !places.contains_key(it.variant()));
        let shown =
            off_grid.filter_map(|it| Some((it, self.tolerance.map(|_| it.value).or(it.change)?)));
        let mut variants = words::groups(shown, |(it, _)| it.variant());
        variants.iter().find(|(_, all)| !all[0].0.played.is_base())?;
        let is_cut = variants.len() > MOST_ROWS;
        if is_cut {
            let size =
                |all: &[(_, Estimate)]| all.iter().map(|it| it.1.value.abs()).fold(0.0, f64::max);
            variants.sort_by(|a, b| size(&b.1).total_cmp(&size(&a.1)));
        }
        let reference = Some(self.tolerance.map_or(Reference::at(0.0), Reference::up_to));
        let marks = variants.iter().flat_map(|(variant, all)| {
            let is_marked = all.iter().any(|(it, _)| it.played.many_unfinished().is_some());
            let name = words::compact(variant) + if is_marked { " (many unfinished)" } else { "" };
            all.iter().map(move |(it, value)| it.mark(name.clone(), *value, reference))
        });
        let x_name = match self.scale {
            Scale::Gap => "percentage points",
            Scale::Percent => "change in percentage points",
            _ => "change from the base game",
        };
        let figure = Figure::new(format!("{}, by variant", self.title), self.about)
            .saying(self.tolerance.map(words::tolerance_band))
            .saying([BARS])
            .saying(is_cut.then_some("The variants that are furthest from zero come first."));
        Some(figure.forests(marks, self.scale.of_differences(), x_name))
    }
}

#[cfg(test)]
mod tests;
