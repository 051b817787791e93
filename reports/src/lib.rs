//! Tallies of Capone games, statistics on them, and the vocabulary of a report: tables, charts,
//! sentences and pages. It knows no kind of study.
//!
//! This crate serves the `capone` crate alone. No promise of stability covers its interface.
#![doc(hidden)]

pub mod analysis;
pub mod board;
pub mod brief;
pub mod cell;
pub mod chances;
pub mod chart;
pub mod export;
pub mod html;
pub mod kit;
pub mod length;
pub mod markup;
pub mod measure;
pub mod nouns;
pub mod planted;
pub mod report;
pub mod role;
pub mod rulebook;
pub mod stats;
pub mod story;
pub mod table;
pub mod tally;
pub mod words;
