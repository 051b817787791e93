//! Values over seats, years or a rule's settings.

use maud::Markup;
use plotters::coord::ranged1d::Ranged;
use plotters::prelude::*;

use super::axis::ChartAxis;
use super::canvas::{Area, Drawn, GRID, Point, Reference, SOFT, WIDTH, colour, font, marker, svg};

/// How a plot shows its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Markers, with the series side by side.
    Dots,
    /// Markers on bars from zero, with the series side by side.
    Bars,
    /// Markers joined by a line.
    Lines,
    /// Plain bars from zero that cover each point's interval, for a reader who knows no error bars.
    /// A first series of two is grey, since it shows what was before.
    Spans,
}

/// A chart with the values going up.
pub struct Plot<'a> {
    pub points: &'a [Point],
    pub style: Style,
    pub reference: Option<Reference>,
    pub x: ChartAxis,
    pub x_name: &'a str,
    pub y: ChartAxis,
    /// Whether it is so small that two fit side by side on a phone.
    pub is_compact: bool,
}

impl Plot<'_> {
    pub fn svg(&self) -> Markup {
        svg(if self.is_compact { (210, 175) } else { (WIDTH, 235) }, |area| self.draw(area))
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        let labels = if self.is_compact { 44 } else { 58 };
        let mut chart = ChartBuilder::on(area)
            .margin_top(8)
            .margin_right(10)
            .x_label_area_size(38)
            .y_label_area_size(labels)
            .build_cartesian_2d(
                self.x.within(area.dim_in_pixel().0 as i32 - labels - 10),
                self.y.clone(),
            )?;
        (chart.configure_mesh().disable_x_mesh())
            .bold_line_style(GRID)
            .axis_style(SOFT.mix(0.6))
            .set_all_tick_mark_size(3)
            .label_style(font(SOFT))
            .x_desc(shortened(self.x_name, 42))
            .draw()?;
        let pixel = |at: f64, value: f64| chart.backend_coord(&(at, value));
        let across = self.x.range();
        if let Some(reference) = self.reference {
            reference.draw(area, |value| [pixel(across.start, value), pixel(across.end, value)])?;
        }
        let count = self.points.iter().map(|point| point.series + 1).max().unwrap_or(1);
        let room = if self.style == Style::Lines { 0.0 } else { 0.76 / count as f64 };
        for series in 0..count {
            let points: Vec<_> = self.points.iter().filter(|one| one.series == series).collect();
            let shift = (series as f64 - (count - 1) as f64 / 2.0) * room;
            if self.style == Style::Lines {
                let path: Vec<_> = points.iter().map(|one| pixel(one.at, one.value)).collect();
                area.draw(&PathElement::new(path, colour(series).stroke_width(2)))?;
            }
            // On a long line, markers would hide it.
            let every = if self.style == Style::Lines { points.len().div_ceil(15) } else { 1 };
            for point in points.into_iter().step_by(every.max(1)) {
                let at = point.at + shift;
                if self.style == Style::Spans {
                    let (low, high) = point.interval.unwrap_or((point.value, point.value));
                    let corners = [
                        pixel(at - room / 2.0, high.max(0.0)),
                        pixel(at + room / 2.0, low.min(0.0)),
                    ];
                    area.draw(&Rectangle::new(corners, span_colour(series, count).filled()))?;
                    continue;
                } else if self.style == Style::Bars {
                    let corners =
                        [pixel(at - room * 0.45, point.value), pixel(at + room * 0.45, 0.0)];
                    area.draw(&Rectangle::new(corners, colour(series).mix(0.75).filled()))?;
                }
                if let Some((low, high)) = point.interval {
                    let ((x, low), (_, high)) = (pixel(at, low), pixel(at, high));
                    let bar = [(x - 3, low), (x + 3, low), (x, low), (x, high)];
                    let bar = [&bar[..], &[(x - 3, high), (x + 3, high)]].concat();
                    area.draw(&PathElement::new(bar, colour(series)))?;
                }
                if self.style != Style::Bars || count > 1 {
                    marker(area, series, pixel(at, point.value))?;
                }
            }
        }
        Ok(())
    }
}

/// The two colours differ in lightness, for a grey printer.
fn span_colour(series: usize, count: usize) -> RGBColor {
    if series + 1 < count { RGBColor(0xb9, 0xb4, 0xa8) } else { RGBColor(0x8c, 0x1d, 0x18) }
}

/// What stands for a series of [`Style::Spans`] in the legend.
pub fn span_key(series: usize, count: usize) -> Markup {
    svg((12, 12), |area| area.fill(&span_colour(series, count)))
}

/// `text` in at most so many characters. Names often differ only at their end, so that stays.
fn shortened(text: &str, most: usize) -> String {
    let all: Vec<char> = text.chars().collect();
    if all.len() <= most {
        return text.to_owned();
    }
    let start = most / 3;
    all[..start].iter().chain(&['…']).chain(&all[all.len() + start + 1 - most..]).collect()
}
