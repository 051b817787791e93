//! A figure: a title, a legend, panels side by side that share their scale, and a caption.

use indexmap::IndexSet;
use maud::{Markup, Render, html};

use super::axis::{ChartAxis, Scale};
use super::canvas::{self, MOST_SERIES, Point, Reference};
use super::forest::Forest;
use super::heat::Heat;
use super::mark::Mark;
use super::plot::{self, Plot, Style};
use crate::markup::{breakable, prose};
use crate::words;

/// What the error bars mean, for a caption.
pub const BARS: &str = "The true value is 95% sure to lie on the line through each mark.";
/// The most rows that a forest plot shows.
pub const MOST_ROWS: usize = 30;
/// Any more heat maps in one figure are folded away.
const HEAT_MAPS_SHOWN: usize = 12;

/// Charts that belong together.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Figure {
    title: String,
    caption: String,
    /// Every series that was met. Only the first [`MOST_SERIES`] are drawn.
    series: IndexSet<String>,
    has_spans: bool,
    is_compact: bool,
    panels: Vec<(String, Markup)>,
    heat_maps: Vec<(String, Markup)>,
}

/// The horizontal axis of a plot, with its name.
#[derive(Clone, Copy)]
pub enum Across<'a> {
    /// Whole numbers, such as seats and years.
    Whole(&'a str),
    /// Any numbers.
    Scaled(&'a str, Scale),
}

/// The values that the vertical axis of a plot covers.
#[derive(Clone, Copy)]
pub enum Span {
    /// Those of all its panels.
    Values(Scale),
    /// Those, and zero.
    FromZero(Scale),
    /// Equally far to each side of each panel's reference, so that gaps can be compared by eye.
    AroundReference(Scale),
}

/// The data of one chart.
struct Panel {
    title: String,
    points: Vec<Point>,
    reference: Option<Reference>,
}

impl Panel {
    fn extent(&self) -> Vec<f64> {
        canvas::extent(&self.points, self.reference)
    }

    fn centre(&self) -> f64 {
        self.reference.map_or(0.0, |reference| reference.value)
    }
}

impl Figure {
    /// A figure that has no chart yet.
    pub fn new(title: impl ToString, caption: impl ToString) -> Self {
        Self { title: title.to_string(), caption: caption.to_string(), ..Self::default() }
    }

    /// Whether it had no data to draw.
    pub fn is_empty(&self) -> bool {
        self.panels.is_empty() && self.heat_maps.is_empty()
    }

    /// Adds sentences to the caption.
    pub fn saying(mut self, sentences: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.caption.extend(sentences.into_iter().map(|it| format!(" {}", it.as_ref())));
        self
    }

    /// Makes the plots that follow so small that four fit a phone's screen, or one row of a sheet.
    pub fn compact(self) -> Self {
        Self { is_compact: true, ..self }
    }

    /// Adds a plot for each panel of these marks, with the values going up.
    pub fn plots(
        mut self,
        marks: impl IntoIterator<Item = Mark<f64>>,
        style: Style,
        across: Across<'_>,
        span: Span,
    ) -> Self {
        let mut panels = self.panels_of(marks, |&at| Some(at));
        panels.iter_mut().for_each(|it| it.points.sort_by(|a, b| a.at.total_cmp(&b.at)));
        let values = || panels.iter().flat_map(Panel::extent);
        let gaps = panels.iter().flat_map(|it| it.extent().into_iter().map(|at| at - it.centre()));
        let reach = gaps.map(f64::abs).fold(0.005, f64::max);
        self.has_spans = style == Style::Spans;
        for panel in &panels {
            // Centred panels have axes of their own, and show no seat that their table lacks.
            let sharing = match span {
                Span::AroundReference(_) => std::slice::from_ref(panel),
                _ => &panels,
            };
            let places = sharing.iter().flat_map(|it| &it.points).map(|point| point.at);
            let (x, x_name) = match across {
                Across::Whole(name) => (ChartAxis::whole(places), name),
                Across::Scaled(name, scale) => (ChartAxis::over(places, scale), name),
            };
            let y = match span {
                Span::Values(scale) => ChartAxis::over(values(), scale),
                Span::FromZero(scale) => ChartAxis::over(values().chain([0.0]), scale),
                Span::AroundReference(scale) => {
                    let least = if scale == Scale::Percent { 0.0 } else { f64::MIN };
                    let ends = [-reach, reach].map(|it| (panel.centre() + it).clamp(least, 1.0));
                    ChartAxis::over(ends, scale)
                }
            };
            let (points, reference, is_compact) =
                (&panel.points[..], panel.reference, self.is_compact);
            let plot = Plot { points, style, reference, x, x_name, y, is_compact };
            self.panels.push((panel.title.clone(), plot.svg()));
        }
        self
    }

    /// Adds a forest plot for each panel of these marks, all on one scale. The rows are in the order
    /// in which their names first appear, and a panel has only those for which it has a mark.
    pub fn forests(
        mut self,
        marks: impl IntoIterator<Item = Mark<String>>,
        scale: Scale,
        x_name: &str,
    ) -> Self {
        let mut rows = IndexSet::new();
        let panels = self.panels_of(marks, |name| {
            let (row, _) = rows.insert_full(name.clone());
            (row < MOST_ROWS).then_some(row as f64)
        });
        let x = ChartAxis::over(panels.iter().flat_map(Panel::extent), scale);
        for Panel { title, mut points, reference } in panels {
            let mut used: Vec<usize> = points.iter().map(|point| point.at as usize).collect();
            used.sort_unstable();
            used.dedup();
            for point in &mut points {
                point.at = used.partition_point(|&row| row < point.at as usize) as f64;
            }
            let names: Vec<String> = used.iter().map(|&row| rows[row].clone()).collect();
            let forest = Forest { names: &names, points: &points, reference, x: x.clone(), x_name };
            self.panels.push((title, forest.svg()));
        }
        self.saying(left_out(MOST_ROWS, rows.len(), "rows"))
    }

    /// Adds a heat map.
    pub fn heat_map(mut self, title: &str, heat: &Heat<'_>) -> Self {
        self.heat_maps.extend(heat.tables().into_iter().map(|table| (title.to_owned(), table)));
        self
    }

    /// Sorts marks into panels and series. `place` gives a mark's coordinate, if it is to be drawn.
    fn panels_of<At>(
        &mut self,
        marks: impl IntoIterator<Item = Mark<At>>,
        mut place: impl FnMut(&At) -> Option<f64>,
    ) -> Vec<Panel> {
        let drawn = marks.into_iter().filter(|mark| mark.value.is_finite()).filter_map(|mark| {
            let Mark { at, value, interval, panel, series, reference } = mark;
            let (at, (series, _)) = (place(&at)?, self.series.insert_full(series));
            (series < MOST_SERIES).then_some((
                panel,
                reference,
                Point { series, at, value, interval },
            ))
        });
        let panels = words::groups(drawn, |(title, ..)| title.clone()).into_iter();
        let panel = |(title, marks): (String, Vec<(_, _, Point)>)| Panel {
            title,
            reference: marks[0].1,
            points: marks.into_iter().map(|(.., point)| point).collect(),
        };
        panels.map(panel).collect()
    }

    fn legend(&self) -> Markup {
        let key = |series| match self.has_spans {
            true => plot::span_key(series, self.series.len()),
            false => canvas::key(series),
        };
        let named = self.series.iter().take(MOST_SERIES).enumerate().filter(|it| !it.1.is_empty());
        html! { ul.legend { @for (series, name) in named { li { (key(series)) span { (name) } } } } }
    }
}

fn left_out(most: usize, all: usize, what: &str) -> Option<String> {
    (all > most).then(|| format!("It shows {most} of {} {what}.", words::count(all as u64)))
}

impl Render for Figure {
    fn render(&self) -> Markup {
        let (shown, folded) = self.heat_maps.split_at(self.heat_maps.len().min(HEAT_MAPS_SHOWN));
        let left_out = left_out(MOST_SERIES, self.series.len(), "series");
        html! {
            figure.single[self.panels.len() + self.heat_maps.len() == 1] {
                @if !self.title.is_empty() { h3 { (prose(&self.title)) } }
                (self.legend())
                div.panels.few[self.panels.len() < 4].compact[self.is_compact] {
                    @for (title, chart) in &self.panels {
                        div.panel {
                            @if !title.is_empty() { h4 { (title) } }
                            div role="img" aria-label={ (self.title) ". " (title) } { (chart) }
                        }
                    }
                }
                (heat_maps(shown))
                @if !folded.is_empty() {
                    details { summary { (words::counted(folded.len() as u64, "more map")) } (heat_maps(folded)) }
                }
                figcaption { p.small { (prose(&self.caption)) @if let Some(it) = left_out { " " (it) } } }
            }
        }
    }
}

fn heat_maps(maps: &[(String, Markup)]) -> Markup {
    html! {
        @if !maps.is_empty() {
            div.panels.maps { @for (title, table) in maps { div.panel { h4 { (breakable(title)) } (table) } } }
        }
    }
}
