//! Turns Capone games into tallies, tallies into tables, and tables into text, CSV and HTML.
//!
//! This crate serves the `capone` crate alone. No promise of stability covers its interface.
#![doc(hidden)]

pub mod html;
pub mod report;
pub mod story;
pub mod table;
