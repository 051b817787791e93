//! Three kinds of chart, as small panels that also fit a phone. Plots and forest plots are SVG,
//! drawn by plotters.
//!
//! Colour never carries meaning alone: each series has its own shape, and heat maps print values.

mod axis;
mod canvas;
mod forest;
mod heat;
mod plot;

pub(super) use axis::{ChartAxis, Scale};
pub(super) use canvas::{MOST_SERIES, Point, Reference, extent, key};
pub(super) use forest::Forest;
pub(super) use heat::{Heat, Shades, Square};
pub(super) use plot::{Marks, Plot};
