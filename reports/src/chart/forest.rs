//! Forest plots: named values with their intervals, one below the other.

use maud::Markup;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::ChartAxis;
use super::canvas::{
    Area, Drawn, GRID, INK, Point, Reference, SOFT, WIDTH, colour, font, marker, svg, write,
};

const AXIS_HEIGHT: i32 = 38;
/// The characters and the pixels of one line of a name.
const LINE_LENGTH: usize = 40;
const LINE_HEIGHT: i32 = 15;
/// A longer name is written above its values, on as many lines as it needs.
const LONGEST_BESIDE: usize = 18;

/// A chart with the values going right. A point's `at` is its place in `names`.
pub struct Forest<'a> {
    pub names: &'a [String],
    pub points: &'a [Point],
    pub reference: Option<Reference>,
    pub x: ChartAxis,
    pub x_name: &'a str,
}

impl Forest<'_> {
    pub fn svg(&self) -> Markup {
        let series = self.points.iter().map(|point| point.series + 1).max().unwrap_or(1) as i32;
        let longest = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let lines = self.names.iter().map(|name| lines(name).len()).max().unwrap_or(1) as i32;
        let (left, above) = if longest > LONGEST_BESIDE {
            (0, LINE_HEIGHT * lines)
        } else {
            (longest as i32 * 13 / 2, 0)
        };
        let row = above + 13 + 7 * series;
        let height = row * self.names.len() as i32 + AXIS_HEIGHT + 6;
        svg((WIDTH, height as u32), |area| self.draw(area, left + 16, above, row))
    }

    fn draw(&self, area: &Area<'_>, left: i32, above: i32, row: i32) -> Drawn {
        let rows = self.names.len() as f64;
        let mut chart = ChartBuilder::on(area)
            .margin_top(6)
            .margin_left(left)
            .margin_right(18)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(
                self.x.within(WIDTH as i32 - left - 18),
                ChartAxis::bare(rows..0.0),
            )?;
        (chart.configure_mesh())
            .bold_line_style(GRID)
            .axis_style(SOFT.mix(0.6))
            .set_all_tick_mark_size(3)
            .label_style(font(SOFT))
            .x_desc(self.x_name)
            .draw()?;
        let pixel = |value: f64, at: f64| chart.backend_coord(&(value, at));
        if let Some(reference) = self.reference {
            reference.draw(area, |value| [pixel(value, 0.0), pixel(value, rows)])?;
        }
        for (place, name) in self.names.iter().enumerate() {
            let top = pixel(0.0, place as f64).1;
            if above > 0 {
                // Nothing is to run through a name.
                area.draw(&Rectangle::new(
                    [(0, top), (WIDTH as i32, top + above + 3)],
                    WHITE.filled(),
                ))?;
            }
            if place % 2 == 0 {
                let stripe = [(0, top), (WIDTH as i32, top + row)];
                area.draw(&Rectangle::new(stripe, SOFT.mix(0.06).filled()))?;
            }
            let last_line = top + if above > 0 { above - 4 } else { row / 2 };
            // A name ends just above its own values, however many lines the longest one takes.
            for (from_last, text) in (0..).zip(lines(name).iter().rev()) {
                write(area, text, (4, last_line - LINE_HEIGHT * from_last), HPos::Left, INK)?;
            }
        }
        for point in self.points {
            let (x, top) = pixel(point.value, point.at);
            let y = top + above + 10 + 7 * point.series as i32;
            if let Some((low, high)) = point.interval {
                let ends = [low, high].map(|end| (pixel(end, 0.0).0, y));
                area.draw(&PathElement::new(ends, colour(point.series).stroke_width(2)))?;
            }
            marker(area, point.series, (x, y))?;
        }
        Ok(())
    }
}

/// A name in lines that fit. Nothing is cut, since two names may differ anywhere.
fn lines(name: &str) -> Vec<std::borrow::Cow<'_, str>> {
    textwrap::wrap(name, LINE_LENGTH)
}
