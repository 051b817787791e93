//! One writer for each format but HTML.

pub mod csv;
pub mod games_csv;
pub mod json;
pub mod terminal;
