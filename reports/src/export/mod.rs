//! Writers for CSV, JSON and the terminal. HTML has its own module.

pub mod csv;
pub mod games_csv;
pub mod json;
pub mod terminal;
