//! What all charts share: colours, text, markers, points and reference lines.

use maud::{Markup, PreEscaped};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub(super) const WIDTH: u32 = 320;
pub(super) const INK: RGBColor = RGBColor(0x1f, 0x23, 0x28);
pub(super) const SOFT: RGBColor = RGBColor(0x59, 0x61, 0x6b);
pub(super) const GRID: RGBColor = RGBColor(0xe6, 0xe8, 0xeb);

/// Okabe and Ito's palette, which the colour-blind can tell apart, with grey for its pale yellow.
pub(super) const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x77, 0x77, 0x77),
];

/// The number of series that get a colour of their own.
pub const MOST_SERIES: usize = COLOURS.len();

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// One value, with its interval if it has one.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// The index of its series in the legend.
    pub series: usize,
    /// Its coordinate on the axis that does not show values: a seat, a year, or a row.
    pub at: f64,
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

/// A reference line or band, such as the fair share with its tolerance.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// Where it lies.
    pub value: f64,
    /// Half the width of a band around it.
    pub band: Option<f64>,
    /// Whether a dashed line is drawn at `value`.
    pub dashed: bool,
}

impl Reference {
    /// A line alone.
    pub fn at(value: f64) -> Self {
        Self::around(value, None)
    }

    /// A line within a band.
    pub fn around(value: f64, band: Option<f64>) -> Self {
        Self { value, band, dashed: true }
    }

    /// The band from zero up to a limit, without a line.
    pub fn up_to(limit: f64) -> Self {
        Self { value: limit / 2.0, band: Some(limit / 2.0), dashed: false }
    }

    fn ends(self) -> [f64; 2] {
        [self.value - self.band.unwrap_or(0.0), self.value + self.band.unwrap_or(0.0)]
    }

    /// Draws it. `across` gives the two end pixels of a line across the chart at a value.
    pub(super) fn draw(self, area: &Area<'_>, across: impl Fn(f64) -> [(i32, i32); 2]) -> Drawn {
        if self.band.is_some() {
            let [low, high] = self.ends();
            let band = COLOURS[2].mix(0.18).filled();
            area.draw(&Rectangle::new([across(low)[0], across(high)[1]], band))?;
        }
        if self.dashed {
            area.draw(&DashedPathElement::new(across(self.value), 5, 4, SOFT.stroke_width(1)))?;
        }
        Ok(())
    }
}

/// Every value that an axis must reach.
pub fn extent(points: &[Point], reference: Option<Reference>) -> Vec<f64> {
    let intervals = points.iter().filter_map(|point| point.interval).flat_map(<[f64; 2]>::from);
    let values = points.iter().map(|point| point.value);
    values.chain(intervals).chain(reference.into_iter().flat_map(Reference::ends)).collect()
}

pub(super) fn svg(size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Drawn) -> Markup {
    let mut text = String::new();
    {
        let area = SVGBackend::with_string(&mut text, size).into_drawing_area();
        draw(&area).and_then(|()| area.present()).expect("drawing into memory cannot fail");
    }
    // plotters has escaped all text.
    PreEscaped(text.replace(" opacity=\"1\"", "").replace(" font-family=\"sans-serif\"", ""))
}

pub(super) fn font(colour: RGBColor) -> TextStyle<'static> {
    ("sans-serif", 15).into_font().color(&colour)
}

pub(super) fn write(
    area: &Area<'_>,
    text: &str,
    at: (i32, i32),
    anchor: HPos,
    colour: RGBColor,
) -> Drawn {
    area.draw_text(text, &font(colour).pos(Pos::new(anchor, VPos::Center)), at)
}

pub(super) fn colour(series: usize) -> RGBColor {
    COLOURS[series % COLOURS.len()]
}

/// A circle, a square, a triangle or a diamond; from the fifth series on, a hollow one.
pub(super) fn marker(area: &Area<'_>, series: usize, (x, y): (i32, i32)) -> Drawn {
    let (line, fill) = (colour(series), if series < 4 { colour(series) } else { WHITE });
    let corners: &[(i32, i32)] = match series % 4 {
        0 => {
            area.draw(&Circle::new((x, y), 4, line.filled()))?;
            return area.draw(&Circle::new((x, y), 3, fill.filled()));
        }
        1 => &[(-3, -3), (3, -3), (3, 3), (-3, 3), (-3, -3)],
        2 => &[(0, -4), (4, 3), (-4, 3), (0, -4)],
        _ => &[(0, -4), (4, 0), (0, 4), (-4, 0), (0, -4)],
    };
    let corners: Vec<_> = corners.iter().map(|(right, down)| (x + right, y + down)).collect();
    area.draw(&Polygon::new(corners.clone(), fill.filled()))?;
    area.draw(&PathElement::new(corners, line))
}

/// A series' marker, for the legend.
pub fn key(series: usize) -> Markup {
    svg((12, 12), |area| marker(area, series, (6, 6)))
}
