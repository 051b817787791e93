//! Three kinds of chart, as small panels that also fit a phone. Plots and forest plots are SVG,
//! drawn by plotters.
//!
//! Colour never carries meaning alone: each series has its own shape, and heat maps print values.

mod axis;
mod canvas;
mod figure;
mod forest;
mod heat;
mod mark;
mod plot;

pub use axis::Scale;
pub use canvas::Reference;
pub use figure::{Across, BARS, Figure, MOST_ROWS, Span};
pub use heat::{Heat, Shades, Square};
pub use mark::Mark;
pub use plot::Style;
