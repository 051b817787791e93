//! A grid of shaded values.

use maud::Markup;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Scale, bounds};
use super::canvas::{Area, COLOURS, Drawn, INK, SOFT, WIDTH, shortened, svg, write};

const ROW: i32 = 26;
const TOP: i32 = 22;

/// What the shades of some heat maps mean.
#[derive(Clone, Copy, Debug)]
pub struct Shades {
    /// White. Values above it get ever bluer, and those below ever redder.
    middle: f64,
    reach: f64,
    scale: Scale,
}

impl Shades {
    /// White stands for `middle`, or else for the least value.
    pub fn over(values: impl IntoIterator<Item = f64>, middle: Option<f64>, scale: Scale) -> Self {
        let (low, high) = bounds(values);
        let middle = middle.unwrap_or(low);
        Self { middle, reach: (high - middle).max(middle - low), scale }
    }

    /// A cell's colour, which stays light enough for dark text.
    fn colour(&self, value: f64) -> RGBColor {
        let share = if self.reach > 0.0 { (value - self.middle) / self.reach } else { 0.0 };
        let RGBColor(red, green, blue) = COLOURS[usize::from(share < 0.0)];
        let blend = |full: u8| (246.0 + (f64::from(full) - 246.0) * share.abs() * 0.68) as u8;
        RGBColor(blend(red), blend(green), blend(blue))
    }

    /// A value in about three digits.
    fn show(&self, value: f64) -> String {
        let largest = (self.middle.abs() + self.reach).max(1e-3);
        let step = libm::exp10(libm::log10(largest).floor() - 2.0);
        let rate = matches!(self.scale, Scale::Percent | Scale::Gap);
        self.scale.show(value, if rate { step.max(1e-3) } else { step })
    }
}

/// A heat map.
pub struct Heat<'a> {
    pub rows: &'a [String],
    pub columns: &'a [String],
    /// What the rows and the columns stand for.
    pub names: [&'a str; 2],
    /// The value in a row and a column, if there is one.
    pub value: &'a dyn Fn(usize, usize) -> Option<f64>,
    pub shades: Shades,
}

impl Heat<'_> {
    /// As many as leave room for their values.
    pub const MOST_COLUMNS: usize = 7;

    pub fn svg(&self) -> Markup {
        let longest = self.rows.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(22);
        let left = longest as i32 * 7 + 12;
        let widest =
            self.shades.show(self.shades.middle + self.shades.reach).chars().count() as i32;
        let cell =
            ((WIDTH as i32 - left) / self.columns.len().max(1) as i32).max(widest * 8 + 2).max(36);
        let width = (left + cell * self.columns.len() as i32).max(WIDTH as i32);
        let height = TOP + ROW * self.rows.len() as i32 + 42;
        svg((width as u32, height as u32), |area| self.draw(area, left, cell))
    }

    fn draw(&self, area: &Area<'_>, left: i32, cell: i32) -> Drawn {
        let (right, bottom) =
            (left + cell * self.columns.len() as i32, TOP + ROW * self.rows.len() as i32);
        write(area, &shortened(self.names[0], 44), (0, 11), HPos::Left, SOFT)?;
        let below = ((left + right) / 2, bottom + 30);
        write(area, &shortened(self.names[1], 40), below, HPos::Center, SOFT)?;
        for (place, name) in (0..).zip(self.columns) {
            let at = (left + cell * place + cell / 2, bottom + 11);
            write(area, &shortened(name, cell as usize / 7), at, HPos::Center, INK)?;
        }
        for (row, name) in self.rows.iter().enumerate() {
            let y = TOP + ROW * row as i32;
            write(area, &shortened(name, 22), (left - 6, y + ROW / 2), HPos::Right, INK)?;
            for column in 0..self.columns.len() {
                let x = left + cell * column as i32;
                let Some(value) = (self.value)(row, column) else { continue };
                let fill = self.shades.colour(value);
                area.draw(&Rectangle::new([(x, y), (x + cell - 1, y + ROW - 1)], fill.filled()))?;
                let middle = (x + cell / 2, y + ROW / 2);
                write(area, &self.shades.show(value), middle, HPos::Center, INK)?;
            }
        }
        Ok(())
    }
}
