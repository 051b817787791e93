//! A figure: a caption, a legend, and panels side by side that share their scale.

use maud::{Markup, Render, html};

use super::row::{RowView, distinct};
use crate::html::charts::{
    self, ChartAxis, Forest, Heat, MOST_SERIES, Marks, Plot, Point, Reference, Scale,
};
use crate::html::markup::{breakable, prose};
use crate::words;

/// What the error bars mean, for a caption.
pub(super) const BARS: &str = "The true value is 95% sure to lie on the line through each mark.";
pub(super) const MOST_NAMES: usize = 30;
/// Any more heat maps in one figure are folded away.
const HEAT_MAPS_SHOWN: usize = 12;

/// Charts that belong together.
pub struct Figure {
    title: String,
    caption: String,
    legend: Vec<String>,
    panels: Vec<(String, Markup)>,
    heat_maps: Vec<(String, Markup)>,
}

/// The data of one chart.
pub(super) struct Panel {
    pub title: String,
    pub points: Vec<Point>,
    pub reference: Option<Reference>,
}

impl Panel {
    /// A panel for each player count that has a point.
    pub fn by_players<'a, P: IntoIterator<Item = Point>>(
        rows: &[RowView<'a>],
        points: impl Fn(RowView<'a>) -> P,
        reference: impl Fn(RowView<'a>) -> Option<Reference>,
    ) -> Vec<Self> {
        let groups = words::groups(rows.iter().copied(), |row| row.players());
        let panels = groups.into_iter().map(|(players, rows)| Self {
            title: format!("{players} players"),
            points: rows.iter().copied().flat_map(&points).collect(),
            reference: reference(rows[0]),
        });
        panels.filter(|panel| !panel.points.is_empty()).collect()
    }

    pub fn extent(&self) -> Vec<f64> {
        charts::extent(&self.points, self.reference)
    }

    pub fn places(&self) -> impl Iterator<Item = f64> {
        self.points.iter().map(|point| point.at)
    }

    pub fn plot(&self, marks: Marks, x: ChartAxis, x_name: &str, y: ChartAxis) -> Markup {
        Plot { points: &self.points, marks, reference: self.reference, x, x_name, y }.svg()
    }
}

/// The names that a figure shows, in order: the series of a legend, or the rows of a forest plot.
pub(super) struct Names<'a> {
    pub shown: Vec<&'a str>,
    all: usize,
}

impl<'a> Names<'a> {
    pub fn first(most: usize, mut names: Vec<&'a str>) -> Self {
        let all = names.len();
        names.truncate(most);
        Self { shown: names, all }
    }

    /// The distinct names in `rows`, up to as many as a legend has colours for.
    pub fn series(rows: &[RowView<'a>], name: impl Fn(RowView<'a>) -> &'a str) -> Self {
        Self::first(MOST_SERIES, distinct(rows, name))
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        self.shown.iter().position(|shown| *shown == name)
    }

    pub fn owned(&self) -> Vec<String> {
        self.shown.iter().map(|&name| name.to_owned()).collect()
    }
}

impl Figure {
    pub(super) fn new(title: impl ToString, caption: impl ToString) -> Self {
        let (title, caption) = (title.to_string(), caption.to_string());
        Self { title, caption, legend: Vec::new(), panels: Vec::new(), heat_maps: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.panels.is_empty() && self.heat_maps.is_empty()
    }

    /// Adds a sentence to the caption.
    pub(super) fn saying(mut self, sentence: Option<impl AsRef<str>>) -> Self {
        self.caption.extend(sentence.map(|sentence| format!(" {}", sentence.as_ref())));
        self
    }

    /// Adds a sentence to the caption if some of the names are left out.
    pub(super) fn showing(self, names: &Names<'_>, what: &str) -> Self {
        let (shown, all) = (names.shown.len(), words::count(names.all as u64));
        self.saying((shown < names.all).then(|| format!("It shows {shown} of {all} {what}.")))
    }

    pub(super) fn legend(self, series: &Names<'_>) -> Self {
        Self { legend: series.owned(), ..self.showing(series, "series") }
    }

    pub(super) fn panels(mut self, panels: impl IntoIterator<Item = (String, Markup)>) -> Self {
        self.panels.extend(panels);
        self
    }

    pub(super) fn heat_map(mut self, title: &str, heat: &Heat<'_>) -> Self {
        self.heat_maps.extend(heat.tables().into_iter().map(|table| (title.to_owned(), table)));
        self
    }

    /// Adds a plot for each panel. They all share the axes `x` and `y`.
    pub(super) fn plots(
        self,
        panels: &[Panel],
        marks: Marks,
        (x, x_name): (ChartAxis, &str),
        y: ChartAxis,
    ) -> Self {
        let plot = |panel: &Panel| panel.plot(marks, x.clone(), x_name, y.clone());
        self.panels(panels.iter().map(|panel| (panel.title.clone(), plot(panel))))
    }

    /// Adds a forest plot for each panel, all on one scale. A panel lists only the names that it
    /// has points for.
    pub(super) fn forests(
        self,
        panels: Vec<Panel>,
        names: &[String],
        scale: Scale,
        x_name: &str,
    ) -> Self {
        let x = ChartAxis::over(panels.iter().flat_map(Panel::extent), scale);
        self.panels(panels.into_iter().map(|mut panel| {
            let mut used: Vec<usize> = panel.places().map(|at| at as usize).collect();
            used.sort_unstable();
            used.dedup();
            for point in &mut panel.points {
                point.at = used.partition_point(|&place| place < point.at as usize) as f64;
            }
            let names: Vec<String> = used.iter().map(|&place| names[place].clone()).collect();
            let (points, reference) = (&panel.points[..], panel.reference);
            let forest = Forest { names: &names, points, reference, x: x.clone(), x_name }.svg();
            (panel.title, forest)
        }))
    }
}

impl Render for Figure {
    fn render(&self) -> Markup {
        let (shown, folded) = self.heat_maps.split_at(self.heat_maps.len().min(HEAT_MAPS_SHOWN));
        html! {
            figure.single[self.panels.len() + self.heat_maps.len() == 1] {
                figcaption { h3 { (self.title) } p.small { (prose(&self.caption)) } }
                ul.legend {
                    @for (series, name) in self.legend.iter().enumerate() {
                        li { (charts::key(series)) span { (name) } }
                    }
                }
                div.panels.few[self.panels.len() < 4] {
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
