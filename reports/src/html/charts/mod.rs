//! Three kinds of chart, drawn by plotters as small SVG panels that also fit a phone.
//!
//! Colour never carries meaning alone: each series has its own shape, and heat maps print values.

mod axis;
mod canvas;
mod forest;
mod heat;
mod plot;

pub(super) use axis::{ChartAxis, Scale};
pub(super) use canvas::{Guide, MOST_SERIES, Point, extent, key};
pub(super) use forest::Forest;
pub(super) use heat::{Heat, Shades};
pub(super) use plot::{Marks, Plot};
