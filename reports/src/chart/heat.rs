//! Heat maps. They are HTML tables, so their text keeps its size and a long label wraps.

use std::ops::Range;

use maud::{Markup, html};
use plotters::style::RGBColor;

use super::axis::{Scale, bounds};
use super::canvas::COLOURS;
use crate::markup::breakable;

/// The characters that fit beside the row labels on a phone, and the fewest that a column takes.
const ROOM: usize = 36;
const NARROWEST: usize = 6;

/// The colour scale that the heat maps of one figure share.
#[derive(Clone, Copy, Debug)]
pub struct Shades {
    /// The value shown as white. Greater values are bluer, and smaller ones more orange.
    middle: f64,
    /// The distance from `middle` at which the colour is strongest.
    reach: f64,
    scale: Scale,
}

impl Shades {
    /// A scale for `values`. White stands for `middle`, or else for the least value.
    pub fn over(values: impl IntoIterator<Item = f64>, middle: Option<f64>, scale: Scale) -> Self {
        let (low, high) = bounds(values);
        let middle = middle.unwrap_or(low);
        Self { middle, reach: (high - middle).max(middle - low), scale }
    }

    /// A cell's colour as CSS. It stays light enough for dark text.
    fn colour(&self, value: f64) -> String {
        let share = if self.reach > 0.0 { (value - self.middle) / self.reach } else { 0.0 };
        let RGBColor(red, green, blue) = COLOURS[usize::from(share < 0.0)];
        let blend = |full: u8| (246.0 + (f64::from(full) - 246.0) * share.abs() * 0.68) as u8;
        format!("#{:02x}{:02x}{:02x}", blend(red), blend(green), blend(blue))
    }

    /// A value in about three digits.
    fn show(&self, value: f64) -> String {
        let largest = (self.middle.abs() + self.reach).max(1e-3);
        let step = libm::exp10(libm::log10(largest).floor() - 2.0);
        let rate = matches!(self.scale, Scale::Percent | Scale::Gap);
        self.scale.show(value, if rate { step.max(1e-3) } else { step })
    }
}

/// One square of a heat map.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    /// The number in it.
    pub value: f64,
    /// Whether it gets an asterisk, which the caption explains.
    pub starred: bool,
}

/// A heat map.
pub struct Heat<'a> {
    /// The label of each row.
    pub rows: &'a [String],
    /// The label of each column.
    pub columns: &'a [String],
    /// What the rows and the columns stand for.
    pub names: [&'a str; 2],
    /// The square in a row and a column, if there is one.
    pub square: &'a dyn Fn(usize, usize) -> Option<Square>,
    /// Its colours.
    pub shades: Shades,
}

impl Heat<'_> {
    /// The map as one table, or as several if its columns are too many for a phone.
    pub fn tables(&self) -> Vec<Markup> {
        let widest = self.columns.iter().map(|name| name.chars().count() + 1).max().unwrap_or(0);
        let count = self.columns.len();
        let tables = count.div_ceil(ROOM / widest.clamp(NARROWEST, ROOM / 3));
        (0..tables).map(|at| self.table(at * count / tables..(at + 1) * count / tables)).collect()
    }

    fn table(&self, columns: Range<usize>) -> Markup {
        html! {
            table.heat {
                thead {
                    tr {
                        th.small rowspan="2" scope="col" { (breakable(self.names[0])) }
                        th.small colspan=(columns.len()) scope="colgroup" { (breakable(self.names[1])) }
                    }
                    tr { @for name in &self.columns[columns.clone()] { th scope="col" { (breakable(name)) } } }
                }
                tbody {
                    @for (row, name) in self.rows.iter().enumerate() {
                        tr {
                            th scope="row" { (breakable(name)) }
                            @for column in columns.clone() {
                                @if let Some(Square { value, starred }) = (self.square)(row, column) {
                                    td style={ "background:" (self.shades.colour(value)) } {
                                        (self.shades.show(value)) @if starred { "*" }
                                    }
                                } @else { td {} }
                            }
                        }
                    }
                }
            }
        }
    }
}
