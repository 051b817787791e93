//! Turns Capone games into tallies, tallies into tables, and tables into text, CSV and HTML.
//!
//! This crate serves the `capone` crate alone. No promise of stability covers its interface.
#![doc(hidden)]

pub mod analysis;
pub mod brief;
pub mod cell;
pub mod column;
pub mod export;
pub mod html;
pub mod length;
pub mod measure;
pub mod report;
pub mod role;
pub mod rulebook;
pub mod stats;
pub mod story;
pub mod table;
pub mod tally;
pub mod words;
